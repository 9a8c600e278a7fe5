"""Start Streamlit with hattr's settings, wherever hattr is installed or run from."""

import os
import socket
import sys
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread, Timer
from typing import Any

import streamlit as st

from hattr_core.errors import SetupError
from hattr_core.home import bundled

_PORTS = range(8501, 8601)


def serve(store: Path | None = None, port: int | None = None, browser: bool = True) -> None:
    if store:
        from hattr_core.store import Store, library

        os.environ[library.LAUNCHED] = str(Store.open(store).path.resolve())
    settings = tomllib.loads(bundled(".streamlit/config.toml").read_text(encoding="utf-8"))
    config = dict(_flatten(settings))
    port = _free_port(config["server.address"], port)
    config |= {"server.port": port, "server.headless": True, "logger.hideWelcomeMessage": True}
    url = f"http://{config['server.address']}:{port}/"

    @asynccontextmanager
    async def started(app: Any) -> AsyncIterator[None]:
        print(f"hattr is at {url}  (Ctrl-C stops it)", file=sys.stderr)
        Thread(target=_warm_up, daemon=True).start()
        if browser:
            Timer(0.2, webbrowser.open, [url]).start()
        yield

    with suppress(KeyboardInterrupt):
        st.App(bundled("app.py"), lifespan=started).run(config=config)


def _warm_up() -> None:
    """Load what the first page needs while the browser is still loading its scripts."""
    from hattr_core.charts import vectors

    vectors.page_spec()


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else _PORTS:
        with suppress(OSError), socket.create_server((address, port)):
            return port
    raise SetupError(
        f"Port {wanted or _PORTS[0]} on {address} is in use or not allowed. "
        "Stop what is using it, or choose another with --port."
    )
