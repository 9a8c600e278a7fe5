"""The Judge view: the server's half of the keyboard card. keyboard.js is the browser's.

The card sends one message at a time: a serial, judgments that each carry a token and their item's
words, and a request for what to reveal. The serial goes back once the judgments are committed.
"""

from pathlib import Path
from typing import Any

import streamlit as st

from hattr_core.annotation.database import Database
from hattr_core.annotation.review import guesses
from hattr_core.annotation.tasks import MAX_COMMENT, Vote, Work, listed, person
from hattr_core.errors import HattrError
from hattr_core.model import Item
from hattr_core.ui.annotation import corpus, people
from hattr_core.ui.sharing import without_paths
from hattr_core.ui.text import escape

SEEN_IN_EXPLORE = "annotate:explored"

_SOURCES = {
    kind: Path(__file__).with_name(f"keyboard.{kind}").read_text(encoding="utf-8")
    for kind in ("html", "css", "js")
}


def show(database: Database, work: Work) -> None:
    task, annotator = work.task, people.required(work)
    desk = f"{task.id}:{person(annotator)}"
    noted = st.session_state.setdefault(f"noted:{desk}", set())
    if explored := st.session_state.get(SEEN_IN_EXPLORE, set()) - noted:
        database.note_guess_seen(task.id, annotator, explored)
        noted |= explored
    key = f"card:{desk.encode().hex()}"  # a component's key may not hold every name
    answer_key = f"answer:{desk}"

    def receive() -> None:
        message = st.session_state[key]["message"]
        st.session_state[answer_key] = _answer(database, task.id, annotator, message)

    answer = st.session_state.get(answer_key, {"request": None})
    request = answer["request"]
    presets = task.labels if task.start == "labels" else {}
    data = answer | {
        "desk": desk,
        "items": task.items,
        "attributes": task.attributes,
        "start": task.start,
        "labels": {
            n: sorted(presets[item]) for n, item in enumerate(task.items) if item in presets
        },
        "maxComment": MAX_COMMENT,
        "votes": [_as_sent(vote) for vote in work.votes_of(annotator).values()],
        "revealed": _revealed(work, annotator, request) if request else [],
    }
    card, aside = st.columns([5, 3], gap="medium")
    with card:
        component = st.components.v2.component(
            "hattr_keyboard", html=_SOURCES["html"], css=_SOURCES["css"], js=_SOURCES["js"]
        )
        component(key=key, data=data, on_message_change=receive)
    with aside:
        if request and request["evidence"]:
            corpus.show_evidence(task, Item(*request["item"]))
        elif task.guidelines:
            st.markdown("**Guidelines**")
            lines = map(escape, task.guidelines.splitlines())
            st.markdown("  \n".join(lines))


def _answer(database: Database, task_id: str, name: str, message: Any) -> dict[str, Any]:
    request = message["request"]
    votes = {
        each["token"]: Vote(
            name,
            Item(*each["item"]),
            frozenset(each["attributes"]),
            "skipped" if each["status"] == "skipped" else "judged",
            each["comment"],
        )
        for each in message["judgments"]
    }
    try:
        if votes:
            database.judge(task_id, votes)
        if request and request["guess"]:
            database.note_guess_seen(task_id, name, [Item(*request["item"])])
    except HattrError as error:
        kept = "This browser keeps what you typed and tries again."
        return {"request": None, "error": f"{without_paths(error)} {kept}"}
    return {"answered": message["serial"], "request": request}


def _as_sent(vote: Vote) -> dict[str, Any]:
    ticked = sorted(vote.attributes)
    return {"item": vote.item, "status": vote.status, "attributes": ticked, "comment": vote.comment}


def _revealed(work: Work, annotator: str, request: dict[str, Any]) -> list[str]:
    task, item, lines = work.task, Item(*request["item"]), []
    if request["guess"]:
        try:
            guess = guesses(corpus.model_for(task), [item])[item]
            lines.append(f"The model’s guess: {listed(guess, task.attributes)}")
        except HattrError as error:
            lines.append(without_paths(error))
        if item in task.labels:
            lines.append(f"{task.source}: {listed(task.labels[item], task.attributes)}")
    if request["others"]:
        lines += [
            f"{vote.annotator}: {vote.verdict(task.attributes)}"
            + (f" (“{vote.comment}”)" if vote.comment else "")
            for vote in work.counted
            if vote.item == item and person(vote.annotator) != person(annotator)
        ] or ["Nobody else has judged this yet."]
    return lines
