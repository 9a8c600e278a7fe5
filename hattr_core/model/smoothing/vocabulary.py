"""Precomputed word embeddings with their nearest neighbours; see scripts/make_vocabulary.py.

They depend on no store, so every store is smoothed with them and nothing is ever downloaded.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hattr_core.lexicon import DATA
from hattr_core.patterns import Side

FILE = DATA / "vocabulary.npz"

Matrix = NDArray[np.float32]
Ids = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One side's words, the most frequent first. A word's id is its place in that order."""

    words: list[str]
    index: dict[str, int]
    quantised: NDArray[np.int8]
    neighbours: NDArray[np.uint16]  # ids, the nearest first
    similarities: Matrix  # cosines to those neighbours
    rates: Matrix  # per million words of the shipped corpus

    def ids(self, words: Sequence[str]) -> Ids:
        """-1 stands for a word that is not here."""
        return np.array([self.index.get(word, -1) for word in words], dtype=np.int64)

    def vectors(self, ids: Ids) -> Matrix:
        """Unit vectors, and zeros for -1."""
        return unit(self.quantised[ids].astype(np.float32)) * (ids >= 0)[:, None]


@cache
def vocabulary(side: Side) -> Vocabulary:
    with np.load(FILE) as arrays:
        words = arrays[f"{side}_words"].tobytes().decode().split("\n")
        return Vocabulary(
            words,
            {word: number for number, word in enumerate(words)},
            arrays[f"{side}_vectors"],
            arrays[f"{side}_neighbours"],
            arrays[f"{side}_similarities"] / np.float32(255),
            arrays[f"{side}_rates"],
        )


def unit(rows: Matrix) -> Matrix:
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-9)[:, None]
