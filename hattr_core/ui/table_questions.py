"""Show the column picker for an uploaded table, and read the table again with the answer."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from hattr_core.errors import UnclearColumns
from hattr_core.tables import UserFile
from hattr_core.ui import notices
from hattr_core.ui.browser.channels import scroll_here
from hattr_core.ui.column_picker import pick_columns
from hattr_core.ui.text import escape, showing_errors

T = TypeVar("T")


def read_asking(file: UserFile, read: Callable[[UserFile], T], key: str) -> T | None:
    """Read a file on each redraw, under the picker if need be. Returns None while it is unclear."""
    try:
        return read(file)
    except UnclearColumns as question:
        answered, problem = _answered(file, question, key), question.problem
    try:
        return read(answered)
    except UnclearColumns as further:
        if further.problem != problem:
            st.info(escape(further.problem))
        return None


def attempt(key: str, use: Callable[[list[UserFile]], T], files: list[UserFile]) -> T | None:
    """Use newly uploaded files, or keep them under `key` until `ask` has an answer."""
    forget(key)
    return _attempt(key, use, files)


def forget(key: str) -> None:
    """Drop the files that wait for an answer."""
    st.session_state.pop(key, None)


def ask(key: str) -> None:
    """Draw the picker if `attempt` has left a question, and use the files with its answer."""
    if key not in st.session_state:
        return
    question, use, files = st.session_state[key]
    asked = next(file for file in files if file.name == question.file)
    with st.container():
        answered = _answered(asked, question, key)
        with st.container(horizontal=True):
            confirmed = st.button("Use these columns", key=f"{key}:use", type="primary")
            st.button("Cancel", key=f"{key}:cancel", on_click=forget, args=[key])
        if st.session_state.pop(f"{key}:is new", False):
            scroll_here()
    if confirmed:
        files = [answered if file is asked else file for file in files]
        with showing_errors():
            notices.after_rerun(_attempt(key, use, files))


def _attempt(key: str, use: Callable[[list[UserFile]], T], files: list[UserFile]) -> T | None:
    """Any other error leaves an open question as it is, so that a wrong choice can be corrected."""
    try:
        result = use(files)
    except UnclearColumns as question:
        st.session_state.update({key: (question, use, files), f"{key}:is new": True})
        return None
    forget(key)
    return result


def _answered(file: UserFile, question: UnclearColumns, key: str) -> UserFile:
    """Attach the picked columns. A role left empty is not read, whatever the header says."""
    picked = pick_columns(question, key) or {}
    columns = dict(file.columns) | {role.name: picked.get(role.name, "") for role in question.roles}
    return replace(file, columns=tuple(columns.items()))
