"""The store that a page works on."""

from pathlib import Path

import streamlit as st

from hattr_core.errors import StoreError
from hattr_core.store import Store, library
from hattr_core.store.manifest import MANIFEST
from hattr_core.ui import state


def current_name() -> str:
    return state.param("store") or next(iter(library.stores()))


def current_store() -> Store:
    return named_store(current_name())


def named_store(name: str) -> Store:
    """One Store serves every visitor, until its folder is rebuilt."""
    path = library.stores().get(name)
    if path is None:
        raise StoreError(f"There is no store named “{name}” here. The Corpora page lists them.")
    manifest = path / MANIFEST
    return _open(path, manifest.stat().st_mtime_ns if manifest.exists() else 0)


@st.cache_resource(max_entries=4, show_spinner=False)
def _open(path: Path, version: int) -> Store:
    return Store.open(path)
