"""Keyword-in-context lines to sort, sample and download."""

from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.charts import captions, terms
from hattr_core.files import file_name
from hattr_core.model import evidence
from hattr_core.patterns import PATTERNS
from hattr_core.tables.writing import to_csv
from hattr_core.ui import state, views
from hattr_core.ui.text import escape

PARAMETERS = ("lines", "order", "only", "seed")  # a concordance's, in the URL

_SIZES = ("50", "200", "1000")
_ORDERS = {"corpus": "Unsorted", "left": "Left", "match": "Match", "right": "Right"}


def show(lines: pd.DataFrame, name: str, caption: str = "") -> None:
    """Draw the lines of a pattern's hits or of a phrase. Their files get `name` and `caption`."""
    labels = sorted(set(lines.get("pattern", ())))
    only = [label for label in state.param("only").split(",") if label in labels]
    seed = int(state.choice("seed", [str(number) for number in range(1, 1000)]))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        order = views.switch("Sort by", "order", _ORDERS)
        if labels:
            named = [terms.pattern(PATTERNS[label]) for label in labels if label in PATTERNS]
            st.pills(
                "Only patterns",
                labels,
                format_func=escape,
                size="large",
                selection_mode="multi",
                help="  \n".join(map(escape, named)),
                **state.bind("only", only, lambda new: state.update(only=",".join(new))),
            )
        size = views.switch("Lines", "lines", {size: size for size in _SIZES})
        shown, total = evidence.arrange(lines, only, int(size), order, seed)
        if total > len(shown):
            st.number_input("Sample no.", 1, 999, width=90, **state.bind("seed", seed))
            everything = evidence.arrange(lines, only, total, order)[0]
            _download(f"All {total:,} as CSV", everything, name, caption)
            if caption:
                caption += f" This file has a random {len(shown):,} of {total:,} lines."
        _download("These as CSV", shown, f"{name}-{len(shown)}", caption)
    st.caption(f"{len(shown):,} of {total:,} lines. Click one for its whole sentence.")
    body = "".join(
        '<tr tabindex="0">'
        f'<td class="left"><bdi dir="ltr">{html(line["left"])}</bdi></td>'
        f'<td class="match">{html(line["match"])}</td><td class="right">{html(line["right"])}</td>'
        f'<td class="source">{html(line.get("pattern", line["subcorpus"]))} · '
        f"{document(line['title'], line.get('link', ''))}</td></tr>"
        for line in shown.to_dict("records")
    )
    st.html(f'<div class="kwic"><table>{body}</table></div>')


def document(title: str, link: str) -> str:
    """Return a document's title as HTML, linked if it has an address."""
    if not link:
        return html(title)
    return f'<a href="{html(link)}" target="_blank" rel="noopener noreferrer">{html(title)}</a>'


def _download(label: str, lines: pd.DataFrame, name: str, caption: str) -> None:
    table = captions.with_caption(lines, caption) if caption else lines
    file = file_name(name, ".csv")
    st.download_button(label, lambda: to_csv(table), file, "text/csv", on_click="ignore")
