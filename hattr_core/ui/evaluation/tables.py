"""Tables on the page, each with its two downloads."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.downloads import to_csv, to_latex
from hattr_core.model import Settings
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
    table: pd.DataFrame, name: str, caption: str, printed: Callable[[], pd.DataFrame] | None = None
) -> None:
    """`printed` gives a narrower table for LaTeX."""

    def latex() -> str:
        return to_latex(printed() if printed else table.rename(columns=_heading), caption)

    files: dict[str, tuple[Callable[[], Any], str, str]] = {
        "CSV": (lambda: to_csv(table), f"hattr-{name}.csv", "text/csv"),
        "LaTeX": (latex, f"hattr-{name}.tex", "application/x-tex"),
    }
    with st.container(horizontal=True, gap="small", width="content"):
        for label, file in files.items():
            st.download_button(
                label, *file, key=f"{name}_{label}", icon=":material/download:", on_click="ignore"
            )


def _heading(column: str) -> str:
    return _NAMES.get(column) or column.replace("_", " ").capitalize().replace("f1", "F1")
