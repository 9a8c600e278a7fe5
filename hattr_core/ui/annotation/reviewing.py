"""The Review view: compare the gold or one's own votes with the model or other labels."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
import streamlit as st

from hattr_core.annotation.adjudication import adjudicate, outcomes_of
from hattr_core.annotation.database import Database
from hattr_core.annotation.review import (
    Answer,
    Disagreement,
    answers_of,
    disagreements,
    guesses,
    labelled_attributes,
    original_answers,
)
from hattr_core.annotation.tasks import Work, name_key
from hattr_core.annotation.wording import in_order
from hattr_core.messages import count_text, shortlist
from hattr_core.model import descriptions
from hattr_core.model.notes import second_source, sentences_unread
from hattr_core.ui import controls, export, links, views
from hattr_core.ui.annotation import adjudicating, corpus, people
from hattr_core.ui.text import escape
from hattr_core.uses import Use

_SUBJECTS = {"gold": "Gold", "mine": "My votes"}
_REFERENCES = {"model": "Model", "labels": "Original labels", "others": "Colleagues"}


class _Reference(NamedTuple):
    """The answers to compare with, and the attributes that they cover."""

    answers: dict[Use, Answer]
    attributes: Sequence[str]
    notes: list[str]  # shown on the screen and in the download
    sources: str = ""  # for the download only, since the settings bar shows it


def show(database: Database, work: Work) -> None:
    """Draw the list of disagreements, and the evidence and votes for the selected one."""
    task, name = work.task, people.required_with_warning(work, "the gold and the model’s guesses")
    outcomes = {outcome.item: outcome for outcome in outcomes_of(work)}
    if not outcomes:
        st.info("There is nothing to review yet. Judge some items first.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        subject = views.switch("Review", "whose", _SUBJECTS)
        offered = {"model": True, "labels": bool(task.labels), "others": subject == "mine"}
        titles = {key: title for key, title in _REFERENCES.items() if offered[key]}
        against = views.switch("Compare with", "against", titles) if len(titles) > 1 else "model"
        if against == "model":
            controls.settings_bar(corpus.model_for(task), hide=["attributes"])
        st.space("stretch")
        adjudicating.score_button(database, work, name)

    own = adjudicate(work.votes_of(name).values())
    answers = answers_of(own if subject == "mine" else outcomes.values())
    database.note_guess_seen(task.id, name, answers)
    reference = _reference(work, name, against, list(answers))
    if reference.notes:
        st.caption(escape(" ".join(reference.notes)))
    found = disagreements(answers, reference.answers, reference.attributes)
    compared = len(answers.keys() & reference.answers.keys())
    if not found:
        st.info(f"There is no disagreement on the {count_text(compared, 'item')} compared.")
        return
    rows = [
        (str(each.item), each.first.text(task.attributes), each.second.text(task.attributes))
        for each in found
    ]
    table = pd.DataFrame(rows, columns=["Item", _SUBJECTS[subject], _REFERENCES[against]])
    left, right = st.columns([5, 4], gap="medium")
    with left:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_summary(found, compared), width="stretch")
            note = " ".join([*reference.notes, reference.sources]).strip()
            saved = table.assign(Note=note) if note else table
            if downloads := export.opened():
                with downloads:
                    export.csv_button("CSV", f"{task.name} review {subject} {against}", saved.copy)
        chosen = found[_selected_row(table, task.has_sentences)]
    with right:
        heading = f"**{escape(str(chosen.item))}**"
        if chosen.item.fits("phrase") and against == "model":
            link = links.url("", corpus.model_for(task), **chosen.item.marked()._asdict())
            heading += f" · [Open in Explore]({link})"
        st.markdown(heading)
        evidence, votes = st.tabs(["Evidence", "Votes and decision"])
        with evidence:
            corpus.show_evidence(task, chosen.item, chosen.disputed)
        with votes:
            if chosen.item in outcomes:
                adjudicating.decision_form(database, work, name, outcomes[chosen.item])
            else:
                st.caption("No vote on this item counts: your own are left out.")


def _reference(work: Work, name: str, against: str, items: list[Use]) -> _Reference:
    task = work.task
    if against == "others":
        others = (vote for vote in work.counted if name_key(vote.annotator) != name_key(name))
        note = "Colleagues: the majority of everyone else who judged the item."
        return _Reference(answers_of(adjudicate(others)), task.attributes, [note])
    sources = ""
    if against == "labels":
        answers = original_answers(task)
        covered, lacking, notes = labelled_attributes(task), "the original labels lack", []
    else:
        model = corpus.model_for(task)
        answers = guesses(model, items)
        covered, lacking = list(model.attributes), "the store lacks"
        named = f"{descriptions.in_brief(model.settings)}."
        notes = [named, *filter(None, [sentences_unread(model.settings, items)])]
        sources = second_source(model)
    aside = in_order(set(task.attributes) - set(covered), task.attributes)
    if against == "labels" and task.readings and not task.label_readings:
        aside.insert(0, "readings")
    if aside:
        notes.append(f"Not compared, since {lacking} them: {shortlist(aside, 12)}.")
    return _Reference(answers, covered, notes, sources)


def _summary(found: list[Disagreement], compared: int) -> str:
    clear = [each for each in found if not (each.first.doubt or each.second.doubt)]
    tied = sum(bool(each.first.tied or each.second.tied) for each in clear)
    summary = f"They differ on {len(clear) - tied:,} of {count_text(compared, 'item')}"
    if tied:
        summary += f", and the annotators are tied on {tied:,} more"
    if doubted := len(found) - len(clear):
        summary += f". Annotators call {doubted:,} more ambiguous"
    return f"{summary}. Select one to see why."


def _selected_row(table: pd.DataFrame, has_sentences: bool) -> int:
    # A changed list forgets the selected row, which would now be another item.
    event = st.dataframe(
        table,
        hide_index=True,
        column_config={"Item": st.column_config.Column(width=300 if has_sentences else None)},
        height="content" if len(table) < 14 else 470,
        key=f"review:{hash(tuple(table.itertuples()))}",
        on_select="rerun",
        selection_mode="single-cell",
    )
    return next((row for row, _ in event.selection.cells), 0)
