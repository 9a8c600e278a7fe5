"""Corpus to store: match every shard, sample pairs, merge."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from datetime import date
from pathlib import Path

import pyarrow.compute as pc

from hattr_core.attributes import inventory
from hattr_core.corpus import Corpus, Shard
from hattr_core.errors import InputError
from hattr_core.extraction import tasks
from hattr_core.extraction.tagging import tagger
from hattr_core.patterns import P1_CAP, PATTERNS
from hattr_core.store.building import checkpoints, writing
from hattr_core.store.building.destination import destination
from hattr_core.store.building.workers import Workers, workers
from hattr_core.store.manifest import Manifest, Source, checksum
from hattr_core.store.reading import Store

Progress = Callable[[str, float], None]  # a stage's name, and the share of it that is done

DEFAULT_PAIR_SAMPLE = 5_000_000
_SMALL_CORPUS = 1_000_000  # bytes; done before a second process could start
_GOLDEN_RATIO = 0.6180339887  # its multiples spread evenly, and so does the sample


def build(
    paths: Sequence[Path | str],
    out: Path | str,
    *,
    attributes: str | Iterable[str] = "ten",
    format: str | None = None,
    pair_sample: int = DEFAULT_PAIR_SAMPLE,
    sentences: bool = True,
    processes: int | None = None,
    scheduler: str | None = None,
    shard_bytes: int = 4_000_000,
    progress: Progress = lambda stage, share: None,
) -> Store:
    """Build a store at `out`, with one subcorpus per path. Running it again resumes it.

    Workers are spawned, so a script must call this under `if __name__ == "__main__"`.
    """
    names = inventory(attributes)
    corpus = Corpus([Path(path) for path in paths], format, shard_bytes)
    if processes is None and corpus.size < _SMALL_CORPUS:
        processes = 1
    with destination(Path(out)) as (workshop, folder):
        with workers(processes, scheduler) as pool:
            run = _Run(corpus, pool, workshop, progress)
            matched = run.match(names, sentences)
            if not run.words.total():
                raise InputError("The corpus has no words. Check the files, or name a --format.")
            sampled = run.sample(min(1.0, pair_sample / run.words.total())) if pair_sample else []
        progress("Writing the store", 0.0)
        writing.write_hits(folder, matched, run.hits.total(), run.p1, sentences)
        writing.write_sample(folder, sampled)
        run.manifest(names, folder).write(folder)
        progress("Writing the store", 1.0)
    return Store.open(out)


class _Run:
    """The passes over a corpus, and the totals that they leave."""

    def __init__(self, corpus: Corpus, pool: Workers, workshop: Path, progress: Progress) -> None:
        self._corpus, self._pool, self._workshop, self._progress = corpus, pool, workshop, progress
        self.words: Counter[str] = Counter()
        self.hits: Counter[str] = Counter()
        self.p1: dict[str, Counter[str]] = {name: Counter() for name in corpus.subcorpora}
        self._sampled = 0
        self._tagged = False

    def match(self, attributes: tuple[str, ...], sentences: bool) -> writing.Kept:
        def submit(number: int, shard: Shard) -> Future[tasks.Result]:
            counts = self.p1[shard.subcorpus] if shard.raw else {}
            settled = [word for word, count in counts.items() if count == P1_CAP]
            task = tasks.match_shard
            return self._pool.executor.submit(task, shard, attributes, sentences, settled)

        def add(shard: Shard, result: tasks.Result) -> None:
            self._tagged |= shard.raw
            self.words[shard.subcorpus] += result.facts["words"]
            for row in pc.value_counts(result.tables["hits"]["pattern"]).to_pylist():
                self.hits[row["values"]] += row["counts"]
            counts = self.p1[shard.subcorpus]
            for word, count in result.facts["P1"].items():
                counts[word] = min(P1_CAP, counts[word] + count)

        return self._pass("Matching patterns", [attributes, sentences], submit, add)

    def sample(self, share: float) -> writing.Kept:
        def submit(number: int, shard: Shard) -> Future[tasks.Result]:
            phase = (0.999 + number * _GOLDEN_RATIO) % 1
            return self._pool.executor.submit(tasks.sample_shard, shard, share, phase)

        def add(shard: Shard, result: tasks.Result) -> None:
            self._sampled += result.facts["words"]

        return self._pass("Sampling pairs", share, submit, add)

    def manifest(self, attributes: tuple[str, ...], folder: Path) -> Manifest:
        p1 = sum(self.p1.values(), Counter[str]())
        files = sorted(folder.glob("*.parquet"))
        return Manifest(
            built=date.today().isoformat(),
            attributes=list(attributes),
            words=self.words.total(),
            sources=[self._source(name) for name in self._corpus.subcorpora],
            skipped=[f"{name}: {reason}" for name, reason in self._corpus.skipped],
            tagger=tagger.description() if self._tagged else None,
            hits={label: self.hits[label] for label in PATTERNS}
            | {"P1": sum(min(P1_CAP, count) for count in p1.values())},
            p1_cap=P1_CAP,
            pair_sample=self._sampled,
            sizes={file.stem: file.stat().st_size for file in files},
            checksums={file.stem: checksum(file) for file in files},
        )

    def _source(self, subcorpus: str) -> Source:
        files = [file for file in self._corpus.files if file.subcorpus == subcorpus]
        formats = {f"{f.format} ({f.tagset} tags)" if f.tagset else f.format for f in files}
        return Source(subcorpus, self.words[subcorpus], len(files), sorted(formats))

    def _pass(
        self,
        stage: str,
        settings: object,
        submit: checkpoints.Submit,
        add: Callable[[Shard, tasks.Result], None],
    ) -> writing.Kept:
        kept, done = [], 0.0
        self._progress(stage, 0.0)
        shards = self._corpus.shards()
        for shard, result, path in checkpoints.run(
            shards, submit, self._pool, self._workshop, [stage, settings]
        ):
            add(shard, result)
            kept.append((shard.subcorpus, path))
            done += shard.disk_bytes
            self._progress(stage, min(1.0, done / max(1, self._corpus.size)))
        self._progress(stage, 1.0)
        return kept
