"""Restore unsaved judgments from the browser. tab.js sends them."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from hattr_core.annotation.database import Database
from hattr_core.errors import HattrError, StoreError
from hattr_core.messages import count_text
from hattr_core.ui import notices, state
from hattr_core.ui.annotation import judging

_KEY = "annotate-tab"
_SAVED = "annotate:saved tokens"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def connect(database: Database) -> None:
    """Ask the browser for what it has kept, once for each session, task and view."""

    def restore() -> str:
        kept = st.session_state[_KEY]["kept"]
        try:
            return _save(database, kept["judgments"])
        except HattrError as error:
            waiting = count_text(len(kept["judgments"]), "unsaved judgment")
            raise StoreError(f"{error} This browser keeps {waiting}: reload afterwards.") from error

    session = st.session_state.setdefault("annotate:session", uuid4().hex)
    data = {
        "visit": f"{session}:{state.param('task')}:{state.param('view')}",
        "saved": st.session_state.get(_SAVED, []),
    }
    component = st.components.v2.component("hattr_annotate_tab", js=_SCRIPT)
    component(key=_KEY, data=data, on_kept_change=notices.reporting(restore))


def _save(database: Database, judgments: list[dict[str, Any]]) -> str:
    """Save judgments in the order they were made. Those of unknown tasks stay in the browser."""
    tasks = {task.id: task for task in database.tasks() + database.tasks(archived=True)}
    known = sorted((each for each in judgments if each["task"] in tasks), key=itemgetter("order"))
    for (task_id, name), group in groupby(known, itemgetter("task", "annotator")):
        judging.save(database, tasks[task_id], name, list(group))
    st.session_state[_SAVED] = [each["token"] for each in known]
    return f"Saved {count_text(len(known), 'judgment')} from this browser." if known else ""
