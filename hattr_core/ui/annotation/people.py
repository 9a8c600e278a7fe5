"""The annotator's name, and the warning before views that could bias their votes."""

import streamlit as st

from hattr_core.annotation.tasks import MAX_NAME, Work, check_name, name_key
from hattr_core.messages import count_text
from hattr_core.ui import notices, state
from hattr_core.ui.browser.channels import memory
from hattr_core.ui.text import escape

# In the tab's memory and never in the URL, which people copy and send to each other.
NAME_KEY = "annotator"
_OFFERED = 20


def name() -> str:
    """Return the name that this tab works under, or "" if none has been given."""
    return memory().get(NAME_KEY, "")


def badge() -> None:
    """Show the name, as a button that lets someone else take over."""
    if name():
        st.button(
            escape(name()),
            icon=":material/person:",
            type="tertiary",
            help="You are working under this name. Click to change it.",
            on_click=memory().update,
            args=[{NAME_KEY: ""}],
        )


def required(work: Work) -> str:
    """Return the annotator's name. Without one, end the page with a form that asks for it."""
    if not name():
        ask(work)
        st.stop()
    return name()


def ask(work: Work) -> None:
    """Draw the form for the annotator's name, with a button for each known name."""

    def enter(typed: str) -> None:
        known = {name_key(each): each for each in work.annotators}
        memory()[NAME_KEY] = known.get(name_key(typed)) or check_name(typed)
        state.update(annotator=None)

    with st.container(width=460):
        with st.form("annotator"):
            st.text_input("Your name", max_chars=MAX_NAME, key="typed name")
            st.caption("Your work is saved under this name. Use the same one each time.")
            submit = notices.reporting(lambda: enter(st.session_state["typed name"]))
            st.form_submit_button("Continue", type="primary", on_click=submit)
        # A name in the URL is only suggested, since the link may have been passed on.
        offered = filter(None, [state.param("annotator")[:MAX_NAME], *work.annotators[:_OFFERED]])
        with st.container(horizontal=True, gap="small"):
            for key, each in {name_key(each): each for each in offered}.items():
                label = f"Continue as {escape(each)}"
                st.button(label, key=f"continue:{key}", on_click=enter, args=[each])


def required_with_warning(work: Work, what: str) -> str:
    """Return the name. Anyone with items left must first accept that `what` may bias them."""
    annotator = required(work)
    left = len(work.task.items) - len(work.votes_of(annotator))
    key = f"spoilers:{work.task.id}:{name_key(annotator)}:{what}"
    if left and not st.session_state.get(key):
        st.info(
            f"This view shows {what}, which could sway you on the {count_text(left, 'item')} that "
            "you have not judged."
        )
        st.button("Show anyway", on_click=st.session_state.update, args=[{key: True}])
        st.stop()
    return annotator
