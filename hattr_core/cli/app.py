"""`hattr app`."""

from typing import Annotated

import typer

from hattr_core.cli.options import StoreFolder


def app(
    store: StoreFolder = None,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="N", help="Default: the first free one from 8501."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the explorer in your browser.")] = True,
) -> None:
    """Serve the explorer to this computer."""
    from hattr_core.ui.server import serve

    serve(store, port, browser)
