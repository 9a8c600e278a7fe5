"""`hattr explain` and `hattr predict`."""

import csv
import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hattr_core.cli.options import AsJson, with_model

if TYPE_CHECKING:
    from hattr_core.model import Explanation, Model

_BATCH = 5000  # phrases at a time, which keeps memory flat with the wide inventory


@with_model
def explain(
    model: "Model",
    adjective: Annotated[str, typer.Argument(metavar="ADJECTIVE")],
    noun: Annotated[str, typer.Argument(metavar="NOUN")],
    as_json: AsJson = False,
    figure: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw the vectors, as .svg, .png or .pdf."),
    ] = None,
) -> None:
    """Show one phrase's vectors, and the attributes selected from them."""
    from hattr_core.model import reasons

    result = model.explain(adjective, noun)
    if figure:
        from hattr_core.charts import export, phrase

        form = export.format_of(figure)
        drawn = export.render(phrase.figure(result), phrase.figure_caption(result), form)
        export.write(figure, drawn)
    print(json.dumps(result.to_json()) if as_json else _table(result))
    for note in reasons.notes(result):
        print(note, file=sys.stderr)
    for side, near in reasons.alternatives(result).items():
        hint = f" Did you mean {', '.join(near)}?" if near else ""
        print(f"Unknown {side} “{result.words[side].typed}”.{hint}", file=sys.stderr)


@with_model
def predict(
    model: "Model",
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="One phrase per line, or a gold file.")
    ],
) -> None:
    """Print CSV with each phrase's selected attributes, and all of them ranked."""
    from hattr_core.model import Item
    from hattr_core.tables.phrases import read_phrases
    from hattr_core.tables.writing import guard

    items = [Item(*words) for words in read_phrases(file)]
    print("adjective,noun,selected,ranking")
    for start in range(0, len(items), _BATCH):
        batch = items[start : start + _BATCH]
        scores, selected = model.predict(batch)
        chosen, ranked = model.names(scores, selected), model.names(scores, scores > 0)
        # Attribute names never need quotes, and the csv module is slow on long rankings.
        words = csv.writer(lines := io.StringIO(), lineterminator=",")
        for item, names, ranking in zip(batch, chosen, ranked, strict=True):
            words.writerow(map(guard, item))
            lines.write(f"{'|'.join(names)},{'|'.join(ranking)}\n")
        sys.stdout.write(lines.getvalue())


def _table(result: "Explanation") -> str:
    from hattr_core.model import reasons

    shown = result.leading()
    columns = [["", *shown]]
    for kind, vector in result.vectors.items():
        values = dict(zip(result.attributes, vector, strict=True))
        cells = (
            reasons.number(values[name]) + (" *" if name in result.selected[kind] else "  ")
            for name in shown
        )
        columns.append([result.title(kind) + "  ", *cells])
    widths = [max(map(len, column)) for column in columns]
    rows = (
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in zip(*columns, strict=True)
    )
    return "\n".join([result.formula, reasons.why(result), "", *rows, "", "* selected"])
