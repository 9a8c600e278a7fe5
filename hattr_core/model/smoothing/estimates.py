"""The smoothed model: how surely, from 0 to 10, a word goes with each attribute.

Two logistic models judge each component. One asks whether the word's own hits are real, the other
whether its meaning suggests the attribute without any. Either suffices:

    component = observed + (1 - observed) × estimated

scripts/fit_smoothing.py sets the weights, and docs/smoothing.md explains the cues.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from threading import Lock
from typing import Any

import numpy as np

from hattr_core.attributes import TEN
from hattr_core.lexicon import DATA
from hattr_core.model.counts import Counts
from hattr_core.model.explanation import SCALE, Estimate
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing.cues import Cued, Cues
from hattr_core.model.smoothing.names import logistic
from hattr_core.model.smoothing.vocabulary import Matrix, vocabulary
from hattr_core.patterns import Side
from hattr_core.store import Store

FILE = DATA / "smoothing.json"

_TRACE = 0.001  # an adjective's estimate below this is none, which keeps rankings short
_PREPARING = Lock()  # visitors who arrive together share the work, and its memory

Weights = Mapping[str, Mapping[str, float]]  # of one side: observed or estimated, then by cue


@cache
def parameters() -> dict[str, Any]:
    return json.loads(FILE.read_text(encoding="utf-8"))


def judge(cued: Cued, weights: Weights) -> tuple[Matrix, Matrix]:
    """The observed and the estimated probability of each component."""
    observed, estimated = (
        logistic(np.sum([cued.cues[cue] * w for cue, w in weights[part].items()], axis=0))
        for part in ("observed", "estimated")
    )
    return observed * (cued.counts > 0), estimated


def auto_rule(kind: str, attributes: Sequence[str]) -> tuple[Vectors, Vectors]:
    """For `selection.auto`: each attribute's floor, and the share of the best that it needs.

    Beyond the ten, belief is spread over many near-synonyms. Their floor is therefore lower, and
    only the best of them is taken. A noun has such an attribute if that is likelier than not.
    """
    floor, share = parameters()["auto"][kind]
    others = {"noun": (SCALE / 2, 0), "add": (floor, share)}.get(kind, (floor / 10, 1))
    ten = np.isin(attributes, TEN)
    return np.where(ten, floor, others[0]) * 1.0, np.where(ten, share, others[1]) * 1.0


class Smoothing:
    def __init__(self, counts: Counts) -> None:
        settings = replace(
            counts.settings, compose="multiply", select=None, threshold=10, filter=None
        )
        self._key = counts.store, settings
        self._attributes = counts.attributes

    @cached_property
    def _cues(self) -> Cues:
        with _PREPARING:
            return _cues(*self._key)

    def vectors(self, side: Side, words: Sequence[str]) -> Vectors:
        return self._parts(side, words)[1]

    def estimate(self, side: Side, word: str, answer: Sequence[int]) -> Estimate:
        """Where a word's vector came from, with the lenders for the answer's columns first."""
        (observed,), (whole,) = self._parts(side, [word])
        if word not in vocabulary(side).index:
            return Estimate(observed, ())
        leading = [c for c in np.argsort(-whole)[:3].tolist() if whole[c] >= whole.max() / 4]
        return Estimate(observed, tuple(self._cues.lenders(side, word, [*answer, *leading])[:3]))

    def _parts(self, side: Side, words: Sequence[str]) -> tuple[Vectors, Vectors]:
        cued = self._cues.of(side, words)
        observed, estimated = judge(cued, parameters()[side])
        # Without an embedding of both the word and the attribute, only the hits can speak.
        embedded = np.outer(
            vocabulary(side).ids(words) >= 0, vocabulary("noun").ids(self._attributes) >= 0
        )
        plain = cued.counts / (cued.counts.max(axis=1, keepdims=True) + 1)
        observed = np.where(embedded, observed, plain)
        estimated *= embedded & (estimated >= (_TRACE if side == "adjective" else 0))
        whole = observed + (1 - observed) * estimated
        return np.round(SCALE * observed.astype(float), 4), np.round(SCALE * whole.astype(float), 4)


@lru_cache(maxsize=8)
def _cues(store: Store, settings: Settings) -> Cues:
    return Cues(Counts(store, settings))
