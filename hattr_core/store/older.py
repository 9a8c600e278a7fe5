"""Adapt a store of an earlier format when it is opened. No file is changed.

Formats 1 and 2 counted an adjective only before a common noun. Format 1 did so in a
sample, and recorded neither documents nor URLs. A column that a file lacks is read as nulls.
"""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.parquet as pq

from hattr_core.store.layout import SCHEMAS
from hattr_core.store.manifest import Manifest
from hattr_core.store.sums import with_counts_in_phrases

_LACKS = (
    "This store is from an earlier hattr, and all of it can be used. It counts an adjective only "
    "before a common noun, which is about half of its uses{}. Building it again would add "
    "every use with its sentence, the records’ fields, and tests of contrasts."
)
REBUILD_ADVICE = {
    1: _LACKS.format(", and keeps no sentences or documents of phrases"),
    2: _LACKS.format(""),
}


def adapt_manifest(manifest: Manifest) -> Manifest:
    """Add to format 1 the words searched for phrases, in subcorpora sampled at one rate."""
    rate = manifest.pair_sample / max(1, manifest.words)
    sources = [
        each.model_copy(update={"phrase_words": round(each.words * rate)})
        for each in manifest.sources
    ]
    return manifest.model_copy(update={"sources": sources})


def adapt_tables(file_of: Callable[[str], pa.NativeFile]) -> dict[str, pa.Buffer]:
    """Return the tables that format 1 lacks, wholly or partly, as Parquet files in memory."""
    pairs, words, documents = (
        pq.read_table(file_of(name), use_threads=False) for name in ("pairs", "words", "documents")
    )
    tables = {
        "words": with_counts_in_phrases(words, pairs),
        "documents": documents.append_column("url", pa.repeat("", len(documents))),
        "phrase_documents": SCHEMAS["phrase_documents"].empty_table(),
    }
    return {name: _parquet(table) for name, table in tables.items()}


def _parquet(table: pa.Table) -> pa.Buffer:
    stream = pa.BufferOutputStream()
    pq.write_table(table, stream)
    return stream.getvalue()
