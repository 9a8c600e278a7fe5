"""`hattr build`."""

import sys
from pathlib import Path
from typing import Annotated

import typer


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
        typer.Option(metavar="SET", help="ten (the default), wide, or any nouns joined by commas."),
    ] = "ten",
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Read every file as this format, without looking."),
    ] = None,
    pair_sample: Annotated[
        int,
        typer.Option(
            min=0, metavar="WORDS", help="How many words to search for adjective-noun pairs."
        ),
    ] = 5_000_000,
    sentences: Annotated[
        bool, typer.Option(help="Keep each hit's sentence for the concordance.")
    ] = True,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes. Default: one per core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the shards on this Dask scheduler.")
    ] = None,
) -> None:
    """Build a store from a corpus. If it is interrupted, the same command resumes it."""
    from tqdm import tqdm

    from hattr_core.store import report
    from hattr_core.store.building import build as builder

    bars: dict[str, tqdm] = {}

    def progress(stage: str, share: float) -> None:
        if stage not in bars:
            layout = "{desc:<18}{percentage:4.0f}% |{bar}| {elapsed} done, {remaining} to go"
            pause = 0.2 if sys.stderr.isatty() else 10  # a log file needs few lines
            bars[stage] = tqdm(desc=stage, total=1.0, bar_format=layout, mininterval=pause)
        bars[stage].update(share - bars[stage].n)
        if share == 1:
            bars[stage].close()

    try:
        store = builder.build(
            paths,
            out,
            attributes=attributes,
            format=format,
            pair_sample=pair_sample,
            sentences=sentences,
            processes=workers,
            scheduler=scheduler,
            progress=progress,
        )
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes the build.", file=sys.stderr)
        raise typer.Exit(130) from None
    finally:
        for bar in bars.values():
            bar.close()
    print(report.text(store))
    print(f'\nExplore it with: hattr app --store "{out}"', file=sys.stderr)
