"""The parts of Explore that choose a phrase."""

import streamlit as st

from hattr_core.model import Explanation, Model, reasons
from hattr_core.model.examples import examples_for
from hattr_core.ui import state, word_box
from hattr_core.ui.text import escape


def words(model: Model, result: Explanation) -> None:
    """Draw a box for each word. The nouns attested with the adjective are suggested first."""
    typed = {side: word.typed for side, word in result.words.items()}
    nouns = model.store.attested_with("adjective", result.adjective.word)
    word_box.show(model, "adjective", typed)
    word_box.show(model, "noun", typed, first=nouns)


def examples(result: Explanation) -> None:
    """Offer phrases to try or, after a likely misspelling, what may have been meant."""
    typed = {side: word.typed for side, word in result.words.items()}
    corrections = [
        tuple((typed | {side: word}).values())
        for side, alternatives in reasons.alternatives(result).items()
        for word in alternatives
    ]
    offered = {" ".join(phrase): phrase for phrase in corrections or examples_for(result.store)}

    # A browser that is one redraw behind sends its old selection along with a typed word. So each
    # selection has a widget of its own, and only the one that was drawn last may choose.
    selected = result.phrase if result.phrase in offered else None
    st.session_state["selected example"] = selected

    def choose(text: str | None) -> None:
        if text and st.session_state["selected example"] == selected:
            adjective, noun = offered[text]
            state.update(adjective=adjective, noun=noun)

    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.caption("Did you mean" if corrections else "Try", width="content")
        st.pills(
            "Phrases to try",
            list(offered),
            format_func=escape,
            label_visibility="collapsed",
            **state.bind(f"example:{selected}", selected, choose),
        )
