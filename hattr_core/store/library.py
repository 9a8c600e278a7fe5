"""The stores that the app can open, by name. A URL never carries a path."""

import os
from pathlib import Path

from hattr_core.home import home
from hattr_core.store.manifest import FILES
from hattr_core.store.reading import SHIPPED

SHIPPED_NAME = "shipped"
LAUNCHED = "HATTR_STORE"  # the environment variable by which `hattr app --store` reaches the pages


def own_folder() -> Path:
    """Where the stores that a user builds in the app live."""
    return home() / "stores"


def own_stores() -> list[Path]:
    """The stores in that folder. A damaged one is among them, so that it can be deleted."""
    folders = (path for path in own_folder().glob("*") if not path.name.startswith("."))
    found = (path for path in folders if any(os.path.lexists(path / name) for name in FILES))
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def stores() -> dict[str, Path]:
    """Every store by name, with the one to open by default first."""
    found = {SHIPPED_NAME: SHIPPED}
    launched = [Path(os.environ[LAUNCHED])] if os.environ.get(LAUNCHED) else []
    default = SHIPPED_NAME
    for path in own_stores() + launched:
        name = next((n for n, known in found.items() if known.resolve() == path.resolve()), None)
        if name is None:
            name = path.name.strip()  # as it will come back from a URL
            while not name or name in found:
                name += "+"
            found[name] = path
        if path in launched:
            default = name
    return {default: found[default]} | found
