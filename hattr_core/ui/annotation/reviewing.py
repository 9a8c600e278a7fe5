"""The Review view: where the gold and the model disagree, with the evidence."""

import pandas as pd
import streamlit as st

from hattr_core.annotation.adjudication import gold_of, outcomes_of
from hattr_core.annotation.database import Database
from hattr_core.annotation.exchange import file_stem
from hattr_core.annotation.review import disagreements, guesses
from hattr_core.annotation.tasks import Work, listed, spoken
from hattr_core.tables.writing import to_csv
from hattr_core.ui import controls, state
from hattr_core.ui.annotation import adjudicating, corpus, people
from hattr_core.ui.text import escape, explore_url

_RIVALS = {"model": "Model", "labels": "Original labels"}


def show(database: Database, work: Work) -> None:
    task, name = work.task, people.past_spoilers(work, "the gold and the model’s guesses")
    outcomes = {outcome.item: outcome for outcome in outcomes_of(work)}
    gold = gold_of(outcomes.values())
    if not gold:
        st.info("There is no gold yet. Judge some items first, or settle the ties.")
        return
    database.note_guess_seen(task.id, name, gold)
    model = corpus.model_for(task)
    rival = state.choice("against", _RIVALS) if task.labels else "model"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if task.labels:
            st.segmented_control(
                "Compare with",
                list(_RIVALS),
                format_func=_RIVALS.__getitem__,
                required=True,
                help="The original labels are those of the gold set that this task checks.",
                **state.bind("against", rival),
            )
        if rival == "model":
            controls.settings_bar(model, hide=["attributes"])
        st.space("stretch")
        adjudicating.score_button(database, work, name)

    other = guesses(model, list(gold)) if rival == "model" else task.labels
    if rival == "model" and (lacking := set(task.attributes) - set(model.attributes)):
        gold = {item: labels - lacking for item, labels in gold.items()}
        st.caption(f"Left aside, since the store lacks them: {listed(lacking, task.attributes)}.")
    found = disagreements(gold, other)
    compared = len(gold.keys() & other.keys())
    if not found:
        st.success(f"There is no disagreement on any of the {compared:,} items.")
        return
    rows = [
        (spoken(each.item), listed(each.gold, task.attributes), listed(each.other, task.attributes))
        for each in found
    ]
    table = pd.DataFrame(rows, columns=["Item", "Gold", _RIVALS[rival]])
    left, right = st.columns([5, 4], gap="medium")
    with left:
        with st.container(horizontal=True, vertical_alignment="center"):
            summary = f"They differ on {len(found):,} of {compared:,} items. Select one to see why."
            st.caption(summary, width="stretch")
            file = f"{file_stem(task.name)}-review.csv"
            st.download_button("CSV", to_csv(table), file, type="tertiary", on_click="ignore")
        # A changed list forgets the selected row, which would now be another item.
        event = st.dataframe(
            table,
            hide_index=True,
            height="content" if len(table) < 14 else 470,
            key=f"review:{hash(tuple(rows))}",
            on_select="rerun",
            selection_mode="single-cell",
        )
    chosen = found[next((row for row, _ in event.selection.cells), 0)]
    item = chosen.item
    with right:
        link = explore_url(*item, model.settings)
        explore = f" · [Open in Explore]({link})" * (task.kind == "phrase")
        st.markdown(f"**{escape(spoken(item))}**{explore}")
        evidence, votes = st.tabs(["Evidence", "Votes and decision"])
        with evidence:
            corpus.show_evidence(task, item, chosen.gold ^ chosen.other)
        with votes:
            adjudicating.decision_form(database, work, name, outcomes[item])
