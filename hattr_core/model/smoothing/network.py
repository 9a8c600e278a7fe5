"""The smoothed model's neural network, as functions of its weights.

The same code runs on numpy arrays in hattr and on PyTorch tensors in training. A distribution over
the everyday attributes, or over the wide ones, has one more column at its end for "none of them".
"""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from hattr_core.patterns import Side

Array = Any  # a numpy array or a PyTorch tensor

FLOOR = 0.1  # "none" competes as a component of this size in the product
INPUT_SCALE = 8  # brings the components of a unit vector to about the size that training suits
PSEUDO_COUNT = 5  # added to a word's total of hits, so that a few hits count for little


class Encoded(NamedTuple):
    """What the network makes of some words, one row each."""

    log_vector: Array  # by everyday attribute: the log of a component, which runs from 0 to 1
    for_pair: Array  # the word's input to the pair step
    hidden: Array


class Network:
    """The layers that encode a word, and that score attributes and readings for a phrase.

    Args:
        weights: Each layer's matrix under its name, and its bias under "NAME.bias".
        library: The module numpy, or torch.
        dropout: Applied to each layer's input in training.
    """

    def __init__(
        self,
        weights: Mapping[str, Array],
        library: Any = np,
        dropout: Callable[[Array], Array] = lambda values: values,
    ) -> None:
        self.weights, self._library, self._dropout = weights, library, dropout

    def encode(self, side: Side, embeddings: Array, hits: Array) -> Encoded:
        """Encode words from their embeddings and their pattern hits by everyday attribute."""
        shares = self._library.sqrt(hits / (hits.sum(-1)[:, None] + PSEUDO_COUNT))
        inputs = self._joined(INPUT_SCALE * embeddings, shares)
        hidden = self._layer(f"{side}.hidden", inputs).clip(min=0)
        logits = self._layer(f"{side}.vector", hidden) + self.weights[f"{side}.hits"] * shares
        return Encoded(self._log_sigmoid(logits), self._layer(f"{side}.pair", hidden), hidden)

    def basic(self, adjectives: Encoded) -> Array:
        """Give the logits of the basic attribute: the everyday ones, another, and no property."""
        return self._layer("basic", adjectives.hidden)

    def product(self, adjectives: Array, nouns: Array) -> Array:
        """Give the logits that the product of two log vectors has before the pair step."""
        logs = adjectives + nouns
        none = self._library.full_like(logs[:, :1], math.log(FLOOR))
        return self.weights["sharpness"] * self._joined(logs, none)

    def pair(self, adjectives: Array, nouns: Array) -> Array:
        """Give the pair step: a change to each logit of `product`, then the figurative logit."""
        half = adjectives.shape[1] // 2
        summed = (adjectives[:, :half] + nouns[:, :half]).clip(min=0)
        return self._layer("pair", self._joined(summed, adjectives[:, half:] * nouns[:, half:]))

    def figurative(self, from_pair: Array, attributes: Array, basic: Array) -> Array:
        """Give the logit of a figurative reading, which a basic attribute makes less likely."""
        is_basic = (attributes[:, :-1] * basic[:, :-2]).sum(-1)
        return from_pair + self.weights["literal_if_basic"] * is_basic

    def by_name(self, cues: Array) -> Array:
        """Give logits for any attribute nouns from `attribute_names.cues`, with "none" last."""
        logits = cues @ self.weights["cues"]
        return self._joined(logits, self._library.zeros_like(logits[:, :1]) + self.weights["none"])

    def wide(self, embeddings: Array, by_name: Array) -> Array:
        """Give adjectives' logits for the wide attributes, as a correction of `by_name`."""
        hidden = self._layer("wide.hidden", INPUT_SCALE * embeddings).clip(min=0)
        return self.weights["wide.by_name"] * by_name + self._layer("wide.output", hidden)

    def _layer(self, name: str, inputs: Array) -> Array:
        return self._dropout(inputs) @ self.weights[name] + self.weights[f"{name}.bias"]

    def _joined(self, left: Array, right: Array) -> Array:
        return self._library.concatenate([left, right], axis=-1)

    def _log_sigmoid(self, logits: Array) -> Array:
        return -self._library.logaddexp(-logits, self._library.zeros_like(logits))


def softmax(logits: Array) -> Array:
    """Turn each row of a numpy array into probabilities.

    >>> softmax(np.zeros((1, 4))).tolist()
    [[0.25, 0.25, 0.25, 0.25]]
    """
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
