"""What links an adjective to an attribute noun that no label names, such as a user's own."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from hattr_core.model.smoothing.vocabulary import PRETRAINED, Matrix, Vocabulary, unit
from hattr_core.patterns import Side

CUES = ("similarity", "stem", "hits")

NEGATIONS = ("", "un", "in", "im", "il", "ir", "dis", "non")
STEM = 4  # letters that two words must share at least


def cues(
    vocabularies: Mapping[Side, Vocabulary],
    adjectives: Sequence[str],
    attributes: Sequence[str],
    hits: NDArray[np.floating],
) -> Matrix:
    """Give the CUES of each adjective and attribute, along the last axis."""
    words = unit(vocabularies["adjective"].vectors(adjectives)[:, :PRETRAINED])
    names = unit(vocabularies["noun"].vectors(attributes)[:, :PRETRAINED])
    found = [10 * words @ names.T, shared_stems(adjectives, attributes), np.log1p(hits)]
    return np.stack(found, axis=-1, dtype=np.float32)


def shared_stems(adjectives: Sequence[str], attributes: Sequence[str]) -> NDArray[np.bool_]:
    """Mark the adjectives (rows) that share a stem with each attribute (columns).

    >>> shared_stems(["impolite", "political", "beautiful"], ["politeness", "beauty"]).tolist()
    [[True, False], [False, False], [False, True]]
    """
    starts: dict[str, list[tuple[int, str]]] = {}
    for column, name in enumerate(attributes):
        for negation in NEGATIONS:
            starts.setdefault(negation + name[:STEM], []).append((column, negation + name))
    lengths = {len(start) for start in starts}
    shared = np.zeros((len(adjectives), len(attributes)), dtype=bool)
    for row, word in enumerate(adjectives):
        for length in lengths:
            for column, name in starts.get(word[:length], ()):
                # What is left of one of the two must be no more than an ending.
                if word.startswith(name[:-1]) or name.startswith(word[:-3]):
                    shared[row, column] = True
    return shared
