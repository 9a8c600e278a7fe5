"""The Agreement view. It shows figures only, so it gives away nobody's vote on an item."""

from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.annotation.agreement import agreement, pairwise, per_attribute, progress
from hattr_core.annotation.database import Database
from hattr_core.annotation.exchange import file_stem
from hattr_core.annotation.tasks import Work
from hattr_core.tables.writing import to_csv

_FIGURES = {
    "fleiss_kappa": "Fleiss’ κ",
    "cohen_kappa": "Cohen’s κ",
    "raw_agreement": "Raw agreement",
    "krippendorff_alpha": "Krippendorff’s α",
}


def show(database: Database, work: Work) -> None:
    votes, attributes = work.counted, work.task.attributes
    if not votes:
        st.info("Nobody has judged anything yet. Agreement appears once two people have.")
        return
    overall = agreement(votes, attributes)
    complete = f"{overall.items:,} items that everyone judged"
    bases = {
        "fleiss_kappa": f"Over {complete}. The paper reached .69 on nouns and .67 on phrases.",
        "raw_agreement": f"Over the same {overall.items * len(attributes):,} yes-or-no decisions, "
        "not corrected for chance.",
        "krippendorff_alpha": f"Over {overall.compared:,} items that at least two judged. Use it "
        "when people judged different items.",
    }
    for column, (name, basis) in zip(st.columns(3, border=True), bases.items(), strict=True):
        measure = getattr(overall, name)
        column.metric(_FIGURES[name], _figure(measure.value))
        column.caption(f"{measure.reason.capitalize()}." if measure.reason else basis)
    left, right = st.columns(2, gap="medium")
    with left:
        _table("Progress", progress(votes, len(work.task.items)), work)
        if overall.compared:
            _table("Pairs of annotators", pairwise(votes, attributes), work)
    if overall.compared:
        with right:
            _table("By attribute", per_attribute(votes, attributes), work)


def _table(title: str, table: pd.DataFrame, work: Work) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{title}**", width="stretch")
        name = f"{file_stem(work.task.name)}-{file_stem(title)}.csv"
        st.download_button(
            "CSV", to_csv(table), name, "text/csv", key=title, type="tertiary", on_click="ignore"
        )
    shown = table.drop(columns="note", errors="ignore")
    for name in _FIGURES.keys() & set(shown):
        shown[name] = [_figure(value) for value in table[name]]
    labels: dict[str, Any] = {name: name.replace("_", " ").capitalize() for name in shown}
    labels |= {k: st.column_config.TextColumn(v, alignment="right") for k, v in _FIGURES.items()}
    st.dataframe(shown, hide_index=True, row_height=30, column_config=labels)
    if "note" in table:
        for reason in filter(None, table["note"].unique()):
            st.caption(f"κ is undefined where {reason}.")


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
