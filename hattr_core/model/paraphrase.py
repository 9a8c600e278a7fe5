"""The smoothed model's answer in plain sentences, built from its vectors."""

from collections.abc import Sequence

import numpy as np

from hattr_core.model.explanation import Explanation
from hattr_core.model.smoothing import SCALE, Interpretation

WEAK = 0.5  # an answer with less confidence is worded as a guess
CLOSE = 0.25  # a runner-up this probable makes a close call

_NOTABLE = 0.3 * SCALE  # a word's component that is worth a mention
_MOST_SENSES = 3


def paraphrase(result: Explanation, found: Interpretation) -> str:
    """Word the answer, or why there is none, and then any doubt about it."""
    sentences = _answer(result, found) if result.answer else _absence(result, found)
    return f"{sentences} {doubt(found)}".strip()


def doubt(found: Interpretation) -> str:
    """Word a weak guess or a close call as one; "" for a confident answer.

    >>> doubt(Interpretation(0.6, "literal", "", runner_up="taste", runner_up_chance=0.35))
    'It is a close call: it could also be taste.'
    """
    if found.runner_up and found.confidence < WEAK:
        return f"This is a weak guess: it could also be {found.runner_up}."
    if found.runner_up_chance >= CLOSE:
        return f"It is a close call: it could also be {found.runner_up}."
    return ""


def use(found: Interpretation) -> str:
    """Word the reading.

    >>> use(Interpretation(0.9, "figurative", "temperature"))
    'a figurative use, carried over from temperature'
    """
    if found.reading == "idiom":
        return "an idiom"
    if found.source:
        return f"a figurative use, carried over from {found.source}"
    return f"a {found.reading} use"


def _answer(result: Explanation, found: Interpretation) -> str:
    adjective, noun = (word.word for word in result.words.values())
    answer = _listed(result.answer, "and")
    vector, names = result.vectors["adjective"], np.array(result.attributes)
    order = np.argsort(-vector, kind="stable")
    others = [n for n in names[order[vector[order] >= _NOTABLE]] if n not in result.answer]
    if not others:
        return f"“{adjective.capitalize()}” describes {answer} here: {use(found)}."
    kept = [*result.answer, *others][:_MOST_SENSES]
    senses = _listed([name for name in names[order] if name in kept], "or")
    opening = f"“{adjective.capitalize()}” can describe {senses}."
    is_suited = result.vectors["noun"][result.attributes.index(result.answer[0])] >= _NOTABLE
    if "pair" in result.vectors or not is_suited:
        return f"{opening} Taken together, the two words mean {answer}: {use(found)}."
    return (
        f"{opening} “{noun.capitalize()}” goes with {result.answer[0]}, so here it is {answer}: "
        f"{use(found)}."
    )


def _absence(result: Explanation, found: Interpretation) -> str:
    adjective, phrase = result.adjective.word.capitalize(), result.phrase.capitalize()
    if found.absence == "idiom":
        return f"“{phrase}” is an idiom: its words do not add up to its meaning."
    if found.absence == "no property":
        return f"“{adjective}” names no property here. It says what kind of thing is meant."
    total = len(result.attributes)
    if found.outside:
        return (
            f"“{phrase}” is about {found.outside}, which is outside the {total} chosen "
            f"attributes: {use(found)}."
        )
    return f"“{phrase}” is about a property outside the {total} chosen attributes: {use(found)}."


def _listed(names: Sequence[str], link: str) -> str:
    return f"{', '.join(names[:-1])} {link} {names[-1]}" if len(names) > 1 else names[0]
