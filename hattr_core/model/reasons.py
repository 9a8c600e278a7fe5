"""An explanation in words: how a method selected what it did, and what to be wary of."""

from collections.abc import Sequence

import numpy as np

from hattr_core.model.explanation import Explanation
from hattr_core.model.lookup import suggestions
from hattr_core.model.paraphrase import paraphrase
from hattr_core.model.selection import entropy
from hattr_core.model.settings import default_model
from hattr_core.model.smoothing.smoothed import AUTO_RULES, LIKELY
from hattr_core.model.space import Item, Model
from hattr_core.patterns import PATTERNS, SIDES, Side

FEW_HITS = 10


def number(value: float) -> str:
    """Write a component with as many digits as a reader needs.

    >>> [number(value) for value in (1170.0, 45.26, 0.314, 0.0)]
    ['1,170', '45.3', '0.31', '0']
    """
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 1 else f"{value:.2f}" if value >= 0.005 else "<0.01"


def why(result: Explanation) -> str:
    """Say why the answer is what it is: in plain words under Auto, and otherwise in figures."""
    if result.unknown:
        return _why_unknown(result)
    is_paraphrased = result.settings.method == "auto" and result.settings.compose == "multiply"
    if is_paraphrased and result.interpretation and result.interpretation.reading:
        return paraphrase(result, result.interpretation)
    return arithmetic(result)


def arithmetic(result: Explanation) -> str:
    """Say how the selection method got the answer from the numbers, or why it got none."""
    settings = result.settings
    vector = result.vectors[result.deciding]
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
    """Say what was looked up in place of what was typed, and where the counts are thin."""
    found = []
    for side, word in result.words.items():
        if word.known and word.word != word.typed:
            found.append(f"Looked up “{word.word}” for “{word.typed}”.")
        total = int(result.hits[side].sum())
        if word.known and 0 < total < FEW_HITS and not result.is_estimated:
            found.append(f"“{word.word}” rests on only {_hits(total)}.")
    return found


def origin(result: Explanation, kind: str) -> str:
    """Say in a few words where one of the vectors came from."""
    for side, hits in result.hits.items():
        if side == kind:
            counted = _hits(int(hits.sum()))
            return f"estimated; {counted}" if result.is_estimated else counted
    name = {"multiply": "product", "add": "sum", "pattern": "triples", "pair": "pair step"}[kind]
    return f"{name}; gives the answer" if kind == result.deciding else name


def estimate(result: Explanation, side: Side, attribute: str) -> str:
    """Say how an estimated component relates to its hits; "" for a count."""
    if not result.is_estimated:
        return ""
    value = number(result.vectors[side][result.attributes.index(attribute)])
    return (
        f"The component, {value}, is an estimate that was learned from labelled phrases. It "
        "draws on the word’s meaning more than on these hits."
    )


def legend(result: Explanation) -> str:
    """Say how to read the charts."""
    shown, total = len(result.leading()), len(result.attributes)
    parts = [f"The leading {shown} of {total} attributes."] if shown < total else []
    parts.append("✓ marks what is selected.")
    if result.is_estimated:
        parts.append("Bars are estimates, from 0 to 10 for a word; corpus hits are in brackets.")
        if note := second_source(result):
            parts.append(note)
    elif result.settings.weights:
        parts.append("Unweighted hits are in brackets.")
    return " ".join(parts)


def second_source(source: Model | Explanation) -> str:
    """Give the sentence that must stand beside a result not wholly from the chosen corpus.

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
    """Give the size of the text that was counted."""
    name = result.settings.subcorpus
    words = result.store.manifest.words_in(name)
    size = f"{words / 1e6:,.0f} million" if words >= 1e7 else f"{words:,}"
    return f"{size} words" + (f" of {name}" if name else "")


def alternatives(result: Explanation) -> dict[Side, list[str]]:
    """For each word that is unknown or likely a typo, list the words that may have been meant."""
    found = {side: suggestions(result.store, side, word) for side, word in result.words.items()}
    return {side: near for side, near in found.items() if near or side in result.unknown}


def unknown_words(model: Model, items: Sequence[Item]) -> str:
    """Name the first few unknown words of some items; "" if there are none."""
    found = (model.look_up(*each) for item in items for each in zip(SIDES, item, strict=True))
    words = list(dict.fromkeys(word.typed for word in found if word.typed and not word.known))
    more = f" and {len(words) - 10:,} more" if len(words) > 10 else ""
    return f"Unknown words: {', '.join(words[:10])}{more}." if words else ""


def _hits(total: int) -> str:
    return "1 hit" if total == 1 else f"{total:,} hits"


def _why_unknown(result: Explanation) -> str:
    named = (f"the {side} “{word.typed}”" for side, word in result.unknown.items())
    sentence = f"This store does not know {' or '.join(named)}."
    if result.answer:
        sentence += f" The other word alone gives {', '.join(result.answer[:4])}."
    return sentence


def _why_auto(result: Explanation) -> str:
    vector = result.vectors[result.deciding]
    if result.settings.compose == "multiply" and result.chances is not None:
        product, chances = result.vectors["multiply"], result.chances
        return (
            f"The product is largest for {result.attributes[product.argmax()]}, at "
            f"{number(product.max())} of 100. The pair step turns it into probabilities, here at "
            f"most {chances.max():.0f}%, for {result.attributes[chances.argmax()]}. Auto takes the "
            f"likeliest outcome, which may be none of these, and any with {LIKELY:.0%}."
        )
    floor, share = AUTO_RULES[result.settings.compose]
    if not result.answer:
        best = result.attributes[vector.argmax()]
        return f"Even {best} has only {number(vector.max())}, where Auto asks for {floor}."
    if not share:
        return f"Auto takes every component that reaches {floor}."
    return (
        f"Auto takes the largest component, {number(vector.max())}, since it reaches {floor}, "
        f"and any other with {share:.0%} of it."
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
    if result.unknown:
        return _why_unknown(result)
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
