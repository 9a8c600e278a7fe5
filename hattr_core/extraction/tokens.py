"""Classified tokens, the common ground of tagged input and raw text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from hattr_core.corpus.passages import Tagged, WordClass
from hattr_core.lexicon import fold, positive, singular, straighten

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]

# A concordance line keeps at most this many words of its sentence on each side of the match.
CONTEXT_WORDS = 60


@dataclass(frozen=True)
class Tokens:
    words: list[str]  # each distinct word once
    ids: NDArray[np.integer]  # per token, its place in `words`
    classes: NDArray[np.uint8]
    documents: Callable[[Indices], Indices]  # the document that each of some tokens is in
    context: Callable[[int, int], tuple[str, str]]  # the sentence before and after a token span

    def lemmas(self, positions: Indices) -> list[str]:
        pairs = zip(self.ids[positions].tolist(), self.classes[positions].tolist(), strict=True)
        return [_lemma(self.words[word], word_class) for word, word_class in pairs]

    def text(self, first: int, last: int) -> str:
        """The words of a match, with a possessive attached to its noun."""
        span = slice(first, last + 1)
        return straighten(_join(self.words, self.ids[span], self.classes[span]))


def from_tagged(passage: Tagged) -> Tokens:
    encoded = passage.words.dictionary_encode()
    words, ids, classes = (
        encoded.dictionary.to_pylist(),
        encoded.indices.to_numpy(),
        passage.classes,
    )
    breaks = np.concatenate([[-1], np.flatnonzero(classes == WordClass.BREAK), [len(ids)]])

    def context(first: int, last: int) -> tuple[str, str]:
        after = int(np.searchsorted(breaks, first))
        left = slice(max(breaks[after - 1] + 1, first - CONTEXT_WORDS), first)
        right = slice(last + 1, min(breaks[after], last + 1 + CONTEXT_WORDS))
        return _join(words, ids[left], classes[left]), _join(words, ids[right], classes[right])

    def documents(positions: Indices) -> Indices:
        return np.searchsorted(passage.title_starts, positions, "right") - 1

    return Tokens(words, ids, classes, documents, context)


def is_word(classes: NDArray[np.uint8]) -> Mask:
    return ~np.isin(classes, [WordClass.BREAK, WordClass.PUNCTUATION, WordClass.POSSESSIVE])


def flags(array: pa.Array) -> Mask:
    return array.to_numpy(zero_copy_only=False)


def shifted(mask: Mask, by: int) -> Mask:
    """At each position, the mask's value `by` positions later; False beyond the ends.

    >>> shifted(np.array([False, True, False]), 1).tolist()
    [True, False, False]
    """
    padded = np.pad(mask, abs(by))
    return padded[abs(by) + by : abs(by) + by + len(mask)]


@lru_cache(maxsize=200_000)
def _lemma(word: str, word_class: int) -> str:
    word = fold(word)
    if word_class == WordClass.PLURAL:
        return singular(word)
    return positive(word) if word_class == WordClass.GRADED else word


def _join(words: list[str], ids: NDArray[np.integer], classes: NDArray[np.uint8]) -> str:
    return "".join(
        words[word] if word_class == WordClass.POSSESSIVE else " " + words[word]
        for word, word_class in zip(ids.tolist(), classes.tolist(), strict=True)
    ).lstrip()
