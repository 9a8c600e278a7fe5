"""Which experiment and which gold: the URL's `gold` names a saved file or a shipped set."""

import streamlit as st

from hattr_core.attributes import TEN, wide
from hattr_core.errors import InputError
from hattr_core.evaluation.shipped import SHIPPED, STANDARD
from hattr_core.model import Model, Settings
from hattr_core.store import Store
from hattr_core.tables.gold import Gold
from hattr_core.tables.saved_gold import saved_gold
from hattr_core.ui import navigation, state, table_questions, views
from hattr_core.ui.evaluation import cache, uploads
from hattr_core.ui.text import escape

HITS = "hits"
_SHIPPED = "shipped:"  # so that a saved file may have a shipped set's name
_TABLES = {HITS: "Hits", "adjectives": "Adjectives", "nouns": "Nouns", "phrases": "Phrases"}
_OF_ONE_TABLE = (
    "row",
    "method",
    "attribute",
    "against_row",
    "against_method",
    "predictions",
    "table",
)


def current_key() -> str:
    """Return the URL's name for the gold set, by default that of the standard phrases."""
    return state.param("gold", _SHIPPED + STANDARD["phrases"])


def current_gold(store: Store, settings: Settings) -> Gold:
    """Read the gold set that the URL names. Raises InputError if it is missing or unreadable."""
    key = current_key()
    if file := uploads.saved_file("gold", key):
        return cache.gold(file, store.attributes)
    if entry := SHIPPED.get(key.removeprefix(_SHIPPED)):
        return entry.gold(Model(store, settings).attributes)
    raise InputError(f"There is no gold set named “{key}” here. Choose another, or upload it.")


def table_picker(shown: str | None) -> None:
    """Draw the choice among the paper's tables, with `shown` as the chosen one."""

    def show(table: str) -> None:
        if table == HITS:
            state.update(table=HITS)
        else:
            _open(_SHIPPED + STANDARD[table])  # type: ignore[index]

    about = "The paper's Table 1, and its Experiments 1 to 3."
    views.segments("Experiment", "table", _TABLES, shown, show, help=about)


def gold_picker(store: Store) -> None:
    """Draw the list of shipped and uploaded gold sets, and the button that uploads one."""
    titles = {_SHIPPED + key: entry.title for key, entry in SHIPPED.items()}
    titles |= {key: path.name for key, path in saved_gold().items()}
    key = current_key()
    shown = next((each for each in (key, _SHIPPED + key) if each in titles), None)
    about = "The labels that count as the right answers."
    views.menu("Gold", "gold", titles, shown, _open, width=290, help=about)
    uploads.uploader(
        "Upload",
        "gold",
        "Columns `adjective`, `noun`, and `attributes` or `reading`; or HeiPLAS lines. Join "
        "attributes with `|`, and leave the cell empty where none applies.",
        check=lambda file: cache.gold(file, store.attributes),
        opened=_open,
    )


def offer_attributes(model: Model, gold: Gold, problem: str) -> None:
    """Ask which attributes count, for a gold that goes beyond the default ones."""
    st.info(escape(f"{problem} Which attributes should count?"))
    counted, choices = set(model.store.attributes), {}
    if counted.issuperset(wide()):
        choices["The wide inventory"] = "wide"
    if counted.intersection(gold.first_rows):
        choices["Those that this gold names"] = ",".join(gold.first_rows)
    default = "ten" if model.attributes == TEN else ",".join(model.attributes)
    choices[f"Only the {len(model.attributes)}"] = default
    with st.container(horizontal=True):
        for label, value in choices.items():
            # The answer is for this gold alone, and does not follow the user to other pages.
            answer = {"attributes": value, "local": "attributes"}
            st.button(label, on_click=state.update, kwargs=answer)


def _open(key: str) -> None:
    table_questions.forget("unclear gold")
    state.update(gold=key, **dict.fromkeys(_OF_ONE_TABLE), **navigation.without_local())
