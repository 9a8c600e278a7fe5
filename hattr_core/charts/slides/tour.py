"""A short tour of the method, as slides. Its only numbers are the paper's Figure 1."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from hattr_core.attributes import TEN
from hattr_core.charts import captions, terms
from hattr_core.charts.slides.phrase_slides import Slide, cells
from hattr_core.model import Model, composition, reasons, selection
from hattr_core.model.reasons import number
from hattr_core.model.selection import Selected, Vectors
from hattr_core.model.smoothing import SCALE
from hattr_core.patterns import PATTERNS

ENORMOUS = np.array([1, 1, 0, 1, 45, 0, 4, 0, 0, 21], float)
BALL = np.array([14, 38, 2, 20, 26, 0, 45, 0, 0, 20], float)

_PAPER = "Hartung & Frank (COLING 2010)"
_PAPERS_DATA = {
    "badge": "The paper’s data",
    "source": f"Counts from Figure 1 of {_PAPER}, on ukWaC. They are not from this store.",
}
_MODELS = {
    "paper": "Raw pattern counts, as in the paper",
    "smoothed": "Learned from labelled phrases",
}


def tour(model: Model) -> list[Slide]:
    """Make the tour's slides. The last one introduces the model's own corpus."""
    slides = [_question(), _patterns(), _figure_1(), _selecting()]
    if model.settings.model == "smoothed":
        slides.append(_learning())
    return [*slides, _what_follows(model)]


def _question() -> Slide:
    readings = {"soup": "TEMPERATURE", "chili": "TASTE", "debate": "INTENSITY"}
    return _points(
        "The attribute is never said",
        ((f"hot {noun}", f"{name}({noun}) = hot", "") for noun, name in readings.items()),
        source=f"Illustrations, not the model’s output. The method is that of {_PAPER}.",
    )


def _patterns() -> Slide:
    patterns = [PATTERNS[label] for label in ("A2", "A5", "N2", "N3")]
    return _points(
        "But elsewhere, text does say it",
        (
            (f"{p.side.capitalize()}s", f"“{p.example}”", f"pattern {p.label}: {p.notation}")
            for p in patterns
        ),
        source="Each hit adds one to a word’s count for that attribute. ATTR: attribute, "
        "JJ: adjective, NN: noun, DT: determiner, RB: adverb, ?: optional.",
    )


def _figure_1() -> Slide:
    product = composition.multiply(ENORMOUS, BALL)
    chosen = _names(selection.mpc(product))
    return _PAPERS_DATA | {
        "title": "enormous ball",
        "names": list(TEN),
        "columns": [
            _column("enormous", "hits with each attribute", ENORMOUS),
            _column("ball", "hits with each attribute", BALL),
            _column("enormous ⊙ ball", "product, row by row", product, answers=True),
            _column("enormous ⊕ ball", "sum, row by row", composition.add(ENORMOUS, BALL), True),
        ],
        "answer": f"{', '.join(chosen).upper()}(ball) = enormous",
        "chosen": chosen,
        "why": "Each word alone is ambiguous. Composing them favours what they share.",
    }


def _selecting() -> Slide:
    rules: dict[str, tuple[Callable[[Vectors], Selected], str]] = {
        "mpc": (selection.mpc, "the largest component"),
        "tsel": (selection.tsel, "those that reach a threshold, here 10"),
        "msel": (selection.msel, "those above the median"),
        "esel": (selection.esel, "those whose removal raises the entropy"),
    }

    def picked(rule: Callable[[Vectors], Selected]) -> str:
        counts = dict(zip(TEN, ENORMOUS, strict=True))
        return ", ".join(f"{name} {number(counts[name])}" for name in _names(rule(ENORMOUS)))

    points = ((terms.METHODS[name], picked(rule), how) for name, (rule, how) in rules.items())
    return _points("Selecting for “enormous”", points, **_PAPERS_DATA)


def _learning() -> Slide:
    return _points(
        "Counts are sparse, so hattr learns",
        [
            (
                "Words",
                "An estimate for each attribute",
                f"0 to {SCALE}, by a small neural network, from the word’s embedding and its hits",
            ),
            ("Product", "Multiplied row by row, as in the paper", ""),
            (
                "Pair step",
                "The two words are weighed together",
                "shown where that changes the answer, as in an idiom",
            ),
            ("Reading", "Literal, figurative or idiom", "with the confidence in the answer"),
        ],
        source="The smoothed model is hattr’s own. It was fitted on model-labelled phrases, and "
        "takes idioms from a list.",
    )


def _what_follows(model: Model) -> Slide:
    name, method = model.settings.model, model.settings.method
    return _points(
        "From here on, hattr’s own results",
        [
            ("Corpus", captions.corpus(model), ""),
            ("Model", _MODELS[name], reasons.second_source(model)),
            (
                "Selection",
                f"{terms.METHODS[method]}, among {len(model.attributes)} attributes",
                terms.METHOD_RULES[method],
            ),
        ],
        source="",
    )


def _points(title: str, points: Iterable[tuple[str, str, str]], **rest: str) -> Slide:
    """Make a slide of lines, each with a lead, a text and a note, revealed one by one."""
    return {"title": title, "points": [list(point) for point in points], **rest}


def _column(title: str, note: str, vector: Vectors, answers: bool = False) -> dict[str, Any]:
    bars = cells(vector, selection.mpc(vector).tolist())
    return {"title": title, "note": note, "cells": bars, "estimated": False, "answers": answers}


def _names(selected: Selected) -> list[str]:
    return [name for name, chosen in zip(TEN, selected, strict=True) if chosen]
