"""The evidence behind a count, as any page can show it."""

from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.files import file_name
from hattr_core.model import Explanation, Model, evidence, reasons
from hattr_core.patterns import SIDES, Side
from hattr_core.tables.writing import to_csv
from hattr_core.ui import controls, state, stores
from hattr_core.ui.text import escape, showing_errors

_PARAMETERS = ("evidence", "of", "lines", "order", "only", "seed")  # the dialog's, in the URL
_SIZES = ("50", "200", "1000")
_ORDERS = {"corpus": "Unsorted", "left": "Left", "match": "Match", "right": "Right"}


def open_dialog(result: Explanation, attribute: str | None = None, kind: str | None = None) -> None:
    """Open the dialog. An attribute or a word that is not given is chosen so that it has hits."""
    names = [attribute] if attribute else [*result.answer, *result.leading(), *result.attributes]
    sides = [side for side in SIDES if side == kind] or SIDES
    cells = [(name, side) for name in names for side in sides]
    with_hits = (
        (name, side) for name, side in cells if result.hits[side][result.attributes.index(name)]
    )
    name, side = next(with_hits, cells[0])
    state.update(evidence=name, of=side)


def _close_dialog() -> None:
    state.update(**dict.fromkeys(_PARAMETERS))


@st.dialog("Evidence", width="large", on_dismiss=_close_dialog)
@showing_errors()
def dialog(adjective: str, noun: str) -> None:
    """Show the evidence for the word and the attribute that the URL names."""
    # The dialog reruns by itself, and its store may have been rebuilt or deleted since it opened.
    model = controls.current_model(stores.current_store())
    result = model.explain(adjective, noun)
    attribute = state.choice("evidence", result.attributes)
    side: Side = "noun" if state.param("of") == "noun" else "adjective"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Word",
            SIDES,
            format_func=lambda each: escape(f"{result.words[each].word} ({each})"),
            required=True,
            size="large",
            **state.bind("of", side),
        )
        st.selectbox("Attribute", result.attributes, width=220, **state.bind("evidence", attribute))
    if source := reasons.estimate(result, side, attribute):
        st.caption(escape(f"{source} {reasons.second_source(model)}"))
    show(model, side, result.words[side].word, attribute, concordance=True)


def show(model: Model, side: Side, word: str, attribute: str, concordance: bool = False) -> None:
    """Show hits by pattern and subcorpus, matched words and, with `concordance`, sentences."""
    matches = evidence.matched(model, side, word, attribute)
    if matches.empty:
        st.markdown(escape(f"The chosen patterns never found “{word}” with {attribute.upper()}."))
        return
    place = st.container()
    if concordance and model.store.has_sentences:
        sentences, place = place.tabs(["Sentences", "Counts and matched words"])
        with sentences:
            _concordance(evidence.sentences(model, side, word, attribute), f"{word}-{attribute}")
    place.dataframe(
        evidence.by_pattern(matches, model.store.patterns), width="content", row_height=28
    )
    wordings = evidence.wordings(matches)
    place.dataframe(
        wordings,
        hide_index=True,
        height=min(290, 38 + 28 * len(wordings)),
        row_height=28,
        column_config={
            "match": "Matched words",
            "pattern": st.column_config.TextColumn("Pattern", width=70),
            "count": st.column_config.NumberColumn("Hits", width=60),
            "title": "For example in",
        },
    )


def _concordance(lines: pd.DataFrame, name: str) -> None:
    labels = sorted(set(lines.pattern))
    only = [label for label in state.param("only").split(",") if label in labels]
    order, size = state.choice("order", evidence.ORDERS), state.choice("lines", _SIZES)
    seed = int(state.choice("seed", [str(number) for number in range(1, 1000)]))
    shown, total = evidence.arrange(lines, only, int(size), order, seed)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Sort by",
            evidence.ORDERS,
            format_func=_ORDERS.__getitem__,
            required=True,
            size="large",
            **state.bind("order", order),
        )
        st.pills(
            "Only patterns",
            labels,
            size="large",
            selection_mode="multi",
            **state.bind("only", only, lambda new: state.update(only=",".join(new))),
        )
        st.segmented_control(
            "Lines", _SIZES, required=True, size="large", **state.bind("lines", size)
        )
        if total > len(shown):
            st.number_input("Sample no.", 1, 999, width=90, **state.bind("seed", seed))
            everything = evidence.arrange(lines, only, total, order)[0]
            _download(f"All {total:,} as CSV", everything, name)
        _download("These as CSV", shown, f"{name}-{len(shown)}")
    st.caption(f"{len(shown):,} of {total:,} lines. Click one for its whole sentence.")
    body = "".join(
        '<tr tabindex="0">'
        f'<td class="left"><bdi dir="ltr">{html(line.left)}</bdi></td>'
        f'<td class="match">{html(line.match)}</td><td class="right">{html(line.right)}</td>'
        f'<td class="source">{line.pattern} · {html(line.title)}</td></tr>'
        for line in shown.itertuples()
    )
    st.html(f'<div class="kwic"><table>{body}</table></div>')


def _download(label: str, lines: pd.DataFrame, name: str) -> None:
    file = file_name(name, ".csv")
    st.download_button(label, lambda: to_csv(lines), file, "text/csv", on_click="ignore")
