"""Show the results, errors and warnings of callbacks, which run before the page is drawn."""

from collections.abc import Callable, Iterable

import streamlit as st

from hattr_core.errors import HattrError, SetupError
from hattr_core.ui.browser.channels import scroll_here
from hattr_core.ui.text import escape, show_error

_RESULT = "notice"
_WARNINGS = "warnings"


def reporting(action: Callable[[], object], place: str = "") -> Callable[[], None]:
    """Wrap a callback so that its result, if any, or its error appears at `show(place)`."""

    def run() -> None:
        try:
            st.session_state[_RESULT + place] = action()
        except HattrError as error:
            st.session_state[_RESULT + place] = error
        except OSError as error:
            problem = f"That did not work ({error}). Mend that and try again."
            st.session_state[_RESULT + place] = SetupError(problem)

    return run


def after_rerun(notice: object) -> None:
    """Redraw the page, with a message of success if there is one."""
    st.session_state[_RESULT] = notice
    st.rerun()


def warn(notes: Iterable[str]) -> None:
    """Add notes about replaced work. They stay on the page until they are dismissed."""
    st.session_state[_WARNINGS] = list(
        dict.fromkeys([*st.session_state.get(_WARNINGS, []), *notes])
    )


def show(place: str = "") -> None:
    """Draw the messages that callbacks have stored. Without a `place`, these include warnings."""
    # Always drawn: Streamlit would remount the elements below if their position changed.
    slot = st.empty()
    result = st.session_state.pop(_RESULT + place, None)
    warnings = None if place else st.session_state.get(_WARNINGS)
    failed = isinstance(result, HattrError)
    if failed or warnings:
        with slot.container():
            if failed:
                show_error(result)
                scroll_here()
            if warnings:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.warning("  \n".join(map(escape, warnings)))
                    st.button("Dismiss", on_click=st.session_state.update, args=[{_WARNINGS: []}])
    if result and not failed:
        st.toast(escape(result))
