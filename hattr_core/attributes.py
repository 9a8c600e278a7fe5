"""Attribute inventories: the dimensions of the vector space."""

import re
from collections.abc import Iterable
from functools import cache

from hattr_core.errors import InputError
from hattr_core.lexicon import DATA, american, fold, lexicon, singular

TEN = (
    "color", "direction", "duration", "shape", "size",
    "smell", "speed", "taste", "temperature", "weight",
)  # fmt: skip

EVERYDAY = (
    *TEN,
    "loudness", "pitch", "brightness", "texture", "hardness",
    "age", "sharpness", "wetness", "cleanliness", "strength", "density", "position",
    "amount", "price", "intensity", "frequency", "timing",
    "beauty", "quality", "pleasantness", "importance", "difficulty", "clarity", "safety", "truth",
    "intelligence", "friendliness", "mood", "morality", "wealth", "health",
)  # fmt: skip
SENSES = (
    "color", "brightness", "loudness", "pitch", "smell", "taste",
    "temperature", "texture", "hardness", "sharpness", "weight",
)  # fmt: skip

# Other names for an attribute. The paper's patterns ignore them; ours mark them SYN.
SYNONYMS = {
    "color": ("hue", "tint", "tinge", "coloration"),
    "direction": ("orientation", "trajectory"),
    "duration": ("period", "interval"),
    "shape": ("outline", "contour"),
    "size": ("dimension", "bulk", "diameter", "length", "height", "width"),
    "smell": ("odor", "scent", "aroma", "fragrance", "stench"),
    "speed": ("velocity", "pace", "rapidity"),
    "taste": ("flavor", "savor"),
    "temperature": ("heat", "warmth"),
    "weight": ("heaviness", "load"),
}

MAX_ATTRIBUTES = 2000


@cache
def wide() -> tuple[str, ...]:
    """The ten, then WordNet's other one-word attribute nouns."""
    return tuple((DATA / "wide.txt").read_text(encoding="utf-8").split())


def presets() -> dict[str, tuple[str, ...]]:
    """The named attribute sets."""
    return {"ten": TEN, "everyday": EVERYDAY, "senses": SENSES, "wide": wide()}


def canonical(name: str) -> str:
    """The one name of an attribute, however it was typed.

    >>> canonical(" Colour"), canonical("Prices"), canonical("DIRECTION_ORIENTATION")
    ('color', 'price', 'direction')
    """
    name, nouns = fold(name), lexicon().nouns
    if name not in nouns and singular(name) in nouns:
        name = singular(name)
    return "direction" if name == "direction_orientation" else american(name)


def inventory(choice: str | Iterable[str]) -> tuple[str, ...]:
    """The attributes that `ten`, `wide` or a list of names stands for.

    >>> inventory("Size, colour, size")
    ('size', 'color')
    """
    typed = re.split("[,;|]", choice) if isinstance(choice, str) else choice
    names: list[str] = []
    for word in filter(None, map(fold, typed)):
        name = word if word in presets() else canonical(word)
        if not re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", name):
            raise InputError(
                f"The attribute {name!r} is not a single word. Give ten, wide, or nouns "
                "joined by commas, such as size,weight,age."
            )
        names += presets().get(name, (name,))
    unique = tuple(dict.fromkeys(names))
    if not 0 < len(unique) <= MAX_ATTRIBUTES:
        raise InputError(
            f"{len(unique)} attributes were given. Give ten, wide, or from 1 to "
            f"{MAX_ATTRIBUTES} nouns joined by commas."
        )
    return unique
