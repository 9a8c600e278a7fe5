"""How well the model tells literal, figurative and idiomatic phrases apart."""

import streamlit as st

from hattr_core.charts import scores
from hattr_core.evaluation import report
from hattr_core.evaluation.readings import ReadingScores, why_no_readings
from hattr_core.ui.evaluation import tables
from hattr_core.ui.evaluation.chosen import ChosenScore
from hattr_core.ui.text import escape

_VARIED = ("compose", "select")  # neither changes a reading


def show(chosen: ChosenScore) -> None:
    """Draw the accuracy, the confusion matrix and the wrong readings, or say why there are none."""
    if reason := why_no_readings(chosen.model, chosen.test_set.gold):
        st.info(escape(reason))
        return
    readings = chosen.result.readings
    assert readings, "a model that gives readings has been scored on them"
    matrix, summary = readings.confusion, report.readings_summary(readings)
    subject = f"Gold readings (rows) by predicted ones. {summary}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{escape(summary)}**", width="stretch")
        chosen.export(
            matrix.reset_index(),
            "readings",
            chosen.caption(subject, notes=readings.notes, varied=_VARIED),
            lambda: scores.confusion(matrix, "Predicted"),
        )
    confusion(readings)
    if readings.notes:
        st.caption(escape(" ".join(readings.notes)))
    wrong = readings.items[readings.items["gold"] != readings.items["predicted"]]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Wrong readings: {len(wrong):,}**", width="stretch")
        caption = chosen.caption(f"Wrong readings. {summary}", notes=readings.notes, varied=_VARIED)
        chosen.export(wrong, "wrong readings", caption)
    tables.show_items(wrong, chosen.test_set.gold, {"Explore": chosen.model.settings})


def confusion(readings: ReadingScores) -> None:
    """Draw the gold readings by the predicted ones."""
    st.altair_chart(scores.confusion(readings.confusion, "Predicted"), width=520)
