"""The two pretrained sources of word embeddings. Words are embedded alone, without definitions."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from hattr_core.model.smoothing.vocabulary import Matrix, unit

TRANSFORMER = "sentence-transformers/all-mpnet-base-v2"
_WORD = re.compile(r"[a-z]+(-[a-z]+)*")
_BATCH = 128
_SAVED_TOGETHER = 4000


class WordVectors:
    """The static vectors of spaCy's en_core_web_lg, given its package name or folder."""

    def __init__(self, model: str) -> None:
        import spacy

        self._vocab = spacy.load(model, enable=[]).vocab

    def commonest(self, most: int) -> list[str]:
        """List the `most` most frequent lower-case words, the most frequent first."""
        # The table's keys run from frequent to rare. Its row numbers do not.
        words = (self._vocab.strings[key] for key in self._vocab.vectors.key2row)
        return list(islice(filter(_WORD.fullmatch, words), most))

    def embed(self, words: Sequence[str]) -> Matrix:
        """Give unit vectors: for an unlisted compound that of its parts, or else zeros."""
        parts = ([word] if self._vocab.has_vector(word) else word.split("-") for word in words)
        return unit(np.array([sum(map(self._vocab.get_vector, each)) for each in parts]))


def transformer_vectors(words: Sequence[str], cache: Path) -> Matrix:
    """Give unit vectors by mean pooling. They are kept in `cache`, so a second run is quick."""
    cache.mkdir(parents=True, exist_ok=True)
    known: dict[str, Matrix] = {}
    for file in cache.glob("*.npz"):
        with np.load(file) as saved:
            known.update(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    new = [word for word in dict.fromkeys(words) if word not in known]
    for start in range(0, len(new), _SAVED_TOGETHER):
        batch = new[start : start + _SAVED_TOGETHER]
        vectors = _encode(batch).astype(np.float16)
        np.savez(cache / f"{len(known)}.npz", words=batch, vectors=vectors)
        known.update(zip(batch, vectors, strict=True))
    return unit(np.array([known[word] for word in words], np.float32))


def _encode(words: Sequence[str]) -> Matrix:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(TRANSFORMER).eval()
    tokens = AutoTokenizer.from_pretrained(TRANSFORMER)(list(words))["input_ids"]
    lengths = np.array([len(each) for each in tokens])
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in set(lengths):  # words of one length need no padding
            places = np.flatnonzero(lengths == length)
            for batch in np.array_split(places, len(places) // _BATCH + 1):
                vectors[batch] = model(torch.tensor([tokens[place] for place in batch]))[0].mean(1)
    return unit(vectors)
