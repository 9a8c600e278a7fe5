"""The Adjudicate view: the queue of ties, one item at a time."""

from collections.abc import Callable
from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.annotation.adjudication import Outcome, gold_of, outcomes_of
from hattr_core.annotation.database import Database
from hattr_core.annotation.exchange import publish_gold
from hattr_core.annotation.tasks import Decision, Labels, Work, in_order, listed, spoken
from hattr_core.ui import state
from hattr_core.ui.annotation import corpus, notices, people
from hattr_core.ui.text import escape

_QUEUES: dict[str, Callable[[Outcome], bool]] = {
    "ties": lambda outcome: outcome.gold is None,
    "disagreements": lambda outcome: not outcome.unanimous,
    "decided": lambda outcome: outcome.decision is not None,
    "all": lambda outcome: True,
}
_PILLS = 20  # more attributes than this need a picker that can search


def show(database: Database, work: Work) -> None:
    name = people.past_spoilers(work, "other people’s votes")
    outcomes = outcomes_of(work)
    queues = {label: list(filter(fits, outcomes)) for label, fits in _QUEUES.items()}
    chosen = state.choice("queue", queues)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Queue",
            list(queues),
            format_func=str.capitalize,
            required=True,
            label_visibility="collapsed",
            **state.bind("queue", chosen),
        )
        st.caption(_standing(work, outcomes), width="stretch")
        score_button(database, work, name)
    if not queues[chosen]:
        st.info("No tie is waiting." if chosen == "ties" else "There is nothing in this list.")
        return
    left, right = st.columns([5, 3], gap="medium")
    by_words = {spoken(outcome.item): outcome for outcome in queues[chosen]}
    words = state.choice("item", by_words)
    with left:
        label = f"Item ({len(by_words):,} in this list)"
        st.selectbox(label, list(by_words), **state.bind("item", words))
        following = list(by_words)[list(by_words).index(words) + 1 :]
        with st.container(border=True):
            st.html(f'<h2 class="answer">{html(words)}</h2>')
            decision_form(database, work, name, by_words[words], next(iter(following), words))
    with right:
        corpus.show_evidence(work.task, by_words[words].item, by_words[words].tied)


def decision_form(
    database: Database, work: Work, name: str, outcome: Outcome, then: str | None = None
) -> None:
    """An item's votes, and a ruling on it. `then` is the item to open afterwards."""
    task, item = work.task, outcome.item
    rows = [
        (vote.annotator, vote.verdict(task.attributes), vote.comment, vote.saw_guess)
        for vote in work.counted
        if vote.item == item
    ]
    if rows:
        columns = ["Annotator", "Vote", "Comment", "Saw a guess"]
        st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True)
    if outcome.decision:
        st.caption(escape(f"Decided by {outcome.decision.adjudicator}. The votes stay as cast."))
    elif outcome.tied:
        st.caption(f"Tied on **{listed(outcome.tied, task.attributes)}**.")
    start = in_order(outcome.majority if outcome.gold is None else outcome.gold, task.attributes)
    # With the item in every key, a late click cannot reach the next item.
    key = f"decision:{task.id}:{spoken(item)}:{start}"

    def decide(labels: Labels | None) -> str:
        database.decide(task.id, Decision(name, item, labels))
        state.update(item=then)
        ruling = "left to the votes" if labels is None else listed(labels, task.attributes)
        return f"{spoken(item)}: {ruling}"

    with st.form(key, border=False):
        if len(task.attributes) <= _PILLS:
            st.pills("Gold", task.attributes, selection_mode="multi", default=start, key=f"{key}:v")
        else:
            st.multiselect("Gold", task.attributes, start, select_all=False, key=f"{key}:v")
        with st.container(horizontal=True):
            save = notices.reporting(lambda: decide(frozenset(st.session_state[f"{key}:v"])))
            st.form_submit_button("Save decision", type="primary", on_click=save)
            if outcome.decision:
                withdraw = notices.reporting(lambda: decide(None))
                st.form_submit_button("Withdraw decision", on_click=withdraw)


def score_button(database: Database, work: Work, name: str) -> None:
    gold = gold_of(outcomes_of(work))
    if st.button("Score on the Evaluation page", disabled=not gold):
        # That page lists the model's answer for each item.
        database.note_guess_seen(work.task.id, name, gold)
        query = corpus.model_for(work.task).settings.to_query()
        query |= {"gold": publish_gold(work), "store": state.param("store")}
        state.go("/evaluation", query)


def _standing(work: Work, outcomes: list[Outcome]) -> str:
    gold = len(gold_of(outcomes))
    alone = sum(len(each.ballot) == 1 and not each.decision for each in outcomes)
    return (
        f"Gold for {gold:,} of {len(work.task.items):,} items"
        + f", {alone:,} of them on a single vote" * bool(alone)
        + f" · {len(outcomes) - gold:,} tied · {len(work.task.items) - len(outcomes):,} unjudged"
    )
