"""Builds that are running, stopped, failed or just finished."""

from functools import partial

import streamlit as st

from hattr_core.errors import StoreError
from hattr_core.store.building import jobs
from hattr_core.store.building.jobs import Job, JobStatus
from hattr_core.store.building.progress import Stage
from hattr_core.ui import notices, state
from hattr_core.ui.browser.channels import scroll_here
from hattr_core.ui.corpora import confirmation, summary
from hattr_core.ui.text import show_error, showing_errors

_JUST_STARTED = "corpora:just-started"
_STOPPED = {
    "cancelled": "You cancelled this build.",
    "interrupted": "This build was interrupted, perhaps because the computer shut down.",
}


def show() -> None:
    """Draw a card for each job."""
    just_started = st.session_state.pop(_JUST_STARTED, None)
    for job in jobs.jobs():
        status = job.status()
        with st.container(border=True, key=f"build-{job.name.encode(errors='replace').hex()}"):
            if status.state == "running":
                _running(job)
            elif status.state == "done":
                _done(job)
            else:
                _stopped(job, status)
            if job.id == just_started:
                scroll_here()


def follow(job: Job) -> None:
    """Scroll to a job that the form has just started."""
    st.session_state[_JUST_STARTED] = job.id


@st.fragment(run_every=1)
@showing_errors()
def _running(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        note = "You can close this page or stop hattr: the build goes on."
        summary.heading(f"Building “{job.name}”", "", note)
        st.button("Cancel", f"cancel:{job.id}:{job.name}", on_click=notices.reporting(job.cancel))
    st.progress(status.share, _position(status) or "Starting")


def _stopped(job: Job, status: JobStatus) -> None:
    failed = status.state == "failed"
    with st.container(horizontal=True, vertical_alignment="center"):
        if failed:
            summary.heading(f"“{job.name}” could not be built")
        else:
            kept = "Resuming keeps what was done."
            where = f"{_position(status)}. {kept}" if status.stage else kept
            summary.heading(f"“{job.name}” is unfinished", _STOPPED[status.state], where)
        st.button("Discard", f"discard:{job.id}:{job.name}", on_click=partial(_ask_to_discard, job))
        label = "Try again" if failed else "Resume"
        st.button(
            label,
            f"resume:{job.id}:{job.name}",
            on_click=notices.reporting(job.resume),
            type="primary",
        )
    if failed:
        show_error(status.message)
        st.caption("To change the files or the options, build again under the same name.")


def _done(job: Job) -> None:
    try:
        report = summary.report_of(job.out)
    except StoreError:  # damaged or removed since; the list of stores says so
        report = None
    with st.container(horizontal=True, vertical_alignment="center"):
        usable = report is not None and report.manifest.has_hits
        if report:
            outcome = "is ready" if usable else "has no hits"
            summary.heading(f"“{job.name}” {outcome}", *summary.lines(report)[:2])
        else:
            summary.heading(f"“{job.name}” was built, but can no longer be opened")
        st.button("Close", f"close:{job.id}:{job.name}", on_click=notices.reporting(job.discard))
        if usable and st.button("Explore it", f"explore:{job.id}:{job.name}", type="primary"):
            notices.reporting(job.discard)()
            state.go("/", {"store": job.name})
    if report:
        summary.show(report)


def _position(status: JobStatus) -> str:
    if status.stage is None:
        return ""
    step = f"Step {2 if status.stage is Stage.WRITING else 1} of 2: "
    share = f", {status.share:.0%}" if status.share else ""
    return f"{step}{status.stage.lower()}{share}"


def _ask_to_discard(job: Job) -> None:
    text = f"The work done on “{job.name}” and hattr's copies of the files will be removed. "
    text += "Your own files and finished stores stay."
    confirmation.ask("Discard this build?", text, "Discard build", job.discard)
