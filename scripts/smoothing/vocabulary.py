"""Embed the words that the smoothed model knows, into hattr_core/data/vocabulary.npz.

    python -m scripts.smoothing.vocabulary CACHE [--vectors FOLDER]

It needs the extra `train` and spaCy's en_core_web_lg, and downloads a model from Hugging Face. The
first run takes about 15 minutes of one core; CACHE makes later ones quick. Then train again.
"""

import argparse
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from sklearn.utils.extmath import randomized_svd

from hattr_core.attributes import EVERYDAY, wide
from hattr_core.lexicon import american, lexicon, positive, singular
from hattr_core.model.smoothing.vocabulary import FILE, FROM_COUNTS, PRETRAINED, Matrix, unit
from hattr_core.patterns import SIDES, Side
from hattr_core.store import Store
from scripts.smoothing import labels
from scripts.smoothing.encoders import WordVectors, transformer_vectors

# Ranks in en_core_web_lg's frequency order: of a word in present-day use, and of a common one.
CURRENT, COMMON = 150_000, 45_000
# The phrases that the store must have of a word outside WordNet, and of a hyphenated one.
ATTESTED, ATTESTED_COMPOUND = 6, 30
ATTESTED_ALONE = 30  # or so many occurrences, for a noun that seldom takes an adjective
FREQUENT = 8000  # the words of each class that set the principal components
COUNTS_WEIGHT = 0.45  # the length of an embedding's part from counts, against 1 for the other
LEVELS = 31  # of a component, on each side of zero; more did not score better, and compress worse

_DERIVED_ADJECTIVE = re.compile(r"[a-z]{2,}(ish|ous|ful|less|[^l]y)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--vectors", default="en_core_web_lg")
    options = parser.parse_args()
    static = WordVectors(options.vectors)
    store = Store.open()
    pairs = store.table("pairs").to_pandas()
    pairs[list(SIDES)] = pairs[list(SIDES)].map(american)
    ranked = static.commonest(CURRENT)
    words = {side: choose(store, side, pairs, ranked) for side in SIDES}

    pretrained = {}
    for side, each in words.items():
        sources = transformer_vectors(each, options.cache), static.embed(each)
        pretrained[side] = np.hstack([centred(vectors) for vectors in sources])
    frequent = np.vstack([each[:FREQUENT] for each in pretrained.values()])
    axes = np.linalg.eigh(frequent.T @ frequent)[1][:, -PRETRAINED:]

    arrays: dict[str, Any] = {}
    for side, counted in zip(SIDES, from_counts(pairs, words), strict=True):
        joined = np.hstack([unit(pretrained[side] @ axes), COUNTS_WEIGHT * counted])
        scaled = LEVELS * joined / np.abs(joined).max(axis=1, keepdims=True).clip(min=1e-9)
        arrays[f"{side}_words"] = np.frombuffer("\n".join(words[side]).encode(), np.uint8)
        arrays[f"{side}_vectors"] = np.rint(scaled).astype(np.int8)
    np.savez(FILE, **arrays)
    print({side: len(each) for side, each in words.items()})


def choose(store: Store, side: Side, pairs: pd.DataFrame, ranked: list[str]) -> list[str]:
    """List the words of one class to embed, those with the most phrases first.

    `ranked` lists present-day words of any class, the commonest first.
    """
    frequencies = pairs.groupby(side)["count"].sum()
    known, counts, current = lexicon(), frequencies.to_dict(), set(ranked)
    attested = current.intersection(frequencies.index[frequencies >= ATTESTED])
    if side == "adjective":
        # The tagger takes most participles for verbs, and the corpus lacks the newest coinages.
        participles = {word for word in ranked[:COMMON] if word.endswith(("ing", "ed"))}
        derived = set(filter(_DERIVED_ADJECTIVE.fullmatch, ranked[:COMMON]))
        frequent = frequencies.index[frequencies >= ATTESTED_COMPOUND]
        compounds = {word for word in frequent if "-" in word and set(word.split("-")) <= current}
        new = participles | compounds | ((attested | derived) - known.nouns)
        chosen = known.adjectives | {word for word in new if positive(word) == word}
    else:
        alone = store.frequencies(side)
        attested |= {word for word in current if alone.get(word, 0) >= ATTESTED_ALONE}
        new = {word for word in attested - known.adjectives if singular(word) == word}
        chosen = (known.nouns & (current | alone.keys())) | new | {*wide(), *EVERYDAY}
    chosen |= set(labels.phrases()[side]) | set(labels.adjectives().get(side, ()))
    spelled = {american(word) for word in chosen if len(word) > 1 and word[0].isalpha()}
    return sorted(spelled, key=lambda word: (-counts.get(word, 0), word))


def centred(vectors: Matrix) -> Matrix:
    """Subtract the mean from the rows that are not zero, and give unit vectors."""
    present = np.asarray(vectors.any(axis=1))
    return unit(vectors - vectors[present].mean(axis=0)) * present[:, None]


def from_counts(pairs: pd.DataFrame, words: dict[Side, list[str]]) -> tuple[Matrix, Matrix]:
    """Embed adjectives by their nouns and nouns by their adjectives: SVD of weighted PPMI."""
    rows, columns = (pd.Index(words[side]).get_indexer(pairs[side]) for side in SIDES)
    known = (rows >= 0) & (columns >= 0)
    shape = [len(words[side]) for side in SIDES]
    matrix = coo_array((pairs["count"][known], (rows[known], columns[known])), shape, np.float32)
    matrix.sum_duplicates()
    damped = np.log1p(matrix.data)  # or fixed expressions would outweigh everything else
    margins = (
        np.bincount(matrix.row, damped)[matrix.row] * np.bincount(matrix.col, damped)[matrix.col]
    )
    matrix.data = (np.log(damped * damped.sum() / margins).clip(min=0) * np.sqrt(damped)).astype(
        "f4"
    )
    left, sizes, right = randomized_svd(matrix.tocsr(), FROM_COUNTS, n_iter=3, random_state=0)
    return unit(left * np.sqrt(sizes)), unit(right.T * np.sqrt(sizes))


if __name__ == "__main__":
    main()
