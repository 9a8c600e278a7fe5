"""What an adjective has in common with an attribute's name, whatever the corpus says."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hattr_core.attributes import wide
from hattr_core.model.smoothing.vocabulary import Ids, Matrix, unit, vocabulary

_NEGATIONS = ("", "un", "in", "im", "il", "ir", "dis", "non")
_STEM = 4  # letters that two words must share at least
_KINSHIP = 0.1  # a stem's say falls by e for each such step in cosine, which mutes false friends
_SOFTNESS = 0.05  # of the maximum over attributes, in units of cosine
_BLOCKS = 16  # keep the working memory small


class Names:
    """Matrices here have a row per adjective of the vocabulary and a column per attribute."""

    def __init__(self, attributes: tuple[str, ...]) -> None:
        adjectives = vocabulary("adjective")
        both = tuple(dict.fromkeys(wide() + attributes))
        stems = _stems(adjectives.words, both)
        named = _embed(both, stems)
        columns = [both.index(name) for name in attributes]
        self._named, self._rivals = named[columns], named[: len(wide())]
        self._stems = stems.take(columns, axis=1)
        # From the names alone, how surely an adjective can denote an attribute, from 0 to 1.
        self.reading = np.empty(self._stems.shape, dtype=np.float32)
        for ids in np.array_split(np.arange(len(stems)), _BLOCKS):
            cues = self.cues(ids)
            self.reading[ids] = logistic(
                12 * cues["name"] + 8 * cues["lead"] + 1.5 * cues["stem"] - 3
            )

    def cues(self, ids: Ids) -> dict[str, Matrix]:
        """The cosine with the name, its lead over the wide inventory's best, and a shared stem."""
        vectors = vocabulary("adjective").vectors(ids)
        rivals = np.exp(vectors @ self._rivals.T / _SOFTNESS).sum(axis=1, keepdims=True)
        similarity = vectors @ self._named.T
        return {
            "name": similarity,
            "lead": similarity - _SOFTNESS * np.log(rivals),
            "stem": self._stems[ids].astype(np.float32),
        }


names = lru_cache(maxsize=3)(Names)


def logistic(values: Matrix) -> Matrix:
    return 1 / (1 + np.exp(-np.clip(values, -30, 30)))


def _embed(attributes: tuple[str, ...], stems: NDArray[np.bool_]) -> Matrix:
    """Adjectives resemble adjectives more than nouns, so politeness is moved towards polite."""
    named = vocabulary("noun").vectors(vocabulary("noun").ids(attributes))
    kin = np.flatnonzero(stems.any(axis=1))
    vectors = vocabulary("adjective").vectors(kin)
    say = stems[kin] * np.exp(vectors @ named.T / _KINSHIP)
    return unit(named + np.float32(0.5) * unit(say.T @ vectors))


def _stems(adjectives: list[str], attributes: tuple[str, ...]) -> NDArray[np.bool_]:
    """
    >>> _stems(["impolite", "political", "beautiful"], ("politeness", "beauty")).tolist()
    [[True, False], [False, False], [False, True]]
    """
    starts: dict[str, list[tuple[int, str]]] = {}
    for column, name in enumerate(attributes):
        for negation in _NEGATIONS:
            starts.setdefault(negation + name[:_STEM], []).append((column, negation + name))
    lengths = {len(start) for start in starts}
    shared = np.zeros((len(adjectives), len(attributes)), dtype=bool)
    for row, word in enumerate(adjectives):
        for length in lengths:
            for column, name in starts.get(word[:length], ()):
                # What is left of one of the two must be no more than an ending.
                if word.startswith(name[:-1]) or name.startswith(word[:-3]):
                    shared[row, column] = True
    return shared
