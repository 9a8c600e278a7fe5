"""Partition more rows than fit in memory by key range, as in an external sample sort.

A first pass over the rows takes a sample of their keys. The sample's quantiles split the rows into
temporary files, and a file that is still too big is split again. DuckDB's sort does the same job
no faster, with about a quarter more memory.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

BUCKET_BYTES = 24_000_000  # in memory; sorting and grouping take several times as much
_SAMPLES = 200  # keys sampled for each BUCKET_BYTES of rows, from which the ranges are chosen
_MOST_BUCKETS = 128  # in one split; with more, each would get only a few rows at a time


def by_key(
    read: Callable[[], Iterable[pa.Table]], keys: Sequence[str], folder: Path
) -> Iterator[pa.Table]:
    """Yield the rows in tables of about BUCKET_BYTES at most, in ascending ranges of the keys.

    Rows with equal keys come in one table, in their original order. A table is not sorted within
    itself. `read` gives the rows, and is called twice. The temporary files go under `folder`.
    """
    bounds = _bounds(read(), keys)
    if not len(bounds):
        if tables := list(filter(len, read())):
            yield pa.concat_tables(tables).combine_chunks()
        return
    with TemporaryDirectory(dir=folder) as scratch:
        files: dict[int, Path] = {}
        for batch in batched(read()):
            indices = pc.search_sorted(bounds, _joined(batch, keys)).to_numpy()
            for index in np.unique(indices):
                path = files.setdefault(index, Path(scratch) / str(index))
                with path.open("ab") as file, pa.ipc.new_stream(file, batch.schema) as stream:
                    stream.write_table(batch.take(np.flatnonzero(indices == index)))
        for _, path in sorted(files.items()):
            if len(files) > 1 and path.stat().st_size > BUCKET_BYTES:
                yield from by_key(partial(_read, path), keys, folder)
            else:  # a file that got every row is nearly all one key, which must stay together
                yield pa.concat_tables(_read(path)).combine_chunks()
            path.unlink()


def batched(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Join consecutive tables until they reach BUCKET_BYTES."""
    waiting, size = [], 0
    for table in filter(len, tables):
        waiting.append(table)
        size += table.nbytes
        if size >= BUCKET_BYTES:
            yield pa.concat_tables(waiting).combine_chunks()
            waiting, size = [], 0
    if waiting:
        yield pa.concat_tables(waiting).combine_chunks()


def _bounds(tables: Iterable[pa.Table], keys: Sequence[str]) -> pa.Array:
    """Choose the keys at which to split the rows; none if they fit in one bucket."""
    rows, size, sample = 0, 0, []
    for table in filter(len, tables):
        rows, size = rows + len(table), size + table.nbytes
        step = max(1, len(table) * BUCKET_BYTES // (_SAMPLES * table.nbytes))
        sampled = table.select(keys).take(np.arange(rows % step, len(table), step))
        sample += _joined(sampled, keys).to_pylist()
    count = min(3 * size // (2 * BUCKET_BYTES) + 1, _MOST_BUCKETS)
    sample.sort()
    places = range(1, count) if size > BUCKET_BYTES and sample else ()
    return pa.array(sorted({sample[len(sample) * n // count] for n in places}), pa.string())


def _joined(table: pa.Table, keys: Sequence[str]) -> pa.ChunkedArray:
    return pc.binary_join_element_wise(*(table[key] for key in keys), "\0")


def _read(path: Path) -> Iterator[pa.Table]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pa.ipc.open_stream(file).read_all()
