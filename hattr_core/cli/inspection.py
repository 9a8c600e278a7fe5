"""`hattr counts` and `hattr info`."""

import json
import sys
from typing import Annotated

import typer

from hattr_core.cli.options import AsJson, StoreFolder


def counts(
    store: StoreFolder = None,
    attributes: Annotated[
        str | None,
        typer.Option(
            metavar="SET",
            help="A named set, or names joined by commas. Default: all that the store has.",
        ),
    ] = None,
    all_patterns: Annotated[
        bool,
        typer.Option("--all-patterns", help="Add hattr's extra patterns, and the store's own."),
    ] = False,
) -> None:
    """Print a store's counts as CSV, summed over subcorpora. P1's rows have no attribute."""
    from hattr_core.attributes import wide
    from hattr_core.model import Model, Settings
    from hattr_core.store import Store
    from hattr_core.tables.writing import csv_text

    opened = Store.open(store)
    if not attributes and set(wide()) <= set(opened.attributes):
        attributes = ",".join(opened.attributes)  # the model's default would be the ten
    settings = Settings("smoothed" if all_patterns else "paper", attributes or None)
    sys.stdout.write(csv_text(Model(opened, settings).counts.table()))


def info(store: StoreFolder = None, as_json: AsJson = False) -> None:
    """Show where a store came from and what it covers."""
    from hattr_core.store import Store
    from hattr_core.store.report import Report

    opened = Store.open(store)
    opened.verify()
    report = Report.of(opened)
    print(json.dumps(report.to_json()) if as_json else report.to_text())
