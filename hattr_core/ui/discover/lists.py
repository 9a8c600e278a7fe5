"""The ranked lists."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import pandas as pd
import streamlit as st

from hattr_core.charts import captions
from hattr_core.model import Model, Settings
from hattr_core.model.lookup import common_words, suggestions
from hattr_core.model.settings import default_model
from hattr_core.patterns import Side
from hattr_core.store import Store
from hattr_core.study import listings
from hattr_core.study.profiles import leading_attributes
from hattr_core.ui import controls, export, links, state, views, word_box
from hattr_core.ui.discover import listing
from hattr_core.ui.text import escape

_SIDES: dict[Side, str] = {"adjective": "Adjective", "noun": "Noun"}
_OPENING: dict[Side, str] = {"adjective": "sweet", "noun": "car"}
# One list at a time and on one thread, so that all visitors' rankings reuse the same memory.
_RANKER = ThreadPoolExecutor(1)
_THIN = "A small corpus, or a narrow choice of patterns, gives few hits."


def ambiguous(model: Model) -> None:
    _settings(model)
    table, phrase = _table(listings.ambiguous, model), listing.phrase(model)
    _show(
        model,
        "Ambiguous adjectives",
        "Familiar adjectives with two strong and distinct readings. An adjective opens its nouns, "
        "and a phrase opens in Explore.",
        table,
        {
            "adjective": _word(model, "adjective"),
            "first reading": listing.attributes,
            "second reading": listing.attributes,
            "first example": phrase,
            "second example": phrase,
            "ambiguity": listing.bar(table["ambiguity"]),
        },
        f"No adjective has two readings here. {_THIN}",
    )


def overturned(model: Model) -> None:
    _settings(model)
    table = _table(listings.overturned, model)
    alone = model.settings.compose == "adjective"
    _show(
        model,
        "Overturned readings",
        "Attested phrases in which the noun moves the model off the adjective’s first reading. "
        "These are the model’s answers, right or wrong: open one to see why.",
        table,
        {
            "phrase": listing.phrase(model),
            "adjective alone": listing.attributes,
            "with the noun": listing.attributes,
            "pairs": listing.count,
            "score": listing.bar(table["score"]),
        },
        "BL-Adj ignores the noun. Choose another composition under Settings."
        if alone
        else f"No attested phrase overturns a reading here. {_THIN}",
    )


def typical(model: Model) -> None:
    opening = "taste" if "taste" in model.attributes else None
    attribute = state.choice("attribute", model.attributes, opening)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Attribute", model.attributes, width=190, **state.bind("attribute", attribute))
        controls.settings_bar(model)
    with st.container(key="panels"):
        columns = st.columns(2, gap="large")
    for side, column in zip(_SIDES, columns, strict=True):
        table = _table(listings.typical, model, side, attribute)
        with column:
            _show(
                model,
                f"Typical {side}s of {attribute}",
                f"Familiar {side}s that go with {attribute.upper()} before other attributes.",
                table,
                {
                    side: _word(model, side),
                    "example": listing.phrase(model),
                    "hits": listing.count,
                    "typicality": listing.bar(table["typicality"]),
                },
                f"No common {side} goes with {attribute.upper()} here. {_THIN}",
                key=side,
            )


def nearest(model: Model) -> None:
    side: Side = "noun" if state.param("side") == "noun" else "adjective"
    known = _OPENING[side] in model.store.hits(side).index
    opening = [*([] if known else common_words(model.store, side, 1)), _OPENING[side]][0]
    typed = state.param(side, opening)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        views.switch("Word class", "side", {str(name): title for name, title in _SIDES.items()})
        word_box.show(model, side, {side: typed})
        controls.settings_bar(model)
    word = model.look_up(side, typed)
    (own,) = leading_attributes(model, side, [word.word])
    near = suggestions(model.store, side, word, 3)
    hint = f"Did you mean {', '.join(near)}?" if near else _THIN
    table = _table(listings.nearest, model, side, word.word)
    _show(
        model,
        f"Nearest profiles to {word.word}",
        f"{side.capitalize()}s whose attributes are like those of “{word.word}” "
        f"({', '.join(own).upper()}). Opposites are near too, since they share an attribute.",
        table,
        {
            side: lambda other: links.to_page(
                other, "discover", model, view="nearest", side=side, **{side: other}
            ),
            "leading attributes": listing.attributes,
            "example": listing.phrase(model),
            "cosine": listing.bar(table["cosine"]),
        },
        f"No other {side} shares an attribute with “{word.word}” here. {hint}"
        if own
        else f"“{word.word}” has no attribute here. {hint}",
    )


def _settings(model: Model) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.settings_bar(model)


def _word(model: Model, side: Side) -> listing.Cell:
    """A single word leads to its heat map, where each of its phrases leads to Explore."""
    view = "nouns" if side == "adjective" else "adjectives"
    return lambda word: links.to_page(word, "compare", model, view=view, **{side: word})


def _show(
    model: Model,
    name: str,
    about: str,
    table: pd.DataFrame,
    cells: Mapping[str, listing.Cell],
    if_empty: str,
    key: str = "list",
) -> None:
    if table.empty:
        st.info(escape(if_empty))
        return
    if default_model(model.store, model.settings.subcorpus) == "paper":
        about += " The order also draws on general English (the whole shipped store)."
    with st.container(horizontal=True, vertical_alignment="center", width=1100):
        st.caption(escape(about))
        tables = {"Table": lambda: table}
        export.menu(
            name,
            lambda: captions.caption(f"{name}. {about}", model),
            None,
            tables,
            key=f"export:{key}",
        )
    listing.show(table, cells)


def _table(make: Callable[..., pd.DataFrame], model: Model, *arguments: str) -> pd.DataFrame:
    with st.spinner("Ranking…"):
        return _kept(make, model.store, model.settings, *arguments)


@lru_cache(maxsize=64)
def _kept(
    make: Callable[..., pd.DataFrame], store: Store, settings: Settings, *arguments: str
) -> pd.DataFrame:
    return _RANKER.submit(make, Model(store, settings), *arguments).result()
