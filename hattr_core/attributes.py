"""Attribute inventories: the dimensions of the vector space."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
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
PHYSICAL = tuple(name for name in EVERYDAY[: EVERYDAY.index("amount")] if name != "duration")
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

_SEPARATOR = re.compile(r"[,;|/&+•，、\t\r\n]|(?<![\w-])(?:and|or|etc)(?![\w-])")
# A list's numbers or bullets before a name, and quotes, brackets or a full stop around it.
_DECORATION = re.compile(r"^\W*(?:\d+[.)]\W*)?|(?<=\w)\W+$")
_WORD = re.compile(r"[^\W\d_]+(-[^\W\d_]+)*")


@cache
def wide() -> tuple[str, ...]:
    """The ten, then WordNet's other one-word attribute nouns."""
    return tuple((DATA / "wide.txt").read_text(encoding="utf-8").split())


def presets() -> dict[str, tuple[str, ...]]:
    """The named attribute sets."""
    return {"ten": TEN, "everyday": EVERYDAY, "senses": SENSES, "wide": wide()}


@cache
def well_known() -> frozenset[str]:
    """Return every attribute of the named sets, with the synonyms of the ten."""
    return frozenset().union(*presets().values(), *SYNONYMS.values())


def canonical(name: str) -> str:
    """Normalise an attribute's name: lower case, singular, American spelling.

    >>> canonical(" Colour"), canonical("Prices"), canonical("DIRECTION_ORIENTATION")
    ('color', 'price', 'direction')
    """
    name, nouns = fold(name), lexicon().nouns
    lemma = singular(name)
    # Some plurals, such as "colours", are nouns in their own right too.
    if (name not in nouns and lemma in nouns) or (
        name not in well_known() and american(lemma) in well_known()
    ):
        name = lemma
    return "direction" if name == "direction_orientation" else american(name)


def inventory(choice: str | Iterable[str]) -> tuple[str, ...]:
    """Return the attributes that a list of nouns and named sets stands for, each once.

    Args:
        choice: The names, or one text that lists them as people do.

    Raises:
        InputError: An item is not one word, or there are no items or too many.

    >>> inventory("Size, colours; size and age.")
    ('size', 'color', 'age')
    """
    names: list[str] = []
    for item in _split(choice) if isinstance(choice, str) else filter(None, map(fold, choice)):
        if item in presets():
            names += presets()[item]
        elif _WORD.fullmatch(name := canonical(item)):
            names.append(name)
        else:
            raise InputError(
                f"The attribute “{item}” is not a single word. Give one noun for each attribute, "
                "such as “weight” for “body weight”, with commas between them."
            )
    unique = tuple(dict.fromkeys(names))
    if not 0 < len(unique) <= MAX_ATTRIBUTES:
        raise InputError(
            f"{len(unique) or 'No'} attributes were given. Give from 1 to {MAX_ATTRIBUTES} nouns "
            f"with commas between them, or one of the sets {', '.join(presets())}."
        )
    return unique


def near_spelling(name: str, known: Iterable[str]) -> str | None:
    """Find the known name of which `name` is probably a misspelling.

    >>> near_spelling("sizze", TEN), near_spelling("price", TEN)
    ('size', None)
    """
    return next(iter(get_close_matches(name[:40], known, n=1, cutoff=0.75)), None)


def probably_meant(name: str, known: Collection[str]) -> str | None:
    """Find the known attribute of which `name` is a synonym or a misspelling.

    >>> probably_meant("flavor", TEN)
    'taste'
    """
    synonyms = (attribute for attribute in known if name in SYNONYMS.get(attribute, ()))
    return next(synonyms, None) or near_spelling(name, known)


def _split(typed: str) -> list[str]:
    """Split a typed list into its items.

    Spaces separate only in a list with no other separator, and only well-known attributes:
    "age price" is two, but "body weight" may be meant as one.
    """
    parts = (_DECORATION.sub("", part) for part in _SEPARATOR.split(fold(typed)))
    items = [part for part in parts if part]
    if len(items) == 1:
        words = items[0].split()
        if all(word in presets() or canonical(word) in well_known() for word in words):
            return words
    return items
