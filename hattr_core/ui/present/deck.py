"""Slides as a component of the page, and as one HTML file."""

import json
from functools import cache
from html import escape
from pathlib import Path
from string import Template

import streamlit as st

from hattr_core.charts import captions
from hattr_core.charts.slides.audience import vocabulary
from hattr_core.ui.present.talk import Talk, reply

_KEY = "deck"


def show(talk: Talk) -> None:
    """Draw the slides. The browser steps through them, and asks only for an audience's phrase."""
    component = st.components.v2.component(
        "hattr_deck", html=_source("deck.html"), css=_source("deck.css"), js=_script("page.js")
    )
    data: dict[str, object] = {"slides": talk.slides, "reply": {}}
    if request := st.session_state.get(_KEY, {}).get("request"):
        data["reply"] = {"id": request["id"]} | reply(talk.model, str(request["text"]))
    component(key=_KEY, data=data, on_request_change=lambda: None)


def to_html(talk: Talk) -> bytes:
    """Return the whole talk as one HTML file, whose security policy forbids any request."""
    data = {"slides": talk.slides, "vocabulary": vocabulary(talk.model, talk.phrases)}
    page = Template(_source("file.html")).substitute(
        caption=escape(captions.caption("Slides made with hattr", talk.model)),
        style=_source("deck.css"),
        deck=_source("deck.html"),
        # With no "<" in it, no phrase can end the script element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=_script("file.js"),
    )
    return page.encode()


def _script(host: str) -> str:
    return "\n".join(map(_source, ["drawing.js", "deck.js", host]))


@cache
def _source(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")
