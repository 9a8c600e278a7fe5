"""The store that a page works on."""

from pathlib import Path

import streamlit as st

from hattr_core.errors import StoreError
from hattr_core.store import Store, layout, library
from hattr_core.ui import state


def current_name() -> str:
    """Return the name of the store in the URL, or of the default one."""
    return state.param("store") or next(iter(library.stores()))


def current_store() -> Store:
    """Open the store in use. Raises StoreError if it is gone or damaged."""
    return named_store(current_name())


def named_store(name: str) -> Store:
    """Open a store by name. Every visitor shares one Store, until its folder is rebuilt."""
    path = library.stores().get(name)
    if path is None:
        raise StoreError(f"There is no store named “{name}” here. The Corpora page lists them.")
    return _open(path, layout.modified(path))


@st.cache_resource(max_entries=4, show_spinner=False)
def _open(path: Path, version: int | None) -> Store:
    return Store.open(path)
