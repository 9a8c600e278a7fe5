"""A list as an HTML table, whose words and phrases are real links."""

from collections.abc import Callable, Mapping
from html import escape as html
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.model import Item, Model
from hattr_core.ui import links

Cell = Callable[[Any], str]  # from a value to HTML


def show(table: pd.DataFrame, cells: Mapping[str, Cell]) -> None:
    """Draw the columns that `cells` names."""
    styles = [' class="number"' if table[name].dtype.kind in "iuf" else "" for name in cells]
    head = "".join(
        f'<th scope="col"{style}>{html(name.capitalize())}</th>'
        for name, style in zip(cells, styles, strict=True)
    )
    rows = (
        "".join(
            f"<td{style}>{cell(value)}</td>"
            for cell, style, value in zip(cells.values(), styles, row, strict=True)
        )
        for row in table[list(cells)].itertuples(index=False)
    )
    st.html(
        f'<div class="scrolling" tabindex="0"><table class="listing"><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(f'<tr>{row}</tr>' for row in rows)}</tbody></table></div>"
    )


def phrase(model: Model) -> Cell:
    return lambda text: links.to_explore(Item(*text.split(" ", 1)), model) if text else "–"


def attributes(names: str) -> str:
    listed = names.split("|")
    shown = ", ".join(listed[:4])
    if len(listed) > 4:
        shown += f" and {len(listed) - 4} more"
    return f'<span class="attribute">{html(shown)}</span>' if names else "–"


def count(value: int) -> str:
    return f"{value:,}"


def bar(scores: pd.Series) -> Cell:
    longest = scores.max() or 1
    digits = 2 if longest > 0.3 else 3
    return lambda score: (
        f'{score:.{digits}f}<span class="bar" style="--share:{score / longest:.3f}"></span>'
    )
