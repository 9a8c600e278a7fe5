"""Uploads of gold and prediction files, which are kept in the user's data folder."""

from collections.abc import Callable

import streamlit as st

from hattr_core.errors import HattrError
from hattr_core.tables import MAX_BYTES, UserFile, open_file
from hattr_core.tables.saved_gold import SUFFIXES, save_gold, saved_gold
from hattr_core.ui.text import show_error


def saved_file(folder: str, key: str) -> UserFile | None:
    """Open an earlier upload under its bare name, so that no message or caption shows its path."""
    path = saved_gold(folder).get(key)
    return UserFile(path.name, open_file(path).data) if path else None


def uploader(
    button: str,
    folder: str,
    hint: str,
    check: Callable[[UserFile], object],
    opened: Callable[[str], None],
) -> None:
    """Draw an upload button. A file that passes `check` is saved, and `opened` gets its key."""
    count = st.session_state.get(f"{folder}_uploads", 0)
    key = f"{folder}_upload_{count}"

    def receive() -> None:
        upload = st.session_state[key]
        if upload is None:
            return
        st.session_state[f"{folder}_uploads"] = count + 1  # new keys empty and close the uploader
        dismiss_problem(folder)
        try:
            file = UserFile(upload.name, upload.getvalue())
            check(file)
            opened(save_gold(file, folder))
        except HattrError as error:
            st.session_state[f"{folder}_problem"] = str(error)

    with st.popover(button, key=f"{folder}_popover_{count}"), st.container(width=420):
        st.file_uploader(
            f"Your own {folder}",
            type=list(SUFFIXES),
            max_upload_size=MAX_BYTES // 10**6,
            key=key,
            on_change=receive,
        )
        st.caption(f"{hint} A copy is kept in your data folder.")


def show_problem(folder: str) -> None:
    """Show why the last upload to a folder was refused, until that is dismissed."""
    if problem := st.session_state.get(f"{folder}_problem"):
        with st.container(horizontal=True, vertical_alignment="center"):
            show_error(f"Not uploaded. {problem}")
            st.button("Dismiss", key=f"{folder}_dismiss", on_click=dismiss_problem, args=[folder])


def dismiss_problem(folder: str) -> None:
    """Forget a folder's refused upload."""
    st.session_state.pop(f"{folder}_problem", None)
