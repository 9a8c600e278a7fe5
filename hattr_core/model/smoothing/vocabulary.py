"""Precomputed word embeddings. scripts/smoothing/vocabulary.py makes them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hattr_core.lexicon import DATA, american
from hattr_core.patterns import Side

FILE = DATA / "vocabulary.npz"

# An embedding's first dimensions come from pretrained models, in one space for both word classes.
# The others come from the shipped store's adjective-noun counts.
PRETRAINED, FROM_COUNTS = 224, 64

Matrix = NDArray[np.float32]


class Vocabulary:
    """The words of one class, the most frequent first, in their American spelling."""

    def __init__(self, side: Side, words: list[str], quantised: NDArray[np.int8]) -> None:
        self.side, self.words, self.quantised = side, words, quantised
        self._rows = {word: row for row, word in enumerate(words)}

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.row(word) >= 0

    def row(self, word: str) -> int:
        """Find a word's row, or -1. An unlisted compound noun has the row of its head."""
        row = self._rows.get(american(word), -1)
        if row < 0 and self.side == "noun":
            return self._rows.get(american(word.rpartition("-")[2]), -1)
        return row

    def vectors(self, words: Sequence[str]) -> Matrix:
        """Give each word's embedding as a unit vector, and zeros for a word without one."""
        rows = np.array([self.row(word) for word in words], dtype=np.int64)
        return unit(self.quantised[rows].astype(np.float32)) * (rows >= 0)[:, None]


@cache
def vocabulary(side: Side) -> Vocabulary:
    """Load the shipped embeddings of adjectives or nouns."""
    with np.load(FILE) as arrays:
        words = arrays[f"{side}_words"].tobytes().decode().split("\n")
        return Vocabulary(side, words, arrays[f"{side}_vectors"])


def unit(rows: Matrix) -> Matrix:
    """Scale each row to length 1. A row of zeros stays as it is."""
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-9)[:, None]
