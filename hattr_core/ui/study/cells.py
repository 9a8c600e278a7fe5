"""The dialog that lists the lines and phrases behind a cell."""

import json
from contextlib import suppress
from functools import partial
from html import escape as html
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.charts import study_captions as captions
from hattr_core.errors import InputError
from hattr_core.messages import count_text
from hattr_core.study import Study
from hattr_core.study.audit import Audit
from hattr_core.study.crosstabs import OTHER
from hattr_core.ui import concordance, export, state, views
from hattr_core.ui.study import choosing, markup
from hattr_core.ui.text import escape, showing_errors
from hattr_core.uses import Use, spaced

_PAGE = 200  # rows
_WEIGHTS = (
    "“Stands for” is a phrase’s part of this number, and covers phrases that were not drawn. "
    "“Tokens” is how often the phrase itself is used in this way."
)
_KEYS = (
    "adjective", "noun", "attribute", "reading", "subcorpus", "construction", "source", "target",
)  # fmt: skip


@st.dialog(
    "Behind this number", width="large", on_dismiss=lambda: state.close_dialog("cell", "page")
)
@showing_errors()
def dialog(study: Study) -> None:
    """List the lines or the phrases whose columns have the values that the URL names."""
    cell, study = parameter("cell", dict), in_its_corpus(study)

    def select(study: Study) -> pd.DataFrame:
        ends = str(cell.get("ends", "")).split("|")
        rows = study.transfer_lines(*ends) if len(ends) == 2 else study.counted
        for column in rows.columns.intersection([key for key in _KEYS if key in cell]):
            value = str(cell[column])
            rows = rows[rows[column].isin([value, *value.split("|")])]
        return rows

    behind = Audit([study], select)
    lines = study.lines.loc[behind.lines.index]
    values = (str(value) for key, value in cell.items() if key != "ends")
    named = " · ".join(OTHER if "|" in v and "=" not in v else v for v in values)
    tokens = lines["tokens"].sum()
    size = f"{named}. {count_text(tokens, 'token')}"
    if is_sample := "document" in lines and bool(tokens > len(lines)):
        size += f", from a sample of {count_text(len(lines), 'line')}"
    kinds = ["lines", "phrases"] if study.scope.store.phrases.has_lines else ["phrases", "lines"]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(escape(f"{size}."), width="stretch")
        kind = views.switch("Show", "show", {each: each.title() for each in kinds}, labelled=False)
        rows = lines.sample(frac=1, random_state=0)  # so that any page is a fair picture
        rows = rows if kind == "lines" else study.presentable(study.as_phrases(lines))
        pages = [str(number + 1) for number in range(max(1, -(-len(rows) // _PAGE)))]
        if len(pages) > 1:
            titles = {page: f"Page {page} of {len(pages)}" for page in pages}
            chosen = state.choice("page", pages)
            views.menu("Page", "page", titles, chosen, width=160, label_visibility="collapsed")
        if downloads := export.opened("export cell"):
            with downloads:
                caption = captions.caption(size, study, behind)
                text, summed = partial(study.concordance, lines), partial(study.as_phrases, lines)
                export.csv_button("Lines as CSV", f"{named} lines", text, caption)
                export.csv_button("Phrases as CSV", f"{named} phrases", summed, caption)
    shown = rows.iloc[(int(state.choice("page", pages)) - 1) * _PAGE :].head(_PAGE)
    if kind == "lines":
        st.html(line_table(study, shown))
    else:
        note = _WEIGHTS if is_sample else ""
        if rest := tokens - rows["stands_for"].sum():
            note = f"In the CSV file, but not listed here: {count_text(rest, 'token')}. {note}"
        st.caption(note)
        st.html(markup.phrase_table(study, shown, ["attributes", "reading"], is_sample))


def line_table(study: Study, lines: pd.DataFrame) -> str:
    """List lines with their answers and documents. Each opens Explore or its check."""
    rows, query = [], markup.explore_query(study)
    for row, line in study.concordance(lines).to_dict("index").items():
        use = Use(line["adjective"], line["noun"], line.get("sentence", ""))
        which = {"line": str(lines["number"][row])} if use.sentence else {}
        check = markup.link("✎", "Correct this", phrase=use.words, **which)
        left, right = html(line.get("left", "")), html(spaced(line.get("right", "")))
        text = f"{left} <b>{markup.explore_link(use, query, line['match'])}</b>{right}"
        answer = f"{line['attributes'].replace('|', ', ') or line['cause']}, {line['reading']}"
        where = concordance.cited(line.get("title", ""), line.get("link", ""), line["subcorpus"])
        rows.append([check, text, html(answer + " ✓" * line["checked"]), where])
    return markup.table(["", "Line", "Read as", "Document"], rows, "lines")


def in_its_corpus(study: Study) -> Study:
    """Move the study to the side of a contrast that the open cell is in, if it names one."""
    name = parameter("cell", dict).get("corpus") if state.param("cell") else None
    return study.part(choosing.corpus(study, str(name))) if name else study


def parameter(name: str, kind: type) -> Any:
    """Read a parameter of the URL that is written as JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(state.param(name)), kind):
            return value
    raise InputError(f"The URL names a {name} that cannot be read. Close this, and click on one.")
