"""Merge shard results into the store's tables, in memory that does not grow with the corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hattr_core.extraction.tasks import HITS
from hattr_core.lexicon import lexicon
from hattr_core.patterns import PATTERNS
from hattr_core.store.building.checkpoints import load
from hattr_core.store.layout import SCHEMAS, table_file

Checkpoints = Sequence[tuple[str, Path]]  # each shard's subcorpus and result file, in corpus order

_CELL = ["word", "attribute", "pattern", "subcorpus"]
_HITS = HITS.append(pa.field("subcorpus", pa.string()))
_BUCKET_ROWS = 100_000
_MOST_BUCKETS = 200  # each is an open file, and macOS allows a process 256
_GROUP_ROWS = 100_000


def write_hits(
    folder: Path, results: Checkpoints, rows: int, p1: Mapping[str, Counter[str]], sentences: bool
) -> None:
    """Write counts, triples, matches, documents and, if `sentences`, the concordance."""
    names = ["counts", "triples", "matches", "documents"]
    if sentences:
        names.append("concordance")
    with ExitStack() as stack:
        out = {name: stack.enter_context(_writer(folder, name)) for name in names}
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=folder)))
        for hits in _by_word(_numbered(results, out["documents"]), rows, scratch):
            _write(out["counts"], _tally(hits, _CELL))
            _write(out["triples"], _triples(hits))
            lower = hits.set_column(
                _HITS.names.index("match"), "match", pc.utf8_lower(hits["match"])
            )
            _write(out["matches"], _tally(lower, [*_CELL, "match"], ("document", "min")))
            if sentences:
                _write(out["concordance"], hits.sort_by([(key, "ascending") for key in _CELL]))
        filtered = [
            {"word": word, "attribute": "", "pattern": "P1", "subcorpus": subcorpus, "count": count}
            for subcorpus, counts in p1.items()
            for word, count in sorted(counts.items())
        ]
        _write(out["counts"], pa.Table.from_pylist(filtered, SCHEMAS["counts"]))


def write_sample(folder: Path, results: Checkpoints) -> None:
    """Write pairs and words."""
    for name in ("pairs", "words"):
        schema = SCHEMAS[name]
        keys, total = schema.names[:-1], schema.empty_table()
        tables = (
            _with_subcorpus(load(path).tables[name], subcorpus, 2).rename_columns(schema.names)
            for subcorpus, path in results
        )
        for batch in _batched(tables, 10 * _BUCKET_ROWS):
            total = _tally(pa.concat_tables([total, batch]), keys, count=("count", "sum"))
        with _writer(folder, name) as out:
            _write(out, total)


def _numbered(results: Checkpoints, documents: pq.ParquetWriter) -> Iterator[pa.Table]:
    """Yield each shard's hits with corpus-wide document numbers, and write the titles."""
    first = 0
    titles: list[str] = []
    for number, (subcorpus, path) in enumerate(results, 1):
        result = load(path)
        hits = result.tables["hits"]
        document = pc.add(hits["document"], first + len(titles))
        hits = hits.set_column(HITS.names.index("document"), "document", document)
        yield _with_subcorpus(hits, subcorpus, len(HITS))
        titles += result.facts["titles"]
        if len(titles) > _GROUP_ROWS or number == len(results):
            _write(documents, pa.table([titles], SCHEMAS["documents"].names))
            first, titles = first + len(titles), []


def _by_word(tables: Iterable[pa.Table], rows: int, scratch: Path) -> Iterator[pa.Table]:
    """Regroup the rows into alphabetical ranges of words, by way of scratch files."""
    alphabet = sorted(lexicon().nouns)
    count = min(rows // _BUCKET_ROWS + 1, _MOST_BUCKETS)
    bounds = np.array([alphabet[len(alphabet) * n // count] for n in range(1, count)], object)
    files = [scratch / str(n) for n in range(count)]
    with ExitStack() as stack:
        sinks = [stack.enter_context(file.open("wb")) for file in files]
        streams = [stack.enter_context(pa.ipc.new_stream(sink, _HITS)) for sink in sinks]
        for batch in _batched(tables, _BUCKET_ROWS):
            words = batch["word"].combine_chunks().dictionary_encode()
            distinct = words.dictionary.to_numpy(zero_copy_only=False)
            bucket = np.searchsorted(bounds, distinct)[words.indices.to_numpy()]
            for number, stream in enumerate(streams):
                stream.write_table(batch.take(np.flatnonzero(bucket == number)))
    for file in files:
        with file.open("rb") as source:
            yield pa.ipc.open_stream(source).read_all()
        file.unlink()


def _batched(tables: Iterable[pa.Table], rows: int) -> Iterator[pa.Table]:
    waiting: list[pa.Table] = []
    for table in tables:
        waiting.append(table)
        if sum(map(len, waiting)) >= rows:
            yield pa.concat_tables(waiting).combine_chunks()
            waiting = []
    if waiting:
        yield pa.concat_tables(waiting).combine_chunks()


def _triples(hits: pa.Table) -> pa.Table:
    hits = hits.filter(pc.not_equal(hits["partner"], ""))
    of_nouns = pa.array([label for label, each in PATTERNS.items() if each.side == "noun"])
    is_noun = pc.is_in(hits["pattern"], of_nouns)
    hits = hits.append_column("noun", pc.if_else(is_noun, hits["word"], hits["partner"]))
    hits = hits.append_column("adjective", pc.if_else(is_noun, hits["partner"], hits["word"]))
    return _tally(hits, SCHEMAS["triples"].names[:-1])


def _tally(
    table: pa.Table,
    keys: list[str],
    *more: tuple[str, str],
    count: tuple[str | list[str], str] = ([], "count_all"),
) -> pa.Table:
    tallied = table.group_by(keys, use_threads=False).aggregate([count, *more])
    tallied = tallied.rename_columns([*keys, "count", *(name for name, _ in more)])
    return tallied.sort_by([(key, "ascending") for key in keys])


def _with_subcorpus(table: pa.Table, subcorpus: str, place: int) -> pa.Table:
    return table.add_column(place, "subcorpus", pa.repeat(subcorpus, len(table)))


def _writer(folder: Path, name: str) -> pq.ParquetWriter:
    schema = SCHEMAS[name]
    prose = ("match", "left", "right", "title", "document")
    return pq.ParquetWriter(
        table_file(folder, name),
        schema,
        compression="zstd",
        compression_level=3 if name == "concordance" else 9,
        use_dictionary=[column for column in schema.names if column not in prose],
    )


def _write(writer: pq.ParquetWriter, table: pa.Table) -> None:
    if len(table):
        writer.write_table(table.select(writer.schema.names), _GROUP_ROWS)
