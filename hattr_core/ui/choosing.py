"""The parts of Explore that choose a phrase."""

import streamlit as st

from hattr_core.model import Explanation, reasons
from hattr_core.model.examples import EXAMPLES
from hattr_core.ui import controls, state
from hattr_core.ui.text import escape


def words(result: Explanation) -> None:
    """Two pickers. A change to either writes both to the URL, as one may have been filled in."""
    store, adjective, noun = result.store, result.adjective.typed, result.noun.typed
    controls.word_picker(
        store, "adjective", adjective, write=lambda new: state.update(adjective=new, noun=noun)
    )
    controls.word_picker(
        store,
        "noun",
        noun,
        first=store.attested_with("adjective", result.adjective.word),
        write=lambda new: state.update(adjective=adjective, noun=new),
    )


def examples(result: Explanation) -> None:
    """Phrases to try or, after an unknown word, what may have been meant."""
    typed = {side: word.typed for side, word in result.words.items()}
    near = {
        " ".join((typed | {side: word}).values()): typed | {side: word}
        for side, alternatives in reasons.alternatives(result).items()
        for word in alternatives
    }
    offered = near or {text: dict(zip(typed, text.split(), strict=True)) for text in EXAMPLES}

    def choose(text: str | None) -> None:
        if text:
            state.update(adjective=offered[text]["adjective"], noun=offered[text]["noun"])

    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.caption("Did you mean" if near else "Try", width="content")
        st.pills(
            "Phrases to try",
            list(offered),
            format_func=escape,
            label_visibility="collapsed",
            **state.bind("example", result.phrase if result.phrase in offered else None, choose),
        )
