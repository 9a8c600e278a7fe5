"""What an adjective has in common with an attribute's name, whatever the corpus says."""

from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from hattr_core.attributes import wide
from hattr_core.model.vocabulary import Matrix, unit, vocabulary

_NEGATIONS = ("", "un", "in", "im", "il", "ir", "dis", "non")
_STEM = 4  # letters that two words must share at least
_KINSHIP = 0.1  # a stem's say falls by e for each such step in cosine, which mutes false friends
_SOFTNESS = 0.05  # of the maximum over attributes, in units of cosine


@dataclass(frozen=True, eq=False)
class Names:
    """One row per adjective of the vocabulary, one column per attribute."""

    similarity: Matrix  # the cosine
    best: Matrix  # one column: the adjective's highest cosine over the wide inventory
    stem: NDArray[np.bool_]  # whether they share a stem, as impolite and politeness do
    reading: Matrix  # from those alone, 0 to 1: how surely the adjective can denote the attribute


@lru_cache(maxsize=3)
def names(attributes: tuple[str, ...]) -> Names:
    both = tuple(dict.fromkeys(wide() + attributes))
    adjectives, nouns = vocabulary("adjective"), vocabulary("noun")
    vectors = adjectives.vectors(np.arange(len(adjectives.words)))
    stem, named = _stems(adjectives.words, both), nouns.vectors(nouns.ids(both))
    # Adjectives resemble adjectives more than nouns, so politeness is moved towards polite.
    kin = np.flatnonzero(stem.any(axis=1))
    say = stem[kin] * np.exp(vectors[kin] @ named.T / _KINSHIP)
    similarity = vectors @ unit(named + unit(say.T @ vectors[kin]) / 2).T
    rivals = np.exp(similarity[:, : len(wide())] / _SOFTNESS)
    best = _SOFTNESS * np.log(rivals.sum(axis=1, keepdims=True))
    columns = [both.index(name) for name in attributes]
    similarity, stem = similarity.take(columns, axis=1), stem.take(columns, axis=1) > 0
    reading = logistic(20 * similarity - 8 * best + np.float32(1.5) * stem - 3)
    return Names(similarity, best, stem, reading)


def logistic(values: Matrix) -> Matrix:
    return 1 / (1 + np.exp(-np.clip(values, -30, 30)))


def _stems(adjectives: list[str], attributes: tuple[str, ...]) -> Matrix:
    """
    >>> _stems(["impolite", "political", "beautiful"], ("politeness", "beauty")).tolist()
    [[1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]
    """
    starts: dict[str, list[tuple[int, str]]] = {}
    for column, name in enumerate(attributes):
        for negation in _NEGATIONS:
            start = negation + name[:_STEM]
            starts.setdefault(start, []).append((column, negation + name))
    lengths = {len(start) for start in starts}
    shared = np.zeros((len(adjectives), len(attributes)), dtype=np.float32)
    for row, word in enumerate(adjectives):
        for length in lengths:
            for column, name in starts.get(word[:length], ()):
                common = len(commonprefix([word, name]))
                # What is left of one of the two must be no more than an ending.
                shared[row, column] += common >= min(len(word) - 3, len(name) - 1)
    return np.minimum(shared, 1)
