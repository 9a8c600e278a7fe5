"""The Adjudicate view: the queue of ties, one item at a time."""

from collections.abc import Callable
from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.annotation.adjudication import Outcome, gold_of, outcomes_of, without_gold
from hattr_core.annotation.database import Database
from hattr_core.annotation.exporting import publish_gold
from hattr_core.annotation.tasks import Decision, Labels, Work
from hattr_core.annotation.wording import in_order, label_text
from hattr_core.tables.gold import READINGS
from hattr_core.ui import notices, state, views
from hattr_core.ui.annotation import corpus, people, sentences
from hattr_core.ui.text import escape

_QUEUES: dict[str, Callable[[Outcome], bool]] = {
    "ties": lambda outcome: (
        (outcome.gold is None and not outcome.ambiguous) or outcome.reading_tied
    ),
    "ambiguous": lambda outcome: outcome.ambiguous,
    "disagreements": lambda outcome: not outcome.unanimous,
    "decided": lambda outcome: outcome.decision is not None,
    "all": lambda outcome: True,
}
_PILLS = 48  # more attributes than this need a picker that can search


def show(database: Database, work: Work) -> None:
    """Draw one item of the chosen queue, with its votes and the corpus evidence."""
    name = people.required_with_warning(work, "other people’s votes")
    outcomes = outcomes_of(work)
    st.caption(
        "The gold is the answer that counts as right: what most annotators ticked. Settle ties "
        "here. Your decision overrules the votes."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {queue: queue.capitalize() for queue in _QUEUES}
        queue = views.switch("Queue", "queue", titles, labelled=False)
        st.caption(_summary(work, outcomes), width="stretch")
        score_button(database, work, name)
    by_words = {str(each.item): each for each in outcomes if _QUEUES[queue](each)}
    if not by_words:
        st.info("No tie is waiting." if queue == "ties" else "There is nothing in this list.")
        return
    left, right = st.columns([5, 3], gap="medium")
    words = state.choice("item", by_words)
    with left:
        label = f"Item ({len(by_words):,} in this list)"
        st.selectbox(label, list(by_words), **state.bind("item", words))
        following = list(by_words)[list(by_words).index(words) + 1 :]
        with st.container(border=True):
            item = by_words[words].item
            st.html(f'<h2 class="answer">{html(item.phrase)}</h2>{sentences.as_html(item)}')
            decision_form(database, work, name, by_words[words], next(iter(following), words))
    with right:
        corpus.show_evidence(work.task, item, by_words[words].tied)


def decision_form(
    database: Database, work: Work, name: str, outcome: Outcome, then: str | None = None
) -> None:
    """Draw an item's votes and a form for deciding it. `then` is the item to open afterwards."""
    task, item = work.task, outcome.item
    database.note_guess_seen(task.id, name, [item])  # the form shows the gold
    _votes_and_history(work, outcome)
    start = in_order(outcome.majority if outcome.gold is None else outcome.gold, task.attributes)
    # With the item in every key, a late click cannot reach the next item.
    key = f"decision:{task.id}:{item}:{start}:{outcome.reading}"
    labels_key, reading_key = f"{key}:labels", f"{key}:reading"

    def decide(labels: Labels | None, reading: str = "") -> str:
        source = "" if labels is None else outcome.source_under(reading)
        decision = Decision(name, item, labels, reading=reading, source=source)
        database.decide(task.id, decision, outcome.decision)
        state.update(item=then)
        return (
            f"{item}: {'left to the votes' if labels is None else decision.text(task.attributes)}"
        )

    def save() -> str:
        reading = st.session_state.get(reading_key) or ""
        return decide(frozenset(st.session_state[labels_key]), reading)

    with st.form(key, border=False):
        if len(task.attributes) <= _PILLS:
            st.pills("Gold", task.attributes, selection_mode="multi", default=start, key=labels_key)
        else:
            st.multiselect("Gold", task.attributes, start, select_all=False, key=labels_key)
        if task.readings:
            st.pills("Reading", READINGS, default=outcome.reading or None, key=reading_key)
        with st.container(horizontal=True, key="decision-buttons"):
            st.form_submit_button("Save decision", type="primary", on_click=notices.reporting(save))
            if outcome.decision:
                withdraw = notices.reporting(lambda: decide(None))
                st.form_submit_button("Withdraw decision", on_click=withdraw)


def score_button(database: Database, work: Work, name: str) -> None:
    """Draw the button that saves the gold and opens it on the Evaluation page."""
    gold = gold_of(outcomes_of(work))
    if st.button("Score on the Evaluation page", disabled=not gold):
        # That page lists the model's answer for each item.
        database.note_guess_seen(work.task.id, name, gold)
        query = corpus.model_for(work.task).settings.to_query()
        query |= {"gold": publish_gold(work), "store": state.param("store")}
        state.go("/evaluation", query)


def _votes_and_history(work: Work, outcome: Outcome) -> None:
    attributes = work.task.attributes
    rows = [
        (vote.annotator, vote.text(attributes), vote.comment, vote.saw_guess)
        for vote in work.counted
        if vote.item == outcome.item
    ]
    if rows:
        columns = ["Annotator", "Vote", "Comment", "Saw a guess"]
        st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True)
    if outcome.decision:
        who = outcome.decision.adjudicator
        source = f", with {outcome.source} as the source" if outcome.source else ""
        st.caption(escape(f"Decided by {who}{source}. The votes stay as cast."))
    elif outcome.doubt:
        st.caption(escape(f"The votes say “{outcome.doubt}”. Without a decision it has no gold."))
    elif outcome.tied:
        st.caption(f"Tied on **{label_text(outcome.tied, attributes)}**.")
    if outcome.reading_tied:
        st.caption("No **reading** has a majority.")
    earlier = [
        f"{each.text(attributes)} by {each.adjudicator}"
        for each in work.decisions
        if each.item == outcome.item and each != outcome.decision and each.attributes is not None
    ]
    if earlier:
        st.caption(escape(f"Earlier decisions: {'; '.join(earlier)}."))


def _summary(work: Work, outcomes: list[Outcome]) -> str:
    items, gold = len(work.task.items), len(gold_of(outcomes))
    parts = [f"Gold for {gold:,} of {items:,} items", *without_gold(outcomes, items)]
    voted = [each for each in outcomes if each.gold is not None and not each.decision]
    if alone := sum(len(each.judgments) == 1 for each in voted):
        parts[0] += f", {alone:,} of them on a single vote"
    if readings := sum(each.reading_tied for each in outcomes):
        parts.insert(2, f"{readings:,} tied on the reading")
    return " · ".join(parts)
