"""Which experiment and which gold: the URL's `gold` names a saved file or a shipped set."""

import streamlit as st

from hattr_core.attributes import wide
from hattr_core.errors import HattrError, InputError
from hattr_core.evaluation.shipped import SHIPPED, STANDARD
from hattr_core.model import Model
from hattr_core.store import Store
from hattr_core.tables import MAX_BYTES, UserFile, open_file
from hattr_core.tables.gold import Gold
from hattr_core.tables.saved_gold import SUFFIXES, save_gold, saved_gold
from hattr_core.ui import state
from hattr_core.ui.evaluation import results
from hattr_core.ui.text import escape, show_error

HITS = "hits"
_SHIPPED = "shipped:"  # so that a saved file may have a shipped set's name
_TABLES = {HITS: "Hits", "adjectives": "Adjectives", "nouns": "Nouns", "phrases": "Phrases"}
_OF_ONE_TABLE = ("row", "method", "attribute", "against_row", "against_method", "table")


def current_key() -> str:
    return state.param("gold", _SHIPPED + STANDARD["phrases"])


def current_gold(model: Model) -> Gold:
    key = current_key()
    if path := saved_gold().get(key):
        return results.gold(UserFile(path.name, open_file(path).data), model.store.attributes)
    if entry := SHIPPED.get(key.removeprefix(_SHIPPED)):
        return entry.gold(model.attributes)
    raise InputError(f"There is no gold set named “{key}” here. Choose another, or upload it.")


def table_picker(shown: str | None) -> None:
    def show(table: str) -> None:
        if table == HITS:
            state.update(table=HITS)
        else:
            _open(_SHIPPED + STANDARD[table])  # type: ignore[index]

    st.segmented_control(
        "Experiment",
        list(_TABLES),
        format_func=_TABLES.__getitem__,
        required=True,
        size="large",
        help="The paper's Table 1, and its Experiments 1 to 3.",
        **state.bind("table", shown, show),
    )


def gold_picker(store: Store) -> None:
    titles = {_SHIPPED + key: entry.title for key, entry in SHIPPED.items()}
    titles |= {key: path.name for key, path in saved_gold().items()}
    key = current_key()
    shown = next((each for each in (key, _SHIPPED + key) if each in titles), None)
    st.selectbox(
        "Gold",
        list(titles),
        format_func=titles.__getitem__,
        width=290,
        **state.bind("gold", shown, _open),
    )
    uploads = st.session_state.get("gold_uploads", 0)
    with st.popover("Upload", key=f"gold_popover_{uploads}"), st.container(width=420):
        st.file_uploader(
            "Your own gold",
            type=list(SUFFIXES),
            max_upload_size=MAX_BYTES // 10**6,
            key=f"gold_upload_{uploads}",
            on_change=_receive,
            args=[store, uploads],
        )
        st.caption(
            "Columns `adjective`, `noun` and `attributes`, or HeiPLAS lines. Join attributes with "
            "`|`, and leave the cell empty where none applies. A copy is kept in your data folder."
        )


def upload_problem() -> None:
    if problem := st.session_state.get("gold_problem"):
        with st.container(horizontal=True, vertical_alignment="center"):
            show_error(f"Not uploaded. {problem}")
            st.button("Dismiss", on_click=st.session_state.pop, args=["gold_problem", None])


def offer_attributes(model: Model, gold: Gold) -> None:
    """For a gold that goes beyond the default attributes: no score until the user has chosen."""
    outside = [name for name in gold.first_rows if name not in model.attributes]
    st.info(
        escape(
            f"{gold.name} names attributes beyond the {len(model.attributes)} being scored, "
            f"first {outside[0]} in row {gold.first_rows[outside[0]]}. Which should count?"
        )
    )
    choices = {
        "The wide inventory": ("wide", wide()),
        "Those that this gold names": (",".join(gold.first_rows), tuple(gold.first_rows)),
        f"Only the {len(model.attributes)}": (
            ",".join(model.attributes).replace(",".join(wide()[:10]), "ten"),
            model.attributes,
        ),
    }
    with st.container(horizontal=True):
        for label, (value, names) in choices.items():
            if set(names) <= set(model.store.attributes):
                st.button(label, on_click=state.update, kwargs={"attributes": value})


def _open(key: str) -> None:
    st.session_state.pop("gold_problem", None)
    state.update(gold=key, **dict.fromkeys(_OF_ONE_TABLE))


def _receive(store: Store, uploads: int) -> None:
    upload = st.session_state[f"gold_upload_{uploads}"]
    if upload is None:
        return
    st.session_state["gold_uploads"] = uploads + 1  # new keys empty the uploader and close it
    try:
        file = UserFile(upload.name, upload.getvalue())
        results.gold(file, store.attributes)
        _open(save_gold(file))
    except HattrError as error:
        st.session_state["gold_problem"] = str(error)
