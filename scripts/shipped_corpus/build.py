"""Clean the sources in parallel, drop repeats in a fixed order, and write the corpus."""

import json
import os
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import pyarrow as pa

from hattr_core.errors import InputError
from scripts.shipped_corpus import books, clones, journals, masc, oanc, textbooks, web, wikis
from scripts.shipped_corpus.documents import Document
from scripts.shipped_corpus.repeats import Fingerprint, Seen, fingerprint
from scripts.shipped_corpus.sources import PinnedSource

READERS: dict[str, Callable[[str, bytes], Iterator[Document]]] = {
    "cnxml": textbooks.read,
    "cooking-questions": web.read_cooking_questions,
    "gutenberg": books.read_text,
    "gutenberg-html": books.read_html,
    "jats": journals.read_jats,
    "masc-spoken": partial(masc.read, "spoken"),
    "masc-written": partial(masc.read, "written"),
    "oanc": oanc.read,
    "post": web.read_post,
    "simple-wikipedia": wikis.read_tagged,
    "tales": web.read_tales,
    "transactions": journals.read_transactions,
    "transcript": web.read_transcript,
    "wikinews": wikis.read_json,
    "wikipedia": wikis.read_tagged,
    "wikivoyage": web.read_travel_guide,
}
_FILES_PER_TASK = 16
_WORKERS = min(os.cpu_count() or 1, 8)


class _Cleaned(NamedTuple):
    title: str
    line: bytes
    words: int
    sample: Fingerprint
    fault: str | None


def build(
    sources: list[PinnedSource], files: dict[str, list[str]], clones_dir: Path, out: Path
) -> dict[str, Any]:
    """Write OUT/<subcorpus>/<source>.jsonl.zst and OUT/report.json, and return the report."""
    seen = Seen()
    wikipedia_titles: set[str] = set()
    tallies = {}
    words: Counter[str] = Counter()
    with ProcessPoolExecutor(_WORKERS) as pool:
        for source in sources:
            paths = files.get(source.name, [])
            tally: dict[str, Counter[str]] = {"kept": Counter(documents=0, words=0)}
            target = out / source.subcorpus / f"{source.name}.jsonl.zst"
            target.parent.mkdir(parents=True, exist_ok=True)
            unfinished = target.with_name(f".{source.name}.partial")
            with pa.CompressedOutputStream(str(unfinished), "zstd") as stream:
                for cleaned in _clean_source(pool, clones_dir, source, paths):
                    titles = wikipedia_titles if source.kind == "wikipedia" else set()
                    verdict = _verdict(cleaned, seen, titles)
                    tally.setdefault(verdict, Counter()).update(documents=1, words=cleaned.words)
                    if verdict == "kept":
                        stream.write(cleaned.line)
            unfinished.replace(target)
            kept = tally.pop("kept")
            tallies[source.name] = {"files": len(paths), "kept": kept, "dropped": tally}
            words[source.subcorpus] += kept["words"]
            print(f"{source.name}: {kept['words']:,} words", flush=True)
    report = {"words": words.total(), "subcorpora": words, "sources": tallies}
    (out / "report.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    return report


def _verdict(cleaned: _Cleaned, seen: Seen, titles: set[str]) -> str:
    """Return "kept", or the reason for dropping a document."""
    if cleaned.fault:
        return cleaned.fault
    if cleaned.title in titles:
        return "repeated title"
    titles.add(cleaned.title)
    return "kept" if seen.admit(cleaned.sample) else "repeated text"


def _clean_source(
    pool: Executor, clones_dir: Path, source: PinnedSource, paths: list[str]
) -> Iterator[_Cleaned]:
    git_dir = clones.locate(clones_dir, source)
    ids = clones.blob_ids(git_dir, source.commit)
    if not paths or not ids.keys() >= set(paths):
        raise InputError(
            f"The recorded files of {source.name} do not fit sources.toml. Run with --record."
        )
    titles = {}
    if source.catalogue:
        titles = books.catalogue(clones.read(git_dir, [ids[source.catalogue]])[0])
    # A short queue, so that cleaned text does not pile up in memory ahead of the writer.
    waiting: deque[Future[list[_Cleaned]]] = deque()
    for at in range(0, len(paths), _FILES_PER_TASK):
        batch = {path: ids[path] for path in paths[at : at + _FILES_PER_TASK]}
        waiting.append(pool.submit(_clean_files, git_dir, source, batch, titles))
        if len(waiting) > 2 * _WORKERS:
            yield from waiting.popleft().result()
    for task in waiting:
        yield from task.result()


def _clean_files(
    git_dir: Path, source: PinnedSource, ids: dict[str, str], titles: dict[str, str]
) -> list[_Cleaned]:
    cleaned = []
    for path, data in zip(ids, clones.read(git_dir, list(ids.values())), strict=True):
        try:
            documents = list(READERS[source.kind](path, data))
        except UnicodeError:
            documents = [Document(path, "", "not text")]
        for title, text, fault, url in documents:
            if url is None and len(documents) == 1:
                url = f"{clones.HOST}/{source.repository}/blob/{source.commit}/{quote(path)}"
            record = {"title": titles.get(title, title), "url": url, "text": text}
            line = f"{json.dumps(record, ensure_ascii=False)}\n".encode(errors="replace")
            # Exact, since a document has one space between words and two breaks between paragraphs.
            words = text.count(" ") + text.count("\n") // 2 + bool(text)
            cleaned.append(_Cleaned(title, line, words, fingerprint(text), fault))
    return cleaned
