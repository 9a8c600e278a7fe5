"""A small network, distilled from spaCy's tagger, that tells adjectives and nouns from the rest.

Each distinct word is reduced once to a short vector, and one hidden layer reads seven of those in a
row. That takes about a twentieth of the tagger's arithmetic. scripts/make_student.py trains it.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hattr_core.corpus.passages import WordClass
from hattr_core.extraction.arrays import Indices
from hattr_core.extraction.tagging.network import Matrix
from hattr_core.lexicon import DATA

WEIGHTS = DATA / "student.npz"
CLASSES = np.array(
    [WordClass.OTHER, WordClass.NOUN, WordClass.PLURAL, WordClass.ADJECTIVE, WordClass.GRADED],
    dtype=np.uint8,
)
REACH = 3  # tokens read on each side
WIDTH = 32  # of a word's vector
_BATCH = 512  # rows that stay in the processor's cache


def encode(features: Matrix) -> Matrix:
    """Reduce each row of `Tagger.features` to a word's vector."""
    return _layer("code", np.maximum(_layer("word", features), 0))


def predict(vectors: Matrix, ids: NDArray[np.integer], positions: Indices) -> Matrix:
    """Return the probability of each of CLASSES (rows) at some positions (columns).

    `ids` gives each token's row of `vectors`. Row 0 stands for whatever is beyond the ends.
    """
    windows = sliding_window_view(np.pad(ids, REACH), 2 * REACH + 1)
    scores = np.empty((len(CLASSES), len(positions)), dtype=np.float32)
    for start in range(0, len(positions), _BATCH):
        batch = slice(start, start + _BATCH)
        inputs = vectors.take(windows[positions[batch]], axis=0)
        hidden = _layer("window", inputs.reshape(len(inputs), -1))
        scores[:, batch] = _layer("output", np.maximum(hidden, 0, out=hidden)).T
    scores = np.exp(scores - scores.max(axis=0))
    return scores / scores.sum(axis=0)


def _layer(name: str, inputs: Matrix) -> Matrix:
    outputs = inputs @ _weights()[f"{name}.weight"]
    outputs += _weights()[f"{name}.bias"]
    return outputs


@cache
def _weights() -> dict[str, Matrix]:
    with np.load(WEIGHTS) as file:
        return {name: np.ascontiguousarray(file[name]) for name in file}
