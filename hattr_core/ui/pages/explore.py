"""Explore: one phrase, its answer, and the four vectors behind it."""

import streamlit as st

from hattr_core.charts import phrase as printed
from hattr_core.model import reasons
from hattr_core.model.examples import EXAMPLES, complete
from hattr_core.ui import controls, export, navigation, phrase, state, stores
from hattr_core.ui.text import escape

store = stores.current_store()
model = controls.current_model(store)
adjective, noun = complete(model, state.param("adjective"), state.param("noun"))
result = model.explain(adjective, noun)
words = {"adjective": adjective, "noun": noun}

with st.container(horizontal=True, vertical_alignment="bottom"):
    controls.word_picker(
        store, "adjective", adjective, write=lambda new: state.update(**words | {"adjective": new})
    )
    controls.word_picker(
        store,
        "noun",
        noun,
        first=store.attested_with("adjective", result.adjective.word),
        write=lambda new: state.update(**words | {"noun": new}),
    )
    controls.settings_bar(model)


def try_phrase(text: str | None) -> None:
    if text:
        state.update(**dict(zip(words, text.split(" ", 1), strict=True)))


near = [
    " ".join((words | {side: word}).values())
    for side, alternatives in reasons.alternatives(result).items()
    for word in alternatives
]
offered = near or EXAMPLES
with st.container(horizontal=True, vertical_alignment="center", gap="small"):
    st.caption("Did you mean" if near else "Try", width="content")
    st.pills(
        "Phrases to try",
        offered,
        format_func=escape,
        label_visibility="collapsed",
        **state.bind("example", result.phrase if result.phrase in offered else None, try_phrase),
    )

left, right = st.columns([5, 2], vertical_alignment="center")
with left:
    phrase.answer(result)
with right:
    phrase.methods(result)

phrase.charts(result)

source = f"From the {stores.current_name()} store, {reasons.corpus(result)}."
legend, actions = st.columns([3, 2], vertical_alignment="center")
legend.caption(escape(f"{reasons.legend(result)} Click a bar for its evidence. {source}"))
with actions.container(
    key="actions", horizontal=True, horizontal_alignment="right", vertical_alignment="center"
):
    onward = {"phrases": result.phrase, "store": state.param("store")} | model.settings.to_query()
    onward = {name: value for name, value in onward.items() if value}
    st.page_link(navigation.page_file("compare"), query_params=onward)
    st.page_link(navigation.page_file("present"), query_params=onward)
    st.page_link(
        navigation.page_file("annotate"),
        query_params={"add_adjective": result.adjective.word, "add_noun": result.noun.word},
    )
    st.button(
        "Evidence", on_click=phrase.open_evidence, args=[(result.answer or result.leading())[0]]
    )
    export.menu(
        result.phrase,
        lambda: printed.figure_caption(result),
        lambda: printed.figure(result),
        {"Vectors": (lambda: printed.table(result), lambda: printed.narrow_table(result))},
        table_caption=lambda: printed.table_caption(result),
    )

if state.param("evidence") in result.attributes:
    phrase.evidence_dialog(model, result, state.param("evidence"))
