"""`hattr build`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hattr_core.cli.options import CorpusFormat, TextFields, progress_bars


def build(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Files or folders; each becomes a subcorpus."),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="A new or empty folder, or a store to replace.")
    ],
    attributes: Annotated[
        str,
        typer.Option(
            metavar="SET",
            help="ten (the default), everyday, senses, wide, or any nouns joined by commas.",
        ),
    ] = "ten",
    format: CorpusFormat = None,
    text_field: TextFields = None,
    keep_copies: Annotated[
        bool, typer.Option("--keep-copies", help="Count a document again for each exact copy.")
    ] = False,
    pattern: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=NOTATION",
            help='A pattern of your own, such as "A20=[JJ] to the ATTR". Repeat it for more.',
        ),
    ] = None,
    pair_sample: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="WORDS",
            help="Search only this many words for phrases; 0 for none. Default: the whole corpus.",
        ),
    ] = None,
    sentences: Annotated[
        bool, typer.Option(help="Keep the sentences of hits and uses, to read and quote them.")
    ] = True,
    field: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A field of the records to keep, such as stars. Repeat it for more. Default: all "
            "short ones, or none with --no-sentences.",
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one per core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the shards on this Dask scheduler.")
    ] = None,
) -> None:
    """Build a store from a corpus. If it is interrupted, the same command resumes it."""
    from hattr_core.store.building import build as builder
    from hattr_core.store.building.destination import replaced_folder
    from hattr_core.store.report import Report

    try:
        with progress_bars() as progress:
            store = builder.build(
                paths,
                out,
                attributes=attributes,
                format=format,
                text_field=text_field,
                keep_copies=keep_copies,
                patterns=pattern or (),
                pair_sample=pair_sample,
                sentences=sentences,
                fields=field,
                processes=workers,
                scheduler=scheduler,
                progress=progress,
            )
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes the build.", file=sys.stderr)
        raise typer.Exit(130) from None
    print(Report.of(store).to_text())
    if store.manifest.copies:
        print("To count the copies too, build with --keep-copies.", file=sys.stderr)
    if (kept := replaced_folder(out)).exists():
        undo = f'To bring it back: hattr restore "{out}"'
        print(f"The store that was replaced is kept in {kept}. {undo}", file=sys.stderr)
    if store.manifest.has_hits:
        print(f'\nExplore it with: hattr app --store "{out}"', file=sys.stderr)
