"""An explanation in words: why a method selected what it did, and what to be wary of."""

import numpy as np

from hattr_core.model.explanation import Explanation
from hattr_core.model.lookup import suggestions
from hattr_core.model.selection import entropy
from hattr_core.model.settings import default_model
from hattr_core.model.smoothing.estimates import auto_rule
from hattr_core.model.space import Model
from hattr_core.patterns import PATTERNS, Side

FEW_HITS = 10


def number(value: float) -> str:
    """
    >>> [number(value) for value in (1170.0, 45.26, 0.314, 0.0)]
    ['1,170', '45.3', '0.31', '0']
    """
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2f}" if value >= 0.005 else "<0.01"


def why(result: Explanation) -> str:
    """One line on how the answer was selected, or why there is none."""
    settings = result.settings
    vector = result.vectors[settings.compose]
    if not vector.any():
        return _why_empty(result)
    largest = number(vector.max())
    if settings.method == "auto":
        return _why_auto(result)
    if settings.method == "mpc":
        tie = f", which {len(result.answer)} attributes share" if len(result.answer) > 1 else ""
        return f"MPC takes the largest component, {largest}{tie}."
    if settings.method == "tsel":
        short = "" if result.answer else f" The largest is only {largest}."
        return f"TSel takes the components that reach the threshold, {settings.threshold:g}.{short}"
    if settings.method == "msel":
        short = "" if result.answer else " None is above it."
        return f"MSel takes the components above the median, {number(np.median(vector))}.{short}"
    return _why_esel(result)


def notes(result: Explanation) -> list[str]:
    """What was looked up in place of what was typed, and where the evidence is thin."""
    found = []
    estimated = [side for side, estimate in result.estimates.items() if estimate.neighbours]
    for side, word in result.words.items():
        if word.known and word.word != word.typed:
            found.append(f"Looked up “{word.word}” for “{word.typed}”.")
        total = int(result.hits[side].sum())
        if word.known and 0 < total < FEW_HITS:
            rests = "has" if side in estimated else "rests on"
            found.append(f"“{word.word}” {rests} only {total} hit{'s' * (total > 1)}.")
        elif side in estimated and not total:
            found.append(f"“{word.word}” has no hits, so its vector is wholly an estimate.")
    return found


def origin(result: Explanation, kind: str) -> str:
    """A few words on where one of the vectors came from."""
    for side in result.words:
        if side == kind:
            total = int(result.hits[side].sum())
            estimate = result.estimates.get(side)
            like = (
                f"; like {', '.join(estimate.neighbours)}"
                if estimate and estimate.neighbours
                else ""
            )
            return f"{total:,} hit{'s' * (total != 1)}{like}"
    name = {"multiply": "product", "add": "sum", "pattern": "triples"}[kind]
    return f"{name}; gives the answer" if kind == result.settings.compose else name


def estimate(model: Model, result: Explanation, side: Side, attribute: str) -> str:
    """Where the estimated part of one component came from; "" if it has none."""
    column = result.attributes.index(attribute)
    whole, observed = result.vectors[side][column], result.observed(side)[column]
    lenders = model.lenders(side, result.words[side].word, attribute)
    if not lenders or number(whole) == number(observed):
        return ""
    other = "its likeness to the attribute’s name" if side == "adjective" else "its adjectives"
    return (
        f"Of the component’s {number(whole)}, the hits account for {number(observed)}. The rest is "
        f"estimated from {other} and from similar words, above all “{lenders[0]}”."
    )


def legend(result: Explanation) -> str:
    """How to read the charts."""
    shown, total = len(result.leading()), len(result.attributes)
    parts = [f"The leading {shown} of {total} attributes."] if shown < total else []
    parts.append("✓ marks what is selected.")
    if result.estimates:
        parts.append("Solid is observed and outlined is estimated; raw hits are in brackets.")
        if note := second_source(result):
            parts.append(note)
    elif result.settings.weights:
        parts.append("Unweighted hits are in brackets.")
    return " ".join(parts)


def second_source(source: Model | Explanation) -> str:
    """The sentence that must stand beside any result that is not wholly from the chosen corpus.

    Returns "" where the corpus is the only source.
    """
    settings = source.settings
    if settings.model == "paper" or default_model(source.store, settings.subcorpus) != "paper":
        return ""
    return (
        "Two sources: the hits are this corpus’s own, and the estimates come from general English "
        "(the whole shipped store)."
    )


def corpus(result: Explanation) -> str:
    """The size of the text that was counted."""
    name = result.settings.subcorpus
    words = result.store.manifest.words_in(name)
    size = f"{words / 1e6:,.0f} million" if words >= 1e7 else f"{words:,}"
    return f"{size} words" + (f" of {name}" if name else "")


def alternatives(result: Explanation) -> dict[Side, list[str]]:
    """For each unknown word, known ones that are spelled like it."""
    return {
        side: suggestions(result.store, side, word.typed)
        for side, word in result.words.items()
        if not word.known
    }


def _why_auto(result: Explanation) -> str:
    kind = result.settings.compose
    floors, shares = auto_rule(kind, result.attributes)
    vector = result.vectors[kind]
    best = int(vector.argmax())
    name, largest, floor = result.attributes[best], number(vector[best]), number(floors[best])
    if not result.answer:
        return (
            f"Even the best candidate, {name}, has only {largest} where Auto asks for {floor}. "
            "The phrase may be figurative, or about some other attribute."
        )
    if name not in result.answer and shares.min():
        return (
            f"Auto passes over {name}: at {largest} it is short of the {floor} that the paper's "
            "ten attributes need. The others need less."
        )
    share = shares.min()
    if not share:
        beyond = f", or {floors.max():g} beyond the ten" * bool(floors.max() > floors.min())
        return f"Auto takes every component that reaches {floors.min():g}{beyond}."
    return (
        f"Auto takes the largest component, {largest}, since it reaches {floor}, "
        f"and any {'of the ten' if shares.max() > share else 'other'} with {share:.0%} of it."
    )


def _why_esel(result: Explanation) -> str:
    vector = result.vectors[result.settings.compose]
    present = np.count_nonzero(vector)
    if present == 1:
        return "Only one component is above zero, so ESel falls back to MPC."
    if present == 2:
        return (
            "ESel selects nothing from exactly two non-zero components: with one suppressed, "
            "the other has no entropy. MPC takes the larger."
        )
    before = entropy(vector)
    if not result.answer:
        return (
            f"ESel selects nothing: the entropy is {before:.2f} bits, and suppressing the largest "
            "components never raises it."
        )
    after = entropy(vector[~np.isin(result.attributes, result.answer)])
    return (
        f"ESel: suppressing the selection raises the entropy from {before:.2f} to {after:.2f} bits."
    )


def _why_empty(result: Explanation) -> str:
    compose, label = result.settings.compose, result.settings.filter
    sides = [side for side in result.words if compose == side or compose not in result.words]
    for side in sides:
        if not result.words[side].known:
            return f"This store does not know the {side} “{result.words[side].typed}”."
    if label and result.filtered_out and "adjective" in sides:
        return (
            f"The filter drops “{result.adjective.word}”: {label} ({PATTERNS[label].notation}) "
            "never found it."
        )
    if compose == "pattern":
        return "No pattern has both words in one hit. That is usual, and why the paper composes."
    if empty := [f"“{result.words[s].word}”" for s in sides if not result.vectors[s].any()]:
        return f"The chosen patterns never found {' or '.join(empty)} with any of these attributes."
    return "The two words share no attribute, so their product is zero everywhere. Try ⊕."
