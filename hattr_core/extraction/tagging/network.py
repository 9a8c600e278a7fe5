"""The layers of en_core_web_sm's tagger, evaluated only where a tag is wanted.

Each of the four layers looks one token to each side. A tag therefore needs 1 row of the last layer,
3 of the one before, and so on, where running the model on a window would compute every row of
every layer. The weights are the model's own, and a test holds the tags equal to spaCy's.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hattr_core.extraction.arrays import Mask, shifted

Matrix = NDArray[np.float32]

DEPTH = 4
_BATCH = 512  # rows that stay in the processor's cache from the product to the normalisation


class Network:
    """The embedding, the four convolutional layers and the output layer."""

    def __init__(self, tok2vec: Any, tagger: Any) -> None:
        """Take the weights from two Thinc models."""
        self._ops = tok2vec.ops
        self._tables = [
            (node.attrs["column"], node.attrs["seed"], node.get_param("E"))
            for node in _nodes(tok2vec, "hashembed")
        ]
        pairs = zip(_nodes(tok2vec, "maxout"), _nodes(tok2vec, "layernorm"), strict=True)
        self._mix, *self._layers = (_Maxout(maxout, norm) for maxout, norm in pairs)
        (softmax,) = _nodes(tagger, "softmax")
        self._output, self._bias = softmax.get_param("W").T, softmax.get_param("b")
        self.width: int = len(self._output)

    def embed(self, features: NDArray[np.uint64]) -> Matrix:
        """Return one row per word, from its hashed norm, prefix, suffix, shape and spacing."""
        rows = np.empty((len(features), self.width), dtype=np.float32)
        for start in range(0, len(features), _BATCH):
            parts = []
            for column, seed, table in self._tables:
                hashes = np.ascontiguousarray(features[start : start + _BATCH, column])
                parts.append(self._ops.gather_add(table, self._ops.hash(hashes, seed) % len(table)))
            rows[start : start + _BATCH] = self._mix(np.hstack(parts))
        return rows

    def tag(self, embeddings: Matrix, ids: NDArray[np.integer], wanted: Mask) -> NDArray[np.int64]:
        """Return the tags of the wanted tokens, which each have DEPTH tokens on both sides."""
        masks = [wanted]
        for _ in self._layers:
            masks.insert(0, masks[0] | shifted(masks[0], 1) | shifted(masks[0], -1))
        rows = embeddings[ids[masks[0]]]
        for layer, below, here in zip(self._layers, masks, masks[1:], strict=False):
            centres = np.flatnonzero(here[below])
            triples = sliding_window_view(rows.ravel(), 3 * self.width)[:: self.width]
            rows = rows[centres]
            for start in range(0, len(centres), _BATCH):
                batch = slice(start, start + _BATCH)
                rows[batch] += layer(triples[centres[batch] - 1])
        return np.argmax(rows @ self._output + self._bias, axis=1)


class _Maxout:
    """A maxout layer followed by layer normalisation."""

    def __init__(self, maxout: Any, norm: Any) -> None:
        self._weights = np.ascontiguousarray(maxout.get_param("W").transpose(1, 2, 0))
        self._biases = np.ascontiguousarray(maxout.get_param("b").T[:, None, :])
        self._gain, self._shift = norm.get_param("G"), norm.get_param("b")
        self._mean = np.full(len(self._gain), 1 / len(self._gain), dtype=np.float32)

    def __call__(self, inputs: Matrix) -> Matrix:
        pieces = inputs @ self._weights
        pieces += self._biases
        rows = pieces.max(axis=0)
        rows -= (rows @ self._mean)[:, None]
        rows *= ((np.einsum("ij,ij->i", rows, rows) * self._mean[0] + 1e-8) ** -0.5)[:, None]
        rows *= self._gain
        rows += self._shift
        return rows


def _nodes(model: Any, name: str) -> list[Any]:
    return [node for node in model.walk(order="dfs_pre") if node.name == name]
