"""Corpus to store: match every shard, sample pairs, merge."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from hattr_core.attributes import inventory
from hattr_core.corpus import Corpus, RecordCount, Shard
from hattr_core.errors import InputError
from hattr_core.extraction import tasks
from hattr_core.extraction.tagging import tagger
from hattr_core.patterns import DEFAULT_PAIR_SAMPLE, P1_CAP, PATTERNS
from hattr_core.store.building import checkpoints, writing
from hattr_core.store.building.content_check import ContentCheck, readings
from hattr_core.store.building.destination import destination, drop_checkpoints, holds_hits
from hattr_core.store.building.progress import Progress, Stage
from hattr_core.store.building.workers import Workers, workers
from hattr_core.store.layout import checksum
from hattr_core.store.manifest import Manifest, SubcorpusInfo
from hattr_core.store.reading import Store

_SMALL_CORPUS = 1_000_000  # bytes; done before a second process could start
_GOLDEN_RATIO = 0.6180339887  # its multiples spread evenly, and so does the sample


def build(
    paths: Sequence[Path | str],
    out: Path | str,
    *,
    attributes: str | Iterable[str] = "ten",
    format: str | None = None,
    text_field: str | None = None,
    keep_copies: bool = False,
    pair_sample: int = DEFAULT_PAIR_SAMPLE,
    sentences: bool = True,
    processes: int | None = None,
    scheduler: str | None = None,
    shard_bytes: int = 4_000_000,
    progress: Progress = lambda stage, share: None,
) -> Store:
    """Build a store at `out`, with one subcorpus per path. Running it again resumes it.

    Workers are spawned, so a script must call this under `if __name__ == "__main__"`.

    Args:
        paths: Corpus files or folders.
        out: A new or empty folder, or a store to replace once the new one is complete.
        attributes: A named set or nouns, as `attributes.inventory` takes them.
        format: The format of every file. By default each file's is recognised.
        text_field: The column or JSON field that holds the text.
        keep_copies: Whether a document counts again when an exact copy of it is met.
        pair_sample: How many words to search for adjective-noun pairs.
        sentences: Whether to keep each hit's sentence for the concordance.
        processes: How many local workers to use. By default, one per core.
        scheduler: The address of a Dask scheduler, to use in place of local workers.
        shard_bytes: The size of a worker's unit of work.
        progress: Called with the stage and the share of it that is done.

    Raises:
        InputError: The corpus cannot be read, has no words, or has tags but no nouns; or `out`
            holds something other than a store, or a store with hits while the corpus has none.
        SetupError: The tagger or the cluster is missing, or a worker died.
    """
    names = inventory(attributes)
    corpus = Corpus([Path(path) for path in paths], format, shard_bytes, text_field, keep_copies)
    if processes is None and corpus.size < _SMALL_CORPUS:
        processes = 1
    with destination(Path(out)) as (staging, folder):
        with workers(processes, scheduler) as pool:
            run = _Passes(corpus, pool, staging, progress)
            matched = run.match(names, sentences)
            try:
                run.check(Path(out))
            except InputError:
                drop_checkpoints(staging)  # resuming would end the same way
                raise
            sampled = run.sample(min(1.0, pair_sample / run.words.total())) if pair_sample else []
        progress(Stage.WRITING, 0.0)
        writing.write_hits(folder, matched, run.hits.total(), run.p1, sentences)
        writing.write_sample(folder, sampled)
        run.manifest(names, folder).write(folder)
        progress(Stage.WRITING, 1.0)
    return Store.open(out)


class _Passes:
    """The passes over a corpus, and the totals that they leave."""

    def __init__(self, corpus: Corpus, pool: Workers, staging: Path, progress: Progress) -> None:
        self._corpus, self._pool, self._staging, self._progress = corpus, pool, staging, progress
        self.words: Counter[str] = Counter()
        self.hits: Counter[str] = Counter()
        self.p1: dict[str, Counter[str]] = {name: Counter() for name in corpus.subcorpora}
        self._sampled = 0
        self._used_tagger = False
        self._content = ContentCheck()

    def match(self, attributes: tuple[str, ...], sentences: bool) -> writing.Checkpoints:
        """Find the hits in every shard."""

        def submit(number: int, shard: Shard) -> Future[tasks.ShardResult]:
            counts = self.p1[shard.subcorpus] if shard.raw else {}
            settled = [word for word, count in counts.items() if count == P1_CAP]
            task = tasks.match_shard
            return self._pool.executor.submit(task, shard, attributes, sentences, settled)

        def add(shard: Shard, result: tasks.ShardResult) -> None:
            self._used_tagger |= shard.raw
            records = [RecordCount(**count) for count in result.facts["records"]]
            self._corpus.count_records(shard, records)
            self._content.add(shard, bool(len(result.tables["hits"]) or result.facts["P1"]))
            self.words[shard.subcorpus] += result.facts["words"]
            for row in pc.value_counts(result.tables["hits"]["pattern"]).to_pylist():
                self.hits[row["values"]] += row["counts"]
            counts = self.p1[shard.subcorpus]
            for word, count in result.facts["P1"].items():
                counts[word] = min(P1_CAP, counts[word] + count)

        return self._pass(Stage.MATCHING, [attributes, sentences], submit, add)

    def check(self, out: Path) -> None:
        """After matching, raise InputError if a store of this corpus should not go to `out`."""
        subcorpora = self._subcorpora()
        self._content.check(subcorpora)
        if not self.hits.total() and holds_hits(out):
            raise InputError(
                f"The patterns have no hits in this corpus, so the store “{out.name}” was left as "
                f"it is. The corpus was read as {readings(subcorpora)}. Check the files and the "
                "attributes, or build under another name."
            )

    def sample(self, share: float) -> writing.Checkpoints:
        """Count pairs and words in a share of every shard."""

        def submit(number: int, shard: Shard) -> Future[tasks.ShardResult]:
            phase = (0.999 + number * _GOLDEN_RATIO) % 1
            return self._pool.executor.submit(tasks.sample_shard, shard, share, phase)

        def add(shard: Shard, result: tasks.ShardResult) -> None:
            self._sampled += result.facts["words"]

        return self._pass(Stage.SAMPLING, share, submit, add)

    def manifest(self, attributes: tuple[str, ...], folder: Path) -> Manifest:
        """Describe the build, once its tables are in `folder`."""
        p1 = sum(self.p1.values(), Counter[str]())
        files = sorted(folder.glob("*.parquet"))
        return Manifest(
            built=date.today().isoformat(),
            attributes=list(attributes),
            words=self.words.total(),
            sources=self._subcorpora(),
            skipped=[f"{name}: {reason}" for name, reason in self._corpus.skipped],
            copies=dict(+self._corpus.copies),
            odd_records=dict(+self._corpus.odd_records),
            tagger=tagger.description() if self._used_tagger else None,
            hits={label: self.hits[label] for label in PATTERNS}
            | {"P1": sum(min(P1_CAP, count) for count in p1.values())},
            p1_cap=P1_CAP,
            pair_sample=self._sampled,
            sizes={file.stem: file.stat().st_size for file in files},
            checksums={file.stem: checksum(pa.OSFile(str(file))) for file in files},
        )

    def _subcorpora(self) -> list[SubcorpusInfo]:
        return [self._subcorpus(name) for name in self._corpus.subcorpora]

    def _subcorpus(self, subcorpus: str) -> SubcorpusInfo:
        files = [file for file in self._corpus.files if file.subcorpus == subcorpus]
        formats = {f"{f.format} ({f.tagset} tags)" if f.tagset else f.format for f in files}
        return SubcorpusInfo(
            subcorpus=subcorpus,
            words=self.words[subcorpus],
            files=len(files),
            formats=sorted(formats),
            text_fields=sorted({file.text_field for file in files if file.text_field}),
        )

    def _pass(
        self,
        stage: Stage,
        settings: object,
        submit: checkpoints.Submit,
        add: Callable[[Shard, tasks.ShardResult], None],
    ) -> writing.Checkpoints:
        files, done = [], 0.0
        self._progress(stage, 0.0)
        shards = self._corpus.shards()
        for shard, result, path in checkpoints.run(
            shards, submit, self._pool, self._staging, [stage, settings]
        ):
            add(shard, result)
            files.append((shard.subcorpus, path))
            done += shard.disk_bytes
            self._progress(stage, min(1.0, done / max(1, self._corpus.size)))
        self._progress(stage, 1.0)
        return files
