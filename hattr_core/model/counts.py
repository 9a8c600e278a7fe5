"""The paper's vectors (section 3.3): weighted sums of raw pattern counts."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hattr_core.attributes import TEN, inventory, wide
from hattr_core.errors import InputError
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import Settings
from hattr_core.patterns import P1_CAP, PATTERNS, Side
from hattr_core.store import Store

if TYPE_CHECKING:
    import pandas as pd


class Counts:
    """A store's counts as some settings see them."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings
        self.attributes = _chosen_attributes(store, settings.attributes)
        self.subcorpus = _chosen_subcorpus(store, settings.subcorpus)
        self.in_subcorpus = np.array([self.subcorpus in (None, s) for s in store.subcorpora])
        place = {name: number for number, name in enumerate(self.attributes)}
        # The last entry serves P1's rows, which have no attribute.
        self._columns = np.array([place.get(name, -1) for name in store.attributes] + [-1])

    def vectors(
        self, side: Side, words: Sequence[str], weights: Mapping[str, float] | None = None
    ) -> Vectors:
        """One row per word, under the settings' pattern weights or others."""
        hits, width = self.store.hits(side), len(self.attributes)
        owners, rows = hits.of(words)
        columns = self._columns[hits["attribute"][rows]]
        values = self._values(side, rows, self.settings.weighted if weights is None else weights)
        cells = (owners * width + columns)[columns >= 0]
        summed = np.bincount(cells, values[columns >= 0], len(words) * width)
        return summed.astype(float).reshape(len(words), width)

    def hits(self, side: Side, words: Sequence[str]) -> Vectors:
        """Like `vectors`, but unweighted: how many hits each component rests on."""
        return self.vectors(side, words, {k: w > 0 for k, w in self.settings.weighted.items()})

    def totals(self, side: Side, weights: Mapping[str, float]) -> Vectors:
        """The sum of all the words' vectors."""
        attributes = self.store.hits(side)["attribute"]
        values = self._values(side, np.arange(len(attributes)), weights)
        totals = np.bincount(self._columns[attributes] + 1, values, len(self.attributes) + 1)
        return totals[1:].astype(float)

    def passing(self, adjectives: Sequence[str]) -> NDArray[np.bool_]:
        """Which adjectives the target filter (section 3.2.2) lets through."""
        label = self.settings.filter
        if label is None:
            return np.ones(len(adjectives), dtype=bool)
        if label != "P1":
            return self.vectors("adjective", adjectives, {label: 1}).sum(axis=1) > 0
        owners, rows = self.store.hits("adjective").of(adjectives)
        return np.bincount(owners, self._values("adjective", rows, {label: 1}), len(adjectives)) > 0

    def triples(self, adjectives: Sequence[str], nouns: Sequence[str]) -> Vectors:
        """BL-P: the hits that had both words of a phrase in one pattern."""
        vectors = np.zeros((len(adjectives), len(self.attributes)))
        for row, phrase in enumerate(zip(adjectives, nouns, strict=True)):
            for column, value in self._triples.get(phrase, ()):
                vectors[row, column] += value
        return vectors

    def table(self) -> "pd.DataFrame":
        """The counts of the model's patterns and P1, summed over subcorpora."""
        rows = self.store.counts
        rows = rows[rows.pattern.isin([*self.settings.labels, "P1"])]
        rows = rows[rows.attribute.isin([*self.attributes, ""])]
        summed = rows.groupby(["pattern", "word", "attribute"], as_index=False)["count"].sum()
        summed.loc[(summed.pattern == "P1") & (summed["count"] > P1_CAP), "count"] = P1_CAP
        return summed

    def _values(self, side: Side, rows: NDArray[np.int64], weights: Mapping[str, float]) -> Vectors:
        hits = self.store.hits(side)
        weight = np.array([weights.get(label, 0) for label in PATTERNS], dtype=float)
        inside = self.in_subcorpus[hits["subcorpus"][rows]]
        return hits["count"][rows] * weight[hits["pattern"][rows]] * inside

    @cached_property
    def _triples(self) -> dict[tuple[str, str], list[tuple[int, float]]]:
        table, weights = self.store.triples, self.settings.weighted
        table = table[table.attribute.isin(self.attributes) & table.pattern.isin(list(weights))]
        if self.subcorpus:
            table = table[table.subcorpus == self.subcorpus]
        place = {name: number for number, name in enumerate(self.attributes)}
        found: dict[tuple[str, str], list[tuple[int, float]]] = {}
        for noun, attribute, adjective, label, _, count in table.to_numpy().tolist():
            found.setdefault((adjective, noun), []).append(
                (place[attribute], count * weights[label])
            )
        return found


def _chosen_attributes(store: Store, choice: str | None) -> tuple[str, ...]:
    if choice is None:
        return TEN if set(wide()) <= set(store.attributes) else store.attributes
    chosen = inventory(choice)
    if missing := [name for name in chosen if name not in store.attributes]:
        raise InputError(
            f"This store has no counts for {_some(missing)}. It has {_some(store.attributes)}. "
            "Choose among those, or build a store with other --attributes."
        )
    return chosen


def _chosen_subcorpus(store: Store, name: str | None) -> str | None:
    if name is None or name in store.subcorpora:
        return name
    for known in store.subcorpora:
        if known.casefold().replace("-", " ") == name.casefold().replace("-", " "):
            return known
    raise InputError(f"This store has no subcorpus {name!r}. It has {_some(store.subcorpora)}.")


def _some(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
