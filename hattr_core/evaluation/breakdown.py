"""What lies behind a score, as tables."""

import numpy as np
import pandas as pd

from hattr_core.evaluation import scoring
from hattr_core.evaluation.scoring import Marks
from hattr_core.evaluation.significance import paired_test
from hattr_core.evaluation.trial import MEASURES, Result

OUTCOMES = ("hit", "false positive", "miss", "rightly none")
NONE, OTHER = "(none)", "(other)"

_LISTED = 10


def outcomes(result: Result) -> pd.DataFrame:
    """A line for each hit, false positive and miss, and for each item rightly left empty.

    The strongest components come first. `gold` and `selected` are those of the whole item.
    """
    trial, selected = result.trial, result.selected
    truth = trial.truth
    rows, columns = np.nonzero(truth | selected)
    empty = np.flatnonzero(~(truth | selected).any(axis=1))
    kinds = np.where(truth[rows, columns], np.where(selected[rows, columns], 0, 2), 1)
    owners = np.r_[rows, empty]
    items = _items(result).assign(selected=_joined(result, selected))
    table = items.astype("category").iloc[owners]  # an item's text is kept once, not once a line
    table.insert(
        2,
        "outcome",
        pd.Categorical.from_codes(np.r_[kinds, [3] * len(empty)].astype(int), OUTCOMES),
    )
    table.insert(
        3,
        "attribute",
        pd.Categorical.from_codes(np.r_[columns + 1, 0 * empty], ["", *trial.attributes]),
    )
    table.insert(4, "value", np.r_[result.scores[rows, columns], np.zeros(len(empty))])
    return table.sort_values("value", ascending=False, kind="stable", ignore_index=True)


def per_attribute(result: Result) -> pd.DataFrame:
    """The attributes that the gold names or the model selects, the commonest in the gold first."""
    tallies = result.by_attribute
    table = pd.DataFrame(tallies, columns=["hits", "false_positives", "misses"])
    table.insert(0, "attribute", result.trial.attributes)
    table.insert(1, "gold", table["hits"] + table["misses"])
    table[list(MEASURES)] = scoring.ratios(tallies)
    used = table[tallies.any(axis=1)]
    return used.sort_values("gold", ascending=False, kind="stable", ignore_index=True)


def confusion_matrix(result: Result, most: int | None = None) -> pd.DataFrame:
    """Gold attributes (the index) by selected ones; all but the `most` busiest are pooled."""
    names = [*result.trial.attributes, NONE]
    counts = scoring.confusion(result.trial.truth, result.selected)
    matrix = pd.DataFrame(counts, index=names, columns=names)
    busy = (matrix.sum(axis=0) + matrix.sum(axis=1)).drop(NONE)
    kept = set(busy[busy > 0].nlargest(most or len(busy)).index)
    groups = np.array([name if name in kept or name == NONE else OTHER for name in names])
    pooled = matrix.groupby(groups).sum().T.groupby(groups).sum().T
    order = [*(n for n in names if n in kept), *[OTHER] * int(len(kept) < (busy > 0).sum()), NONE]
    return pooled.loc[order, order].rename_axis(index="gold", columns=None)


def thresholds(result: Result, most: int = 300) -> pd.DataFrame:
    """TSel's scores on these vectors as the threshold rises, thinned to about `most` points."""
    values, curve = scoring.threshold_curve(result.trial.truth, result.scores)
    table = pd.DataFrame(np.column_stack([values, curve]), columns=["threshold", *MEASURES])
    if len(table) > most:
        spread = np.searchsorted(values, np.geomspace(values[0], values[-1], most)[:-1])
        table = table.iloc[np.unique([*spread, curve[:, 2].argmax(), len(table) - 1])]
    return table.reset_index(drop=True)


def comparison(first: Result, second: Result) -> pd.DataFrame:
    """The paired test of two results on the same items."""
    if first.trial.items != second.trial.items:
        raise ValueError("A paired test needs the same items on both sides.")
    table = pd.DataFrame(map(vars, paired_test(first.tallies, second.tallies)))
    table.insert(3, "difference", table["first"] - table["second"])
    return table


def disagreements(first: Result, second: Result) -> pd.DataFrame:
    """The items for which two results select differently."""
    table = _items(first).assign(
        first=_joined(first, first.selected), second=_joined(second, second.selected)
    )
    return table[(first.selected != second.selected).any(axis=1)].reset_index(drop=True)


def _items(result: Result) -> pd.DataFrame:
    table = pd.DataFrame(result.trial.items, columns=["adjective", "noun"])
    return table.assign(gold=_joined(result, result.trial.truth))


def _joined(result: Result, marks: Marks) -> list[str]:
    """Each item's marked attributes. MSel can mark half of the wide inventory, so lists are cut."""
    names = np.array(result.trial.attributes, dtype=object)
    lists = (names[row].tolist() for row in marks)
    return [
        "|".join(each[:_LISTED]) + f" and {len(each) - _LISTED} more" * (len(each) > _LISTED)
        for each in lists
    ]
