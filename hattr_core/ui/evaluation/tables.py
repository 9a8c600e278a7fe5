"""Tables on the page, each with its downloads."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.charts.captions import caption
from hattr_core.model import Model, Settings
from hattr_core.ui import export
from hattr_core.ui.text import explore_url

MOST_SHOWN = 1000
_NAMES = {"f1": "F1", "p": "p", "top1": "Top-1", "top5": "Top-5", "macro_f1": "Macro F1"}


def show(table: pd.DataFrame, **columns: Any) -> None:
    """Draw a table with readable headings; `columns` configures some by name."""
    config = {
        name: st.column_config.NumberColumn(_heading(name), format="%.3f")
        if dtype.kind == "f"
        else st.column_config.Column(_heading(name))
        for name, dtype in table.dtypes.items()
    }
    height: Any = "content" if len(table) <= 18 else 460
    st.dataframe(
        table, hide_index=True, height=height, placeholder="", column_config=config | columns
    )


def show_items(table: pd.DataFrame, links: dict[str, Settings], **columns: Any) -> None:
    """A table of items, with a link to Explore under each of some settings."""
    if table.empty:
        st.caption("There are none.")
        return
    shown = table.head(MOST_SHOWN).astype(dict.fromkeys(table.select_dtypes("category"), str))
    for label, settings in links.items():
        words = zip(shown["adjective"], shown["noun"], strict=True)
        shown[label] = [explore_url(adjective, noun, settings) for adjective, noun in words]
        columns[label] = st.column_config.LinkColumn("", display_text=label)
    unused = [name for name in ("adjective", "noun") if (shown[name] == "").all()]
    show(shown.drop(columns=unused), **columns)
    if len(table) > MOST_SHOWN:
        st.caption(f"The first {MOST_SHOWN:,} of {len(table):,}. The downloads have them all.")


def downloads(
    table: pd.DataFrame,
    name: str,
    subject: str,
    model: Model,
    printed: Callable[[], pd.DataFrame] | None = None,
    figure: Callable[[], Any] | None = None,
) -> None:
    """`subject` names the composition and method, and `printed` is a narrower table for LaTeX."""
    both = (lambda: table, printed or (lambda: table.rename(columns=_heading)))
    varied = ["compose", "select"] + ["patterns"] * (not model.settings.weights)
    export.menu(
        name, lambda: caption(subject, model, varied=varied), figure, {"Table": both}, key=name
    )


def _heading(column: str) -> str:
    return _NAMES.get(column) or column.replace("_", " ").capitalize().replace("f1", "F1")
