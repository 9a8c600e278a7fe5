"""Match the pattern table against arrays of tokens.

A token is two bit sets: the word classes it may have, and the marks that its spelling earns. With
one class a token, the result is the hits. With every class that the spelling allows, the result is
every place where a hit is possible, and only those places need tagging.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hattr_core.corpus.passages import WordClass
from hattr_core.extraction.forms import AttributeForms
from hattr_core.extraction.tokens import Indices, Mask
from hattr_core.lexicon import fold
from hattr_core.patterns import PATTERNS, Pattern

Bits = NDArray[np.uint32]


def bits(*classes: WordClass) -> int:
    return sum(1 << word_class for word_class in classes)


_NOUN = bits(WordClass.NOUN, WordClass.PLURAL)
_ANY = bits(*WordClass) - bits(WordClass.BREAK)
_CLASSES = {
    "NN": _NOUN,
    "JJ": bits(WordClass.ADJECTIVE, WordClass.GRADED),
    "RB": bits(WordClass.ADVERB),
    "DT": bits(WordClass.DETERMINER),
    "'s": bits(WordClass.POSSESSIVE),
}
_ANCHORS = {"ATTR": _NOUN, "SYN": _NOUN, "ATTRV": bits(WordClass.VERB), "JJ-ATTR": _ANY}
_SYMBOLS = {part.strip("[]?") for p in PATTERNS.values() for part in p.marked.split()}
_MARKS = {symbol: 1 << bit for bit, symbol in enumerate(sorted(_SYMBOLS - set(_CLASSES)))}


@dataclass(frozen=True)
class Slot:
    symbol: str
    offset: int  # from the anchor
    target: bool

    @property
    def classes(self) -> int:
        return _CLASSES.get(self.symbol) or _ANCHORS.get(self.symbol, _ANY)


@dataclass(frozen=True)
class Shape:
    """A pattern with each optional element either present or absent."""

    pattern: Pattern
    anchor: str
    slots: tuple[Slot, ...]

    def offset(self, symbol: str) -> int | None:
        return next((slot.offset for slot in self.slots if slot.symbol == symbol), None)


def _shapes(pattern: Pattern) -> list[Shape]:
    choices = [(part, "") if part.endswith("?") else (part,) for part in pattern.marked.split()]
    shapes = []
    for chosen in product(*choices):
        parts = list(filter(None, chosen))
        symbols = [part.strip("[]?") for part in parts]
        anchor = next((symbol for symbol in symbols if symbol in _ANCHORS), "is|was")
        slots = (
            Slot(symbol, place - symbols.index(anchor), part.startswith("["))
            for place, (symbol, part) in enumerate(zip(symbols, parts, strict=True))
        )
        shapes.append(Shape(pattern, anchor, tuple(slots)))
    return sorted(shapes, key=lambda shape: -len(shape.slots))


SHAPES = {label: _shapes(pattern) for label, pattern in PATTERNS.items()}
REACH = max(abs(slot.offset) for each in SHAPES.values() for s in each for slot in s.slots)


class Matcher:
    def __init__(self, attributes: Sequence[str]) -> None:
        self.forms = AttributeForms(attributes)
        self._marks: dict[str, int] = {}
        for symbol, mark in _MARKS.items():
            literals = [] if symbol in _ANCHORS else symbol.split("|")
            for word in self.forms.named.get(symbol, literals):
                self._marks[word] = self._marks.get(word, 0) | mark

    def marks(self, words: Sequence[str]) -> Bits:
        """What each word's spelling lets it match."""
        known, compound = self._marks.get, self.forms.compound
        return np.array(
            [
                known(word, 0) | (_MARKS["JJ-ATTR"] if "-" in word and compound(word) else 0)
                for word in (w.lower() if w.isalpha() and w.isascii() else fold(w) for w in words)
            ],
            dtype=np.uint32,
        )

    def hits(self, classes: NDArray[np.uint8], marks: Bits) -> Iterator[tuple[Shape, Indices]]:
        """Each shape with its anchors. Of a pattern's shapes, an anchor takes the longest."""
        taken: dict[str, Indices] = {}
        for shape, anchors in _search(np.uint32(1) << classes, marks):
            label = shape.pattern.label
            if label in taken:
                anchors = np.setdiff1d(anchors, taken[label], assume_unique=True)
            taken[label] = np.concatenate([taken.get(label, anchors[:0]), anchors])
            if len(anchors):
                yield shape, anchors

    def undecided(self, possible: Bits, marks: Bits) -> Mask:
        """The tokens whose tag could make or break a hit."""
        needed = np.zeros(len(marks), dtype=bool)
        for shape, anchors in _search(possible, marks):
            for slot in shape.slots:
                if slot.classes != _ANY:
                    needed[anchors + slot.offset] = True
        return needed & (np.bitwise_count(possible) > 1)


def _search(classes: Bits, marks: Bits) -> Iterator[tuple[Shape, Indices]]:
    symbols = {shapes[0].anchor for shapes in SHAPES.values()}
    starts = {symbol: np.flatnonzero(marks & _MARKS[symbol]) + REACH for symbol in symbols}
    classes, marks = np.pad(classes, REACH), np.pad(marks, REACH)
    for shapes in SHAPES.values():
        for shape in shapes:
            anchors = starts[shape.anchor]
            for slot in sorted(shape.slots, key=lambda slot: slot.classes != _ANY):
                fits = (classes[anchors + slot.offset] & slot.classes) != 0
                if slot.symbol in _MARKS:
                    fits &= (marks[anchors + slot.offset] & _MARKS[slot.symbol]) != 0
                anchors = anchors[fits]
                if not len(anchors):
                    break
            else:
                yield shape, anchors - REACH
