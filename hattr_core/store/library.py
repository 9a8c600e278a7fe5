"""The stores that the app can open, by name. A URL never carries a path."""

import os
from pathlib import Path

from hattr_core.home import home
from hattr_core.store.manifest import MANIFEST
from hattr_core.store.reading import SHIPPED

SHIPPED_NAME = "shipped"
LAUNCHED = "HATTR_STORE"  # the environment variable by which `hattr app --store` reaches the pages


def own_folder() -> Path:
    """Where the stores that a user builds in the app live."""
    return home() / "stores"


def stores() -> dict[str, Path]:
    """Every store by name, with the one to open by default first."""
    found = {SHIPPED_NAME: SHIPPED}
    own = sorted(file.parent for file in own_folder().glob(f"*/{MANIFEST}"))
    launched = [Path(os.environ[LAUNCHED])] if os.environ.get(LAUNCHED) else []
    default = SHIPPED_NAME
    for path in own + launched:
        name = next((n for n, known in found.items() if known.resolve() == path.resolve()), None)
        if name is None:
            name = path.name
            while name in found:
                name += "+"
            found[name] = path
        if path in launched:
            default = name
    return {default: found[default]} | found
