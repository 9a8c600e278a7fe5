"""A noun's attributes, read from the adjectives that modify it: what can be salty has a taste."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from hattr_core.model.names import names
from hattr_core.model.vocabulary import Ids, Matrix, vocabulary
from hattr_core.patterns import Side
from hattr_core.store import Store

_DOUBT = 3  # average modifiers added to every noun's, so that one or two say little
_TEACHERS = 10_000  # the frequent nouns from which `kinds` learns
_RIDGE = 400  # strong, to leave only broad kinds such as foods, tools and events


class Modifiers:
    def __init__(self, store: Store, attributes: tuple[str, ...]) -> None:
        self._pairs = _pairs(store)
        self._readings = names(attributes).reading
        use = self._pairs.sum(axis=0)
        self._usual = (use @ self._readings + self._readings.mean(axis=0)) / (use.sum() + 1)

    def lift(self, nouns: Ids) -> Matrix:
        """The log of how much more these nouns' adjectives denote each attribute than is usual."""
        pairs = self._pairs[nouns]
        mass = pairs @ self._readings / self._usual
        return np.log((mass + _DOUBT) / (pairs.sum(axis=1)[:, None] + _DOUBT))


@lru_cache(maxsize=8)
def kinds(attributes: tuple[str, ...]) -> Matrix:
    """A linear map from a noun's embedding to the lift that nouns of its kind have."""
    teachers = np.arange(_TEACHERS)
    lift = Modifiers(Store.shipped(), attributes).lift(teachers)
    vectors = vocabulary("noun").vectors(teachers)
    gram = vectors.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
    return np.linalg.solve(gram, vectors.T @ (lift - lift.mean(axis=0))).astype(np.float32)


@lru_cache(maxsize=4)
def _pairs(store: Store) -> csr_array:
    """Nouns by adjectives, as the store or the shipped one attests them.

    A pair counts once, since idioms are frequent. A rare adjective counts more, being less ambiguous.
    """
    pairs = store.partners("adjective")

    def ids(side: Side) -> Ids:
        found = pc.index_in(pairs.names[side], pa.array(vocabulary(side).words))
        return found.fill_null(-1).to_numpy()[pairs[side]]

    nouns, adjectives = ids("noun"), ids("adjective")
    keep = (nouns >= 0) & (adjectives >= 0)
    shape = len(vocabulary("noun").words), len(vocabulary("adjective").words)
    matrix = csr_array((np.ones(keep.sum(), bool), (nouns[keep], adjectives[keep])), shape)
    weights = (vocabulary("adjective").rates + 0.5) ** -0.25
    own = csr_array((weights[matrix.indices], matrix.indices, matrix.indptr), shape)
    return own if store is Store.shipped() else own.maximum(_pairs(Store.shipped()))
