"""Present: a speaker's list of phrases and sentences, and the slides made from it."""

import streamlit as st

from hattr_core.errors import InputError
from hattr_core.model.examples import examples_for
from hattr_core.tables.phrases import MAX_TYPED_CHARACTERS
from hattr_core.ui import controls, export, sentences, state, stores
from hattr_core.ui.browser import channels
from hattr_core.ui.present import deck, file
from hattr_core.ui.present.talk import prepare
from hattr_core.ui.text import escape

model = controls.current_model(stores.current_store())
with_tour = state.param("tour") == "1"
has_sentences = model.store.phrases.has_sentences
with_examples = has_sentences and state.param("examples") == "1"
sample = [str(phrase) for phrase in examples_for(model.store)[:5]]
if state.param("adjective") and state.param("noun"):
    sample = [f"{state.param('adjective')} {state.param('noun')}"]
# Any edit writes `tour`, so a list that was emptied on purpose stays empty.
listed = state.param("phrases", "" if state.param("tour") else "\n".join(sample))
text = channels.memory().get("overlong list") or listed


def edit(text: str, **switches: object) -> None:
    """Write the list to the URL, with any switch that has changed."""
    too_long = len(text) > MAX_TYPED_CHARACTERS
    channels.memory()["overlong list"] = text if too_long else ""  # for its owner to shorten
    if not too_long:
        state.update(**{"phrases": text.strip(), "tour": state.param("tour", "0")} | switches)


def switch(label: str, name: str, is_on: bool, help: str | None = None) -> None:
    """Draw a switch for the URL's parameter `name`. It also enters what was typed in the list."""

    def write(new: bool) -> None:
        edit(st.session_state["url:phrases"], **{name: int(new)})

    st.toggle(label, help=help, **state.bind(name, is_on, write))


def offer(label: str, html: bytes, name: str) -> None:
    """Draw a download button that gives its file's size."""
    size = f"{len(html) / 1e6:.0f} MB" if len(html) >= 1e6 else f"{len(html) / 1e3:.0f} kB"
    st.download_button(f"{label} ({size})", lambda: html, name, "text/html", on_click="ignore")


with st.container(horizontal=True, vertical_alignment="bottom"):
    controls.settings_bar(model)

editor, preview = st.columns([2, 5], gap="medium")
with editor:
    st.text_area(
        "Sentences or phrases, one on each line",
        height=250,
        placeholder="hot soup\nThe chili is too hot for me.",
        **state.bind("phrases", text, edit),
    )
    switch("Begin with a tour of the method", "tour", with_tour)
    if has_sentences:
        about = "A slide after each phrase quotes your corpus. The exported files do so too."
        switch("Show examples from the corpus", "examples", with_examples, about)

try:
    talk = prepare(model, text, with_tour, with_examples)
except InputError as error:
    preview.error(escape(error))
    st.stop()
if not talk.slides:
    preview.info("Type a phrase such as hot soup, or a sentence, or switch on the tour.")
    st.stop()

with preview:
    deck.show(talk)
    st.caption(
        "In the talk, **→** and **←** or a clicker step, **A** takes a phrase from the audience "
        "and **Esc** leaves. This page’s URL holds the talk: bookmark it."
    )

with editor:
    sentences.choosers(talk.results, text)
    if downloads := export.opened(height=200):
        with downloads:
            with st.spinner("Packing the slides and the model…"):
                made = file.export(model.store, model.settings, text, with_tour, with_examples)
            offer("Slides as one HTML file", made.whole, "hattr-talk.html")
            st.caption("It holds the model, and answers the audience as the app does.")
            offer("Slides without audience questions", made.slides_only, "hattr-slides.html")
            st.caption("Both open in a browser, with no hattr and no network.")
            if with_examples:
                st.caption("**Both hold the examples from your corpus**, with their titles.")
    if talk.warnings:
        st.warning("\n\n".join(map(escape, dict.fromkeys(talk.warnings))))
