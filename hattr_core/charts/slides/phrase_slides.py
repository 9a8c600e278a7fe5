"""A phrase as a slide: plain data, which one script draws in the app and in the exported file."""

from typing import Any

from hattr_core.charts import captions, vectors
from hattr_core.model import Explanation, reasons

Slide = dict[str, Any]

ROWS = 10  # as many as can be read from the back of a room
_LINE = 100  # characters; of a longer reason, the first sentence is shown
_CELL = ("length", "solid", "selected")


def phrase_slide(result: Explanation) -> Slide:
    """Make a slide that reveals the adjective, the noun, their composition and the answer."""
    shown = result.leading(ROWS)
    if len(shown) < len(result.attributes):
        shown.sort()  # best first would give the answer away
    why = reasons.why(result)
    kinds = ["adjective", "noun", result.settings.compose]
    return {
        "title": f"{result.adjective.typed} {result.noun.typed}",
        "names": shown,
        "columns": [_column(result, kind, shown, kind == kinds[-1]) for kind in kinds],
        "answer": result.formula,
        "chosen": list(result.answer),
        "why": why if len(why) <= _LINE else why.partition(". ")[0].removesuffix(".") + ".",
        "source": source(result),
    }


def source(result: Explanation) -> str:
    """Write a slide's footer: where the numbers are from, and how to read the bars."""
    settings, total = result.settings, len(result.attributes)
    changed = {
        name: value
        for name, value in settings.to_query().items()
        if name in ("patterns", "weights", "filter")
    }
    parts = [
        f"{settings.model.capitalize()} model, {captions.store_name(result)}, "
        f"{reasons.corpus(result)}",
        *(f"{name} {value}" for name, value in changed.items()),
        f"{ROWS} of {total} attributes" if total > ROWS else "",
        "bars are estimates" if result.is_estimated else "",
        reasons.second_source(result),
    ]
    return " · ".join(filter(None, parts))


def _column(result: Explanation, kind: str, shown: list[str], answers: bool) -> dict[str, Any]:
    rows = vectors.rows(result, kind, shown)
    return {
        "title": result.title(kind),
        "note": reasons.origin(result, kind),
        # Explore's raw hits beside each value would crowd a slide.
        "cells": [
            {key: row[key] for key in _CELL} | {"label": reasons.number(row["value"])}
            for row in rows
        ],
        "answers": answers,  # its selection stays hidden until the answer is shown
    }
