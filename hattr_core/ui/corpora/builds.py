"""Builds that are running, stopped, failed or just finished."""

import shlex
import subprocess
import sys
from functools import partial

import streamlit as st

from hattr_core.errors import SetupError, StoreError
from hattr_core.extraction.tagging import tagger
from hattr_core.store.building import jobs
from hattr_core.store.building.jobs import Job, Status
from hattr_core.ui.corpora import questions, shelf, summary
from hattr_core.ui.text import show_error

_STEPS = ("Matching patterns", "Sampling pairs", "Writing the store")
_STOPPED = {
    "cancelled": "You cancelled this build.",
    "interrupted": "This build was interrupted, perhaps because the computer shut down.",
}


def show() -> None:
    for job in jobs.jobs():
        status = job.status()
        with st.container(border=True, key=f"build-{job.name.encode(errors='replace').hex()}"):
            if status.state == "running":
                _running(job)
            elif status.state == "done":
                _done(job)
            else:
                _stopped(job, status)


def has_tagger() -> bool:
    try:
        return bool(tagger.description())
    except SetupError:
        return False


def tagger_help(then: str) -> None:
    """How to install spaCy's model, for someone who has never opened a terminal."""
    words = [sys.executable, "-m", "spacy", "download", tagger.MODEL]
    windows = sys.platform == "win32"
    st.markdown(
        "To find adjectives and nouns in plain text, hattr needs a small, free model of English, "
        "and this computer does not have it yet. You install it once:\n\n"
        f"1. Open the program **{'Command Prompt' if windows else 'Terminal'}**.\n"
        "2. Copy the line below into it and press Enter. It needs the internet.\n"
        f"3. When it has finished, {then}."
    )
    line = subprocess.list2cmdline(words) if windows else shlex.join(words)
    st.code(line, language=None, wrap_lines=True)


@st.fragment(run_every=1)
def _running(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        note = "You can close this page or stop hattr: the build goes on."
        summary.heading(f"Building “{job.name}”", "", note)
        st.button("Cancel", f"cancel:{job.name}", on_click=questions.attempt, args=[job.cancel])
    st.progress(status.share, _position(status) or "Starting")


def _stopped(job: Job, status: Status) -> None:
    failed = status.state == "failed"
    with st.container(horizontal=True, vertical_alignment="center"):
        if failed:
            summary.heading(f"“{job.name}” could not be built")
        else:
            kept = "Resuming keeps what was done."
            where = f"{_position(status)}. {kept}" if status.stage else kept
            summary.heading(f"“{job.name}” is unfinished", _STOPPED[status.state], where)
        st.button("Discard", f"discard:{job.name}", on_click=partial(_ask_to_discard, job))
        st.button(
            "Try again" if failed else "Resume",
            f"resume:{job.name}",
            type="primary",
            on_click=questions.attempt,
            args=[job.resume],
        )
    if failed and tagger.MODEL in status.message:
        tagger_help("press **Try again**")
    elif failed:
        show_error(status.message)
        st.caption("To change the files or their format, build again under the same name.")


def _done(job: Job) -> None:
    try:
        report = summary.of(job.out)
    except StoreError:  # damaged or removed since; the list of stores has the news
        report = None
    with st.container(horizontal=True, vertical_alignment="center"):
        if report:
            summary.heading(f"“{job.name}” is ready", *summary.lines(report)[:2])
        else:
            summary.heading(f"“{job.name}” was built, but can no longer be opened")
        st.button("Close", f"close:{job.name}", on_click=questions.attempt, args=[job.discard])
        if report and st.button("Explore it", f"explore:{job.name}", type="primary"):
            questions.attempt(job.discard)
            shelf.explore(job.name)
    if report:
        summary.hits(report)


def _position(status: Status) -> str:
    step = f"Step {_STEPS.index(status.stage) + 1} of 3: " if status.stage in _STEPS else ""
    share = f", {status.share:.0%}" if status.share else ""
    return f"{step}{status.stage.lower()}{share}"


def _ask_to_discard(job: Job) -> None:
    text = f"The work done on “{job.name}” and hattr's copies of the files will be removed. "
    text += "Your own files and finished stores stay."
    questions.ask("Discard this build?", text, "Discard build", job.discard)
