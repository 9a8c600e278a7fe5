"""Pattern hits as rows, each with the evidence that the store keeps."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hattr_core.extraction.matcher import Matcher, Shape
from hattr_core.extraction.tokens import Indices, Tokens
from hattr_core.lexicon import fold


class Hit(NamedTuple):
    word: str
    attribute: str
    pattern: str
    partner: str  # the other word of a triple, or ""
    match: str
    left: str
    right: str
    document: int


def find(tokens: Tokens, matcher: Matcher, sentences: bool) -> tuple[list[Hit], Counter[str]]:
    """The hits of the attribute patterns, and how often P1 found each adjective."""
    hits: list[Hit] = []
    predicative: Counter[str] = Counter()
    for shape, anchors in matcher.hits(tokens.classes, matcher.marks(tokens.words)[tokens.ids]):
        if shape.pattern.label == "P1":
            predicative.update(tokens.lemmas(anchors + shape.slots[-1].offset))
        else:
            hits += _rows(tokens, matcher, shape, anchors, sentences)
    return hits, predicative


def _rows(
    tokens: Tokens, matcher: Matcher, shape: Shape, anchors: Indices, sentences: bool
) -> Iterator[Hit]:
    pattern = shape.pattern
    targets = [tokens.lemmas(anchors + slot.offset) for slot in shape.slots if slot.target]
    other = shape.offset("NN" if pattern.side == "adjective" else "JJ") if pattern.triples else None
    partners = [""] * len(anchors) if other is None else tokens.lemmas(anchors + other)
    documents = tokens.documents(anchors).tolist()
    for anchor, partner, document, *words in zip(
        anchors.tolist(), partners, documents, *targets, strict=True
    ):
        form = fold(tokens.words[tokens.ids[anchor]])
        if shape.anchor in matcher.forms.named:
            attribute = matcher.forms.named[shape.anchor][form]
        else:
            words[0], attribute = matcher.forms.compound(form) or ("", "")
        first, last = anchor + shape.slots[0].offset, anchor + shape.slots[-1].offset
        left, right = tokens.context(first, last) if sentences else ("", "")
        match = tokens.text(first, last)
        for word in words:
            yield Hit(word, attribute, pattern.label, partner, match, left, right, document)
