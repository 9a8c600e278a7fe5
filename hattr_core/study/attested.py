"""The adjective-noun pairs of a store, in the subcorpus that a model uses."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from hattr_core.model.selection import Vectors
from hattr_core.model.space import Item, Model
from hattr_core.patterns import Side

OTHER: dict[Side, Side] = {"adjective": "noun", "noun": "adjective"}

_BATCH = 100  # adjectives at a time: the commonest have thousands of nouns each
_DOUBT = 10  # pairs that count for half


def pair_counts(model: Model, adjectives: Sequence[str], nouns: Sequence[str]) -> csr_array:
    """Adjectives by distinct nouns: how often the one stood directly before the other."""
    pairs = model.store.partners("adjective")
    places = pc.index_in(pairs.names["noun"], pa.array(nouns, pairs.names["noun"].type))
    place_of, parts = places.fill_null(-1).to_numpy(), []
    for start in range(0, max(len(adjectives), 1), _BATCH):
        batch = adjectives[start : start + _BATCH]
        owners, rows = pairs.of(batch)
        columns = place_of[pairs["noun"][rows]]
        keep = (columns >= 0) & model.counts.in_subcorpus[pairs["subcorpus"][rows]]
        counts = pairs["count"][rows[keep]].astype(np.float32)
        cells = owners[keep].astype(np.int32), columns[keep]
        parts.append(csr_array((counts, cells), (len(batch), len(nouns))))
    return vstack(parts, format="csr")


def partners(model: Model, side: Side, word: str, most: int) -> dict[str, int]:
    """The nouns of an adjective, or the adjectives of a noun, the most frequent first."""
    # One scan is quick, and spares the memory of a second table that is indexed by noun.
    pairs = model.store.partners("adjective")
    code = pairs.names[side].index(word).as_py()
    rows = np.flatnonzero(pairs[side] == code)
    rows = rows[model.counts.in_subcorpus[pairs["subcorpus"][rows]]]
    codes, places = np.unique(pairs[OTHER[side]][rows], return_inverse=True)
    totals = np.bincount(places, pairs["count"][rows]).astype(int)
    order = np.argsort(-totals, kind="stable")[:most]
    words = pairs.names[OTHER[side]].take(codes[order]).to_pylist()
    return dict(zip(words, totals[order].tolist(), strict=True))


def habitual(pairs: Vectors, by_chance: Vectors) -> Vectors:
    """From 0 to 1 for each of one word's partners: whether the pair is frequent, and beyond chance.

    `by_chance` is each partner's share of its word class.
    """
    return pairs / (pairs + _DOUBT + 2 * by_chance * pairs.sum())


def phrase_of(side: Side, word: str, partner: str) -> Item:
    return Item(word, partner) if side == "adjective" else Item(partner, word)


def answers(model: Model, phrases: Sequence[Item]) -> list[list[str]]:
    """What the model selects for each phrase of lemmas, the best first."""
    how = model.settings.compose
    found: list[list[str]] = []
    for start in range(0, len(phrases), 2 * _BATCH):
        batch = phrases[start : start + 2 * _BATCH]
        vectors = model.composed(how, [a for a, _ in batch], [n for _, n in batch])
        found += model.names(vectors, model.select(vectors, how))
    return found
