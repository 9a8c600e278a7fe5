"""A short tour of the method, as slides. Its only numbers are the paper's Figure 1."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from hattr_core.attributes import TEN
from hattr_core.charts import captions
from hattr_core.charts.slides.phrase_slides import Slide
from hattr_core.model import Model, composition, reasons, selection
from hattr_core.model.reasons import number
from hattr_core.model.selection import Selected, Vectors
from hattr_core.model.settings import METHODS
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
    "smoothed": "More patterns than the paper’s, and estimates from similar words",
}


def tour(model: Model) -> list[Slide]:
    """Make the tour's slides. The last one introduces the model's own corpus."""
    return [_question(), _patterns(), _figure_1(), _selecting(), _what_follows(model)]


def _question() -> Slide:
    readings = {"soup": "TEMPERATURE", "chili": "TASTE", "debate": "EMOTIONALITY"}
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
            (f"{p.side.capitalize()}s", f"“{p.example}”", f"{p.label}: {p.notation}")
            for p in patterns
        ),
        source="Each hit of a pattern adds one to a word’s count for that attribute.",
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
        return ", ".join(f"{name} ({number(counts[name])})" for name in _names(rule(ENORMOUS)))

    points = ((METHODS[name], picked(rule), how) for name, (rule, how) in rules.items())
    return _points("Selecting for “enormous”", points, **_PAPERS_DATA)


def _what_follows(model: Model) -> Slide:
    name = model.settings.model
    return _points(
        "From here on, new counts",
        [
            (
                "Corpus",
                f"{model.store.manifest.words_in(model.settings.subcorpus):,} words",
                captions.corpus(model),
            ),
            ("Model", _MODELS[name], reasons.second_source(model)),
            ("Selection", METHODS[model.settings.method], f"of {len(model.attributes)} attributes"),
        ],
        source="",
    )


def _points(title: str, points: Iterable[tuple[str, str, str]], **rest: str) -> Slide:
    """Make a slide of lines, each with a lead, a text and a note, revealed one by one."""
    return {"title": title, "points": [list(point) for point in points], **rest}


def _column(title: str, note: str, vector: Vectors, answers: bool = False) -> dict[str, Any]:
    cells = [
        {"length": share, "solid": share, "label": number(value), "selected": selected}
        for value, share, selected in zip(
            vector, (vector / vector.max()).tolist(), selection.mpc(vector).tolist(), strict=True
        )
    ]
    return {"title": title, "note": note, "cells": cells, "answers": answers}


def _names(selected: Selected) -> list[str]:
    return [name for name, chosen in zip(TEN, selected, strict=True) if chosen]
