"""From the list that a speaker typed, or a phrase from the audience, to slides."""

from dataclasses import dataclass
from typing import Any

from hattr_core.charts.slides.phrase_slides import Slide, phrase_slide
from hattr_core.charts.slides.tour import tour
from hattr_core.errors import InputError
from hattr_core.model import Explanation, Item, Model, reasons
from hattr_core.tables.phrases import read_typed


@dataclass(frozen=True)
class Talk:
    model: Model
    phrases: list[Item]
    slides: list[Slide]
    warnings: list[str]  # what the speaker would rather learn before the talk


def prepare(model: Model, text: str, with_tour: bool) -> Talk:
    typed = read_typed(text)
    phrases = [Item(*words) for words in typed.phrases]
    results = [model.explain(*phrase) for phrase in phrases]
    warnings = [
        _unknown(result) or f"“{result.phrase}” has no answer. {reasons.why(result)}"
        for result in results
        if _unknown(result) or not result.answer
    ]
    if typed.warning:
        warnings.insert(0, typed.warning)
    opening = tour(model) if with_tour else []
    return Talk(model, phrases, [*opening, *map(phrase_slide, results)], warnings)


def reply(model: Model, asked: str) -> dict[str, Any]:
    """The slide for a phrase from the audience, or what to tell the speaker instead."""
    try:
        phrases = read_typed(asked).phrases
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
