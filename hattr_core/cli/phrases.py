"""`hattr explain` and `hattr predict`."""

import csv
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hattr_core.cli.options import AsJson, ColumnRoles, with_model
from hattr_core.messages import shortlist

if TYPE_CHECKING:
    from hattr_core.model import Explanation, Model
    from hattr_core.uses import Use


@with_model
def explain(
    model: "Model",
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="ADJECTIVE NOUN",
            help="Or a longer phrase or a sentence, in quotes. Square brackets mark a word.",
        ),
    ],
    as_json: AsJson = False,
    figure: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw the vectors, as .svg, .png or .pdf."),
    ] = None,
) -> None:
    """Show one phrase's or sentence's vectors, and the attributes selected from them."""
    from hattr_core.model import notes, typed
    from hattr_core.uses import Use

    text = " ".join(words)
    use = Use(*words) if len(words) == 2 and "[" not in text else typed.use_in(text)
    result = model.explain(*use)
    if figure:
        from hattr_core.charts import export, phrase

        export.save(figure, phrase.figure(result), phrase.figure_caption(result))
    print(json.dumps(result.to_json()) if as_json else _table(result))
    for note in [*_model_notes(model, [result.use]), *notes.word_notes(result)]:
        print(note, file=sys.stderr)
    others = [each for each in typed.uses_in(text) if each != use] if use.sentence else []
    if others:
        named = shortlist(list(dict.fromkeys(each.parts()[1] for each in others)))
        print(
            f"Also in the text: {named}. Put one in square brackets to choose it.", file=sys.stderr
        )
    if wider := notes.set_with_answer(result):
        print(f"To include that attribute, add --attributes {wider}.", file=sys.stderr)
    for side, near in notes.alternatives(result).items():
        problem = "Unknown" if side in result.unknown else "Rare"
        hint = f" Did you mean {', '.join(near)}?" if near else ""
        print(f"{problem} {side} “{result.words[side].typed}”.{hint}", file=sys.stderr)


@with_model
def predict(
    model: "Model",
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="One phrase per line, or a table of phrases or sentences."
        ),
    ],
    columns: ColumnRoles = None,
) -> None:
    """Print CSV with each phrase's selected attributes, all of them ranked, and its reading."""
    from hattr_core.model import notes
    from hattr_core.model.predictions import COLUMNS, prediction_rows
    from hattr_core.tables import open_file
    from hattr_core.tables.phrases import read_phrases
    from hattr_core.tables.writing import guard

    items = read_phrases(open_file(file, columns))
    has_sentences = any(item.sentence for item in items)
    for note in _model_notes(model, items):
        print(note, file=sys.stderr)
    print(",".join(COLUMNS) + ",sentence" * has_sentences)
    # Only the user's text can need quotes, and the csv module is slow on long rankings.
    words, rest = (csv.writer(sys.stdout, lineterminator=end) for end in ",\n")
    for item, row in zip(items, prediction_rows(model, items), strict=True):
        adjective, noun, selected, ranking, confidence, *reading = row
        words.writerow([guard(adjective), guard(noun)])
        number = "" if confidence is None else confidence
        sys.stdout.write(f"{selected},{ranking},{number},")
        rest.writerow([*reading, guard(item.sentence)] if has_sentences else reading)
    if unknown := notes.unknown_words(model, items):
        print(unknown, file=sys.stderr)


def _model_notes(model: "Model", items: "list[Use]") -> list[str]:
    """List what to know about every answer of this model."""
    from hattr_core.model import notes

    unused = [f"{note} Add {option}." for option, note in notes.unused_counts(model).items()]
    return [
        *filter(None, [notes.second_source(model), notes.sentences_unread(model.settings, items)]),
        *unused,
    ]


def _table(result: "Explanation") -> str:
    """Lay out the answer in words, then the vectors, then the arithmetic."""
    from hattr_core.charts import panels, vectors
    from hattr_core.model import reasons

    shown, rest = result.leading(), vectors.rejection(result)
    columns = [["", *shown, rest["attribute"]] if rest else ["", *shown]]
    for kind in result.vectors:
        drawn = panels.panel(result, kind)
        marked = result.answer if kind == result.deciding else ()
        cells = [drawn.bar(name)["label"] + (" *" if name in marked else "  ") for name in shown]
        if rest:
            cells.append(f"{rest['label']} *" if kind == "pair" else "")
        columns.append([drawn.title + "  ", *cells])
    widths = [max(map(len, column)) for column in columns]
    rows = (
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in zip(*columns, strict=True)
    )
    why, legend = reasons.why(result), "* marks the answer."
    tags = ", ".join(reasons.verdict(result)).capitalize()
    above = [result.sentence, result.formula, tags, why, reasons.of_sentence(result)]
    if result.is_estimated:
        legend += " A word’s values are estimates, from 0 to 10."
    below = [text for text in (legend, reasons.arithmetic(result)) if text != why]
    return "\n".join([*filter(None, above), "", *rows, "", *below])
