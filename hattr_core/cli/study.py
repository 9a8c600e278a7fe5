"""`hattr study`."""

import csv
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hattr_core.cli.options import ColumnRoles, Construction, progress_bars, with_model
from hattr_core.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from hattr_core.model import Settings
    from hattr_core.store import Store
    from hattr_core.study import Study

_LABELS = "Labels that overrule the model. Default: the corrections made on the Study page."
_CONTRAST = "Print the contrast of two subcorpora. Either may be FIELD=VALUE or a store's folder."
_FIELD = "Count only the documents with this value. Give several values as stars=4|5."
_GROUPS = "Group the attributes: senses, or a table with the columns attribute and group."
_CATEGORIES = "A table with the columns word and category, for --source and --target."
_TARGET = "For transfers: the use's attribute, or the noun's domain or category."


@with_model
def study(
    context: typer.Context,
    store: "Store",
    settings: "Settings",
    words: Annotated[list[str], typer.Argument(metavar="ADJECTIVE...")],
    labels: Annotated[Path | None, typer.Option(metavar="GOLD", help=_LABELS)] = None,
    columns: ColumnRoles = None,
    contrast: Annotated[str | None, typer.Option(metavar="A,B", help=_CONTRAST)] = None,
    table: Annotated[
        Literal["counts", "phrases", "lines", "matrix", "transfers", "map"],
        typer.Option(help="What to print."),
    ] = "counts",
    measure: Annotated[
        Literal["tokens", "types", "shares"], typer.Option(help="For matrix and transfers.")
    ] = "tokens",
    nouns: Annotated[bool, typer.Option("--nouns", help="The words are nouns.")] = False,
    construction: Construction = None,
    negated: Annotated[
        bool | None, typer.Option("--negated/--unnegated", help="Count only such uses.")
    ] = None,
    field: Annotated[list[str] | None, typer.Option(metavar="FIELD=VALUE", help=_FIELD)] = None,
    groups: Annotated[str | None, typer.Option(metavar="senses|FILE", help=_GROUPS)] = None,
    categories: Annotated[Path | None, typer.Option(metavar="FILE", help=_CATEGORIES)] = None,
    source: Annotated[
        Literal["sense", "category"],
        typer.Option(help="For transfers: the adjective's basic sense, or its category."),
    ] = "sense",
    target: Annotated[
        Literal["attribute", "domain", "category"], typer.Option(help=_TARGET)
    ] = "attribute",
    points: Annotated[
        Literal["phrases", "sentences"], typer.Option(help="What a map shows.")
    ] = "phrases",
    sample: Annotated[
        int, typer.Option(help="About how many uses of a word are read, in your own store.")
    ] = 2000,
    audit: Annotated[
        bool, typer.Option("--audit", help="Send 100 of the table's lines to Annotate.")
    ] = False,
) -> None:
    """Print CSV that counts some adjectives' uses by attribute, everyday by default.

    Frequencies come from the store, and readings always from the smoothed model of general English.
    """
    from hattr_core.annotation.corrections import Corrections
    from hattr_core.charts import study_captions as captions
    from hattr_core.study import Study
    from hattr_core.study.audit import Audit
    from hattr_core.study.mapping import word_map
    from hattr_core.tables.writing import csv_text

    if columns and not labels:
        raise InputError("--columns describes the file of --labels. Give that file too.")
    if table != "transfers" and (categories or (source, target) != ("sense", "attribute")):
        raise InputError("--source, --target and --categories are for --table transfers.")
    if categories and "category" not in (source, target):
        raise InputError("Use --categories with --source category, --target category, or both.")
    progress = context.with_resource(progress_bars())
    found = Study(
        words,
        store,
        side="noun" if nouns else "adjective",
        labels=labels or Corrections().labels(),
        columns=columns,
        construction=construction,
        negated=negated,
        fields=field or (),
        groups=groups,
        categories=categories,
        sample=sample,
        progress=lambda done, total: progress("Reading", done / total),
        **vars(settings),
    )
    behind = Audit([found])
    if contrast is not None:
        corpora = _corpora(found, contrast, table)
        result, caption = found.contrast(*corpora), captions.contrast(found, *corpora)
        behind = Audit(found.sides(*corpora))
    elif table in ("matrix", "transfers"):
        is_plain = table == "matrix"
        matrix = (
            found.matrix(measure) if is_plain else found.transfers(measure, False, source, target)
        )
        result, caption = matrix.reset_index(), captions.matrix(found, matrix, measure)
        behind = Audit.of(found, matrix)
    elif table == "map":
        if len(found.words) > 1:
            raise InputError("A map is of one word. Give only that one.")
        result = word_map(found, found.words[0], points)
        caption = captions.word_map(found, found.words[0], result, points)
    else:
        make = {"counts": found.counts, "lines": found.concordance}.get(table)
        result = make() if make else found.phrases
        caption = captions.caption(f"Uses of {', '.join(found.words)}", found)
    # One word may be absent from a single side of a contrast, which is a result.
    notes = sorted(set.intersection(*(set(part.absences()) for part in behind.parts)))
    if audit and behind.drawn:
        behind.start()
        notes.append(f"{len(behind.drawn)} lines wait in Annotate, in “{behind.task.title}”.")
    sys.stdout.write(csv_text(_with_causes(result)))
    print(*notes, caption, sep="\n", file=sys.stderr)


def _corpora(found: "Study", typed: str, table: str) -> "list[str | Store]":
    from hattr_core.store import Store

    names = [name.strip() for name in next(csv.reader([typed], skipinitialspace=True))]
    if len(names) != 2 or not all(names) or table != "counts":
        raise InputError("Give --contrast two names, as in books,science, and no --table.")
    subcorpora = found.scope.store.subcorpora
    return [Store.open(n) if n not in subcorpora and Path(n).is_dir() else n for n in names]


def _with_causes(table: "pd.DataFrame") -> "pd.DataFrame":
    """Leave the attribute empty where none applies, as in gold files, and add a column cause."""
    from hattr_core.study.crosstabs import NONE, is_none

    if "attribute" not in table:
        return table
    names = table["attribute"]
    causes = names.str.removeprefix(f"{NONE}: ").where(is_none(names), "")
    return table.assign(attribute=names.mask(is_none(names), ""), cause=causes)
