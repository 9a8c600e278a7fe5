"""The obvious program: spaCy tags all the text, then the same corrections and rules apply.

The benchmark and the tests compare the builder with it.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from hattr_core.corpus import Tagged
from hattr_core.extraction import hits, series
from hattr_core.extraction.matcher import Matcher
from hattr_core.extraction.tagging import corrections
from hattr_core.extraction.tokens import Tokens, from_tagged
from hattr_core.lexicon import straighten


def tag(nlp: Any, texts: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return every word and its Penn tag, with empty ones between paragraphs."""
    paragraphs = (
        " ".join(straighten(paragraph).split()) + " "
        for text in texts
        for paragraph in re.split(r"\n\s*\n", text)
        if paragraph.strip()
    )
    words: list[str] = []
    tags: list[str] = []
    for doc in nlp.pipe(paragraphs, batch_size=64):
        words += [*(token.text for token in doc), "", ""]
        tags += [*(token.tag_ for token in doc), "", ""]
    return words, tags


def correct(words: list[str], tags: list[str]) -> Tokens:
    """Turn tagged words into tokens with corrected classes."""
    names, numbers = np.unique(tags, return_inverse=True)
    traits = {word: corrections.traits(word) for word in set(words)}
    known = np.array([traits[word] for word in words], np.uint32)
    classes = corrections.classify(numbers, names.tolist(), known)
    return from_tagged(Tagged(pa.array(words), classes, [""], np.zeros(1, np.int64)))


def count_hits(tokens: Tokens, matcher: Matcher) -> Counter[tuple[str, ...]]:
    """Count each (pattern, word, attribute), with P1 uncapped."""
    found, p1 = hits.find(tokens, matcher, sentences=False)
    rows = [(hit.pattern, hit.word, hit.attribute) for hit in found]
    return Counter(rows + [("P1", word, "") for word in p1.elements()])


def count_phrases(tokens: Tokens) -> Counter[tuple[str, ...]]:
    """Count each (adjective, noun)."""
    sides = (tokens.lemmas(positions).to_pylist() for positions in series.find(tokens))
    return Counter(zip(*sides, strict=True))
