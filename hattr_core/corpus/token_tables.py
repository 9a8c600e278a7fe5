"""Tables with a header and one tagged token in each row, as udpipe, spacyr and pandas save them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from hattr_core.corpus.headers import MULTIWORD
from hattr_core.corpus.layout import Piece
from hattr_core.corpus.odd_records import RecordCount
from hattr_core.corpus.passages import Tagged
from hattr_core.corpus.titles import tidy
from hattr_core.corpus.tokens import Mask, TokenRows, assemble, is_in


def read_token_table(piece: Piece, count: RecordCount) -> Tagged:
    """Read the words and tags. A sentence ends at final punctuation, or where its id changes."""
    layout = piece.layout
    table = _table(piece, count)
    if layout.number_column is not None:
        # Multiword tokens (1-2) are followed by their parts.
        is_multiword = pc.match_substring_regex(table[layout.number_column], MULTIWORD)
        table = table.filter(pc.invert(is_multiword))
    words, tags = (table[at].combine_chunks() for at in (layout.text_column, layout.tag_column))
    count.read += len(words)
    starts = np.zeros(len(words), bool)
    if layout.sentence_column is not None:
        starts |= _changes(table[layout.sentence_column].combine_chunks())
    first_rows, names = [], []
    if layout.title_column is not None:
        documents = table[layout.title_column].combine_chunks()
        starts |= (changes := _changes(documents))
        first_rows = np.flatnonzero(changes).tolist()
        names = documents.filter(changes).to_pylist()
    # A row for a break goes before each sentence.
    at = np.flatnonzero(starts)
    order = np.insert(np.arange(len(words)), at, len(words))
    words, tags = (pa.concat_arrays([each, pa.array([""])]).take(order) for each in (words, tags))
    rows = TokenRows.classified(words, tags, is_in(words, [""]), layout.tagset or "")
    places = (first_rows + np.searchsorted(at, first_rows)).tolist()
    titles = [(0, piece.name), *zip(map(int, places), map(tidy, names), strict=True)]
    return assemble(rows, titles, True, lambda row, why: piece.error(int(order[row]), why))


def _table(piece: Piece, count: RecordCount) -> pa.Table:
    layout = piece.layout

    def skip(row: csv.InvalidRow) -> str:
        problem = f"a row has {row.actual_columns} cells where the table has {layout.width}"
        count.skip(piece.line + (row.number or 1) - 1, problem)
        return "skip"

    names = [str(at) for at in range(layout.width)]
    data = piece.data or b"\n"
    return csv.read_csv(
        pa.BufferReader(data),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(
            delimiter=layout.delimiter,
            quote_char='"' if layout.quoted else False,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=skip,
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )


def _changes(column: pa.StringArray) -> Mask:
    """Mark the rows whose value is new. Some tables fill it in on a first row only."""
    codes = column.dictionary_encode().indices.to_numpy()
    return (np.diff(codes, prepend=-1) != 0) & ~is_in(column, [""])
