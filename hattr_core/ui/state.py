"""View state lives in the URL, so that reload, Back and a pasted link all work.

Widgets are seeded from the URL on every run and write to it in their callbacks. Streamlit's own
`bind="query-params"` replaces the history entry, and Back would then leave the app.
"""

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any
from urllib.parse import urlencode

import streamlit as st


def param(name: str, default: str = "") -> str:
    return st.query_params.get(name, "").strip() or default


def choice(name: str, options: Collection[str], default: str | None = None) -> str:
    """The URL's value if it is among the options; else the default, or the first option."""
    value = param(name)
    return value if value in options else next(iter(options)) if default is None else default


def update(**values: object) -> None:
    """Change some parameters as one step of the history. None or "" removes one."""
    merged = st.query_params.to_dict() | values
    query = {name: str(value) for name, value in merged.items() if value not in (None, "")}
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def go(path: str, query: Mapping[str, str], replace: bool = False) -> None:
    """Open another page. `st.switch_page` would put a stray entry in the browser's history."""
    url = f"{path}?{urlencode({name: value for name, value in query.items() if value})}"
    script = f"location.{'replace' if replace else 'assign'}({json.dumps(url)})"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def bind(name: str, value: Any, write: Callable[[Any], object] | None = None) -> dict[str, Any]:
    """Keyword arguments that make a widget show `value` and record a change in the URL.

    By default the new value becomes the parameter `name`; `write` can do something else with it.
    """
    key = f"url:{name}"
    st.session_state[key] = value

    def changed() -> None:
        if write:
            write(st.session_state[key])
        else:
            update(**{name: st.session_state[key]})

    return {"key": key, "on_change": changed}
