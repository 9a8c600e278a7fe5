"""`hattr app`."""

from ipaddress import IPv4Address
from typing import Annotated

import typer

from hattr_core.cli.options import StoreFolder
from hattr_core.errors import InputError


def app(
    store: StoreFolder = None,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="N", help="Default: the first free one from 8501."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the explorer in your browser.")] = True,
    share: Annotated[
        bool,
        typer.Option("--share", help="Also serve your network, and print a link with a secret."),
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="With --share, listen only here. Default: everywhere."),
    ] = None,
) -> None:
    """Serve the explorer to this computer."""
    from hattr_core.ui import server, sharing

    if address and not share:
        raise InputError("--address needs --share. Add it, or leave --address out.")
    server.serve(store, port, browser, _ipv4(address or sharing.EVERY_INTERFACE) if share else None)


def _ipv4(address: str) -> str:
    try:
        return str(IPv4Address(address))
    except ValueError:
        raise InputError(f"--address {address} is no IPv4 address, such as 192.168.1.20.") from None
