"""Word classes for counting phrases: the student's, and the tagger's where the student may err."""

import numpy as np
from numpy.typing import NDArray

from hattr_core.extraction import series
from hattr_core.extraction.arrays import Indices, Mask
from hattr_core.extraction.tagging import corrections, student
from hattr_core.extraction.tagging.network import Matrix
from hattr_core.extraction.tagging.tagger import Tagger
from hattr_core.extraction.tokens import Tokens, is_adjective, is_noun

# The tagger decides a token if the student's error on it would change a phrase with more than this
# probability. A lower value is slower and closer to the tagger.
RISK = 0.1


def classify(
    tagger: Tagger, tokens: Tokens, ids: Indices, needed: Mask
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the tagger's classes, valid for the `needed` tokens, and estimates for all tokens."""
    positions = np.flatnonzero(corrections.open_class(tagger.traits(ids)))
    probabilities = tagger.estimate(ids, positions)
    needed = needed | _risky(tokens, positions, probabilities)
    exact = tagger.classify(ids, needed)
    estimated = exact.copy()
    estimated[positions] = student.CLASSES[probabilities.argmax(axis=0)]
    return exact, np.where(needed, exact, estimated)


def _risky(tokens: Tokens, positions: Indices, probabilities: Matrix) -> Mask:
    """Mark the tokens on which a phrase depends and of which the student is unsure."""
    length = len(tokens.ids)
    adjective, noun, error = np.zeros((3, length + 1), dtype=np.float32)
    adjective[positions] = probabilities[is_adjective(student.CLASSES)].sum(axis=0)
    noun[positions] = probabilities[is_noun(student.CLASSES)].sum(axis=0)
    error[positions] = 1 - probabilities.max(axis=0)
    adjectives, heads, chances = series.candidates(tokens, adjective, noun, RISK)
    following = noun[heads + 1]
    risk = np.zeros(length + 1, dtype=np.float32)
    # Dividing a phrase's probability by one token's share in it leaves that of the other tokens.
    np.add.at(risk, adjectives, error[adjectives] * chances / adjective[adjectives])
    np.add.at(risk, heads, error[heads] * chances / noun[heads])
    np.add.at(risk, heads + 1, np.minimum(following, 1 - following) * chances / (1 - following))
    return risk[:length] > RISK
