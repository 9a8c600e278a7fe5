"""Slides as a component of the page."""

import streamlit as st

from hattr_core.ui.present.sources import DECK, source
from hattr_core.ui.present.talk import Talk, reply

_KEY = "deck"


def show(talk: Talk) -> None:
    """Draw the slides. The browser steps through them, and asks only for an audience's phrase."""
    component = st.components.v2.component(
        "hattr_deck", html=source("deck.html"), css=source("deck.css"), js=source(*DECK, "page.js")
    )
    data: dict[str, object] = {"slides": talk.slides, "reply": {}}
    if request := st.session_state.get(_KEY, {}).get("request"):
        data["reply"] = {"id": request["id"]} | reply(talk.model, str(request["text"]))
    component(key=_KEY, data=data, on_request_change=lambda: None)
