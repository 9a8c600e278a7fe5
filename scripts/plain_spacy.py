"""The obvious program: spaCy tags all the text, then the same corrections and patterns apply.

The benchmark and the tests hold the builder's windows against it.
"""

import re
from typing import Any

import numpy as np
import pyarrow as pa

from hattr_core.corpus import Raw, Tagged
from hattr_core.extraction import hits
from hattr_core.extraction.matcher import Matcher
from hattr_core.extraction.tagging import corrections
from hattr_core.extraction.tokens import from_tagged
from hattr_core.lexicon import straighten


def plain_hits(nlp: Any, passage: Raw, matcher: Matcher) -> list[tuple[str, str, str]]:
    """Every hit as (pattern, word, attribute), with P1 uncapped."""
    paragraphs = (
        " ".join(straighten(paragraph).split()) + " "
        for text in passage.texts
        for paragraph in re.split(r"\n\s*\n", text)
        if paragraph.strip()
    )
    words: list[str] = []
    tags: list[str] = []
    for doc in nlp.pipe(paragraphs, batch_size=64):
        words += [*(token.text for token in doc), "", ""]
        tags += [*(token.tag_ for token in doc), "", ""]
    names, numbers = np.unique(tags, return_inverse=True)
    traits = {word: corrections.traits(word) for word in set(words)}
    known = np.array([traits[word] for word in words], np.uint32)
    classes = corrections.classify(numbers, names.tolist(), known)
    tokens = from_tagged(Tagged(pa.array(words), classes, [""], np.zeros(1, np.int64)))
    found, p1 = hits.find(tokens, matcher, sentences=False)
    return [(hit.pattern, hit.word, hit.attribute) for hit in found] + [
        ("P1", word, "") for word in p1.elements()
    ]
