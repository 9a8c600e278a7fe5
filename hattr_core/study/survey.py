"""A store's common words with their leading attributes: what the lists of Discover rank.

Raw components rank badly. "Same" has thousands of hits with every attribute, and "hot" nearly as
many with color as with temperature. docs/exploring.md gives the formulas.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Lock

import numpy as np
from scipy.sparse import csr_array, vstack

from hattr_core.attributes import SYNONYMS, TEN
from hattr_core.lexicon import american, lexicon
from hattr_core.model.lookup import common_words
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing import SCALE
from hattr_core.model.space import Model
from hattr_core.model.vectors import Counts
from hattr_core.patterns import Side
from hattr_core.store import Store

CANDIDATES: dict[Side, int] = {"adjective": 2500, "noun": 4000}
KEPT = 12  # components of each word
BATCH = 200  # words at a time, which keeps the wide inventory's matrices small

_DOUBT = 5  # hits that count for half
_FAMILIAR = 20  # occurrences per million words that count for half
_SURVEYING = Lock()  # visitors who arrive together share the work, and its memory


@dataclass(frozen=True, eq=False)
class Survey:
    """One row per word, the most frequent first. All but `profiles` run from 0 to 1."""

    words: list[str]
    profiles: csr_array  # the model's largest components
    strengths: csr_array  # how surely the word has each of those attributes
    familiarity: Vectors
    specificity: Vectors  # low for a word that goes with any attribute


def survey(model: Model, side: Side) -> Survey:
    settings = replace(model.settings, compose="multiply", select=None, threshold=10)
    with _SURVEYING:
        return _survey(model.store, settings, side)


def leading(vectors: Vectors) -> Vectors:
    """Each row with only its KEPT largest components, and any that tie with them."""
    if vectors.shape[1] <= KEPT:
        return vectors
    return vectors * (vectors >= np.partition(vectors, -KEPT, axis=1)[:, -KEPT, None])


def top(scores: Vectors, most: int) -> list[int]:
    """The places of the highest scores above zero. In a tie the earlier, commoner word wins."""
    return [row for row in np.argsort(-scores, kind="stable")[:most].tolist() if scores[row] > 0]


def specificity(side: Side, words: Sequence[str]) -> Vectors:
    """How far a word's hits depart from all words', over the shipped store's many attributes."""
    counts, usual = _usual(side)
    hits = counts.hits(side, words)
    shares = hits / np.maximum(hits.sum(axis=1, keepdims=True), 1)
    bits = (shares * np.log2(np.maximum(shares, 1e-12) / usual)).sum(axis=1)
    return np.where(hits.any(axis=1), np.clip((bits - 1.5) / 0.6, 0.05, 1), 1)


def beyond_chance(model: Model, nouns: Sequence[str]) -> Vectors:
    """From 0 to 1, low for "thing", which has many hits only because it is so frequent."""
    totals = _noun_totals(model.store, model.settings)
    expected = np.outer(model.store.shares("noun", nouns), totals)
    hits = model.counts.hits("noun", nouns)
    return (hits + 1) / (hits + 1 + expected)


@lru_cache(maxsize=8)
def _survey(store: Store, settings: Settings, side: Side) -> Survey:
    model, judge = Model(store, settings), Model(store, settings.under("smoothed"))
    words = _candidates(store, side)
    profiles, strengths, specific = [], [], []
    for start in range(0, max(len(words), 1), BATCH):
        batch = words[start : start + BATCH]
        vectors, hits = leading(model.vectors(side, batch)), model.counts.hits(side, batch)
        sure = vectors / SCALE
        if settings.model == "paper":
            shares = vectors / np.maximum(vectors.max(axis=1, keepdims=True), 1e-9)
            sure = shares**0.25 * judge.vectors(side, batch) / SCALE
        sure *= 1 if side == "adjective" else beyond_chance(model, batch)
        profiles.append(csr_array(vectors.astype(np.float32)))
        strengths.append(csr_array((sure * (hits + 1) / (hits + 1 + _DOUBT)).astype(np.float32)))
        specific.append(specificity(side, batch))
    found = store.shares(side, words) * sum(store.frequencies(side).values())
    familiarity = found / np.maximum(found + _FAMILIAR * store.manifest.pair_sample / 1e6, 1e-9)
    return Survey(words, vstack(profiles), vstack(strengths), familiarity, np.concatenate(specific))


def _candidates(store: Store, side: Side) -> list[str]:
    """The commonest words with hits, less those that WordNet puts in the other class."""
    known = lexicon()
    common = common_words(store, side, CANDIDATES[side])
    words = [word for word in common if len(word) > 2 and word.isalpha()]
    if side == "adjective":
        return [word for word in words if word in known.adjectives or word not in known.nouns]
    # "Light color" names its attribute, so nothing is hidden there.
    named = {*TEN, *(word for others in SYNONYMS.values() for word in others)}
    nouns = (
        word for word in words if word not in known.mostly_adjectives and word not in known.plurals
    )
    return [word for word in nouns if american(word) not in named]


@lru_cache(maxsize=8)
def _noun_totals(store: Store, settings: Settings) -> Vectors:
    return Counts(store, settings).hits("noun", common_words(store, "noun", 4000)).sum(axis=0)


@lru_cache(maxsize=2)
def _usual(side: Side) -> tuple[Counts, Vectors]:
    counts = Counts(Store.shipped(), Settings(attributes="wide"))
    totals = counts.hits(side, common_words(counts.store, side, 4000)).sum(axis=0) + 1
    return counts, totals / totals.sum()
