"""`hattr read`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hattr_core.cli.options import CorpusFormat, TextFields, progress_bars, with_model

if TYPE_CHECKING:
    from hattr_core.model import Settings
    from hattr_core.store import Store


@with_model
def read(
    store: "Store",
    settings: "Settings",
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")],
    format: CorpusFormat = None,
    text_field: TextFields = None,
) -> None:
    """Print CSV with every use of an adjective in some texts, each answered in its sentence."""
    from hattr_core import reading
    from hattr_core.model.notes import SENTENCES_UNREAD
    from hattr_core.tables.writing import csv_text

    model = reading.reading_model(store, settings)
    corpus = reading.open_corpus(paths, format, text_field)
    if not model.settings.takes_pair_step():
        print(SENTENCES_UNREAD, file=sys.stderr)
    with progress_bars() as progress:
        progress("Reading", done := 0)
        for number, (table, size) in enumerate(reading.read_corpus(corpus, model)):
            text = csv_text(table)
            sys.stdout.write(text.partition("\n")[2] if number else text)
            progress("Reading", (done := done + size) / max(corpus.size, 1))
    for line in reading.omissions(corpus):
        print(line, file=sys.stderr)
