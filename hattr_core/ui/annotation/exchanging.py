"""The Exchange view: files for colleagues on other computers, and theirs."""

from collections.abc import Callable

import streamlit as st

from hattr_core.annotation.adjudication import gold_table, outcomes_of
from hattr_core.annotation.database import Database
from hattr_core.annotation.exchange import file_stem, import_files, import_gold
from hattr_core.annotation.task_files import write_task
from hattr_core.annotation.tasks import Work, current
from hattr_core.annotation.votes import votes_table
from hattr_core.tables import MAX_BYTES, UserFile
from hattr_core.tables.writing import to_csv
from hattr_core.ui.annotation import notices, people, starting

_MEGABYTES = MAX_BYTES // 10**6


def show(database: Database, work: Work) -> None:
    task, name = work.task, people.name()

    def download(label: str, about: str, ending: str, make: Callable[[Work], bytes]) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            file = f"{file_stem(task.name)}-{ending}"
            # Read at the click, since colleagues may have voted since this page was drawn.
            st.download_button(
                label, lambda: make(database.work(task.id)), file, width=170, on_click="ignore"
            )
            st.caption(about, width="stretch")

    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Download**")
        about = "Items, attributes and guidelines, without votes. Send it to each annotator."
        download("Task", about, "task.json", lambda now: write_task(Work(now.task)))
        if name:
            download(
                "My votes",
                "Your judgments as CSV. Send them to whoever collects the votes.",
                f"votes-{file_stem(name)}.csv",
                lambda now: to_csv(votes_table(now.votes_of(name).values(), task.attributes)),
            )
        download(
            "All votes",
            "Everyone’s latest judgments as CSV, with skips and comments.",
            "votes.csv",
            lambda now: to_csv(votes_table(current(now.votes), task.attributes)),
        )
        outcomes = outcomes_of(work)
        tied = sum(outcome.gold is None for outcome in outcomes)
        download(
            "Gold",
            f"Majorities and decisions as CSV: {len(outcomes) - tied:,} items, without "
            f"{tied:,} tied and {len(task.items) - len(outcomes):,} unjudged.",
            "gold.csv",
            lambda now: to_csv(gold_table(outcomes_of(now), task.attributes)),
        )
        about = "The task with every vote and decision ever made. Keep it as a backup."
        download("Everything", about, "everything.json", write_task)
    with right:
        st.markdown("**Import**")
        importer(database, "Colleagues’ votes (CSV, Excel) or task files", task.id)
        with st.expander("Import gold as decisions"), st.form("gold", border=False):
            st.caption("Each row that differs from the task’s gold becomes a decision.")
            upload = st.file_uploader("Gold file", max_upload_size=_MEGABYTES)
            if st.form_submit_button("Import gold") and upload:
                with notices.in_place():
                    file = UserFile(upload.name, upload.getvalue())
                    st.success(str(import_gold(database, file, task.id, name or "a gold file")))


def importer(database: Database, label: str, task_id: str = "") -> None:
    """Without a task, the imported one is opened."""

    def run() -> object:
        uploads = st.session_state["imports"]
        if not uploads:
            return "Choose a file first."
        done = import_files(database, [UserFile(u.name, u.getvalue()) for u in uploads], task_id)
        if not task_id:
            starting.open_task(done.task_id)
        return done

    with st.form("import", clear_on_submit=True):
        st.file_uploader(
            label, accept_multiple_files=True, max_upload_size=_MEGABYTES, key="imports"
        )
        st.form_submit_button("Import", on_click=notices.reporting(run))
