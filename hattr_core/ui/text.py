"""Text and links from corpora and users, made safe to put in a page."""

import re
from urllib.parse import urlencode

import streamlit as st

from hattr_core.model import Settings
from hattr_core.ui import state
from hattr_core.ui.sharing import without_paths


def escape(text: object) -> str:
    r"""Text that Streamlit's Markdown shows as it is. For `st.html`, use `html.escape`.

    >>> escape("$5 *now*")
    '\\$5 \\*now\\*'
    """
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).split()))
    # Streamlit finds emoji codes, icons and addresses after backslashes are gone. A word joiner,
    # which is invisible, breaks them up.
    return re.sub(r"(\\[:@]|www)(?=\S)", "\\1\u2060", escaped)


def show_error(message: object) -> None:
    st.error(escape(without_paths(message)))


def explore_query(adjective: str, noun: str, settings: Settings | None = None) -> dict[str, str]:
    """The parameters that open a phrase in Explore, on the open store."""
    query = {"adjective": adjective, "noun": noun, "store": state.param("store")}
    return {k: v for k, v in query.items() if v} | (settings.to_query() if settings else {})


def explore_url(adjective: str, noun: str, settings: Settings | None = None) -> str:
    return "/?" + urlencode(explore_query(adjective, noun, settings))
