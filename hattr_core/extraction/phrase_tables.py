"""Phrase counts, word frequencies and concordance lines, as Arrow tables."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pandas.util import hash_array

from hattr_core.extraction import series
from hattr_core.extraction.arrays import Mask, flags
from hattr_core.extraction.tokens import Tokens, is_adjective, is_noun
from hattr_core.patterns import SIDES

_PHRASE = [("adjective", pa.string()), ("noun", pa.string())]
_PLACE = [("document", pa.int64()), ("match", pa.string())]
_CONTEXT = [("left", pa.string()), ("right", pa.string())]
PHRASES = pa.schema([*_PHRASE, *_PLACE, ("count", pa.int64())])
LINES = pa.schema([*_PHRASE, *_PLACE, *_CONTEXT, ("priority", pa.uint64())])
WORDS = pa.schema([("word", pa.string()), ("side", pa.string()), ("count", pa.int64())])


def tables(tokens: Tokens, titles: Sequence[str], lines: int, seed: int) -> dict[str, pa.Table]:
    """Return a passage's PHRASES, its WORDS, and up to `lines` LINES for each phrase.

    A row of PHRASES counts one phrase in one document, and gives its first wording there.
    """
    adjectives, nouns = series.find(tokens)
    found = pa.table(
        {
            "adjective": tokens.lemmas(adjectives),
            "noun": tokens.lemmas(nouns),
            "document": tokens.documents(adjectives),
            "match": tokens.texts(adjectives, nouns),
        }
    )
    counts = (
        found.group_by(["adjective", "noun", "document"], use_threads=False)
        .aggregate([("match", "first"), ([], "count_all")])
        .rename_columns({"match_first": "match", "count_all": "count"})
        .sort_by([("document", "ascending"), ("adjective", "ascending"), ("noun", "ascending")])
    )
    sample = LINES.empty_table()
    if lines:
        left, right = tokens.contexts(adjectives, nouns)
        title = pa.array(titles, pa.string()).take(found["document"])
        # The line's own text decides its priority, so neither shards nor workers can affect it.
        text = pc.binary_join_element_wise(str(seed), title, left, found["match"], right, "\t")
        priority = hash_array(text.to_numpy(zero_copy_only=False), categorize=False)
        sample = first_lines(pa.table([*found.columns, left, right, priority], LINES.names), lines)
    return {"phrases": counts.select(PHRASES.names), "words": frequencies(tokens), "lines": sample}


def first_lines(
    lines: pa.Table, limit: int, keys: Sequence[str] = ("adjective", "noun")
) -> pa.Table:
    """Keep the `limit` lines of lowest priority for each value of the `keys`, sorted by those.

    Applied to several samples together, this gives the sample of all their text.
    """
    if not len(lines):
        return lines
    order = pc.sort_indices(lines, [(key, "ascending") for key in (*keys, "priority")])
    begins = np.zeros(len(lines), dtype=bool)
    for key in keys:
        column = lines[key].take(order)
        begins[1:] |= flags(pc.not_equal(column[1:], column[:-1]))
    places = np.arange(len(lines))
    rank = places - np.maximum.accumulate(np.where(begins, places, 0))
    return lines.take(order.filter(rank < limit))


def frequencies(tokens: Tokens, among: Mask | bool = True) -> pa.Table:
    """Count the lemmas of adjectives and nouns, in all the tokens or `among` some."""
    parts = []
    for side, is_side in zip(SIDES, (is_adjective, is_noun), strict=True):
        counted = pc.value_counts(tokens.lemmas(np.flatnonzero(is_side(tokens.classes) & among)))
        words, counts = counted.flatten()
        parts.append(pa.table([words, pa.repeat(side, len(words)), counts], schema=WORDS))
    return pa.concat_tables(parts)
