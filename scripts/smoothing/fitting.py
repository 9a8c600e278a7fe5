"""Fit the weights of hattr_core.model.smoothing.network with PyTorch."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import (
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy,
)

from hattr_core.attributes import EVERYDAY, wide
from hattr_core.model.smoothing import attribute_names
from hattr_core.model.smoothing.network import Encoded, Network
from hattr_core.model.smoothing.smoothed import Hits
from hattr_core.model.smoothing.vocabulary import FROM_COUNTS, PRETRAINED, Matrix, Vocabulary
from hattr_core.patterns import SIDES, Side
from scripts.smoothing.labels import marks

SEED = 2010
EPOCHS, WIDE_EPOCHS, BATCH = 20, 45, 256
LEARNING_RATE, WEIGHT_DECAY, DROPOUT = 3e-3, 0.15, 0.2
HIDDEN: dict[Side, int] = {"adjective": 512, "noun": 256}
PAIR_WIDTH, WIDE_HIDDEN = 384, 768
# These shares of the examples lose their hits, or their noun's embedding, as in a small corpus.
WITHOUT_HITS, WITHOUT_NOUN = 0.2, 0.02
LATER_LABEL = 0.25  # the weight of an adjective's next wide attribute, against the one before
HEIPLAS_WEIGHT = 3  # of one of its rows, against all of an adjective's model-labelled attributes
WIDE_FIT = 0.75  # the power of an attribute's fit to the phrase, chosen on HeiPLAS dev

_WIDTH = PRETRAINED + FROM_COUNTS


@dataclass(frozen=True)
class TrainingData:
    """The labelled tables, with the embeddings and the hits of their words."""

    phrases: pd.DataFrame  # adjective, noun, attributes, reading
    adjectives: pd.DataFrame  # adjective, basic, wide
    nouns: pd.DataFrame  # noun, attributes
    heiplas: pd.DataFrame  # adjective, noun, attributes
    vocabularies: Mapping[Side, Vocabulary]
    hits: Hits


def fit_everyday(data: TrainingData) -> dict[str, Matrix]:
    """Fit the word vectors, the pair step, the readings and the basic attributes together."""
    torch.manual_seed(SEED)
    size = len(EVERYDAY)
    layers = {"basic": (HIDDEN["adjective"], size + 2), "pair": (PAIR_WIDTH, size + 2)}
    for side, hidden in HIDDEN.items():
        layers[f"{side}.hidden"] = _WIDTH + size, hidden
        layers[f"{side}.vector"] = hidden, size
        layers[f"{side}.pair"] = hidden, PAIR_WIDTH
    scalars = {"sharpness": 2.0, "literal_if_basic": -2.0, "adjective.hits": 1.0, "noun.hits": 1.0}
    weights = _initial(layers, scalars)
    network = Network(weights, torch, _dropout)

    phrases = data.phrases
    in_phrases = {side: _encoder(network, data, side, phrases[side]) for side in SIDES}
    attributes = _distribution(marks(phrases["attributes"], EVERYDAY))
    figurative = torch.tensor((phrases["reading"] == "figurative").to_numpy(np.float32))
    has_reading = torch.tensor((phrases["reading"] != "").to_numpy(np.float32))
    adjectives = _encoder(network, data, "adjective", data.adjectives["adjective"])
    basic = _distribution(marks(data.adjectives["basic"], [*EVERYDAY, "other"]))
    # Only a phrase shows that an adjective has an attribute beside its basic one.
    seen = phrases.groupby("adjective")["attributes"].agg("|".join)
    senses = data.adjectives["basic"] + "|" + data.adjectives["adjective"].map(seen).fillna("")
    adjective_marks = torch.tensor(marks(senses, EVERYDAY)[:, :-1])
    nouns = _encoder(network, data, "noun", data.nouns["noun"])
    noun_marks = torch.tensor(marks(data.nouns["attributes"], EVERYDAY)[:, :-1])

    def phrase_loss(rows: Tensor) -> Tensor:
        adjective, noun = (in_phrases[side](rows) for side in SIDES)
        product = network.product(adjective.log_vector, noun.log_vector)
        step = network.pair(adjective.for_pair, noun.for_pair)
        logits = product + step[:, :-1]
        reading = network.figurative(
            step[:, -1], logits.softmax(1).detach(), network.basic(adjective).softmax(1).detach()
        )
        return (
            cross_entropy(logits, attributes[rows])
            + 0.7 * cross_entropy(product, attributes[rows])  # so that the product explains most
            + binary_cross_entropy_with_logits(reading, figurative[rows], has_reading[rows])
        )

    def word_loss() -> Tensor:
        rows, noun_rows = (torch.randint(len(each), (BATCH // 4,)) for each in (basic, noun_marks))
        adjective = adjectives(rows)
        return (
            0.3 * cross_entropy(network.basic(adjective), basic[rows])
            + 5 * binary_cross_entropy(adjective.log_vector.exp(), adjective_marks[rows])
            + 2 * binary_cross_entropy(nouns(noun_rows).log_vector.exp(), noun_marks[noun_rows])
        )

    return _minimise(weights, lambda rows: phrase_loss(rows) + word_loss(), len(phrases), EPOCHS)


def fit_wide(data: TrainingData) -> dict[str, Matrix]:
    """Fit the ranking of the wide attributes for an adjective, and the cues for any other name."""
    torch.manual_seed(SEED)
    layers = {"wide.hidden": (_WIDTH, WIDE_HIDDEN), "wide.output": (WIDE_HIDDEN, len(wide()) + 1)}
    weights = _initial(layers, {"none": 5.0, "wide.by_name": 0.5})
    weights["cues"] = torch.ones(len(attribute_names.CUES), requires_grad=True)
    network = Network(weights, torch, _dropout)

    by_model = _distribution(marks(data.adjectives["wide"], wide(), LATER_LABEL)).numpy()
    by_people = HEIPLAS_WEIGHT * marks(data.heiplas["attributes"], wide())
    owners = np.r_[data.adjectives["adjective"], data.heiplas["adjective"]]
    summed = pd.DataFrame(np.vstack([by_model, by_people])).groupby(owners).sum()
    words, targets = summed.index.tolist(), torch.tensor(summed.to_numpy())
    embeddings = torch.tensor(data.vocabularies["adjective"].vectors(words))
    hits = data.hits("adjective", words, wide())
    cues = torch.tensor(attribute_names.cues(data.vocabularies, words, wide(), hits))

    def loss(rows: Tensor) -> Tensor:
        by_name = network.by_name(cues[rows])
        logits = network.wide(embeddings[rows], by_name.detach())
        return cross_entropy(by_name, targets[rows]) + cross_entropy(logits, targets[rows])

    together = by_model.T @ _distribution(marks(data.adjectives["basic"], EVERYDAY)).numpy()
    together += together.sum(axis=0) / together.sum() + 0.01
    return _minimise(weights, loss, len(words), WIDE_EPOCHS) | {
        "everyday_of_wide": together / together.sum(axis=1, keepdims=True),
        "wide.fit": np.array(WIDE_FIT, np.float32),
    }


def _encoder(
    network: Network, data: TrainingData, side: Side, words: Iterable[str]
) -> Callable[[Tensor], Encoded]:
    """Make the function that encodes some rows of a list of words, with noise."""
    places, distinct = pd.factorize(pd.Series(words))
    embeddings = torch.tensor(data.vocabularies[side].vectors(distinct.tolist()))
    hits = torch.tensor(data.hits(side, distinct.tolist(), EVERYDAY), dtype=torch.float32)
    lost = WITHOUT_NOUN if side == "noun" else 0

    def encode(rows: Tensor) -> Encoded:
        chosen, chance = places[rows], partial(torch.rand, len(rows), 1)
        return network.encode(
            side, embeddings[chosen] * (chance() >= lost), hits[chosen] * (chance() >= WITHOUT_HITS)
        )

    return encode


def _initial(layers: dict[str, tuple[int, int]], scalars: dict[str, float]) -> dict[str, Tensor]:
    weights = {name: torch.tensor(value) for name, value in scalars.items()}
    for name, (inputs, outputs) in layers.items():
        weights[name] = torch.randn(inputs, outputs) / (3 * inputs) ** 0.5
        weights[f"{name}.bias"] = torch.zeros(outputs)
    return {name: tensor.requires_grad_() for name, tensor in weights.items()}


def _minimise(
    weights: dict[str, Tensor], loss: Callable[[Tensor], Tensor], examples: int, epochs: int
) -> dict[str, Matrix]:
    batches = examples // BATCH + 1
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, epochs * batches, pct_start=0.15
    )
    for _ in range(epochs):
        for rows in torch.randperm(examples).tensor_split(batches):
            optimiser.zero_grad()
            loss(rows).backward()
            optimiser.step()
            schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _dropout(values: Tensor) -> Tensor:
    return values * (torch.rand_like(values) >= DROPOUT) / (1 - DROPOUT)


def _distribution(rows: Matrix) -> Tensor:
    return torch.tensor(rows / rows.sum(axis=1, keepdims=True))
