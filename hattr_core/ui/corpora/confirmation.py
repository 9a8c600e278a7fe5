"""Ask before anything is lost."""

from collections.abc import Callable

import streamlit as st

from hattr_core.ui import notices
from hattr_core.ui.text import escape

_QUESTION = "corpora:question"


def ask(title: str, text: str, verb: str, action: Callable[[], object]) -> None:
    """Open a dialog that runs `action` if the user presses `verb`. No URL can open it."""
    st.session_state[_QUESTION] = title, text, verb, action


def show() -> bool:
    """Open the dialog of the pending question, and tell whether there is one."""
    if question := st.session_state.get(_QUESTION):
        dialog = st.dialog(question[0], on_dismiss=lambda: st.session_state.pop(_QUESTION, None))
        dialog(_answer)(*question[1:])
    return bool(question)


def _answer(text: str, verb: str, action: Callable[[], object]) -> None:
    st.markdown(escape(text))
    with st.container(horizontal=True, horizontal_alignment="right"):
        keep, go = st.button("Keep it"), st.button(verb, type="primary")
    if keep or go:
        if st.session_state.pop(_QUESTION, None) and go:  # once, however often it is clicked
            notices.reporting(action)()
        st.rerun()
