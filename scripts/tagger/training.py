"""Fit the network to examples, which are restyled afresh in every epoch."""

import time
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from hattr_core.extraction import features
from hattr_core.extraction.arrays import ranges
from hattr_core.extraction.tagger import FARTHEST_HEAD, sentence_bounds
from hattr_core.lexicon import lexicon
from scripts.tagger.examples import UNKNOWN, Token
from scripts.tagger.network import WIDTH, Network

Batch = dict[str, np.ndarray]

_BATCH = 4096  # tokens
_ROUND = 32  # sizes are multiples of this, as PyTorch compiles a routine for each new size
_LEARNING_RATE = 8e-3
_TUNED_WORDS = 12_000  # the commonest, whose embeddings can depart from the teacher's vectors
_MINOR_WORDS = frozenset([
    "a", "an", "the", "of", "in", "on", "at", "to", "for", "and", "or", "but", "with", "by", "from",
    "as", "'s", "n't",
])  # fmt: skip
_STYLES = (
    str,
    str.lower,
    str.upper,
    lambda word: word[:1].upper() + word[1:],
    lambda word: word if word in _MINOR_WORDS else word[:1].upper() + word[1:],
)
_AS_WRITTEN, _LOWER, _UPPER, _CAPITALISED, _TITLE = range(len(_STYLES))


def tabulate(examples: Iterable[list[Token]], source: str) -> pd.DataFrame:
    """Return a row for each token. Every example is given a break at its end."""
    row, rows = attrgetter(*Token.__slots__), []
    for tokens in examples:
        rows += [(*row(token), False) for token in tokens[: None if tokens[-1].word else -1]]
        rows.append((*row(Token("")), True))
    table = pd.DataFrame(rows, columns=[*Token.__slots__, "is_last"])
    return table.astype(dict.fromkeys(Token.__slots__[1:7], np.int16)).assign(source=source)


class Examples:
    """A table of examples as arrays, from which to draw batches."""

    def __init__(self, table: pd.DataFrame, vocabulary: Sequence[str]) -> None:
        self._labels = {name: table[name].to_numpy() for name in Token.__slots__[1:7]}
        for name in ("tag", "relation"):
            codes, _ = pd.factorize(table[name].replace("", None))
            self._labels[name] = np.where(codes < 0, UNKNOWN, codes).astype(np.int16)
        self._ids, words = pd.factorize(table["word"])
        numbers = {word: number for number, word in enumerate(vocabulary)}
        self._features = np.array(
            [[features.features(style(word), numbers) for word in words] for style in _STYLES]
        )
        self._is_break = (table["word"] == "").to_numpy()
        self._is_stop = table["word"].isin([".", "!", "?"]).to_numpy()
        self._is_article = table["word"].isin(["a", "an", "the", "The", "A"]).to_numpy()
        is_ordinary = words.str.lower().isin(lexicon().nouns | lexicon().adjectives)[self._ids]
        self._needs_capital = is_ordinary & (table["tag"] == "NNP").to_numpy()
        stops = np.flatnonzero(table["is_last"]) + 1
        self._lengths = np.diff(stops, prepend=0)
        self._starts, self._sources = stops - self._lengths, table["source"].iloc[stops - 1]
        self._random = np.random.default_rng(0)

    def batches(self, repeats: dict[str, float]) -> Iterator[Batch]:
        """Yield an epoch, in which each source's examples occur so many times on average."""
        times = self._sources.map(repeats).to_numpy(float) + self._random.random(len(self._starts))
        drawn = self._random.permutation(np.repeat(np.arange(len(times)), times.astype(int)))
        numbers = np.cumsum(self._lengths[drawn]) // _BATCH
        for examples in np.split(drawn, np.flatnonzero(np.diff(numbers)) + 1)[:-1]:
            yield self._batch(examples)

    def size(self, repeats: dict[str, float]) -> int:
        """Return about how many batches an epoch has."""
        return int(self._sources.map(repeats).to_numpy(float) @ self._lengths) // _BATCH

    def _batch(self, examples: np.ndarray) -> Batch:
        """Restyle some examples as headlines or untidy text, and join them."""
        lengths, random = self._lengths[examples], self._random
        rows = ranges(self._starts[examples], lengths)

        def by_example(chance: float) -> np.ndarray:
            return np.repeat(random.random(len(examples)) < chance, lengths)

        usual = random.choice(len(_STYLES), len(examples), p=[0.88, 0.09, 0.02, 0.005, 0.005])
        headline = random.choice([_CAPITALISED, _TITLE], len(examples))
        is_headline = random.random(len(examples)) < np.where(lengths > 4, 0.14, 0.06) * (
            lengths < 16
        )
        styles = np.repeat(np.where(is_headline, headline, usual), lengths)
        dropped = self._is_stop[rows] & np.where(styles, by_example(0.7), by_example(0.12))
        dropped |= self._is_article[rows] & (styles >= _CAPITALISED) & by_example(0.5)
        dropped |= self._is_break[rows] & by_example(0.03) & np.repeat(lengths > 6, lengths)
        dropped[-1] = False

        batch = {name: values[rows].astype(np.int64) for name, values in self._labels.items()}
        # Without its capitals, "the White House" could as well be a white house.
        for name in ("word_class", "is_use", "tag"):
            batch[name][self._needs_capital[rows] & np.isin(styles, [_LOWER, _UPPER])] = UNKNOWN
        batch["features"] = self._features[styles, self._ids[rows]]
        forgotten = (random.random(len(rows)) < 0.03) & ~self._is_break[rows]
        batch["features"][forgotten, 0] = features.UNKNOWN
        misspelt = forgotten & (random.random(len(rows)) < 0.4)  # and so in none of the lists
        batch["features"][misspelt, -1] = features.features("xqz", {})[-1]
        batch["breaks"] = self._is_break[rows]
        # A head's offset shrinks by the tokens that are dropped on the way to it.
        places, known = np.cumsum(~dropped), np.flatnonzero(batch["head"] != UNKNOWN)
        batch["head"][known] = places[known + batch["head"][known]] - places[known]
        # Copies of the last break open the batch, and round up its size.
        kept = np.flatnonzero(~dropped)
        kept = np.concatenate([np.full(_ROUND - len(kept) % _ROUND, -1), kept])
        batch = {name: values[kept] for name, values in batch.items()}
        batch["firsts"], batch["lasts"] = sentence_bounds(batch["breaks"])
        return batch


