"""Data frames as the Evaluation page draws them."""

from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.evaluation.scoring import ALL_MEASURES
from hattr_core.messages import count_text
from hattr_core.model import Model, Settings
from hattr_core.patterns import SIDES
from hattr_core.slurs import is_slur
from hattr_core.tables.gold import Gold
from hattr_core.ui import links, stores
from hattr_core.uses import Use

MOST_SHOWN = 1000
_NAMES = ALL_MEASURES | {"p": "p"}


def show(table: pd.DataFrame, **columns: Any) -> None:
    """Draw a table with readable headings; `columns` configures some by name."""
    config = {
        name: st.column_config.NumberColumn(heading(name), format="%.3f")
        if dtype.kind == "f"
        else st.column_config.Column(heading(name))
        for name, dtype in table.dtypes.items()
    }
    height: Any = "content" if len(table) <= 18 else 460
    st.dataframe(
        table, hide_index=True, height=height, placeholder="", column_config=config | columns
    )


def show_items(
    table: pd.DataFrame, gold: Gold, linked: dict[str, Settings], **columns: Any
) -> None:
    """Draw items of a gold set, each with a link to Explore under each of some settings."""
    if table.empty:
        st.caption("There are none.")
        return
    listed = table
    if gold.shipped:  # the words of a user's own gold were asked for
        words = zip(table["adjective"], table["noun"], strict=True)
        listed = table.loc[[not any(map(is_slur, item)) for item in words]]
    shown = listed.head(MOST_SHOWN).astype(dict.fromkeys(table.select_dtypes("category"), str))
    for label, settings in linked.items():
        model = Model(stores.current_store(), settings)
        uses = (Use(*row) for row in shown.filter(Use._fields).to_numpy())
        shown[label] = [links.url("", model, **use.marked()._asdict()) for use in uses]
        if "note" in shown:  # Explore would answer where the evaluation never asked
            shown[label] = shown[label].where(shown["note"] == "", None)
        columns[label] = st.column_config.LinkColumn("", display_text=label)
    unused = [name for name in (*SIDES, "note") if name in shown and (shown[name] == "").all()]
    show(shown.drop(columns=unused), **columns)
    if len(table) > MOST_SHOWN:
        st.caption(f"The first {MOST_SHOWN:,} of {len(table):,}. The downloads have them all.")
    elif hidden := len(table) - len(listed):
        st.caption(f"Not shown: {count_text(hidden, 'item')} with a slur. The downloads have all.")


def heading(column: str) -> str:
    """Turn a column's name into its heading on the page and in LaTeX."""
    return _NAMES.get(column) or column.replace("_", " ").capitalize().replace("f1", "F1")
