"""From the list that a speaker typed, or a phrase from the audience, to slides."""

import re
from dataclasses import dataclass
from typing import Any

from hattr_core.charts.slides import Slide, phrase_slide
from hattr_core.charts.tour import tour
from hattr_core.errors import InputError
from hattr_core.evaluation.gold import read_phrases
from hattr_core.model import Explanation, Item, Model, reasons
from hattr_core.tables import UserFile

MAX_PHRASES = 100
MAX_CHARACTERS = 4000  # the list must fit in a URL


@dataclass(frozen=True)
class Talk:
    model: Model
    phrases: list[Item]
    slides: list[Slide]
    warnings: list[str]  # what the speaker would rather learn before the talk


def prepare(model: Model, text: str, with_tour: bool) -> Talk:
    phrases = read_list(text)
    results = [model.explain(*phrase) for phrase in phrases]
    warnings = [
        _unknown(result) or f"“{result.phrase}” has no answer. {reasons.why(result)}"
        for result in results
        if _unknown(result) or not result.answer
    ]
    opening = tour(model) if with_tour else []
    return Talk(model, phrases, [*opening, *map(phrase_slide, results)], warnings)


def read_list(text: str) -> list[Item]:
    """Phrases on lines of their own, between commas, or pasted from a table.

    >>> [" ".join(item) for item in read_list("Hot soup, the fast car\\n\\nlong,rope")]
    ['hot soup', 'fast car', 'long rope']
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The list is over {MAX_CHARACTERS:,} characters long. Shorten it.")
    if not text.strip():
        return []
    file = UserFile("The list", one_per_line(text).encode())
    phrases = [Item(*words) for words in read_phrases(file)]
    if not all(map(all, phrases)):
        raise file.error("Every phrase needs an adjective and a noun, such as hot soup.")
    if len(phrases) > MAX_PHRASES:
        raise file.error(f"There are {len(phrases)} phrases. A talk can have {MAX_PHRASES}.")
    return phrases


def one_per_line(text: str) -> str:
    """Break the lines that hold several phrases. A table's row has a word in some cell."""
    lines: list[str] = []
    for line in text.splitlines():
        parts = [part.strip() for part in re.split("[,;|]", line) if part.strip()]
        several = len(parts) > 1 and all(" " in part for part in parts)
        lines += parts if several and not parts[0].startswith("#") else [line]
    return "\n".join(lines)


def reply(model: Model, asked: str) -> dict[str, Any]:
    """The slide for a phrase from the audience, or what to tell the speaker instead."""
    try:
        phrases = read_list(asked)
    except InputError:
        phrases = []
    if len(phrases) != 1:
        return {"problem": "Type one adjective and one noun, such as hot soup."}
    result = model.explain(*phrases[0])
    return {"problem": text} if (text := _unknown(result)) else {"slide": phrase_slide(result)}


def _unknown(result: Explanation) -> str:
    return " ".join(
        f"This store does not know the {side} “{result.words[side].typed}”."
        + f" Did you mean {', '.join(near[:3])}?" * bool(near)
        for side, near in reasons.alternatives(result).items()
    )
