"""The Settings view. A task's kind, attributes and readings are fixed: votes depend on them."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from hattr_core.annotation import revisions
from hattr_core.annotation.candidates import with_items
from hattr_core.annotation.database import Database
from hattr_core.annotation.tasks import MAX_GUIDELINES, MAX_NAME, Edit, Task, Work, plain_text
from hattr_core.ui import notices, state
from hattr_core.ui.annotation import starting
from hattr_core.ui.browser.channels import memory
from hattr_core.ui.text import escape, showing_errors

_SETTINGS = ("name", "guidelines", "start", "left_out")
_ADDITIONS = "annotate:additions"
_SHOWN_EDITS = 50


def show(database: Database, work: Work) -> None:
    """Draw the settings with their history, and the ways to add items and to archive."""
    left, right = st.columns(2, gap="large")
    with left:
        _form(database, work)
        _history(database, work.task)
    with right:
        _add_items(database, work.task)
        st.divider()
        _archive(database, work.task)


def _form(database: Database, work: Work) -> None:
    task = work.task
    name = st.text_input("Name of the task", max_chars=MAX_NAME, **_bind(task, "name"))
    guidelines = st.text_area(
        "Guidelines for annotators",
        height=190,
        max_chars=MAX_GUIDELINES,
        **_bind(task, "guidelines"),
    )
    start = st.radio(
        "Each item starts with",
        starting.starts(with_labels=bool(task.labels) or task.start == "labels"),
        format_func=starting.STARTS.__getitem__,
        **_bind(task, "start"),
    )
    left_out = st.multiselect(
        "Leave out the votes of",
        list(dict.fromkeys([*work.annotators, *task.left_out])),
        placeholder="Nobody",
        select_all=False,
        help="For trial runs and mistyped names. The votes are kept, but do not count.",
        **_bind(task, "left_out"),
    )
    edited = _edited(task)
    with st.container(horizontal=True, vertical_alignment="center"):
        pressed = st.button("Save settings", type="primary")
        if edited:
            st.button("Discard changes", on_click=state.forget_private, args=[_key(task)])
            st.caption("Not saved yet.")
    if pressed:
        opened = replace(task, **edited)  # shows whether a colleague changed the same setting
        if guidelines != opened.guidelines:
            guidelines = plain_text(guidelines)
        with showing_errors():
            typed = replace(
                opened, name=name, guidelines=guidelines, start=start, left_out=tuple(left_out)
            )
            notices.warn(database.save_settings(opened, typed).notes)
            state.forget_private(_key(task))
            notices.after_rerun("The settings are saved.")


def _bind(task: Task, setting: str) -> dict[str, Any]:
    """Keep a setting's unsaved value in the tab, beside the value that the user began to edit."""
    saved = list(task.left_out) if setting == "left_out" else getattr(task, setting)
    kept = state.bind_private(_key(task, setting), saved)

    def changed() -> None:
        kept["on_change"]()
        if setting not in _edited(task):
            memory()[_key(task, f"{setting}:before")] = saved

    return kept | {"on_change": changed}


def _edited(task: Task) -> dict[str, Any]:
    """Return the settings with unsaved edits, each with its value before the first of them."""
    before = {setting: memory().get(_key(task, f"{setting}:before")) for setting in _SETTINGS}
    return {setting: value for setting, value in before.items() if value is not None}


def _key(task: Task, setting: str = "") -> str:
    return f"settings:{task.id}:{setting}"


def _history(database: Database, task: Task) -> None:
    def restore(edit: Edit) -> str:
        database.change(task.id, lambda saved: revisions.edit(saved, {edit.setting: edit.old}))
        state.forget_private(_key(task, edit.setting.partition(":")[0]))
        return f"Restored {revisions.title(edit.setting)}."

    present = revisions.settings_of(task)
    earlier = {
        (edit.setting, edit.old): edit
        for edit in task.edits
        if edit.old != present.get(edit.setting, "")
    }
    if not earlier:
        return
    with st.expander(f"Earlier settings ({len(earlier)})"):
        for number, edit in enumerate(sorted(earlier.values(), reverse=True)[:_SHOWN_EDITS]):
            with st.container(horizontal=True, vertical_alignment="center"):
                when = edit.time[:16].replace("T", " ")
                about = f"Until {when} UTC, {revisions.title(edit.setting)}:"
                st.caption(escape(about), width="stretch")
                st.button(
                    "Restore",
                    key=f"restore:{number}:{edit.time}",
                    on_click=notices.reporting(partial(restore, edit)),
                )
            st.text(revisions.value_text(edit.setting, edit.old))


def _add_items(database: Database, task: Task) -> None:
    unit: starting.Unit = "sentence" if task.has_sentences else task.kind
    st.markdown(f"**Add {unit}s**")
    about = f"The task has {len(task.items):,}."
    if task.source:
        about += f" They began as: {task.source}."
    st.caption(escape(about))
    additions, more = st.session_state.get(_ADDITIONS, 0), None
    with showing_errors():
        more = starting.typed_or_uploaded(unit, f"more:{task.id}:{additions}")
    if st.button("Add to the task") and more:
        with showing_errors():
            database.change(task.id, lambda saved: with_items(saved, more.items))
            st.session_state[_ADDITIONS] = additions + 1  # a new key empties the uploader
            state.forget_private(f"more:{task.id}:")
            notices.after_rerun(f"Added {len(set(more.items) - set(task.items)):,}.")


def _archive(database: Database, task: Task) -> None:
    def archive() -> str:
        database.archive(task.id)
        state.update(task=None, view=None)
        return f"“{task.name}” is archived."

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Archive the task", on_click=notices.reporting(archive))
        st.caption("Takes it off the list. Nothing is deleted.", width="stretch")
