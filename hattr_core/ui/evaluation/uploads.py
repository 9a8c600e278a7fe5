"""Uploads of gold and prediction files, which are kept in the user's data folder."""

from collections.abc import Callable

import streamlit as st

from hattr_core.tables import MAX_BYTES, UserFile
from hattr_core.tables.saved_gold import SUFFIXES, open_saved, save_gold, saved_gold
from hattr_core.ui import notices, table_questions


def saved_file(folder: str, key: str) -> UserFile | None:
    """Open an earlier upload, or return None if there is none of that name."""
    path = saved_gold(folder).get(key)
    return open_saved(path) if path else None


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

    def save(files: list[UserFile]) -> None:
        check(files[0])
        opened(save_gold(files[0], folder))

    def receive() -> None:
        if upload := st.session_state[key]:
            st.session_state[f"{folder}_uploads"] = count + 1  # a new key empties the uploader
            table_questions.attempt(
                f"unclear {folder}", save, [UserFile(upload.name, upload.getvalue())]
            )

    with st.popover(button, key=f"{folder}_popover_{count}"), st.container(width=420):
        st.file_uploader(
            f"Your own {folder}",
            type=list(SUFFIXES),
            max_upload_size=MAX_BYTES // 10**6,
            key=key,
            on_change=notices.reporting(receive, folder),
        )
        st.caption(f"{hint} A copy is kept in your data folder.")


def show_problem(folder: str) -> None:
    """Show why the last upload to a folder was refused, or ask for its unclear columns."""
    notices.show(folder)
    table_questions.ask(f"unclear {folder}")
