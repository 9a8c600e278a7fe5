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
            help="ten, wide, or names joined by commas. Default: all that the store has.",
        ),
    ] = None,
    all_patterns: Annotated[
        bool, typer.Option("--all-patterns", help="Add the patterns that are not in the paper.")
    ] = False,
) -> None:
    """Print a store's counts as CSV, summed over subcorpora. P1's rows have no attribute."""
    from hattr_core.model import Model, Settings
    from hattr_core.store import Store
    from hattr_core.tables.writing import csv_text

    opened = Store.open(store)
    names = attributes or ",".join(opened.attributes)
    settings = Settings("smoothed" if all_patterns else "paper", names)
    sys.stdout.write(csv_text(Model(opened, settings).counts.table()))


def info(store: StoreFolder = None, as_json: AsJson = False) -> None:
    """Show where a store came from and what it covers."""
    from hattr_core.store import Store, report

    opened = Store.open(store)
    opened.verify()
    print(json.dumps(report.facts(opened)) if as_json else report.text(opened))