class _WordEmbedding(nn.Module):
    """A projection of the teacher's fixed word vectors, plus a free part for common words."""

    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__()
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
        self.vectors = torch.from_numpy(5 * vectors / lengths)
        self.projection = nn.Linear(vectors.shape[1], WIDTH)
        self.free = nn.Embedding(_TUNED_WORDS + 1, WIDTH, padding_idx=_TUNED_WORDS)
        nn.init.zeros_(self.free.weight)

    def forward(self, numbers: Tensor) -> Tensor:
        free = self.free(numbers.clamp(max=_TUNED_WORDS))
        return self.projection(self.vectors.index_select(0, numbers)) + free


def fit(examples: Examples, vectors: np.ndarray, epochs: Sequence[dict[str, float]]) -> Network:
    """Train a network. Each of the `epochs` says how often to repeat each source."""
    torch.manual_seed(0)
    network = Network(_WordEmbedding(vectors))
    syntax = nn.Linear(WIDTH, 2 * 64)  # the tag and the relation
    parameters = [*network.parameters(), *syntax.parameters()]
    optimizer = torch.optim.AdamW(
        parameters, _LEARNING_RATE, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    steps = sum(map(examples.size, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 200, max(1 - step / steps, 0.005))
    )
    for number, repeats in enumerate(epochs, 1):
        losses = []
        for batch in examples.batches(repeats):
            loss = _loss(network, syntax, {k: torch.from_numpy(v) for k, v in batch.items()})
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(
            f"Epoch {number}: loss {np.mean(losses):.4f}, {time.process_time():.0f} s", flush=True
        )
    with torch.no_grad():
        network.words = nn.Embedding.from_pretrained(network.words(torch.arange(len(vectors))))
    return network


def _loss(network: Network, syntax: nn.Module, batch: dict[str, Tensor]) -> Tensor:
    bounds, weights = (batch["firsts"], batch["lasts"]), batch["weight"] * ~batch["breaks"]
    states = network.encode(batch["features"], *bounds)
    logits = network.classes(states)
    by_token = _errors(logits[:, :-1], batch["word_class"])
    total = (weights * (by_token + 2 * _errors(logits[:, -1], batch["is_use"]))).sum()
    # A third of the tokens is enough for these, and quicker.
    tags, relations = syntax(states[::3]).chunk(2, 1)
    total = total + _errors(tags, batch["tag"][::3]).sum() * 0.5
    total = total + _errors(relations, batch["relation"][::3]).sum()

    heads = torch.arange(len(states)) + batch["head"]
    reachable = (batch["head"].abs() <= FARTHEST_HEAD) & (heads > bounds[0]) & (heads < bounds[1])
    # A sample of the nouns and verbs is enough.
    at = (reachable & ((batch["is_use"] == 1) | (torch.rand(len(states)) < 0.25))).nonzero()[:, 0]
    at = at[len(at) % _ROUND :]
    offsets, constructions, negated = network.describe(states, at, *bounds)
    errors = 3 * _errors(offsets, batch["head"][at] + FARTHEST_HEAD)
    errors = errors + _errors(constructions, batch["construction"][at])
    errors = errors + 3 * _errors(negated, batch["negated"][at])
    return (total + (weights[at] * errors).sum()) / _BATCH


def _errors(logits: Tensor, labels: Tensor) -> Tensor:
    """Return each token's cross-entropy, which is 0 where its label is unknown."""
    if logits.dim() == 2:
        return cross_entropy(logits, labels, reduction="none")
    errors = binary_cross_entropy_with_logits(logits, labels.clamp(0).float(), reduction="none")
    return errors * (labels != UNKNOWN)
