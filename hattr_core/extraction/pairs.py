"""Attested adjective-noun pairs and word frequencies, from a sample spread over the corpus."""

from collections import Counter

import numpy as np

from hattr_core.corpus.passages import WordClass
from hattr_core.extraction.tokens import Mask, Tokens, shifted

_RUN = 500  # consecutive words that are in or out of the sample together


def spread(length: int, share: float, phase: float) -> Mask:
    """Evenly spaced runs that cover a share of some positions; `phase` moves them along.

    >>> int(spread(10_000, 0.25, 0.0).sum())
    2500
    """
    taken = np.floor(np.arange(length // _RUN + 2) * share + phase)
    return np.repeat(np.diff(taken) > 0, _RUN)[:length]


def attested(tokens: Tokens, sampled: Mask) -> Counter[tuple[str, str]]:
    """Pairs (adjective, noun). A noun before a noun is no head: "red wine glass" gives none."""
    noun = _nouns(tokens)
    starts = np.flatnonzero(_adjectives(tokens) & sampled & shifted(noun, 1) & ~shifted(noun, 2))
    return Counter(zip(tokens.lemmas(starts), tokens.lemmas(starts + 1), strict=True))


def frequencies(tokens: Tokens, sampled: Mask) -> Counter[tuple[str, str]]:
    """Counts of (lemma, side)."""
    return Counter(
        {
            (word, side): count
            for side, mask in [("adjective", _adjectives(tokens)), ("noun", _nouns(tokens))]
            for word, count in Counter(tokens.lemmas(np.flatnonzero(mask & sampled))).items()
        }
    )


def _nouns(tokens: Tokens) -> Mask:
    return np.isin(tokens.classes, [WordClass.NOUN, WordClass.PLURAL])


def _adjectives(tokens: Tokens) -> Mask:
    return np.isin(tokens.classes, [WordClass.ADJECTIVE, WordClass.GRADED])
