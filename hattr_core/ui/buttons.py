"""Buttons in plain HTML that change the URL. The browser redraws them faster than widgets."""

import json
from collections.abc import Mapping
from html import escape as html
from pathlib import Path

import streamlit as st

from hattr_core.ui import state

_KEY = "buttons"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def button(text: str, style: str = "plain", **changes: str) -> str:
    """Return a button that sets some parameters of the URL. `style` is its CSS class."""
    return around(html(text), style, changes)


def around(markup: str, style: str, changes: Mapping[str, str]) -> str:
    """Return such a button around HTML that is already escaped."""
    data = html(json.dumps(changes))
    return f'<button type="button" class="{style}" data-changes="{data}">{markup}</button>'


def listen() -> None:
    """Draw the hidden component that makes a page's buttons work. Call it once on the page."""

    def clicked() -> None:
        if click := st.session_state[_KEY].get("click"):
            state.update(**click["changes"])

    st.components.v2.component("hattr_buttons", js=_SCRIPT)(key=_KEY, on_click_change=clicked)
