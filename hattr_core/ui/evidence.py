"""The evidence behind a count, as any page can show it."""

from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.model import Model, evidence
from hattr_core.patterns import Side
from hattr_core.tables.writing import to_csv
from hattr_core.ui import state
from hattr_core.ui.text import escape

PARAMETERS = ("lines", "order", "only", "seed")  # the concordance's, in the URL
_SIZES = ("50", "200", "1000")
_ORDERS = {"corpus": "Unsorted", "left": "Left", "match": "Match", "right": "Right"}


def show(model: Model, side: Side, word: str, attribute: str, concordance: bool = False) -> None:
    """Hits per pattern and subcorpus, then the matched words or, if asked and kept, sentences."""
    matches = evidence.matched(model, side, word, attribute)
    if matches.empty:
        st.markdown(escape(f"The chosen patterns never found “{word}” with {attribute.upper()}."))
        return
    place = st.container()
    if concordance and model.store.has_sentences:
        sentences, place = place.tabs(["Sentences", "Counts and matched words"])
        with sentences:
            _concordance(evidence.sentences(model, side, word, attribute), f"{word}-{attribute}")
    place.dataframe(evidence.by_pattern(matches), width="content", row_height=28)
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
            _download(f"All {total:,} as CSV", everything, f"{name}.csv")
        _download("These as CSV", shown, f"{name}-{len(shown)}.csv")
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
    st.download_button(label, lambda: to_csv(lines), name, "text/csv", on_click="ignore")
