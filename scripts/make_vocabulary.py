"""Embed the words that the smoothed model can estimate for, into hattr_core/data/vocabulary.npz.

    pip install torch transformers
    python -m scripts.make_vocabulary

This downloads the model from Hugging Face and takes a few minutes. Words are embedded alone, with
no definitions. Afterwards, run scripts/fit_smoothing.py again.
"""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hattr_core.attributes import wide
from hattr_core.lexicon import lexicon
from hattr_core.model.smoothing.vocabulary import FILE, unit
from hattr_core.patterns import Side
from hattr_core.store import Store

MODEL = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 384
COMMON = 30  # occurrences in the pair sample, for a word that the lexicon lacks
NEIGHBOURS: dict[Side, tuple[int, int]] = {  # how many, from how many of the most frequent words
    "adjective": (30, 7000),
    "noun": (20, 10_000),
}

Matrix = NDArray[np.float32]


def main() -> None:
    store = Store.open()
    table = store.table("words").to_pandas().groupby(["side", "word"])["count"].sum()
    counted = {side: table[side].to_dict() for side in NEIGHBOURS}
    words = {side: choose(side, counted[side], store.hits(side).index) for side in NEIGHBOURS}
    # The frame favours a word's use as an adjective over its other parts of speech.
    framed = embed([f"it is {word}" for word in words["adjective"]])
    vectors = {"adjective": unit(embed(words["adjective"]) + framed), "noun": embed(words["noun"])}
    vectors = {side: unit(each - each.mean(axis=0)) for side, each in vectors.items()}
    frequent = np.vstack([each[:8000] for each in vectors.values()])
    axes = np.linalg.eigh(frequent.T @ frequent)[1][:, -DIMENSIONS:]

    arrays: dict[str, Any] = {}
    for side, (count, lenders) in NEIGHBOURS.items():
        reduced = unit(vectors[side] @ axes)
        places, similarities = nearest(reduced, count, lenders)
        per_million = [counted[side].get(word, 0) for word in words[side]]
        arrays |= {
            f"{side}_words": np.frombuffer("\n".join(words[side]).encode(), np.uint8),
            f"{side}_vectors": np.rint(127 * reduced / abs(reduced).max(1)[:, None]).astype("i1"),
            f"{side}_neighbours": places.astype("u2"),
            f"{side}_similarities": np.rint(255 * similarities.clip(0, 1)).astype("u1"),
            f"{side}_rates": (np.array(per_million) * 1e6 / store.manifest.pair_sample).astype(
                "f4"
            ),
        }
    np.savez(FILE, **arrays)
    print({side: len(each) for side, each in words.items()})


def choose(side: Side, frequencies: dict[str, int], hits: Container[str]) -> list[str]:
    """The lexicon's adjectives, its attested nouns, and other common words; frequent ones first."""
    if side == "adjective":
        chosen = set(lexicon().adjectives)
    else:
        chosen = {word for word in lexicon().nouns if word in frequencies or word in hits}
        chosen |= set(wide())
    chosen |= {w for w, n in frequencies.items() if n >= COMMON and len(w) > 2 and w.isascii()}
    return sorted(chosen, key=lambda word: (-frequencies.get(word, 0), word))


def embed(texts: Sequence[str]) -> Matrix:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(MODEL).eval().to(torch.bfloat16)
    tokens = AutoTokenizer.from_pretrained(MODEL)(list(texts))["input_ids"]
    lengths = np.array([len(each) for each in tokens])
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in set(lengths):  # texts of one length need no padding
            places = np.flatnonzero(lengths == length)
            for batch in np.array_split(places, len(places) // 128 + 1):
                states = model(torch.tensor([tokens[place] for place in batch]))[0]
                vectors[batch] = states.float().mean(1).numpy()
    return unit(vectors)


def nearest(vectors: Matrix, count: int, lenders: int) -> tuple[NDArray[np.int64], Matrix]:
    places, similarities = [], []
    for rows in np.array_split(np.arange(len(vectors)), 20):
        table = vectors[rows] @ vectors[:lenders].T
        table[rows[:, None] == np.arange(lenders)] = -1
        places.append(np.argsort(-table, axis=1)[:, :count])
        similarities.append(np.take_along_axis(table, places[-1], axis=1))
    return np.vstack(places), np.vstack(similarities)


if __name__ == "__main__":
    main()
