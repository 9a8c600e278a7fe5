"""What the smoothed model says about a phrase, beyond selecting its attributes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from hattr_core.attributes import EVERYDAY, wide
from hattr_core.model.selection import Selected
from hattr_core.model.smoothing.smoothed import LIKELY, PairStep, Smoothed

READINGS = ("literal", "figurative", "idiom")
# A reading this likely to be figurative is called so. That is the share of figurative labels, at
# which neither reading is favoured; a half would favour the literal one.
FIGURATIVE = 0.3

Absence = Literal["", "outside", "idiom", "no property", "unknown"]


class Interpretation(NamedTuple):
    """The reading of a phrase, and how far to trust the answer.

    Attributes:
        confidence: The chance, from 0 to 1, that the answer is right, an empty one included.
        reading: One of READINGS, or "" where a word is unknown.
        source: The everyday attribute that a figurative use or an idiom draws on, or "".
        absence: Why nothing is selected, if so: the attribute is outside the chosen set, the
            phrase is an idiom, the adjective names no property, or a word is unknown.
        outside: The name of that outside attribute, or "" if no set has it.
        runner_up: The next likeliest attribute, chosen or everyday.
        runner_up_chance: Its probability.
    """

    confidence: float
    reading: str
    source: str
    absence: Absence = ""
    outside: str = ""
    runner_up: str = ""
    runner_up_chance: float = 0.0


def interpret(
    step: PairStep, selected: Selected, attributes: Sequence[str]
) -> list[Interpretation]:
    """Interpret each phrase of a pair step, given the attributes that were selected for it."""
    answered = selected.any(axis=1)
    confidence = np.where(
        answered, (step.chances * selected).sum(axis=1), 1 - step.chances.sum(axis=1)
    )
    confidence = np.round(confidence.astype(float).clip(0, 1), 3) * (answered | step.understood)
    idiom, unknown = step.idiom, ~step.understood
    reading = np.select(
        [idiom, unknown, step.figurative > FIGURATIVE], ["idiom", "", "figurative"], "literal"
    )
    source = step.source_names
    source[(reading == "literal") | unknown] = ""

    # The everyday attributes that were not chosen can still explain an empty answer.
    left_out = [place for place, name in enumerate(EVERYDAY) if name not in attributes]
    likeliest = np.array([*EVERYDAY, ""])[step.everyday.argmax(axis=1)]
    outside = np.where(np.isin(likeliest, attributes) | answered | unknown, "", likeliest)
    absence = np.select(
        [answered, idiom, unknown, (likeliest == "") & ~step.names_property],
        ["", "idiom", "unknown", "no property"],
        "outside",
    )
    names = np.array([*attributes, *(EVERYDAY[place] for place in left_out)])
    others = np.hstack([step.chances * ~selected, step.everyday[:, left_out]])
    others *= names != outside[:, None]
    others[unknown] = 0
    runner_up = np.where(others.any(axis=1), names[others.argmax(axis=1)], "")
    chance = np.round(others.max(axis=1).astype(float), 3)
    columns = confidence, reading, source, absence, outside, runner_up, chance
    return [Interpretation(*row) for row in zip(*(each.tolist() for each in columns), strict=True)]


def name_outside(found: Interpretation, smoothed: Smoothed, adjective: str) -> Interpretation:
    """Name a literal property that the everyday attributes lack, if a wide attribute fits well."""
    if found.absence != "outside" or found.outside or found.reading != "literal":
        return found
    return found._replace(outside=wide_guesses(smoothed, [adjective])[0])


def wide_guesses(smoothed: Smoothed, adjectives: Sequence[str]) -> list[str]:
    """Give each adjective's likely wide attribute; "" if it is chosen, everyday or unclear."""
    chances = smoothed.rank_wide(adjectives)[0][:, :-1]
    names = np.array(wide())[chances.argmax(axis=1)]
    is_clear = (chances.max(axis=1) >= LIKELY) & ~np.isin(names, [*EVERYDAY, *smoothed.attributes])
    return np.where(is_clear, names, "").tolist()
