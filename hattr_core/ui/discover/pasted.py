"""A user's own list or running text. It stays in their session, and out of the URL."""

from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.charts import captions
from hattr_core.errors import InputError
from hattr_core.model import Item, Model
from hattr_core.model.examples import EXAMPLES
from hattr_core.study import listings
from hattr_core.study.running_text import MAX_CHARACTERS, check_length, phrases_in
from hattr_core.tables.phrases import read_typed
from hattr_core.ui import controls, export, links, views
from hattr_core.ui.discover import listing
from hattr_core.ui.text import escape

_SHOWN = 500  # rows on the page; the download has them all
_KINDS = {"text": "Running text", "list": "A list of phrases"}
_OPENING = {
    "text": "After a long winter we took the fast train south. The inn had one oval table, where "
    "a tall woman served hot soup and sweet wine. Her heavy perfume hung over the red roses.",
    "list": "\n".join(EXAMPLES),
}


def show(model: Model) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = views.switch("Paste", "paste", _KINDS)
        controls.settings_bar(model)
    # Streamlit forgets a widget that is off the screen, so the text is kept beside it.
    kept = st.session_state.setdefault("pasted", dict(_OPENING))
    key = f"pasted:{kind}"
    st.session_state.setdefault(key, kept[kind])
    what = "English text" if kind == "text" else "One phrase on each line"
    st.text_area(
        f"{what}, up to {MAX_CHARACTERS:,} characters",
        height=120,
        width=1100,
        key=key,
        on_change=lambda: kept.update({kind: st.session_state[key]}),
    )
    st.button("Find the attributes", type="primary")  # leaving the box is what sends the text
    try:
        table = _table(model, kind, kept[kind])
    except InputError as error:
        st.error(escape(error))
        return
    if table.empty:
        st.info("There is no adjective before a noun here. Paste some, such as hot soup.")
        return
    with st.container(horizontal=True, vertical_alignment="center", width=1100):
        st.caption(_summary(table, kind))
        export.menu(
            "phrases",
            lambda: captions.caption("Attributes of adjective-noun phrases", model),
            tables={"Table": (lambda: table, lambda: table.iloc[:, :4])},
        )
    _listing(model, table.head(_SHOWN))


def read(model: Model, kind: str, text: str) -> pd.DataFrame:
    if kind == "text" or not text.strip():
        found = phrases_in(text)
        return listings.predictions(model, [f.phrase for f in found], [f.context for f in found])
    check_length(text)
    typed = read_typed(text, max_phrases=len(text), max_characters=len(text))
    if typed.warning:
        st.warning(escape(typed.warning))
    return listings.predictions(model, [Item(*words) for words in typed.phrases])


def _table(model: Model, kind: str, text: str) -> pd.DataFrame:
    """The last table is kept, so that opening a menu does not read a long text again."""
    asked = model.store, model.settings, kind, text
    if st.session_state.get("pasted table", [None])[0] != asked:
        with st.spinner("Reading…"):
            st.session_state["pasted table"] = asked, read(model, kind, text)
    return st.session_state["pasted table"][1]


def _summary(table: pd.DataFrame, kind: str) -> str:
    answered = (table.selected != "").sum()
    noun = "phrase" if len(table) == 1 else "phrases"
    parts = [f"{len(table):,} {noun}, {answered:,} with an attribute."]
    if len(table) > _SHOWN:
        parts.append(f"The first {_SHOWN} are shown, and Export has them all.")
    if kind == "text":
        parts.append("They are found without a tagger, so check them against their context.")
    return " ".join(parts)


def _listing(model: Model, table: pd.DataFrame) -> None:
    phrases = [Item(*words) for words in zip(table.adjective, table.noun, strict=True)]
    cells: dict[str, listing.Cell] = {
        "phrase": lambda phrase: links.to_explore(phrase, model),
        "selected": listing.attributes,
        "next best": lambda names: f'<span class="quiet">{listing.attributes(names)}</span>',
    }
    if (table.unknown != "").any():
        cells["unknown"] = lambda words: html(words.replace("|", ", "))
    if table["count"].max() > 1:
        cells["count"] = listing.count
    if "context" in table:
        cells["context"] = lambda text: f'<div class="quiet context">{html(text)}</div>'
    listing.show(table.assign(phrase=pd.Series(phrases, table.index)), cells)
