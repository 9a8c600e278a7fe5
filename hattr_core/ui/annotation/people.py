"""Who is at the keyboard, and what they may see without asking."""

import streamlit as st

from hattr_core.annotation.tasks import MAX_NAME, Work, check_name, person
from hattr_core.ui import state
from hattr_core.ui.text import escape


def name() -> str:
    return " ".join(state.param("annotator").split())[:MAX_NAME].strip()


def badge() -> None:
    if name():
        st.button(
            escape(name()),
            icon=":material/person:",
            type="tertiary",
            help="You are working under this name. Click to change it.",
            on_click=state.update,
            kwargs={"annotator": None},
        )


def required(work: Work) -> str:
    """The annotator's name; without one, the page ends in a form that asks for it."""
    if name():
        return name()

    def enter(typed: str) -> None:
        if typed.strip():
            known = {person(each): each for each in work.annotators}
            state.update(annotator=known.get(person(typed)) or check_name(typed))

    with st.container(width=460):
        with st.form("annotator"):
            st.text_input("Your name", max_chars=MAX_NAME, key="typed name")
            st.caption("Your work is saved under this name. Use the same one each time.")
            st.form_submit_button(
                "Continue", type="primary", on_click=lambda: enter(st.session_state["typed name"])
            )
        with st.container(horizontal=True, gap="small"):
            for each in work.annotators[:20]:
                st.button(f"Continue as {escape(each)}", on_click=enter, args=[each])
    st.stop()


def past_spoilers(work: Work, what: str) -> str:
    """As `required`, but someone with items still to judge must ask to see `what`."""
    annotator = required(work)
    left = len(work.task.items) - len(work.votes_of(annotator))
    key = f"spoilers:{work.task.id}:{person(annotator)}:{what}"
    if left and not st.session_state.get(key):
        st.info(
            f"This view shows {what}, which could sway you on the {left:,} "
            f"item{'s' * (left > 1)} that you have not judged."
        )
        st.button("Show anyway", on_click=st.session_state.update, args=[{key: True}])
        st.stop()
    return annotator
