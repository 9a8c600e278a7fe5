"""The rule for an adjective-noun phrase: a head noun, and each adjective of the series before it.

The head is a common noun that no other follows, so "red wine glass" has no phrase. Adjectives of a
series are adjacent ("big red ball") or joined by a comma or conjunction ("hot and sour soup").
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hattr_core.extraction.arrays import Indices, flags, shifted
from hattr_core.extraction.tokens import Tokens, is_adjective, is_noun

LONGEST_SERIES = 12  # adjectives; anything longer is a word list

_COMMA, _CONJUNCTION, _DEGREE = 1, 2, 3
_LINKS = {
    _COMMA: [","],
    _CONJUNCTION: ["and", "or", "but", "yet", "&"],
    _DEGREE: ["very", "more", "most", "less", "rather", "quite", "somewhat", "slightly"],
}


def find(tokens: Tokens) -> tuple[Indices, Indices]:
    """Return the positions of each phrase's adjective and noun, in the order of the text."""
    adjectives, nouns, _ = candidates(
        tokens, is_adjective(tokens.classes).view(np.uint8), is_noun(tokens.classes).view(np.uint8)
    )
    order = np.argsort(adjectives)
    return adjectives[order], nouns[order]


def candidates(
    tokens: Tokens, adjective: NDArray, noun: NDArray, least: float = 0.0
) -> tuple[Indices, Indices, NDArray]:
    """Apply the rule to each token's probability of being an adjective and of being a noun.

    Return the adjective's position, the noun's position and the probability of every phrase that
    is more probable than `least`.
    """
    links = _links(tokens)
    chances = adjective * shifted(noun, 1) * (1 - shifted(noun, 2))
    places = np.flatnonzero(chances > least)
    heads, chances = places + 1, chances[places]
    found = [(places, heads, chances)]
    for _ in range(LONGEST_SERIES - 1):
        places = _preceding(places, links)
        chances = np.where(places >= 0, chances * adjective[places.clip(0)], 0)
        likely = chances > least
        places, heads, chances = places[likely], heads[likely], chances[likely]
        found.append((places, heads, chances))
    places, heads, chances = map(np.concatenate, zip(*found, strict=True))
    return places, heads, chances


def _links(tokens: Tokens) -> NDArray[np.uint8]:
    """Return the kind of link that each token is, or 0."""
    lower = pc.ascii_lower(tokens.words)
    kinds = np.zeros(len(lower), dtype=np.uint8)
    for kind, words in _LINKS.items():
        kinds[flags(pc.is_in(lower, pa.array(words)))] = kind
    return kinds[tokens.ids]


def _preceding(adjectives: Indices, links: NDArray[np.uint8]) -> Indices:
    """Return where the adjective before each of these would stand in a series."""

    def holds(places: Indices, kind: int) -> NDArray[np.bool_]:
        return (places >= 0) & (links[places.clip(0)] == kind)

    places = adjectives - 1
    places -= holds(places, _DEGREE) & (holds(places - 1, _COMMA) | holds(places - 1, _CONJUNCTION))
    conjoined = holds(places, _CONJUNCTION)
    places -= conjoined
    # A comma and a conjunction close a list ("red, white, and blue flags") or else part two
    # clauses ("it was hot, and cold drinks were served").
    places -= holds(places, _COMMA) & (~conjoined | holds(places - 2, _COMMA))
    return places
