"""The Judge view: the server side of the judging card. keyboard.js is the browser side.

The card sends one message at a time: a serial number, the unsaved judgments, and a request for what
to reveal. The serial number goes back once the judgments are committed.
"""

from pathlib import Path
from typing import Any, get_args

import streamlit as st

from hattr_core.annotation.database import Database
from hattr_core.annotation.review import guesses, original_answers
from hattr_core.annotation.tasks import MAX_COMMENT, Status, Task, Vote, Work, name_key
from hattr_core.errors import HattrError
from hattr_core.model.notes import second_source, sentences_unread
from hattr_core.ui import notices
from hattr_core.ui.annotation import corpus, people, sentences
from hattr_core.ui.sharing import without_paths
from hattr_core.ui.text import escape
from hattr_core.uses import Use

SEEN_IN_EXPLORE = "annotate:explored"

_HTML, _CSS, _SESSION_JS, _CARD_JS = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("keyboard.html", "keyboard.css", "session.js", "keyboard.js")
)


def show(database: Database, work: Work) -> None:
    """Draw the card, and beside it the item's examples and the guidelines, or its evidence."""
    task, annotator = work.task, people.required(work)
    session = f"{task.id}:{name_key(annotator)}"
    noted = st.session_state.setdefault(f"noted:{session}", set())
    if explored := st.session_state.get(SEEN_IN_EXPLORE, set()) - noted:
        database.note_guess_seen(task.id, annotator, explored)
        noted |= explored
    key = f"card:{session.encode().hex()}"  # a component's key cannot hold every character
    answer_key = f"answer:{session}"

    def receive() -> None:
        message = st.session_state[key]["message"]
        st.session_state[answer_key] = _answer(database, task, annotator, message)

    answer = st.session_state.get(answer_key, {"request": None})
    request = answer["request"]
    presets = original_answers(task) if task.start == "labels" else {}
    data = answer | {
        "session": session,
        "task": task.id,
        "annotator": annotator,
        "items": task.items,
        "margins": sentences.margins(task.items) if task.has_sentences else [],
        "attributes": task.attributes,
        "readings": task.readings,
        "start": task.start,
        "examples": corpus.has_examples(task),
        "labels": {
            index: {"attributes": sorted(preset.labels), "reading": preset.reading}
            for index, item in enumerate(task.items)
            if (preset := presets.get(item))
        },
        "maxComment": MAX_COMMENT,
        "votes": [_as_sent(vote) for vote in work.votes_of(annotator).values()],
        "revealed": _revealed(work, annotator, request) if request else [],
    }
    card, aside = st.columns([5, 3], gap="medium")
    # First, so that the examples are up to date when the card hears of them and uncovers them.
    with aside:
        _examples_and_guidelines(task, request)
    with card:
        component = st.components.v2.component(
            "hattr_keyboard", html=_HTML, css=_CSS, js=_SESSION_JS + _CARD_JS
        )
        component(key=key, data=data, on_message_change=receive)


def save(database: Database, task: Task, name: str, judgments: list[dict[str, Any]]) -> None:
    """Save the card's judgments, and warn of each that replaces a vote which it did not show."""
    votes = {
        each["token"]: Vote(
            name,
            Use(*each["item"]),
            frozenset(each["attributes"]),
            each["status"] if each["status"] in get_args(Status) else "judged",
            each["comment"],
            saw_guess=each.get("sawLabels", False),
            reading=each.get("reading", ""),
        )
        for each in judgments
    }
    replaced = database.judge(task.id, votes) if votes else {}
    notices.warn(
        f"Your vote on “{earlier.item}” replaces one that was cast elsewhere under your "
        f"name: {earlier.text(task.attributes)}. Go back to the item to change it."
        for each in judgments
        if (earlier := replaced.get(each["token"]))
        and each.get("replaces") != [earlier.status, sorted(earlier.attributes), earlier.reading]
    )


def _examples_and_guidelines(task: Task, request: dict[str, Any] | None) -> None:
    if request:
        with st.container(key="item-examples"):
            if request["evidence"]:
                corpus.show_evidence(task, Use(*request["item"]))
                return
            if corpus.has_examples(task):
                corpus.show_phrase(Use(*request["item"]))
    if task.guidelines:
        st.markdown("**Guidelines**")
        st.markdown("  \n".join(map(escape, task.guidelines.splitlines())))


def _answer(database: Database, task: Task, name: str, message: Any) -> dict[str, Any]:
    """Save a message's judgments, and make the reply that acknowledges them."""
    request = message["request"]
    try:
        save(database, task, name, message["judgments"])
        if request and _shows_answer(database, task, name, request):
            database.note_guess_seen(task.id, name, [Use(*request["item"])])
    except HattrError as error:
        kept = "This browser keeps what you typed and tries again."
        return {"request": None, "error": f"{without_paths(error)} {kept}"}
    return {"answered": message["serial"], "request": request}


def _shows_answer(database: Database, task: Task, name: str, request: dict[str, Any]) -> bool:
    """Tell whether a request reveals the model's guess, or a colleague's judgment."""
    if request["guess"] or not request["others"]:
        return request["guess"]
    return Use(*request["item"]) in database.work(task.id).judged_by_others(name)


def _as_sent(vote: Vote) -> dict[str, Any]:
    return {
        "item": vote.item,
        "status": vote.status,
        "attributes": sorted(vote.attributes),
        "reading": vote.reading,
        "comment": vote.comment,
    }


def _revealed(work: Work, annotator: str, request: dict[str, Any]) -> list[str]:
    task, item, lines = work.task, Use(*request["item"]), []
    if request["guess"]:
        try:
            model = corpus.model_for(task)
            lines.append(f"The model’s guess: {guesses(model, [item])[item].text(task.attributes)}")
            lines += filter(None, [second_source(model), sentences_unread(model.settings, [item])])
        except HattrError as error:
            lines.append(without_paths(error))
        if item in task.labels:
            lines.append(f"{task.source}: {original_answers(task)[item].text(task.attributes)}")
    if request["others"]:
        lines += [
            f"{vote.annotator}: {vote.text(task.attributes)}"
            + (f" (“{vote.comment}”)" if vote.comment else "")
            for vote in work.counted
            if vote.item == item and name_key(vote.annotator) != name_key(annotator)
        ] or ["Nobody else has judged this yet."]
    return lines
