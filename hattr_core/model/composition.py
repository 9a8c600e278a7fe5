"""Vector composition (the paper's section 3.2.4). Floats keep large products from overflowing."""

import numpy as np
from numpy.typing import ArrayLike

from hattr_core.model.selection import Vectors


def multiply(adjective: ArrayLike, noun: ArrayLike) -> Vectors:
    """Multiply component by component (⊙), which keeps what is prominent in both."""
    return np.multiply(adjective, noun, dtype=float)


def add(adjective: ArrayLike, noun: ArrayLike) -> Vectors:
    """Add component by component (⊕), which keeps what is prominent in either."""
    return np.add(adjective, noun, dtype=float)
