"""Merge shard results into the store's tables, in memory that does not grow with the corpus."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hattr_core.extraction.arrays import run_starts
from hattr_core.patterns import PATTERNS, SIDES
from hattr_core.store.building.buckets import batched, by_key
from hattr_core.store.building.checkpoints import load
from hattr_core.store.building.writing import TableWriter
from hattr_core.store.layout import PAIR_KEYS, SCHEMAS, table_file
from hattr_core.store.sums import WORD_KEYS, summed, with_counts_in_phrases
from hattr_core.uses import CONSTRUCTIONS

Checkpoints = Sequence[tuple[str, Path]]  # each shard's subcorpus and result file, in corpus order

_CELL = ["word", "attribute", "pattern", "subcorpus"]
_PHRASE = [*SIDES, "subcorpus"]
_CONSTRUCTIONS = pa.array(CONSTRUCTIONS)


def write_documents(folder: Path, results: Checkpoints) -> None:
    """Write each document's title, URL, subcorpus and size."""
    with TableWriter(folder, "documents") as out:
        last = None  # held back, since the next shard may have more of its words
        for rows in batched(_rows(results, "documents")):
            rows = rows if last is None else pa.concat_tables([last, rows])
            starts = run_starts(rows.select(["document"]))
            sizes = np.add.reduceat(rows["words"].to_numpy(), np.flatnonzero(starts))
            rows = _replaced(rows.filter(starts), "words", pa.array(sizes))
            out.add(rows[:-1])
            last = rows[-1:]
        if last is not None:
            out.add(last)


def write_fields(folder: Path, results: Checkpoints, wanted: Collection[str] | None) -> list[str]:
    """Write all the documents' fields or the `wanted` ones, and list the names that were met."""
    names: dict[str, None] = {}
    with TableWriter(folder, "fields") as out:
        for rows in batched(_rows(results, "fields")):
            names |= dict.fromkeys(rows["field"].unique().to_pylist())
            if wanted is not None:
                lower = pa.array([name.lower() for name in wanted], pa.string())
                rows = rows.filter(pc.is_in(pc.utf8_lower(rows["field"]), lower))
            out.add(rows)
    return list(names)


def write_hits(
    folder: Path, results: Checkpoints, p1: Mapping[str, Counter[str]], sentences: bool
) -> None:
    """Write counts, triples, matches and, if `sentences`, the concordance."""
    names = ["counts", "triples", "matches"]
    if sentences:
        names.append("concordance")
    with ExitStack() as stack:
        out = {name: stack.enter_context(TableWriter(folder, name)) for name in names}
        triples = [SCHEMAS["triples"].empty_table()]  # a few for each million words
        for hits in by_key(partial(_rows, results, "hits"), _CELL, folder):
            out["counts"].add(_tally(hits, _CELL))
            triples.append(_triples(hits))
            lower = _replaced(hits, "match", pc.utf8_lower(hits["match"]))
            out["matches"].add(_tally(lower, [*_CELL, "match"], ("document", "min")))
            if sentences:
                out["concordance"].add(_sorted(hits, [*_CELL, "document"]))
        out["triples"].add(_sorted(pa.concat_tables(triples), SCHEMAS["triples"].names))
        filtered = [
            {"word": word, "attribute": "", "pattern": "P1", "subcorpus": subcorpus, "count": count}
            for subcorpus, counts in p1.items()
            for word, count in sorted(counts.items())
        ]
        out["counts"].add(pa.Table.from_pylist(filtered, SCHEMAS["counts"]))


def write_uses(folder: Path, results: Checkpoints) -> None:
    """Write uses, by phrase and then in the order of the corpus, and their counts as pairs."""
    with TableWriter(folder, "uses") as uses, TableWriter(folder, "pairs") as pairs:
        total = 0
        for bucket in by_key(partial(_rows, results, "uses"), SIDES, folder):
            bucket = _sorted(bucket, SIDES)
            uses.add(bucket.append_column("number", pa.array(total + np.arange(len(bucket)))))
            pairs.add(_pairs(bucket.select([*PAIR_KEYS, "document"])))
            total += len(bucket)


