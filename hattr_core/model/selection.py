"""Attribute selection (the paper's section 3.2.3).

Each method takes one vector, or a matrix with a vector in each row, and marks the selected
components. None of them selects a zero, and none lets the order of attributes break a tie.

>>> enormous = np.array([1, 1, 0, 1, 45, 0, 4, 0, 0, 21])
>>> enormous[esel(enormous)].tolist(), enormous[msel(enormous)].tolist()
([45, 21], [45, 4, 21])
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vectors = NDArray[np.float64]
Selected = NDArray[np.bool_]

_NOISE = 1e-12  # an entropy that only rounding has raised has not risen


def mpc(vectors: ArrayLike) -> Selected:
    """Select the most prominent component (MPC), and all of them in a tie."""
    v = np.asarray(vectors, float)
    return (v > 0) & (v == v.max(axis=-1, keepdims=True))


def tsel(vectors: ArrayLike, threshold: float = 10) -> Selected:
    """Select the components that reach a threshold (TSel)."""
    v = np.asarray(vectors, float)
    return (v > 0) & (v >= threshold)


def msel(vectors: ArrayLike) -> Selected:
    """Select the components above the median of all, zeros included (MSel)."""
    v = np.asarray(vectors, float)
    return v > np.median(v, axis=-1, keepdims=True)


def esel(vectors: ArrayLike) -> Selected:
    """Select the fewest largest components whose removal raises the entropy of the rest (ESel).

    A single non-zero component is selected. Of exactly two, neither is: one has no entropy.
    """
    v = np.asarray(vectors, float)
    ordered = -np.sort(-v, axis=-1)
    remainders = _remaining_entropies(ordered)
    whole = remainders[..., :1]
    rises = (np.roll(ordered, 1, axis=-1) > ordered) & (remainders > whole + _NOISE)
    largest_left = np.take_along_axis(ordered, rises.argmax(axis=-1, keepdims=True), axis=-1)
    single = (v > 0).sum(axis=-1, keepdims=True) == 1
    return np.where(single, v > 0, rises.any(axis=-1, keepdims=True) & (v > largest_left))


def auto(vectors: ArrayLike, floor: float, share: float) -> Selected:
    """Select the components that reach a floor and a share of the largest. Not in the paper.

    >>> auto([40, 35, 20, 5], floor=15, share=0.8).tolist()
    [True, True, False, False]
    """
    v = np.asarray(vectors, float)
    return (v > 0) & (v >= floor) & (v >= share * v.max(axis=-1, keepdims=True))


def entropy(vector: ArrayLike) -> float:
    """Give the Shannon entropy of a vector's shares, in bits; 0 for a vector of zeros.

    >>> entropy([3, 3, 0, 3, 3])
    2.0
    """
    return float(_remaining_entropies(np.append(np.asarray(vector, float), 0))[0])


def _remaining_entropies(v: Vectors) -> Vectors:
    """Give, at each place, the entropy of the components from there on."""
    v = v / np.maximum(v.max(axis=-1, keepdims=True), np.finfo(float).tiny)
    totals = np.cumsum(v[..., ::-1], axis=-1)[..., ::-1]
    terms = np.cumsum((v * np.log2(np.where(v > 0, v, 1)))[..., ::-1], axis=-1)[..., ::-1]
    totals = np.where(totals > 0, totals, 1)
    return np.maximum(np.log2(totals) - terms / totals, 0)
