"""The Export control. Closed, it costs one button; a file is made only when it is asked for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from hattr_core.charts import captions, export
from hattr_core.files import file_name
from hattr_core.tables import writing
from hattr_core.ui import state
from hattr_core.ui.text import escape

if TYPE_CHECKING:
    import pandas as pd

MakeTable = Callable[[], "pd.DataFrame"]


def menu(
    name: str,
    caption: Callable[[], str],
    figure: Callable[[], Any] | None = None,
    tables: Mapping[str, MakeTable | tuple[MakeTable, MakeTable]] | None = None,
    *,
    table_caption: Callable[[], str] | None = None,
    key: str = "export",
) -> None:
    """Offer a figure as SVG, PNG and PDF, and each labelled table as CSV and LaTeX.

    `name` is the stem of the files, and `key` tells the menus of one page apart. `figure` gives
    an Altair chart with its data. It and the tables are called on another thread, where `st` does
    not work. A table's index is not written. Of a pair of tables, the second is a narrower one
    for LaTeX.
    """
    popover = st.popover("Export", key=key, on_change=state.catch_up)
    if not popover.open:
        # It chooses to open up or down by its size before the rerun fills it.
        popover.container(width=380, height=220, border=False)
        return
    text = caption()
    with popover, st.container(width=380, gap="small"):
        if figure:
            inside = st.checkbox("Put the caption inside the figure", True, key=f"{key}:caption")
            files = {
                (form.upper(), form, mime): partial(_figure, figure, text if inside else "", form)
                for form, mime in export.FORMATS.items()
            }
            _row("Figure", name, key, files)
        under = table_caption() if table_caption else text
        for label, table in (tables or {}).items():
            whole, printed = table if isinstance(table, tuple) else (table, table)
            files = {
                ("CSV", "csv", "text/csv"): partial(_csv, whole, under),
                ("LaTeX", "tex", "application/x-tex"): partial(_latex, printed, under),
            }
            _row(label, f"{name} {label}", key, files)
        st.caption(escape(f"Caption: {text}"))


def _row(label: str, stem: str, key: str, files: Mapping[tuple[str, str, str], Any]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.text(label, width=110)
        for (shown, extension, mime), make in files.items():
            st.download_button(
                shown,
                make,
                file_name(stem, f".{extension}"),
                mime,
                key=f"{key}:{label}:{extension}",
                on_click="ignore",
            )


def _figure(figure: Callable[[], Any], caption: str, form: str) -> bytes:
    return export.render(figure(), caption, form)


def _csv(table: MakeTable, caption: str) -> bytes:
    return writing.to_csv(captions.with_caption(table(), caption))


def _latex(table: MakeTable, caption: str) -> bytes:
    return writing.to_latex(table(), caption).encode()
