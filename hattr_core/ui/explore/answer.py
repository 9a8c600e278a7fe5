"""Explore's answer: in the paper's notation, in words, and in figures."""

from html import escape as html

import streamlit as st

from hattr_core.charts import phrase
from hattr_core.errors import HattrError
from hattr_core.model import Explanation, Model, Settings, reasons
from hattr_core.model.notes import sentences_unread, set_with_answer, word_notes
from hattr_core.model.selection import METHODS
from hattr_core.model.settings import is_general_english
from hattr_core.store import Store
from hattr_core.ui import buttons, sentences

_MEANINGS = (
    "A literal use has the adjective’s basic sense. A figurative one carries it over to another",
    "How often answers like this one were right on examples kept out of training",
)


def show(result: Explanation) -> None:
    """Draw the answer with its reading and confidence, the reason for it, and any warnings."""
    tags = offer = ""
    if labels := reasons.verdict(result):
        tags = "".join(
            f'<span class="tag" title="{meaning}">{html(label)}</span>'
            for label, meaning in zip(labels, _MEANINGS, strict=False)
        )
    if wider := set_with_answer(result):
        offer = buttons.button(f"Use the {wider} attributes", attributes=wider)
    unread = sentences_unread(result.settings, [result.use])
    notes = [reasons.of_sentence(result), unread, *word_notes(result)]
    st.html(
        f"{sentences.marked_up(result)}"
        f'<div class="headline"><h1 class="answer">{html(result.formula)}</h1>{tags}</div>'
        f'<p class="why">{html(reasons.why(result))} {offer}</p>'
        f'<p class="aside">{html(" ".join(notes))}</p>'
    )


def arithmetic(result: Explanation) -> None:
    """Fold away the figures behind an answer in words, and what each method would select."""
    figures, method = reasons.arithmetic(result), METHODS[result.settings.method].title
    sentence = "" if figures == reasons.why(result) else f"<p>{html(figures)}</p>"
    by_method = {METHODS[name].title: names for name, names in result.by_method.items()}
    by_vector = [(result.title(kind), result.selected[kind]) for kind in phrase.drawn_kinds(result)]
    tables = (
        _table("What each method selects", list(by_method.items()), method),
        _table(f"What {method} selects from each vector", by_vector),
    )
    st.expander("The arithmetic, and all methods", type="compact").html(
        f'<div class="arithmetic">{sentence}{"".join(tables)}</div>'
    )


def general_english(result: Explanation) -> str:
    """Return the general-English answer as HTML; "" unless the result is from another corpus."""
    if result.is_estimated or is_general_english(result.store, result.settings.subcorpus):
        return ""
    settings = Settings(attributes=",".join(result.attributes))
    try:
        general = Model(Store.shipped(), settings.for_general_english()).explain(*result.use)
    except HattrError:
        return '<p class="aside">There is no general-English answer for these attributes.</p>'
    labels = html(", ".join(["", *reasons.verdict(general)]))
    return (
        '<p class="aside general">In general English (smoothed model, whole shipped store): '
        f"<b>{html(reasons.headline(general))}</b>{labels}</p>"
    )


def _table(title: str, lines: list[tuple[str, tuple[str, ...]]], current: str = "") -> str:
    rows = []
    for name, selected in lines:
        marked = ' aria-current="true"' if name == current else ""
        listed = html(", ".join(selected) or "nothing")
        rows.append(f'<tr{marked}><th>{html(name)}</th><td title="{listed}">{listed}</td></tr>')
    return f'<table class="methods"><caption>{html(title)}</caption>{"".join(rows)}</table>'