def write_words(folder: Path, results: Checkpoints) -> None:
    """Write words: how often each adjective and noun occurs, in all and in the pairs."""

    def rows() -> Iterator[pa.Table]:
        for subcorpus, path in results:
            words = _with(load(path, ["words"]).tables["words"], "subcorpus", subcorpus)
            yield with_counts_in_phrases(words, SCHEMAS["pairs"].empty_table())
        with pq.ParquetFile(table_file(folder, "pairs")) as file:
            for pairs in file.iter_batches(columns=[*_PHRASE, "count"], use_threads=False):
                no_words = SCHEMAS["words"].empty_table().drop_columns("in_phrases")
                yield with_counts_in_phrases(no_words, pa.table(pairs))

    with TableWriter(folder, "words") as out:
        for bucket in by_key(rows, ["word"], folder):
            out.add(_sorted(summed(bucket, WORD_KEYS), WORD_KEYS))


def _rows(results: Checkpoints, name: str) -> Iterator[pa.Table]:
    """Yield each shard's table `name` with its subcorpus, and documents numbered throughout."""
    total, last = 0, None
    for subcorpus, path in results:
        result = load(path, {name, "documents"})
        table, titles = result.tables[name], result.tables["documents"]["title"]
        if not len(titles):
            continue
        # A document that spans shards keeps its number.
        repeated = int(result.facts["continues"] and (subcorpus, titles[0]) == last)
        if name == "documents":
            table = table.append_column("document", pa.array(np.arange(len(table))))
        elif name == "fields":
            table = table.filter(pc.field("document") >= repeated)
        table = _replaced(table, "document", pc.add(table["document"], total - repeated))
        yield _with(table, "subcorpus", subcorpus)
        total, last = total + len(titles) - repeated, (subcorpus, titles[-1])


def _pairs(uses: pa.Table) -> pa.Table:
    """Count uses that are sorted by phrase and document.

    A document counts in only one of a phrase's rows, so that their documents add up.
    """
    firsts = run_starts(uses.select([*SIDES, "document"]))
    phrases, constructions = np.cumsum(firsts), pc.index_in(uses["construction"], _CONSTRUCTIONS)
    kinds = phrases * len(_CONSTRUCTIONS) + constructions.to_numpy()
    in_construction = np.zeros(len(uses), bool)
    in_construction[np.unique(kinds, return_index=True)[1]] = True
    counts = np.ones(len(uses), np.int64), firsts * 1, in_construction * 1
    rows = pa.table([*uses.select(PAIR_KEYS).columns, *counts], schema=SCHEMAS["pairs"])
    return _sorted(summed(rows, PAIR_KEYS), PAIR_KEYS)


def _triples(hits: pa.Table) -> pa.Table:
    hits = hits.filter(pc.not_equal(hits["partner"], ""))
    of_nouns = pa.array([label for label, each in PATTERNS.items() if each.side == "noun"])
    is_noun = pc.is_in(hits["pattern"], of_nouns)
    hits = hits.append_column("noun", pc.if_else(is_noun, hits["word"], hits["partner"]))
    hits = hits.append_column("adjective", pc.if_else(is_noun, hits["partner"], hits["word"]))
    return _tally(hits, SCHEMAS["triples"].names[:-1]).cast(SCHEMAS["triples"])


def _tally(table: pa.Table, keys: list[str], *more: tuple[str, str]) -> pa.Table:
    tallied = table.group_by(keys, use_threads=False).aggregate([([], "count_all"), *more])
    return _sorted(tallied.rename_columns([*keys, "count", *(name for name, _ in more)]), keys)


def _sorted(table: pa.Table, keys: Sequence[str]) -> pa.Table:
    return table.sort_by([(key, "ascending") for key in keys])


def _replaced(table: pa.Table, name: str, column: pa.Array) -> pa.Table:
    return table.set_column(table.schema.get_field_index(name), name, column)


def _with(table: pa.Table, name: str, value: str) -> pa.Table:
    return table.append_column(name, pa.repeat(value, len(table)))
