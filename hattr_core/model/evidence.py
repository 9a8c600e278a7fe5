"""What stands behind one count: hits by pattern and subcorpus, matched words, and sentences."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from hattr_core.lexicon import spellings
from hattr_core.model.space import Model
from hattr_core.patterns import Side
from hattr_core.slurs import volunteers_slur


def matched(model: Model, side: Side, word: str, attribute: str) -> pd.DataFrame:
    """List the store's matches that count under the model's settings, the most frequent first."""
    rows = _counted(model, [model.store.matches(side, w, attribute) for w in spellings(word)])
    return rows.sort_values("count", ascending=False, kind="stable")


def by_pattern(matches: pd.DataFrame) -> pd.DataFrame:
    """Tabulate hits, with a row per pattern and a column per subcorpus."""
    table = matches.pivot_table("count", "pattern", "subcorpus", aggfunc="sum", fill_value=0)
    if len(table.columns) > 1:
        table.insert(len(table.columns), "all", table.sum(axis=1), allow_duplicates=True)
    return table.rename_axis(columns=None)


def wordings(matches: pd.DataFrame, word: str) -> pd.DataFrame:
    """Rank a word's matches over all subcorpora, each with one document, less any with a slur."""
    matches = matches.loc[[not volunteers_slur(text, word) for text in matches["match"]]]
    titles = ["" if volunteers_slur(title, word) else title for title in matches["title"]]
    matches = matches.assign(title=titles)
    grouped = matches.groupby(["match", "pattern"], sort=False, as_index=False)
    table = grouped.agg(count=("count", "sum"), title=("title", "first"))
    return table.sort_values("count", ascending=False, kind="stable")


def sentences(model: Model, side: Side, word: str, attribute: str) -> pd.DataFrame:
    """Give one keyword-in-context line per hit."""
    return _counted(model, [model.store.concordance(side, w, attribute) for w in spellings(word)])


def arrange(
    lines: pd.DataFrame, patterns: Collection[str], most: int, order: str, seed: int = 1
) -> tuple[pd.DataFrame, int]:
    """Sample and sort concordance lines.

    Args:
        lines: A concordance.
        patterns: The labels of the patterns whose lines are kept. If there are none, all are.
        most: The size of the sample.
        order: "corpus", or the column to sort by: "left", "match" or "right".
        seed: The same seed draws the same sample.

    Returns:
        The sample, and the number of lines that it was drawn from.
    """
    if patterns:
        lines = lines[lines.pattern.isin(patterns)]
    total = len(lines)
    lines = lines.iloc[np.sort(np.random.RandomState(seed).permutation(total)[:most])]

    def key(column: pd.Series) -> pd.Series:
        words = column.astype(object).str.casefold().str.findall(r"\w+")
        # The left context sorts by the word nearest the match, then the one before it.
        return words.map(lambda each: " ".join(each[::-1] if order == "left" else each))

    if order != "corpus" and total:
        lines = lines.sort_values(order, key=key, kind="stable")
    return lines, total


def _counted(model: Model, by_spelling: list[pd.DataFrame]) -> pd.DataFrame:
    """Join some tables, and keep the rows of the settings' patterns and subcorpus."""
    rows = pd.concat(by_spelling, ignore_index=True)
    rows = rows[rows.pattern.isin([label for label, w in model.settings.weighted.items() if w > 0])]
    return rows[rows.subcorpus == model.counts.subcorpus] if model.counts.subcorpus else rows
