"""The frame around every page, and what the user takes along from one page to the next."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from hattr_core.errors import HattrError
from hattr_core.patterns import SIDES
from hattr_core.ui import state
from hattr_core.ui.text import show_error

HERE = Path(__file__).parent

_CARRIED = ("store", *SIDES, *state.SETTINGS)  # parameters that every page shares
_RESUMED = ("/compare", "/discover", "/present")  # pages that reopen as they were left
_LINKS = "links"


def page_file(name: str) -> Path:
    """Return a page's script, for `st.page_link`."""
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
    clicked = _clicked_link()
    state.accept_url()
    _remember(f"/{page.url_path}")
    if clicked:
        _follow(clicked, [f"/{each.url_path}" for each in pages])
        return
    with _explaining_errors():
        page.run()


def alone(page: Callable[[], None]) -> Callable[[], None]:
    """Let a page's own widgets redraw it without the frame, which the browser is slow to redo."""

    @st.fragment
    def fragment() -> None:
        state.catch_up()
        with _explaining_errors():
            page()

    return fragment


def last_view(path: str) -> dict[str, str]:
    """Return a page's own parameters, such as a typed talk, as this session last had them."""
    return st.session_state.get(f"view of {path}", {})


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except HattrError as error:
        show_error(error)
        if st.query_params:
            st.button("Start again with the default settings", on_click=state.clear)


def _clicked_link() -> str | None:
    """Return the address of the link that was just clicked.

    The click arrives as a widget's value, so text that was typed just before it is not lost.
    """
    script = (HERE / "navigation.js").read_text(encoding="utf-8")
    component = st.components.v2.component("hattr_links", js=script)
    return component(key=_LINKS, on_clicked_change=state.catch_up).get("clicked")


def _remember(path: str) -> None:
    own = {name: value for name, value in st.query_params.items() if name not in _CARRIED}
    if own and path in _RESUMED:
        st.session_state[f"view of {path}"] = own


def _follow(address: str, paths: list[str]) -> None:
    """Open a link as it is written or, if it only names a page, with what the user has made."""
    link = urlsplit(address)
    path = link.path if link.path in paths else "/"
    carried = {name: state.param(name) for name in _CARRIED}
    state.go(path, dict(parse_qsl(link.query)) or last_view(path) | carried)
