"""Words by their profiles: those typical of an attribute, and those nearest to a word."""

from typing import NamedTuple

import numpy as np

from hattr_core.lexicon import american
from hattr_core.model.selection import Vectors
from hattr_core.model.space import Model
from hattr_core.patterns import Side
from hattr_core.study.survey import leading, survey

_LEAST = 0.01  # a score below this is a trace of smoothing
_CLEAREST: dict[Side, int] = {"adjective": 300, "noun": 1500}


class Ranked(NamedTuple):
    word: str
    score: float


def typical(model: Model, side: Side, attribute: str, most: int = 50) -> list[Ranked]:
    """The familiar words that surely have an attribute, and have it before others."""
    found = survey(model, side)
    strength = found.strengths[:, [model.attributes.index(attribute)]].toarray()[:, 0]
    share = strength / np.maximum(found.strengths.sum(axis=1), 1e-9)
    scores = strength * np.sqrt(share * found.familiarity * found.specificity)
    return _ranked(found.words, scores, attribute, most)


def nearest(model: Model, side: Side, word: str, most: int = 50) -> list[Ranked]:
    """Of the words with a clear profile, those that have the highest cosine with a lemma."""
    found = survey(model, side)
    own = leading(model.vectors(side, [word]))[0]
    lengths = np.sqrt(found.profiles.astype(float).power(2).sum(axis=1)) * np.linalg.norm(own)
    cosines = np.minimum(found.profiles @ own / np.maximum(lengths, 1e-12), 1)
    # A cosine ignores size, so a faint, vague profile could come nearest by chance.
    clear = found.strengths.power(2).sum(axis=1) * found.specificity
    cosines[np.argsort(-clear, kind="stable")[_CLEAREST[side] :]] = 0
    return _ranked(found.words, cosines, word, most)


def leading_attributes(model: Model, side: Side, words: list[str]) -> list[list[str]]:
    """For each lemma, up to three attributes with a quarter or more of its largest component."""
    vectors = model.vectors(side, words)
    large = (vectors > 0) & (vectors >= vectors.max(axis=1, keepdims=True) / 4)
    return [each[:3] for each in model.names(vectors, large)]


def _ranked(words: list[str], scores: Vectors, asked: str, most: int) -> list[Ranked]:
    """The best first, without the word that was asked about or a second spelling of any."""
    rows = {american(asked): Ranked(asked, 0)}
    for row in np.argsort(-scores, kind="stable")[: 2 * most].tolist():
        if scores[row] >= _LEAST:
            rows.setdefault(american(words[row]), Ranked(words[row], float(scores[row])))
    return list(rows.values())[1 : most + 1]
