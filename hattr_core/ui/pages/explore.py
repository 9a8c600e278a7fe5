"""Explore: one phrase, its answer, and the four vectors behind it."""

import streamlit as st

from hattr_core.model.examples import complete
from hattr_core.ui import choosing, controls, evidence, navigation, phrase, state, stores


@navigation.alone
def explore() -> None:
    with phrase.loading():
        model = controls.current_model(stores.current_store())
        typed = complete(model, state.param("adjective"), state.param("noun"))
        result = model.explain(*typed)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        choosing.words(model, result)
        controls.settings_bar(model)
    choosing.examples(result)

    left, right = st.columns([5, 2], vertical_alignment="center")
    with left:
        phrase.answer(result)
        general = st.empty() if phrase.is_own_corpus(result) else None
    with right:
        phrase.methods(result)
    phrase.charts(result)
    phrase.footer(model, result)
    if general:  # last, as it may have to open a second store
        general.html(phrase.general_english(result))

    if state.param("evidence") in result.attributes:
        evidence.dialog(*typed)


explore()
