"""The Exchange view: download a task's files, and import those of colleagues."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from hattr_core.annotation import exporting
from hattr_core.annotation.adjudication import gold_of, outcomes_of, without_gold
from hattr_core.annotation.database import Database
from hattr_core.annotation.importing import Imported, OtherTaskError, import_files, import_gold
from hattr_core.annotation.task_files import MAX_TASK_BYTES, user_file, write_task
from hattr_core.annotation.tasks import Work
from hattr_core.files import file_name
from hattr_core.messages import count_text
from hattr_core.tables import MAX_BYTES, UserFile
from hattr_core.ui import notices, table_questions
from hattr_core.ui.annotation import people, starting
from hattr_core.ui.text import escape

_WHOLE = (slice(None),)


def show(database: Database, work: Work) -> None:
    """Draw the downloads beside the forms that import."""
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Download**")
        _downloads(database, work)
        if not people.name():
            people.ask(work)
    with right:
        st.markdown("**Import**")
        importer(database, "Colleagues’ votes (CSV, Excel) or task files", work.task.id)
        _gold_importer(database, work.task.id)


def importer(database: Database, label: str, task_id: str = "") -> None:
    """Draw a form that imports votes and task files. Without `task_id` it opens their task."""
    pending = f"annotate:unconfirmed:{task_id}"
    unclear = f"annotate:unclear votes:{task_id}"

    def run(files: list[UserFile], other_tasks: bool = False) -> str:
        st.session_state.pop(pending, None)
        try:
            done = import_files(database, files, task_id, other_tasks)
        except OtherTaskError as question:
            st.session_state[pending] = str(question), files
            return ""
        if not task_id:
            starting.open_task(done.task_id)
        return _report(done)

    def submit() -> str | None:
        files = [user_file(each.name, each.getvalue()) for each in st.session_state["imports"]]
        return table_questions.attempt(unclear, run, files) if files else "Choose a file first."

    with st.form("import", clear_on_submit=True):
        megabytes = MAX_TASK_BYTES // 10**6
        st.file_uploader(
            label, accept_multiple_files=True, max_upload_size=megabytes, key="imports"
        )
        st.form_submit_button("Import", on_click=notices.reporting(submit))
    table_questions.ask(unclear)
    if pending in st.session_state:
        question, files = st.session_state[pending]
        st.warning(escape(question))
        with st.container(horizontal=True):
            st.button("Import anyway", on_click=notices.reporting(lambda: run(files, True)))
            st.button("Cancel", on_click=st.session_state.pop, args=[pending, None])


def _gold_importer(database: Database, task_id: str) -> None:
    unclear = f"annotate:unclear gold:{task_id}"

    def run(files: list[UserFile]) -> str:
        return _report(import_gold(database, files[0], task_id, people.name() or "a gold file"))

    def submit() -> str | None:
        upload = st.session_state["gold import"]
        if not upload:
            return "Choose a file first."
        return table_questions.attempt(unclear, run, [UserFile(upload.name, upload.getvalue())])

    with st.expander("Import gold as decisions"), st.form("gold", border=False):
        st.caption("Each row that differs from the task’s gold becomes a decision.")
        st.file_uploader("Gold file", max_upload_size=MAX_BYTES // 10**6, key="gold import")
        st.form_submit_button("Import gold", on_click=notices.reporting(submit))
    table_questions.ask(unclear)


def _report(done: Imported) -> str:
    notices.warn(done.notes)
    return str(done)


def _downloads(database: Database, work: Work) -> None:
    task, name = work.task, people.name()

    def offer(
        label: str,
        about: str,
        file: tuple[str, str],
        write: Callable[[Work], bytes],
        parts: Sequence[slice] = _WHOLE,
        disabled: bool = False,
    ) -> None:
        ending, extension = file
        for number, part in enumerate(parts, 1):
            suffix = f" {number} of {len(parts)}" if len(parts) > 1 else ""

            # Read at the click, since colleagues may have voted since this page was drawn.
            def content(part: slice = part) -> bytes:
                return write(exporting.part_of(database.work(task.id), part))

            saved_as = f"{file_name(task.name)}-{file_name(ending + suffix, extension)}"
            with st.container(horizontal=True, vertical_alignment="center"):
                st.download_button(
                    label + suffix,
                    content,
                    saved_as,
                    width=170,
                    on_click="ignore",
                    disabled=disabled,
                )
                caption = about if number == 1 else "A further part. Import all the parts."
                st.caption(caption, width="stretch")

    def mine(whole: Work) -> Work:
        # Whoever collects the votes decides who is left out.
        return Work(replace(whole.task, left_out=()), tuple(whole.votes_of(name).values()))

    def gold_seen(now: Work) -> bytes:
        if name:
            database.note_guess_seen(task.id, name, gold_of(outcomes_of(now)))
        return exporting.gold_csv(now)

    def votes_seen(now: Work) -> bytes:
        if name:
            database.note_guess_seen(task.id, name, now.judged_by_others(name))
        return exporting.votes_csv(now)

    about = "Items, attributes and guidelines, without votes. Send it to each annotator."
    offer("Task", about, ("task", ".json"), lambda now: write_task(Work(now.task)))
    about = "Send them to whoever collects the votes." if name else "Give your name below first."
    offer(
        "My votes",
        f"Your judgments as CSV. {about}",
        (f"votes {name}", ".csv"),
        lambda now: exporting.votes_csv(mine(now)),
        exporting.votes_parts(mine(work)),
        disabled=not name,
    )
    about = "Everyone’s latest judgments as CSV, with skips and comments."
    if task.left_out:
        about += " The column left_out marks those that do not count."
    offer("All votes", about, ("votes", ".csv"), votes_seen, exporting.votes_parts(work))
    outcomes = outcomes_of(work)
    gold = len(gold_of(outcomes))
    *lacking, unjudged = without_gold(outcomes, len(task.items))
    about = (
        f"Majorities and decisions as CSV: {count_text(gold, 'item')}, without "
        f"{', '.join(lacking)} and {unjudged}."
    )
    offer("Gold", about, ("gold", ".csv"), gold_seen, disabled=not gold)
    about = "The task with every vote and decision ever made. Keep it as a backup."
    offer("Everything", about, ("everything", ".json"), write_task, exporting.history_parts(work))
