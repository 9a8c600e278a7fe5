"""The tasks on this computer, and the offer to add a phrase that came from Explore."""

from collections import Counter
from functools import partial
from html import escape as html

import streamlit as st

from hattr_core.annotation.candidates import Candidates, with_items
from hattr_core.annotation.database import Database
from hattr_core.annotation.tasks import Task
from hattr_core.messages import count_text, shortlist
from hattr_core.ui import notices, state
from hattr_core.ui.annotation import exchanging, judging, starting
from hattr_core.ui.text import escape
from hattr_core.uses import Use


def show(database: Database) -> None:
    """Draw the open and the archived tasks, beside the form that imports one."""
    tasks, archived = database.tasks(), database.tasks(archived=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        _title("Annotation tasks")
        st.button("New task", type="primary", on_click=state.update, kwargs={"view": "new"})
    listing, importing = st.columns([5, 3], gap="medium")
    with listing:
        if not tasks:
            with st.container(border=True):
                st.markdown(
                    "**Make a gold standard, or check one.** That is a list of phrases or words "
                    "with the attributes that people agree on.\n\n"
                    "1. Start a task from a gold set, your own list or a sample of the corpus.\n"
                    "2. Each colleague judges its items, one at a time, from the keyboard.\n"
                    "3. See how well you agree, settle the ties, and score the model on the result."
                )
        for task in tasks:
            _row(database, task)
        if archived:
            with st.expander(f"Archived ({len(archived)})"):
                for task in archived:
                    with st.container(horizontal=True, vertical_alignment="center"):
                        st.markdown(escape(task.name), width="stretch")
                        restore = notices.reporting(partial(database.archive, task.id, False))
                        st.button("Restore", key=f"restore:{task.id}", on_click=restore)
    with importing:
        exchanging.importer(database, "Did a colleague send you a task file?")


def heading(title: str) -> None:
    """Draw the way back to the list, and a title. Call it inside a horizontal container."""
    st.button(
        "Tasks",
        icon=":material/arrow_back:",
        type="tertiary",
        on_click=state.update,
        kwargs=dict.fromkeys(["task", "view", "add_adjective", "add_noun"]),
    )
    _title(title)


def offered_item() -> Use | None:
    """Return the item that a link from Explore offers, if any."""
    item = Use(state.param("add_adjective"), state.param("add_noun")).normalised()
    return item if item.phrase else None


def offer(database: Database, item: Use) -> None:
    """Ask which task an item from Explore should join."""
    # Whoever comes from Explore has seen the model's answer.
    st.session_state.setdefault(judging.SEEN_IN_EXPLORE, set()).add(item)
    with st.container(horizontal=True, vertical_alignment="center"):
        heading(f"Add “{item}” to a task")
    fitting = [task for task in database.tasks() if task.kind == item.kind]
    if state.param("view") == "new" or not fitting:
        starting.show(database, Candidates(item.kind, [item], "Explore"))
        return

    def add(task: Task) -> str:
        database.change(task.id, lambda now: with_items(now, [item]))
        starting.open_task(task.id)
        return f"Added “{item}” at the end of “{task.name}”."

    for task in fitting:
        with st.container(border=True, horizontal=True, vertical_alignment="center", width=760):
            _summary(task.name, _size(task))
            st.button(
                "Already in it" if item in task.items else "Add to this task",
                key=f"add:{task.id}",
                disabled=item in task.items,
                on_click=notices.reporting(partial(add, task)),
            )
    st.button("Start a new task with it", on_click=state.update, kwargs={"view": "new"})


def _row(database: Database, task: Task) -> None:
    work = database.work(task.id)
    done = Counter(vote.annotator for vote in work.latest)
    progress = shortlist([f"{name} {done[name]:,}" for name in work.annotators])
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        _summary(task.name, f"{_size(task)} · {progress or 'not started'}")
        st.button("Open", key=f"open:{task.id}", on_click=starting.open_task, args=[task.id])


def _size(task: Task) -> str:
    return count_text(len(task.items), "sentence" if task.has_sentences else task.kind)


def _summary(name: str, detail: str) -> None:
    st.html(f'<p class="vector-title">{html(name)}</p><p class="aside">{html(detail)}</p>')


def _title(text: str) -> None:
    st.html(f'<h1 class="answer" style="font-size: 1.5rem">{html(text)}</h1>')
