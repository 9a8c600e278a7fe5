"""The list of stores."""

from functools import partial
from pathlib import Path

import streamlit as st

from hattr_core.errors import StoreError
from hattr_core.messages import count_text, shortlist
from hattr_core.store import Manifest, library
from hattr_core.store.building import destination, launching
from hattr_core.ui import notices, sharing, state, stores
from hattr_core.ui.corpora import confirmation, summary
from hattr_core.ui.text import escape, showing_errors


def show() -> None:
    """Draw a card for each store."""
    found, current = library.stores(), stores.current_name()
    if current not in found:
        st.warning(escape(f"There is no store named “{current}” here. Choose one of these."))
    # The default store is the one that this server was started to show.
    own = [] if sharing.is_shared() else library.own_stores()
    deletable = [path for path in list(found.values())[1:] if path in own]
    for name, path in found.items():
        _card(name, path, name == current, path in deletable, path in own)


def details() -> None:
    """Open the full report of the store that the URL names in `about`."""
    name = state.param("about")
    if path := library.stores().get(name):
        _details(name, path)


def _card(name: str, path: Path, in_use: bool, deletable: bool, own: bool) -> None:
    lines, fault = _describe(path)
    with st.container(border=True, key=f"store-{name.encode(errors='replace').hex()}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            summary.heading(name, *lines, in_use=in_use)
            with st.container(horizontal=True, width="content", vertical_alignment="center"):
                if deletable:
                    ask = partial(_ask_to_delete, name, path)
                    st.button("Delete", f"delete:{name}", type="tertiary", on_click=ask)
                if not fault:
                    st.button(
                        "Details", f"about:{name}", on_click=partial(state.update, about=name)
                    )
                if not fault and not in_use:
                    use = partial(state.update, store=name)
                    st.button("Use", f"use:{name}", on_click=use, width=80)
                elif not fault and st.button("Explore", f"go:{name}", type="primary", width=80):
                    state.go("/", {"store": name})
        if fault:
            st.warning(escape(fault))
        if own:
            _offer_to_restore(name, path)


def _offer_to_restore(name: str, path: Path) -> None:
    """Describe the store that this one replaced, if it was kept, with a button to swap the two."""
    try:
        kept = Manifest.read(destination.replaced_folder(path))
    except StoreError:
        return
    sources = shortlist([each.subcorpus for each in kept.sources], 4)
    text = f"It replaced a store of {count_text(kept.words, 'word')}, built {kept.built} from "
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(escape(f"{text}{sources}."))
        restore = partial(launching.restore_store, path)
        about = "The two stores change places, so you can undo this."
        st.button(
            "Restore that store", f"restore:{name}", on_click=notices.reporting(restore), help=about
        )


def _describe(path: Path) -> tuple[list[str], str]:
    """Return the lines that describe a store, and the error message if it cannot be opened."""
    try:
        return summary.lines(summary.report_of(path)), ""
    except StoreError as error:
        if sharing.is_shared():  # the message names the server's folders
            return [], "This store cannot be opened. Tell the person who runs this hattr."
        return [], str(error)


def _ask_to_delete(name: str, path: Path) -> None:
    def delete() -> None:
        launching.delete_store(path)
        if state.param("store") == name:
            state.update(store=None)

    text = f"The counts and sentences of “{name}” will be gone for good"
    if destination.replaced_folder(path).exists():
        text += ", with the store that it replaced"
    text += ". Your corpus files and annotations stay."
    confirmation.ask("Delete this store?", text, "Delete store", delete)


@st.dialog("About this store", width="large", on_dismiss=lambda: state.update(about=None))
@showing_errors()
def _details(name: str, path: Path) -> None:
    lines, fault = _describe(path)
    summary.heading(name, *lines)
    if fault:
        st.warning(escape(fault))
        return
    summary.show(summary.report_of(path))
    if not sharing.is_shared():
        st.caption(escape(f"Folder: {path}"))
