"""A new task: where its candidates come from, and how they are to be judged."""

from collections.abc import Callable

import streamlit as st

from hattr_core.annotation import candidates, sampling
from hattr_core.annotation.candidates import Candidates
from hattr_core.annotation.database import Database
from hattr_core.annotation.tasks import (
    GUIDELINES,
    MAX_ITEMS,
    MAX_NAME,
    Kind,
    Start,
    spoken,
)
from hattr_core.attributes import TEN, inventory, wide
from hattr_core.evaluation.shipped import SHIPPED
from hattr_core.model import Item
from hattr_core.tables import MAX_BYTES, UserFile
from hattr_core.tables.gold import read_gold
from hattr_core.tables.saved_gold import saved_gold
from hattr_core.ui import state, stores
from hattr_core.ui.annotation import notices
from hattr_core.ui.text import escape

STARTS: dict[Start, str] = {
    "nothing": "Nothing ticked",
    "everything": "Everything ticked, as in the paper",
    "labels": "The gold set’s labels ticked (counts as seeing a guess)",
}
_DRAWS: dict[Kind, Callable[..., list[Item]]] = {
    "phrase": sampling.sample_phrases,
    "adjective": sampling.sample_adjectives,
    "noun": sampling.sample_nouns,
}
_PREVIEW = 12
_UPLOAD = "A file of mine"


def show(database: Database, given: Candidates | None = None) -> None:
    left, right = st.columns(2, gap="large")
    found = given
    with left, notices.in_place():
        if given is None:
            sources = {
                "Check a gold set": _gold,
                "My own list": _list,
                "Sample the corpus": _sample,
            }
            first = next(iter(sources))
            source = st.segmented_control("Candidates", list(sources), default=first, required=True)
            found = sources[source]()
        if found:
            _preview(found)
    with right, notices.in_place():
        _form(database, found)


def open_task(task_id: str) -> None:
    state.update(task=task_id, view=None, add_adjective=None, add_noun=None)


def typed_or_uploaded(kind: Kind, key: str) -> Candidates | None:
    example = {"phrase": "hot soup\nfast car", "adjective": "hot\nfast", "noun": "soup\ncar"}[kind]
    text = st.text_area("Paste one on each line", placeholder=example, key=f"{key}:text")
    files = [UserFile("The pasted list", text.encode())] if text.strip() else []
    files += _uploaded("Or upload a list: text, CSV or Excel", f"{key}:file")
    lists = [candidates.from_list(file, kind) for file in files]
    items = list(dict.fromkeys(item for each in lists for item in each.items))
    return Candidates(kind, items, " and ".join(file.name for file in files)) if items else None


def _form(database: Database, found: Candidates | None) -> None:
    kind = found.kind if found else st.session_state.get("new:kind", "phrase")
    suggested = f"Check of {found.source}"[:MAX_NAME] if found and found.labels else ""
    name = st.text_input(
        "Name of the task", max_chars=MAX_NAME, placeholder=suggested, key="new:name"
    )
    own = found.attributes if found else TEN
    sets = {"The paper’s ten": TEN, "WordNet’s 293": wide(), "My own": own}
    default = "The paper’s ten" if own == TEN else "My own"
    choice = st.segmented_control("Attributes", list(sets), default=default, required=True)
    typed = ", ".join(sets[choice])
    if choice == "My own":
        typed = st.text_input("Nouns joined by commas; the first ten get the digit keys", typed)
    starts = [start for start in STARTS if start != "labels" or (found and found.labels)]
    start = st.radio("Each item starts with", starts, format_func=STARTS.__getitem__)
    if st.session_state.get("new:guidelines", GUIDELINES[kind]) in GUIDELINES.values():
        st.session_state["new:guidelines"] = GUIDELINES[kind]  # never over the user's own words
    guidelines = st.text_area("Guidelines for annotators", height=150, key="new:guidelines")
    if st.button("Start the task", type="primary"):
        if found is None:
            st.error("There are no candidates yet. Give some on the left.")
            return
        task = found.task(name.strip() or suggested, inventory(typed), guidelines, start)
        database.create(task)
        open_task(task.id)
        st.rerun()


def _gold() -> Candidates | None:
    shipped = sorted(SHIPPED.values(), key=lambda entry: "model-labelled" not in entry.title)
    titled, saved = {entry.title: entry for entry in shipped}, saved_gold()
    choice = st.selectbox("Gold set", [*titled, *saved, _UPLOAD])
    if choice in titled:
        st.caption(escape(f"{titled[choice].origin}. {titled[choice].caveat}"))
        return candidates.from_gold(titled[choice].gold())
    if choice in saved:
        files = [UserFile(choice, saved[choice].read_bytes())]
    else:
        files = _uploaded("Gold file: CSV, Excel or HeiPLAS lines", "new:gold")
    return candidates.from_gold(read_gold(files[0], _own_attributes())) if files else None


def _list() -> Candidates | None:
    return typed_or_uploaded(_kind(), "new")


def _sample() -> Candidates:
    kind, store = _kind(), stores.current_store()
    with st.container(horizontal=True):
        size = st.number_input("Items", 1, MAX_ITEMS, 100)
        seed = st.number_input("Seed", 0, value=0, help="The same seed draws the same sample.")
        least = st.number_input("Minimum count", 1, value=sampling.MIN_COUNT)
    options: dict[str, object] = {"seed": seed, "min_count": least}
    if kind != "noun":
        share = st.slider("Share for ambiguous adjectives", 0, 100, 60, 5, format="%d%%")
        hint = "Empty: those with hits for two attributes"
        suggested = ", ".join(sampling.SUGGESTED_AMBIGUOUS)
        options["ambiguous_share"] = share / 100
        options["ambiguous"] = _words("Ambiguous adjectives", "adjective", hint, suggested)
    if kind != "adjective":
        options["targets"] = _words("Only these nouns", "noun", "Empty: any with pattern hits")
    options["attributes"] = TEN if set(TEN) <= set(store.attributes) else store.attributes
    items = _DRAWS[kind](store, size, **options)
    if len(items) < size:
        st.warning(f"The corpus has only {len(items):,} candidates that meet these conditions.")
    return Candidates(kind, items, f"Sample of the {stores.current_name()} store, seed {seed}")


def _kind() -> Kind:
    return st.segmented_control(
        "To be judged",
        list(_DRAWS),
        default="phrase",
        format_func=lambda kind: f"{kind.capitalize()}s",
        required=True,
        key="new:kind",
    )


def _words(label: str, column: str, hint: str, value: str = "") -> list[str] | None:
    typed = st.text_input(label, value, placeholder=hint).replace(",", " ").split()
    return (
        candidates.read_words(UserFile(label, ",".join(typed).encode()), column) if typed else None
    )


def _own_attributes() -> list[str]:
    return [name for task in Database().tasks() for name in task.attributes]


def _uploaded(label: str, key: str) -> list[UserFile]:
    upload = st.file_uploader(label, key=key, max_upload_size=MAX_BYTES // 10**6)
    return [UserFile(upload.name, upload.getvalue())] if upload else []


def _preview(found: Candidates) -> None:
    count = len(found.items)
    shown = ", ".join(map(spoken, found.items[:_PREVIEW])) + ", …" * (count > _PREVIEW)
    with st.container(border=True):
        st.markdown(f"**{count:,} {found.kind}{'s' * (count > 1)}:** {escape(shown)}")
