"""What the smoothed model says about a use, beyond selecting its attributes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hattr_core.attributes import EVERYDAY, wide
from hattr_core.model.selection import Selected
from hattr_core.model.smoothing.encoder import IDIOM, NO_PROPERTY, NONE
from hattr_core.model.smoothing.smoothed import LIKELY, Mask, Smoothed, Step
from hattr_core.tables.gold import READINGS

# A use this likely to be figurative is called so. People find more uses figurative than the
# labels do, and a half would favour the literal reading.
FIGURATIVE = 0.2
LIVE = 0.2  # a second outcome this probable is a live reading
TOGETHER = 0.75  # if the two have this probability between them; with less, the model is unsure
SURE_SOURCE = 0.5  # a less probable source is mostly wrong on new adjectives, and is not named
UNKNOWN = 0.45  # scales the confidence where a word is not English, so that it is a weak guess

Absence = Literal["", "outside", "idiom", "name", "no property"]

_OUTCOMES = np.array([*EVERYDAY, "", ""])  # and likewise the sources


class Interpretation(NamedTuple):
    """The reading of a use, and how far to trust the answer.

    Attributes:
        confidence: The probability that the answer is right, an empty one included.
        reading: One of READINGS, or "name" for a name that was typed with capitals.
        source: The everyday attribute that a figurative use or an idiom draws on, or "".
        absence: Why nothing is selected, if so: the attribute is outside the chosen set, the
            words are an idiom or a name, or the adjective names no property.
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


class LiveReading(NamedTuple):
    """One way to take an ambiguous use. `attribute` is an everyday one, or "" for none."""

    attribute: str
    reading: str
    probability: float


def interpret(
    step: Step, selected: Selected, attributes: Sequence[str], is_english: Mask
) -> list[Interpretation]:
    """Interpret each use of a step, given the attributes that were selected for it."""
    answered, likeliest = selected.any(axis=1), step.outcomes.argmax(axis=1)
    confidence = np.where(
        answered, (step.probabilities * selected).sum(axis=1), 1 - step.probabilities.sum(axis=1)
    )
    confidence = np.round(confidence.astype(float).clip(0, 1) * np.where(is_english, 1, UNKNOWN), 3)
    reading = np.where(step.is_name, "name", _readings(step)[np.arange(len(likeliest)), likeliest])
    source = np.where(np.isin(reading, ["figurative", "idiom"]), sources(step), "")

    # The everyday attributes that were not chosen can still explain an empty answer.
    left_out = [index for index, name in enumerate(EVERYDAY) if name not in attributes]
    outside = np.where(np.isin(likeliest, left_out) & ~answered, _OUTCOMES[likeliest], "")
    no_property = (likeliest == NONE) & (step.encoded.source[:, NO_PROPERTY] >= 0.5)
    absence = np.select(
        [answered, step.is_name, likeliest == IDIOM, no_property],
        ["", "name", "idiom", "no property"],
        "outside",
    )
    names = np.array([*attributes, *_OUTCOMES[left_out]])
    others = np.hstack([step.probabilities * ~selected, step.outcomes[:, left_out]])
    others *= names != outside[:, None]
    runner_up = np.where(others.any(axis=1), names[others.argmax(axis=1)], "")
    chance = np.round(others.max(axis=1).astype(float), 3)
    columns = confidence, reading, source, absence, outside, runner_up, chance
    return [Interpretation(*row) for row in zip(*(each.tolist() for each in columns), strict=True)]


def sources(step: Step) -> NDArray[np.str_]:
    """Name the everyday attribute that each use would draw on, if it were figurative, or ""."""
    source = step.encoded.source
    return np.where(source.max(axis=1) >= SURE_SOURCE, _OUTCOMES[source.argmax(axis=1)], "")


def live_readings(step: Step) -> tuple[LiveReading, ...]:
    """Give the two live readings of a step's only use, or none if it is not ambiguous."""
    (outcomes,), (meant,), (readings,) = step.outcomes, step.meant, _readings(step)
    first, rival = outcomes.argmax(), (outcomes * ~meant).argmax()
    together = outcomes[meant].sum() + outcomes[rival]
    if outcomes[rival] < LIVE or together < TOGETHER or step.is_name[0]:
        return ()
    return tuple(
        LiveReading(str(_OUTCOMES[index]), str(readings[index]), round(float(probability), 3))
        for index, probability in [(first, outcomes[meant].sum()), (rival, outcomes[rival])]
    )


def name_outside(found: Interpretation, smoothed: Smoothed, step: Step) -> Interpretation:
    """Name a literal property that the everyday attributes lack, if a wide attribute fits well."""
    if found.absence != "outside" or found.outside or found.reading != "literal":
        return found
    probabilities = smoothed.rank(step.encoded.meaning)[0][0, :-1]
    name = wide()[probabilities.argmax()]
    is_clear = probabilities.max() >= LIKELY and name not in (*EVERYDAY, *smoothed.attributes)
    return found._replace(outside=name) if is_clear else found


def _readings(step: Step) -> NDArray[np.str_]:
    """Give the reading that each use would have under each outcome."""
    is_figurative = step.encoded.figurative > FIGURATIVE
    return np.array(READINGS)[
        np.pad(is_figurative.astype(int), ((0, 0), (0, 1)), constant_values=2)
    ]
