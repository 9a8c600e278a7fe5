"""Adjectives with two readings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hattr_core.attributes import SYNONYMS
from hattr_core.lexicon import lexicon
from hattr_core.model.selection import Vectors
from hattr_core.model.space import Model
from hattr_core.study.survey import BATCH, survey, top

MOST = 100  # rows of a list

_ATTRIBUTIVE = ("A2", "A8", "A9")  # these also find idioms: "white heat", "full speed"
_RELATIONAL = 0.3  # the weight of an adjective that names no quality


class Ambiguous(NamedTuple):
    adjective: str
    first: str  # the reading with the larger component
    second: str
    score: float


def ambiguous(model: Model) -> list[Ambiguous]:
    """The most ambiguous first."""
    found = survey(model, "adjective")
    surest, scores = rivals(model)
    rows = []
    for row in top(scores.max(axis=1), MOST):
        vector = found.profiles[[row]].toarray()[0]
        two = np.array([surest[row], scores[row].argmax()])
        first, second = (model.attributes[c] for c in two[np.argsort(-vector[two], kind="stable")])
        rows.append(Ambiguous(found.words[row], first, second, float(scores[row].max())))
    return rows


def rivals(model: Model) -> tuple[NDArray[np.intp], Vectors]:
    """Each surveyed adjective's surest reading, and its ambiguity between that and every other."""
    found = survey(model, "adjective")
    strengths = found.strengths.toarray()
    surest = strengths.argmax(axis=1)
    quality = [1 if _names_a_quality(word) else _RELATIONAL for word in found.words]
    weights = found.familiarity * found.specificity * quality * strengths.max(axis=1) ** 0.75
    strict = {label: 1 for label in model.settings.weighted if label not in _ATTRIBUTIVE}
    scores = np.sqrt(strengths) * _distinctness(model, strengths)[surest]
    for start in range(0, len(found.words), BATCH):
        rows = slice(start, start + BATCH)
        hits = model.counts.hits("adjective", found.words[rows]) + 1
        own = np.take_along_axis(hits, surest[rows, None], axis=1)
        balance = (np.minimum(hits, own) / np.maximum(hits, own)) ** 0.1
        said = model.counts.vectors("adjective", found.words[rows], strict)
        scores[rows] *= balance * (said + 2) / (said + 4) * weights[rows, None]
    return surest, scores


def _distinctness(model: Model, strengths: Vectors) -> Vectors:
    """Attribute by attribute: low for two that the same adjectives have, as size and weight do."""
    shared = strengths.T @ strengths
    lengths = np.sqrt(np.maximum(np.diag(shared), 1e-12))
    distinct = np.maximum(1 - shared / np.outer(lengths, lengths), 0.1) ** 0.75
    for name, others in SYNONYMS.items():
        same = np.isin(model.attributes, [name, *others])
        distinct[np.ix_(same, same)] = 0
    np.fill_diagonal(distinct, 0)
    return distinct


def _names_a_quality(adjective: str) -> bool:
    """
    >>> [_names_a_quality(word) for word in ["sweet", "heavy", "annual"]]
    [True, True, False]
    """
    nouns = lexicon().nouns
    return f"{adjective}ness" in nouns or f"{adjective.removesuffix('y')}iness" in nouns
