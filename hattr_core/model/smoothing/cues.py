"""The cues that the smoothed model weighs: for some words, one matrix per cue, by attribute."""

from collections.abc import Mapping, Sequence
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from hattr_core.attributes import TEN
from hattr_core.model.counts import Counts
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing.modifiers import Modifiers, kinds
from hattr_core.model.smoothing.names import names
from hattr_core.model.smoothing.vocabulary import Ids, Matrix, vocabulary
from hattr_core.patterns import Side
from hattr_core.store import Store

_LOOSE = ("A2", "A9")  # any adjective can stand before a noun: "the same colour"
# "Of" and synonyms are often figurative: "the weight of evidence", "the heat of the debate".
_TRUST = {"N2": 0.5, "N7": 0.1, "N8": 0.5}
_MOST_RARITY = 100
_NEARNESS = 0.1  # a neighbour's say falls by e for each such step in cosine


class Cued(NamedTuple):
    counts: Matrix
    cues: dict[str, Matrix]


class Cues:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        chosen = counts.settings.weighted
        self._weights = {label: w * _TRUST.get(label, 1) for label, w in chosen.items()}
        self._own = _Tally(counts, self._weights)
        # Estimates also draw on the whole shipped store: most corpora are too small to lend much.
        shipped = Store.shipped()
        self._shared = np.isin(counts.attributes, shipped.attributes)
        chosen_there = ",".join(np.array(counts.attributes)[self._shared]) or None
        background = Counts(shipped, Settings(attributes=chosen_there))
        self._background = _Tally(background, self._weights)
        # A hit in a small corpus says more than one in the corpus that the weights were set on.
        size = max(1, counts.store.manifest.words_in(counts.subcorpus))
        self._rarity = min(_MOST_RARITY, (shipped.manifest.words / size) ** 0.5)
        self._names = names(counts.attributes)
        self._modifiers = Modifiers(counts.store, counts.attributes)
        self._kinds = kinds(counts.attributes)
        self._ten = np.isin(counts.attributes, TEN).astype(np.float32)

    def of(self, side: Side, words: Sequence[str]) -> Cued:
        ids = vocabulary(side).ids(words)
        counts, expected = self._own.of(side, words)
        cues = {
            "bias": np.ones_like(counts),
            "ten": np.broadcast_to(self._ten, counts.shape),
            "hits": np.log(np.maximum(counts * self._rarity, 1e-3)),
            "expected": np.log1p(expected),
            "borrowed": self._borrowed(side, ids),
        }
        more = self._of_adjectives(words, ids) if side == "adjective" else self._of_nouns(ids)
        return Cued(counts, cues | more)

    def lenders(self, side: Side, word: str, columns: Sequence[int]) -> list[str]:
        """The neighbours that did most for a word's estimates of some attributes."""
        words = vocabulary(side)
        near = words.neighbours[words.index[word]].astype(np.int64)
        if side == "adjective":
            lent = self._names.reading[near] * words.similarities[words.index[word]][:, None]
        else:
            lent = self._rates(side, near) * _say(side, words.ids([word]))[0][:, None]
        best = [place for c in columns if lent[place := lent[:, c].argmax(), c] > 0]
        return [words.words[near[place]] for place in dict.fromkeys([*best, 0])]

    def _of_adjectives(self, words: Sequence[str], ids: Ids) -> dict[str, Matrix]:
        adjectives = vocabulary("adjective")
        strict = {label: w for label, w in self._weights.items() if label not in _LOOSE}
        # The best lender, not the average: hot has one neighbour that is a taste, spicy.
        lent = np.zeros((len(ids), len(self._ten)), dtype=np.float32)
        for near, cosine in zip(
            adjectives.neighbours[ids].T, adjectives.similarities[ids].T, strict=True
        ):
            np.maximum(lent, self._names.reading[near] * cosine[:, None], out=lent)
        return {
            "strict": np.log1p(
                self._counts.vectors("adjective", words, strict) * self._rarity, dtype=np.float32
            ),
            **self._names.cues(ids),
            "lender": lent,
        }

    def _of_nouns(self, ids: Ids) -> dict[str, Matrix]:
        return {
            "modifiers": self._modifiers.lift(ids),
            "usual": np.broadcast_to(np.log(self._modifiers.usual), (len(ids), len(self._ten))),
            "kind": vocabulary("noun").vectors(ids) @ self._kinds,
        }

    def _borrowed(self, side: Side, ids: Ids) -> Matrix:
        """The neighbours' rates, averaged with more say for the nearer."""
        neighbours = vocabulary(side).neighbours[ids]
        distinct, places = np.unique(neighbours.ravel(), return_inverse=True)
        rates = self._rates(side, distinct.astype(np.int64))
        columns = zip(places.reshape(neighbours.shape).T, _say(side, ids).T, strict=True)
        return reduce(np.add, (rates[near] * say[:, None] for near, say in columns))

    def _rates(self, side: Side, ids: Ids) -> Matrix:
        """The log of hits over expected hits: below 0 for a frequent word that lacks them."""
        words = [vocabulary(side).words[number] for number in ids.tolist()]
        pooled = np.ones((2, len(words), len(self._shared)), dtype=np.float32)
        if self._shared.any():
            pooled[:, :, self._shared] += self._background.of(side, words)
        if self._counts.store is not Store.shipped():
            pooled += self._own.of(side, words)
        return np.log(pooled[0] / pooled[1])


class _Tally:
    def __init__(self, counts: Counts, weights: Mapping[str, float]) -> None:
        self._counts, self._weights = counts, weights
        self._totals = cache(lambda side: counts.totals(side, weights))

    def of(self, side: Side, words: Sequence[str]) -> tuple[Matrix, Matrix]:
        """The weighted hits, and those that any word of the same frequency would have."""
        counts = self._counts.vectors(side, words, self._weights)
        expected = np.outer(self._counts.store.shares(side, words), self._totals(side))
        return counts.astype(np.float32), expected.astype(np.float32)


def _say(side: Side, ids: Ids) -> Matrix:
    say = np.exp(vocabulary(side).similarities[ids] / _NEARNESS)
    return say / say.sum(axis=1, keepdims=True)
