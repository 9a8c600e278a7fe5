"""A user's own list or running text. It stays in their session, and out of the URL."""

from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.charts import captions
from hattr_core.errors import HattrError, InputError
from hattr_core.model import Item, Model
from hattr_core.model.examples import EXAMPLES
from hattr_core.study import listings
from hattr_core.tables.phrases import read_typed
from hattr_core.ui import controls, export, links, views
from hattr_core.ui.discover import listing
from hattr_core.ui.text import escape, show_error

MAX_CHARACTERS = 200_000

_CONTEXT = 8  # words on each side of a phrase
_SHOWN = 500  # rows on the page; the download has them all
_KINDS = {"text": "Running text", "list": "A list of phrases"}
_OPENING = {
    "text": "After a long winter we took the fast train south. The inn had one oval table, where "
    "a tall woman served hot soup and sweet wine. Her heavy perfume hung over the red roses.",
    "list": "\n".join(EXAMPLES),
}


def show(model: Model) -> None:
    """Draw the box to paste into, and the attributes of the phrases in it."""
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
        table, warning = _last_read(model, kind, kept[kind])
    except HattrError as error:
        show_error(error)
        return
    if warning:
        st.warning(escape(warning))
    if table.empty:
        st.info("There is no adjective before a noun here. Paste some, such as hot soup.")
        return
    with st.container(horizontal=True, vertical_alignment="center", width=1100):
        cut = f" The first {_SHOWN} are shown, and Export has them all."
        st.caption(_count(table) + (cut if len(table) > _SHOWN else ""))
        export.menu(
            "phrases",
            lambda: captions.caption(f"Attributes of phrases. {_count(table)} {warning}", model),
            tables={"Table": (lambda: table, lambda: table.iloc[:, :4])},
        )
    _listing(model, table.head(_SHOWN))


def read(model: Model, kind: str, text: str) -> tuple[pd.DataFrame, str]:
    """Return the attributes of each phrase, and a warning about any lines that were left out.

    Raises:
        InputError: The text is too long.
        SetupError: Running text needs the tagger's model, which is missing.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Paste it "
            "in parts."
        )
    if kind == "list":
        typed = read_typed(text, max_phrases=len(text), max_characters=len(text))
        return listings.predictions(model, [Item(*words) for words in typed.phrases]), typed.warning
    from hattr_core.extraction.phrases import phrases_in_text  # only running text needs spaCy

    found = phrases_in_text(text) if text.strip() else []
    phrases = [Item(each.adjective, each.noun) for each in found]
    contexts = [_context(each.left, each.match, each.right) for each in found]
    return listings.predictions(model, phrases, contexts), ""


def _context(left: str, match: str, right: str) -> str:
    before, after = left.split(), right.split()
    if len(before) > _CONTEXT:
        before = ["…", *before[-_CONTEXT:]]
    if len(after) > _CONTEXT:
        after = [*after[:_CONTEXT], "…"]
    return " ".join([*before, match, *after])


def _last_read(model: Model, kind: str, text: str) -> tuple[pd.DataFrame, str]:
    """Keep the last result of `read`, so that opening a menu does not read a long text again."""
    asked = model.store, model.settings, kind, text
    if st.session_state.get("pasted table", [None])[0] != asked:
        with st.spinner("Reading…"):
            st.session_state["pasted table"] = asked, read(model, kind, text)
    return st.session_state["pasted table"][1]


def _count(table: pd.DataFrame) -> str:
    noun = "phrase" if len(table) == 1 else "phrases"
    return f"{len(table):,} {noun}, {(table.selected != '').sum():,} with an attribute."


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
