"""The parts of Explore that draw one explanation."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape as html

import pyarrow as pa
import streamlit as st

from hattr_core.charts import phrase as printed
from hattr_core.charts import vectors
from hattr_core.errors import HattrError
from hattr_core.model import Explanation, Model, Settings, reasons
from hattr_core.model.settings import METHODS, default_model
from hattr_core.store import Store
from hattr_core.ui import evidence, export, links, navigation, stores
from hattr_core.ui.text import escape


@contextmanager
def loading() -> Iterator[None]:
    """Draw a blank chart on a first visit, so that the browser fetches its chart library early."""
    place = st.empty()
    if "visited" not in st.session_state:
        st.session_state["visited"] = True
        place.vega_lite_chart({"mark": "point"}, height=1)
    try:
        yield
    finally:
        place.empty()


def answer(result: Explanation) -> None:
    """Draw the answer, why it was selected, and any warnings."""
    st.html(
        f'<h1 class="answer">{html(result.formula)}</h1>'
        f'<p class="why">{html(reasons.why(result))}</p>'
        f'<p class="aside">{html(" ".join(reasons.notes(result)))}</p>'
    )


def is_own_corpus(result: Explanation) -> bool:
    """Tell whether the answer rests on nothing but a user's store or one subcorpus."""
    settings = result.settings
    return settings.model == default_model(result.store, settings.subcorpus) == "paper"


def general_english(result: Explanation) -> str:
    """Return the general-English answer as HTML, named so that it is not taken for the corpus's."""
    settings = Settings(attributes=",".join(result.attributes))
    try:
        general = Model(Store.shipped(), settings.for_general_english()).explain(
            result.adjective.typed, result.noun.typed
        )
    except HattrError:
        return '<p class="aside">There is no general-English answer for these attributes.</p>'
    return (
        '<p class="aside general">In general English (smoothed model, whole shipped store): '
        f"<b>{html(general.formula)}</b></p>"
    )


def methods(result: Explanation) -> None:
    """Draw a table of what each selection method selects."""
    rows = []
    for method, names in result.by_method.items():
        current = ' aria-current="true"' if method == result.settings.method else ""
        listed = html(", ".join(names) or "nothing")
        rows.append(
            f'<tr{current}><th>{METHODS[method]}</th><td title="{listed}">{listed}</td></tr>'
        )
    label = "What each method selects"
    st.html(f'<table class="methods" aria-label="{label}">{"".join(rows)}</table>')


def charts(result: Explanation) -> None:
    """Draw the vectors side by side. Clicking a bar opens its evidence."""
    shown, kinds = result.leading(), printed.drawn_kinds(result)
    with st.container(key="charts"):
        for kind, column in zip(kinds, st.columns(len(kinds), gap="small"), strict=True):
            column.html(
                f'<p class="vector-title">{html(result.title(kind))}</p>'
                f'<p class="aside">{html(reasons.origin(result, kind))}</p>'
            )
            # A new key forgets the click, so that the same bar can be opened again.
            key = f"chart:{kind}:{st.session_state.get('clicks', 0)}"
            column.vega_lite_chart(
                pa.Table.from_pylist(vectors.rows(result, kind, shown)),
                vectors.page_spec(),
                height=max(90, min(300, 30 * len(shown))),
                key=key,
                on_select=lambda key=key, kind=kind: _clicked(result, key, kind),
            )


def footer(model: Model, result: Explanation) -> None:
    """Say how to read the charts, and where to go from them."""
    source = f"From the {stores.current_name()} store, {reasons.corpus(result)}."
    legend, actions = st.columns([3, 2], vertical_alignment="center")
    legend.caption(escape(f"{reasons.legend(result)} Click a bar for its evidence. {source}"))
    with actions.container(
        key="actions", horizontal=True, horizontal_alignment="right", vertical_alignment="center"
    ):
        onward = links.query(model, result.adjective.typed, result.noun.typed)
        st.page_link(navigation.page_file("compare"), query_params=onward)
        st.page_link(navigation.page_file("present"), query_params=onward | _talk_with(result))
        st.page_link(
            navigation.page_file("annotate"),
            query_params=onward
            | {"add_adjective": result.adjective.word, "add_noun": result.noun.word},
        )
        st.button("Evidence", on_click=evidence.open_dialog, args=[result])
        export.menu(
            result.phrase,
            lambda: printed.figure_caption(result),
            lambda: printed.figure(result),
            {"Vectors": (lambda: printed.table(result), lambda: printed.narrow_table(result))},
            table_caption=lambda: printed.table_caption(result),
        )


def _talk_with(result: Explanation) -> dict[str, str]:
    """Return the parameters of the session's talk, with this phrase added to its list."""
    talk = navigation.last_view("/present")
    lines = talk.get("phrases", "").splitlines()
    if result.phrase not in lines:
        lines.append(result.phrase)
    return talk | {"phrases": "\n".join(lines)}


def _clicked(result: Explanation, key: str, kind: str) -> None:
    for point in st.session_state[key]["selection"][vectors.CLICK]:
        st.session_state["clicks"] = st.session_state.get("clicks", 0) + 1
        evidence.open_dialog(result, point["attribute"], kind)
