"""The Settings view. A task's kind and attributes are fixed, since votes rest on them."""

from dataclasses import replace

import streamlit as st

from hattr_core.annotation.candidates import with_items
from hattr_core.annotation.database import Database
from hattr_core.annotation.tasks import MAX_NAME, Work, check_name, now
from hattr_core.ui import state
from hattr_core.ui.annotation import notices, starting
from hattr_core.ui.text import escape


def show(database: Database, work: Work) -> None:
    task = work.task
    left, right = st.columns(2, gap="large")
    with left, st.form("settings", border=False):
        name = st.text_input("Name of the task", task.name, max_chars=MAX_NAME)
        guidelines = st.text_area("Guidelines for annotators", task.guidelines, height=190)
        starts = [each for each in starting.STARTS if each != "labels" or task.labels]
        start = st.radio(
            "Each item starts with",
            starts,
            starts.index(task.start) if task.start in starts else 0,
            format_func=starting.STARTS.__getitem__,
        )
        left_out = st.multiselect(
            "Leave out the votes of",
            list(dict.fromkeys([*work.annotators, *task.left_out])),
            task.left_out,
            placeholder="Nobody",
            select_all=False,
            help="For trial runs and mistyped names. The votes are kept, but do not count.",
        )
        if st.form_submit_button("Save settings", type="primary"):
            with notices.in_place():
                database.change(
                    task.id,
                    lambda saved: replace(
                        saved,
                        name=check_name(name, "The task"),
                        guidelines=guidelines,
                        start=start,
                        left_out=tuple(left_out),
                        revised=now(saved.revised),
                    ),
                )
                notices.after_rerun("The settings are saved.")
    with right:
        st.markdown(f"**Add {task.kind}s**")
        origin = f" They began as: {task.source}." * bool(task.source)
        st.caption(escape(f"The task has {len(task.items):,}.{origin}"))
        more = None
        with notices.in_place():
            more = starting.typed_or_uploaded(task.kind, f"more:{task.id}:{len(task.items)}")
        if st.button("Add to the task") and more:
            with notices.in_place():
                database.change(task.id, lambda saved: with_items(saved, more.items))
                notices.after_rerun(f"Added {len(set(more.items) - set(task.items)):,}.")

        def archive() -> str:
            database.archive(task.id)
            state.update(task=None, view=None)
            return f"“{task.name}” is archived."

        st.divider()
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Archive the task", on_click=notices.reporting(archive))
            st.caption("Takes it off the list. Nothing is deleted.", width="stretch")
