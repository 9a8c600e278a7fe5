"""A noun's attributes, read from the adjectives that modify it: what can be salty has a taste."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hattr_core.model.smoothing.names import names
from hattr_core.model.smoothing.vocabulary import Ids, Matrix, vocabulary
from hattr_core.patterns import Side
from hattr_core.store import Store

_DOUBT = 3  # average modifiers added to every noun's, so that one or two say little
_TEACHERS = 10_000  # the frequent nouns from which `kinds` learns
_RIDGE = 400  # strong, to leave only broad kinds such as foods, tools and events


class Modifiers:
    def __init__(self, store: Store, attributes: tuple[str, ...]) -> None:
        self._starts, self._adjectives = _pairs(store)
        self._readings = names(attributes).reading
        # A rare adjective counts more, being less ambiguous.
        self._weights = (vocabulary("adjective").rates + 0.5) ** -0.25
        use = np.bincount(self._adjectives, minlength=len(self._weights)) * self._weights
        self.usual = (use / use.sum()).astype(np.float32) @ self._readings

    def lift(self, nouns: Ids) -> Matrix:
        """The log of how much more these nouns' adjectives denote each attribute than is usual."""
        lift = np.zeros((len(nouns), len(self.usual)), dtype=np.float32)
        totals = np.zeros((len(nouns), 1), dtype=np.float32)
        for row, noun in enumerate(nouns.tolist()):
            adjectives = self._adjectives[self._starts[noun] : self._starts[noun + 1]]
            weights = self._weights.take(adjectives)
            lift[row], totals[row] = (
                weights @ self._readings.take(adjectives, axis=0),
                weights.sum(),
            )
        return np.log((lift / self.usual + _DOUBT) / (totals + _DOUBT))


@lru_cache(maxsize=8)
def kinds(attributes: tuple[str, ...]) -> Matrix:
    """A linear map from a noun's embedding to the lift that nouns of its kind have."""
    teachers = np.arange(_TEACHERS)
    lift = Modifiers(Store.shipped(), attributes).lift(teachers)
    vectors = vocabulary("noun").vectors(teachers)
    gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
    return np.linalg.solve(gram, vectors.T @ (lift - lift.mean(axis=0))).astype(np.float32)


@lru_cache(maxsize=4)
def _pairs(store: Store) -> tuple[Ids, NDArray[np.int32]]:
    """The adjectives that this store or the shipped one attests with each noun, and where each
    noun's run of them starts. A pair counts once however frequent it is, as idioms are."""
    width = len(vocabulary("adjective").words)
    keys = np.sort(np.concatenate([_keys(each, width) for each in {store, Store.shipped()}]))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    starts = np.searchsorted(keys, np.arange(len(vocabulary("noun").words) + 1) * width)
    return starts, (keys % width).astype(np.int32)


def _keys(store: Store, width: int) -> NDArray[np.int32]:
    pairs = store.partners("adjective")

    def ids(side: Side) -> NDArray[np.int32]:
        found = pc.index_in(pairs.names[side], pa.array(vocabulary(side).words))
        return found.fill_null(-1).to_numpy()[pairs[side]]

    nouns, adjectives = ids("noun"), ids("adjective")
    return (nouns * width + adjectives)[(nouns >= 0) & (adjectives >= 0)]
