"""A use as a slide: plain data, which one script draws in the app and in the exported file."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

from hattr_core.charts import captions
from hattr_core.charts.panels import Panel, panel
from hattr_core.messages import count_text
from hattr_core.model import Explanation, descriptions, reasons
from hattr_core.model.attested import READER, corpus_examples
from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.notes import corpus_size, second_source
from hattr_core.model.wording import percent, say

Slide = dict[str, Any]

# As much as can be read from the back of a room
ROWS = 10
ROWS_UNDER_SENTENCE = 7
LONGEST_TITLE = 200  # characters
_LONGEST_CITED = 80  # characters of a document's title


def phrase_slide(result: Explanation) -> Slide:
    """Make a slide that reveals the two words, their composition, any pair step and the answer."""
    shown = result.leading(rows(result))
    if len(shown) < len(result.attributes):
        shown.sort()  # best first would give the answer away
    columns = []
    for side, hits in result.hits.items():
        word = panel(result, side)
        # The paper selects for single words too. Estimates are selected from only for the phrase.
        if result.is_estimated:
            columns.append(column(word, word.subtitle, shown))
        else:
            total = count_text(int(hits.sum()), "hit")
            columns.append(column(word, total, shown, result.selected[side]))
    for kind in dict.fromkeys([result.settings.composition, result.deciding]):
        selected = result.answer if kind == result.deciding else ()
        drawn, note = panel(result, kind), step_note(result.settings.composition)
        if kind == "pair":
            title = say("column: sentence" if result.sentence else "column: pair")
            drawn, note = replace(drawn, title=title), _pair_note(result)
        columns.append(column(drawn, note, shown, selected, answers=True))
    return {
        "title": _marked(result) if result.sentence else result.use.phrase,
        "names": shown,
        "columns": columns,
        "answer": reasons.headline(result),
        "chosen": list(result.answer),
        "tags": reasons.verdict(result),
        "why": f"{reasons.why(result)} {reasons.of_sentence(result)}".rstrip(),
        "source": source(result),
    }


def example_slides(result: Explanation) -> list[Slide]:
    """Make the slide that reveals a phrase's sentences from the corpus, or none if it has none."""
    points = [
        [
            each.label,
            each.excerpt(),
            f"{shorten(each.title, _LONGEST_CITED, placeholder=' …')} ({each.subcorpus})",
        ]
        for each in corpus_examples(result)
    ]
    footer = f"Sentences from {captions.store_name(result)}, {READER}"
    slide = {"title": result.use.phrase, "badge": "In the corpus", "source": footer}
    return [slide | {"points": points}] if points else []


def column(
    drawn: Panel,
    note: str,
    shown: Sequence[str],
    selected: Collection[str] = (),
    answers: bool = False,
) -> dict[str, Any]:
    """Put a panel on a slide. If it `answers`, its selection is hidden until the last step."""
    cells = [drawn.bar(name) | {"selected": name in selected} for name in shown]
    return {"title": drawn.title, "note": note, "cells": cells, "answers": answers}


def rows(result: Explanation) -> int:
    """Give the most attributes that a slide has room for."""
    return ROWS_UNDER_SENTENCE if result.sentence else ROWS


def step_note(how: str) -> str:
    """Say how a composition got its column from the two before it."""
    composition = COMPOSITIONS[how]
    return f"{composition.name}, row by row" if composition.sign else composition.title


def source(result: Explanation) -> str:
    """Write a slide's footer: where the numbers are from, and how to read the bars."""
    settings, total = result.settings, len(result.attributes)
    parts = [
        f"{descriptions.model_name(settings)}, {captions.store_name(result)}, "
        f"{corpus_size(result)}",
        *descriptions.changes(settings, leave_out=["compose", "threshold", "subcorpus"]),
        f"{rows(result)} of {total} attributes" if total > rows(result) else "",
        "reads only the two words" if result.sentence and not result.is_read_in_sentence else "",
        "hollow bars are estimates" if result.is_estimated else "",
        second_source(result),
    ]
    return " · ".join(filter(None, parts))


def _marked(result: Explanation) -> list[list[str]]:
    """Cut the sentence into texts, each with its role: "adjective", "cue" or ""."""
    left, form, right = result.use.parts()
    text, spans = left + form + right, [(len(left), len(left + form), "adjective")]
    for cue in result.cues:
        start = cue.start - 2 * (cue.start > len(left))  # without the brackets
        spans.append((start, start + len(cue.word), "cue"))
    # A longer sentence loses whole words at its ends.
    first = max(0, min(len(left) - LONGEST_TITLE // 2, len(text) - LONGEST_TITLE))
    first = max(first, text.find(" ", first, len(left)) + 1) if first else 0
    last = first + LONGEST_TITLE
    last = last if last >= len(text) else max(text.rfind(" ", 0, last), len(left + form))
    parts: list[list[str]] = []
    done = first
    for start, stop, role in sorted(spans):
        if first <= start and stop <= last:
            parts += [text[done:start], ""], [text[start:stop], role]
            done = stop
    parts.append([text[done:last] + " …" * (last < len(text)), ""])
    parts[0][0] = "… " * (first > 0) + parts[0][0]
    return parts


def _pair_note(result: Explanation) -> str:
    """Head the pair step's bars with the one outcome that has no bar, if it is the answer."""
    code = "pair" if result.answer else "pair, no answer"
    return say(code, probability=percent(result.probability_of_none))
