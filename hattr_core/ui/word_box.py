"""A box to type a word in, with suggestions.

Streamlit's select box drops typed text on Tab, and overwrites it once it equals the current word.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import streamlit as st

from hattr_core.errors import InputError
from hattr_core.model import Model
from hattr_core.model.lookup import common_words
from hattr_core.patterns import SIDES, Side
from hattr_core.slurs import without_slurs
from hattr_core.store import Store
from hattr_core.tables.phrases import read_typed
from hattr_core.ui import state

_SUGGESTED = 1000  # words sent to the browser; any other can be typed


def show(model: Model, side: Side, shown: Mapping[Side, str], adjective: str = "") -> None:
    """Draw the box for one side, and put what is typed in the URL.

    `shown` has the words on the screen. They all go to the URL, as the page may have filled some
    in. The nouns of `adjective`, a lemma, are suggested before the store's common words.
    """
    key = f"word:{side}"

    def entry() -> dict[str, str]:
        return st.session_state.get(key, {}).get("entry") or {}

    def write() -> None:
        if text := str(entry().get("text", "")).strip():
            state.catch_up()
            words = {str(each): state.param(each, word) for each, word in shown.items()}
            state.update(**words | split(model, side, text))

    component = st.components.v2.component(
        "hattr_word_box",
        html=_source(".html"),
        css=_source(".css"),
        js=_source(".js"),
        isolate_styles=False,
    )
    data = {
        "side": side,
        "label": side.capitalize(),
        "word": shown[side],
        "suggestions": _suggestions(model.store, side, adjective),
        "received": entry().get("id"),
    }
    component(key=key, data=data, width=150, on_entry_change=write)


def split(model: Model, side: Side, text: str) -> dict[str, str]:
    """Return both words of a phrase that was typed into one box; otherwise the text as one word.

    A compound such as "ice cream" stays whole.
    """
    if len(text.split()) < 2 or model.look_up(side, text).known:
        return {side: text}
    try:
        phrases = read_typed(text).phrases
    except InputError:
        return {side: text}
    if phrases and (side == "adjective" or model.look_up("adjective", phrases[0][0]).known):
        return dict(zip(SIDES, phrases[0], strict=True))
    return {side: text}


@lru_cache(maxsize=16)
def _suggestions(store: Store, side: Side, adjective: str) -> list[str]:
    nouns = without_slurs(store.attested_with("adjective", adjective) if adjective else ())
    return list(dict.fromkeys([*islice(nouns, _SUGGESTED // 4), *_common(store, side)]))


@lru_cache(maxsize=4)
def _common(store: Store, side: Side) -> list[str]:
    return common_words(store, side, _SUGGESTED)


@cache
def _source(suffix: str) -> str:
    return Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")
