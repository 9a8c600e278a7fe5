"""What the Annotate page needs of its browser tab. tab.js is the browser's half."""

from pathlib import Path

import streamlit as st

from hattr_core.ui.annotation import people

_KEY = "annotate-tab"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def connect() -> None:
    """Keep the annotator's name across reloads of this tab, and make a double click count once."""

    def restore() -> None:
        st.session_state.setdefault(people.NAME_KEY, str(st.session_state[_KEY]["name"]))

    st.html(f"<style>.st-key-{_KEY} {{ display: none; }}</style>")
    component = st.components.v2.component("hattr_annotate_tab", js=_SCRIPT)
    name = st.session_state.get(people.NAME_KEY)
    component(key=_KEY, data={"name": name}, on_name_change=restore)
