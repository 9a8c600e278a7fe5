"""The frame around every page."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from hattr_core.errors import HattrError
from hattr_core.ui import state
from hattr_core.ui.text import show_error

HERE = Path(__file__).parent


def page_file(name: str) -> Path:
    """For `st.page_link`."""
    return HERE / "pages" / f"{name}.py"


def run(titles: Mapping[str, str]) -> None:
    """Show the page that the URL names. The first of `titles` is the home page."""
    icon = (HERE / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(page_icon=icon, layout="wide")
    st.logo((HERE / "logo.svg").read_text(encoding="utf-8"))
    st.html(HERE / "style.css")
    pages = [st.Page(page_file(name), title=title) for name, title in titles.items()]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · hattr")
    _carry_store(page.title, f"/{page.url_path}")
    with _explaining_errors():
        page.run()


def alone(page: Callable[[], None]) -> Callable[[], None]:
    """Let a page's own widgets redraw it without the frame, which the browser is slow to redo."""
    return st.fragment(_explaining_errors()(page))


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except HattrError as error:
        show_error(error)
        if st.query_params:
            st.button("Start again with the default settings", on_click=st.query_params.clear)


def _carry_store(page: str, path: str) -> None:
    """Changing page empties the URL, but should not change the store."""
    last_page, last_store = st.session_state.get("frame", (page, ""))
    if page != last_page and last_store and not state.param("store"):
        state.go(path, st.query_params.to_dict() | {"store": last_store}, replace=True)
        st.stop()
    st.session_state["frame"] = (page, state.param("store"))
