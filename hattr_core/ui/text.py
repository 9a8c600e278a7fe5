"""Text and links from corpora and users, made safe to put in a page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

import streamlit as st

from hattr_core.errors import HattrError
from hattr_core.model import Settings
from hattr_core.ui import state
from hattr_core.ui.sharing import without_paths


def escape(text: object) -> str:
    r"""Escape text for Streamlit's Markdown. For `st.html`, use `html.escape`.

    >>> escape("$5 *now*")
    '\\$5 \\*now\\*'
    """
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).split()))
    # Streamlit finds emoji codes, icons and addresses after backslashes are gone. A word joiner,
    # which is invisible, breaks them up.
    return re.sub(r"(\\[:@]|www)(?=\S)", "\\1\u2060", escaped)


def show_error(message: object) -> None:
    """Show a message as an error, as plain text."""
    st.error(escape(without_paths(message)))


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show a HattrError as a message. For dialogs and fragments, which rerun without the frame."""
    try:
        yield
    except HattrError as error:
        show_error(error)


def explore_query(adjective: str, noun: str, settings: Settings | None = None) -> dict[str, str]:
    """Return the parameters that open a phrase in Explore, on the open store."""
    query = {"adjective": adjective, "noun": noun, "store": state.param("store")}
    return {k: v for k, v in query.items() if v} | (settings.to_query() if settings else {})


def explore_url(adjective: str, noun: str, settings: Settings | None = None) -> str:
    """Return the address of a phrase in Explore, on the open store."""
    return "/?" + urlencode(explore_query(adjective, noun, settings))
