"""Annotate: from candidates, through judgments and agreement, to adjudicated gold."""

import streamlit as st

from hattr_core.annotation.database import Database
from hattr_core.ui import notices, state, views
from hattr_core.ui.annotation import (
    adjudicating,
    agreeing,
    exchanging,
    judging,
    people,
    reviewing,
    settings,
    starting,
    tab,
    task_list,
)

TASK_VIEWS = {
    "judge": judging.show,
    "agreement": agreeing.show,
    "adjudicate": adjudicating.show,
    "review": reviewing.show,
    "exchange": exchanging.show,
    "settings": settings.show,
}

database = Database()
tab.connect(database)
notices.show()

if offered := task_list.offered_item():
    task_list.offer(database, offered)
elif state.param("task"):
    work = database.work(state.param("task"))
    with st.container(horizontal=True, vertical_alignment="center"):
        task_list.heading(work.task.name)
        titles = {name: name.capitalize() for name in TASK_VIEWS}
        view = views.switch("View", "view", titles, labelled=False, resend=False)  # saves redraw it
        people.badge()
    TASK_VIEWS[view](database, work)
elif state.param("view") == "new":
    with st.container(horizontal=True, vertical_alignment="center"):
        task_list.heading("New task")
    starting.show(database)
else:
    task_list.show(database)
