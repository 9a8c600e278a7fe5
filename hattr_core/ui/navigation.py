"""The frame around every page, and what the user takes along from one page to the next."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from hattr_core.errors import HattrError
from hattr_core.model.settings import FIELDS
from hattr_core.patterns import SIDES
from hattr_core.ui import manual, state
from hattr_core.ui.text import show_error

HERE = Path(__file__).parent

_CARRIED = ("store", *SIDES, *FIELDS)  # parameters that every page shares
_RESUMED = ("/compare", "/study", "/present")  # pages that reopen as they were left
_LINKS, _ANSWER = "links", "answer to the last click"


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
    # Streamlit opens a whole address in a new tab, so users keep their place.
    help_page = st.Page(manual.address(st.context.url or "http://localhost"), title="Help")
    page = st.navigation([*pages, help_page], position="top")
    st.set_page_config(page_title=f"{page.title} · hattr")
    if _has_new_click():
        state.catch_up()
    state.accept_url()
    _remember(f"/{page.url_path}")
    _answer_click([f"/{each.url_path}" for each in pages])
    with _explaining_errors():
        page.run()


def as_fragment(page: Callable[[], None]) -> Callable[[], None]:
    """Let a page's own widgets redraw it without the frame, which the browser is slow to redo."""

    @st.fragment
    def fragment() -> None:
        state.catch_up()
        if _has_new_click():  # the browser sent it together with an edit to the page
            st.rerun()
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


def _click() -> dict[str, str]:
    """Return the id and address of the last click on a link, as navigation.js reported them."""
    return st.session_state.get(_LINKS, {}).get("click") or {}


def _has_new_click() -> bool:
    return bool(_click()) and _click()["id"] != st.session_state.get(_ANSWER, {}).get("id")


def _answer_click(paths: list[str]) -> None:
    """Draw the component that reports clicks, and tell it where the last one leads."""
    if _has_new_click():
        click = _click()
        st.session_state[_ANSWER] = {"id": click["id"], "url": _target(click["address"], paths)}
    script = (HERE / "navigation.js").read_text(encoding="utf-8")
    component = st.components.v2.component("hattr_links", js=script)
    answer = st.session_state.get(_ANSWER, {"id": ""})
    component(key=_LINKS, data=answer, on_click_change=lambda: None)


def _remember(path: str) -> None:
    own = {name: value for name, value in st.query_params.items() if name not in _CARRIED}
    if own and path in _RESUMED:
        st.session_state[f"view of {path}"] = own


def _target(address: str, paths: list[str]) -> str:
    """Give a link without a query the current phrase and settings, and that page's last view."""
    link = urlsplit(address)
    path = link.path if link.path in paths else "/"
    carried = {name: state.param(name) for name in _CARRIED}
    return state.url(path, dict(parse_qsl(link.query)) or last_view(path) | carried)
