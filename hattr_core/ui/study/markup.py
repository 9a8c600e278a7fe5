"""A study's tables as HTML, so that phrases and cells are real links."""

import json
from collections.abc import Callable, Iterable, Mapping
from html import escape as html
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.charts import study as charts
from hattr_core.model import Settings
from hattr_core.study import Study
from hattr_core.ui import export, state
from hattr_core.ui.text import escape, explore_url

SHOWN = 40  # rows of a list on the page, in its figure and in LaTeX; CSV has them all
_EMPTY = "<p>There are no such phrases.</p>"


def link(text: str, title: str = "", **changes: Any) -> str:
    """Link to this page with some parameters changed. Those that are not text go as JSON."""
    query = {name: v if isinstance(v, str) else json.dumps(v) for name, v in changes.items()}
    address = html(state.url("/study", st.query_params.to_dict() | query))
    return f'<a class="onward" href="{address}" title="{html(title)}">{html(text)}</a>'


def explore_link(study: Study, adjective: str, noun: str) -> str:
    """Link a phrase to Explore, under the model that the study uses."""
    address = explore_url(adjective, noun, Settings("smoothed", study.settings.attributes))
    return f'<a class="onward" href="{html(address)}">{html(adjective)} {html(noun)}</a>'


def table(head: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "") -> str:
    """Make a table from cells of HTML. `kind` names classes of style.css."""
    headings = "".join(f'<th scope="col"><span>{html(name)}</span></th>' for name in head)
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    whole = f'<table class="study {kind}"><thead><tr>{headings}</tr></thead><tbody>{body}</tbody>'
    return f'<div class="scrolling" tabindex="0">{whole}</table></div>' if body else _EMPTY


def phrase_table(study: Study, phrases: pd.DataFrame, texts: Iterable[str] = ()) -> str:
    """List phrases with their figures and some columns of text. Each opens Explore or its check."""
    texts, rows = list(texts), []
    for row in phrases.to_dict("records"):
        words = [row["adjective"], row["noun"]]
        dice = f"{row['log_dice']:.1f}" if "log_dice" in row else "–"
        sure = "checked" if row["checked"] else f"{row['confidence']:.0%}"
        check = link("✎", f"Read and correct “{' '.join(words)}”", phrase=words)
        cells = [html(row[name].replace("|", ", ") or "–") for name in texts]
        rows.append([explore_link(study, *words), *cells, f"{row['tokens']:,}", dice, sure, check])
    head = ["Phrase", *map(str.capitalize, texts), "Tokens", "logDice", "Confidence", ""]
    return table(head, rows, "phrases")


def cut(shown: pd.DataFrame, whole: pd.DataFrame) -> str:
    """Say so if only some rows are shown."""
    note = f"These are the first {len(shown)} of {len(whole):,}; the CSV file has them all."
    return note if len(shown) < len(whole) else ""


def present(
    name: str,
    explanation: str,
    content: str,
    caption: str,
    figure: Callable[[], Any],
    tables: Mapping[str, tuple[pd.DataFrame, pd.DataFrame]],
) -> None:
    """Draw a view's explanation, Export menu, HTML and caption. Tables are for CSV and LaTeX."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(escape(explanation), width="stretch")
        makers = {label: (csv.copy, latex.copy) for label, (csv, latex) in tables.items()}
        export.menu(name, lambda: caption, figure, makers)
    st.html(content)
    st.caption(escape(caption))


def present_phrases(
    study: Study, subject: str, explanation: str, phrases: pd.DataFrame, value: str = "tokens"
) -> None:
    """Present the first phrases of a ranked list, with the column that ranks them."""
    shown = study.presentable(phrases).head(SHOWN)
    texts = list(shown.filter(["usual", "attributes", "reading"]))
    present(
        subject,
        f"{explanation} {cut(shown, phrases)}",
        phrase_table(study, shown, texts),
        charts.caption(subject, study, phrases=phrases),
        lambda: charts.bars(shown, value),
        {"Phrases": (phrases, shown)},
    )
