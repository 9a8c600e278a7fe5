"""The acquisition patterns (the paper's section 3.2.1), as the one table that everything reads.

Brackets mark the target, which the paper underlines. Beside the paper's symbols, SYN is a synonym
of an attribute, ATTRV an attribute used as a verb, and JJ-ATTR one hyphenated word.
"""

from dataclasses import dataclass
from typing import Literal

Side = Literal["adjective", "noun"]
SIDES: tuple[Side, Side] = ("adjective", "noun")

CLASS_SYMBOLS = ("JJ", "NN", "RB", "DT", "'s")
ATTRIBUTE_SYMBOLS = ("ATTR", "SYN", "ATTRV", "JJ-ATTR")

# The filter asks only whether an adjective is ever predicative, so counting can stop early.
P1_CAP = 5


@dataclass(frozen=True)
class Pattern:
    """A labelled pattern. `marked` is its notation with the targets in brackets."""

    label: str
    marked: str
    example: str
    in_paper: bool = True
    triples: bool = False  # also yields (noun, attribute, adjective), for the baseline BL-P

    @property
    def notation(self) -> str:
        """The pattern as the paper prints it.

        >>> PATTERNS["A2"].notation
        'DT? RB? JJ ATTR'
        """
        return self.marked.replace("[", "").replace("]", "")

    @property
    def side(self) -> Side:
        """The kind of word that a hit counts for."""
        return "noun" if "[NN]" in self.marked else "adjective"


PATTERNS = {
    pattern.label: pattern
    for pattern in [
        Pattern("A1", "ATTR of DT? NN is|was [JJ]", "colour of the sky is blue", triples=True),
        Pattern("A2", "DT? RB? [JJ] ATTR", "a very high temperature"),
        Pattern("A3", "DT? [JJ] or [JJ] ATTR", "a round or oval shape"),
        Pattern("A4", "DT? NN 's ATTR is|was [JJ]", "the car's colour is red", triples=True),
        Pattern("A5", "is|was|are|were [JJ] in|of ATTR", "is small in size"),
        Pattern("A6", "ATTR is|was|are|were RB? [JJ]", "taste is rather bitter", in_paper=False),
        Pattern("A7", "ATTRV RB? [JJ]", "tastes sweet", in_paper=False),
        Pattern("A8", "[JJ-ATTR]", "oval-shaped", in_paper=False),
        Pattern("A9", "[JJ] SYN", "foul odour", in_paper=False),
        Pattern("N1", "[NN] with|without DT? RB? JJ? ATTR", "tea with a sweet taste", triples=True),
        Pattern("N2", "DT ATTR of DT? RB? JJ? [NN]", "the size of the ball"),
        Pattern("N3", "DT [NN] 's RB? JJ? ATTR", "the ship's top speed", triples=True),
        Pattern("N4", "[NN] has|had a|an RB? JJ? ATTR", "fruit has a sour taste", triples=True),
        Pattern("N5", "[NN] ATTR", "soup temperature", in_paper=False),
        Pattern("N6", "DT ATTR of DT? RB? JJ? NN [NN]", "the size of a golf ball", in_paper=False),
        Pattern("N7", "SYN of DT? RB? JJ? [NN]", "flavour of the soup", in_paper=False),
        Pattern("N8", "[NN] SYN", "wind velocity", in_paper=False),
        Pattern("P1", "DT NN is|was [JJ]", "the soup is hot"),
    ]
}  # fmt: skip

# The patterns that give vector components; P1 only filters.
ALL_LABELS = tuple(label for label in PATTERNS if label != "P1")
PAPER_LABELS = tuple(label for label in ALL_LABELS if PATTERNS[label].in_paper)
FILTERS = ("P1", *(label for label in PAPER_LABELS if PATTERNS[label].side == "adjective"))
