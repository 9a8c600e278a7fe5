"""From the list that a speaker typed, or a phrase or sentence from the audience, to slides."""

from dataclasses import dataclass
from typing import Any

from hattr_core.charts.slides.phrase_slides import Slide, example_slides, phrase_slide
from hattr_core.charts.slides.tour import tour
from hattr_core.errors import InputError
from hattr_core.model import Explanation, Model, reasons
from hattr_core.model.notes import alternatives, sentences_unread
from hattr_core.model.typed import left_out, read_list, use_in
from hattr_core.model.wording import say


@dataclass(frozen=True)
class Talk:
    """A speaker's phrases and sentences under one model, with their slides."""

    model: Model
    results: list[Explanation]
    slides: list[Slide]
    warnings: list[str]  # what the speaker would rather learn before the talk


def prepare(model: Model, text: str, with_tour: bool, with_examples: bool = False) -> Talk:
    """Make the slides for a typed list. Only `with_examples` do they quote the corpus.

    Raises:
        InputError: The list cannot be read.
    """
    typed = read_list(text)
    results = [model.explain(*use) for use in typed.phrases]
    unread = sentences_unread(model.settings, typed.phrases)
    warnings = [*filter(None, [left_out(typed), unread, *map(_warning, results)])]
    slides = [*tour(model)] if with_tour else []
    for result in results:
        slides += [phrase_slide(result), *(example_slides(result) if with_examples else [])]
    return Talk(model, results, slides, warnings)


def reply(model: Model, asked: str) -> dict[str, Any]:
    """Return the slide for the audience's words, or what to tell the speaker instead.

    The slide's `notice` tells the speaker of a likely misspelling. Only a learned model answers
    for an unknown word, or without a noun.
    """
    is_learned = model.scorer.is_learned
    problem = {"problem": say("ask again" if is_learned else "ask for two words")}
    try:
        uses = read_list(asked).phrases
        result = model.explain(*(uses[0] if len(uses) == 1 else use_in(asked)))
    except InputError:
        return problem
    if is_learned or (result.noun.typed and not result.unknown):
        return {"slide": phrase_slide(result) | {"notice": _misspellings(result)}}
    return {"problem": _misspellings(result)} if result.unknown else problem


def _warning(result: Explanation) -> str:
    if misspellings := _misspellings(result):
        return misspellings
    if result.answer or reasons.reason(result).code in ("idiom", "name"):
        return ""
    return f"“{result.phrase}” has no answer. {reasons.why(result)}"


def _misspellings(result: Explanation) -> str:
    sentences, knower = [], "hattr" if result.is_estimated else "This store"
    for side, near in alternatives(result).items():
        typed = result.words[side].typed
        if side in result.unknown:
            sentences.append(f"{knower} does not know the {side} “{typed}”.")
        elif side == "noun" and result.is_read_in_sentence:
            continue  # it may be any name or pronoun
        else:
            sentences.append(f"“{typed}” may be misspelled.")
        if near:
            sentences.append(f"Did you mean {', '.join(near[:3])}?")
    return " ".join(sentences)
