"""Success and failure, shown without taking down the rest of the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from hattr_core.errors import HattrError
from hattr_core.ui.sharing import without_paths
from hattr_core.ui.text import escape, show_error

_KEY = "annotate:notice"


@contextmanager
def in_place() -> Iterator[None]:
    """Show a mistake here, and go on drawing: a widget that is not drawn loses what was typed."""
    try:
        yield
    except HattrError as error:
        show_error(error)


def reporting(action: Callable[[], object]) -> Callable[[], None]:
    """A callback whose result, if any, or mistake appears at the next `show`."""

    def run() -> None:
        try:
            st.session_state[_KEY] = action()
        except HattrError as error:
            st.session_state[_KEY] = error

    return run


def after_rerun(notice: str) -> None:
    st.session_state[_KEY] = notice
    st.rerun()


def show() -> None:
    # Always there, since anything that shifts down the page is mounted afresh.
    place = st.empty()
    notice = st.session_state.pop(_KEY, None)
    if isinstance(notice, HattrError):
        place.error(escape(without_paths(notice)))
    elif notice:
        st.toast(escape(notice))
