"""The parts of Explore that draw one explanation."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape as html

import pyarrow as pa
import streamlit as st

from hattr_core.charts import phrase as printed
from hattr_core.charts import vectors
from hattr_core.model import Explanation, Model, reasons
from hattr_core.model.explanation import KINDS
from hattr_core.model.settings import METHODS
from hattr_core.patterns import Side
from hattr_core.ui import evidence, export, navigation, state, stores
from hattr_core.ui.text import escape


@contextmanager
def loading() -> Iterator[None]:
    """On a first visit, a blank chart has the browser fetch its chart library meanwhile."""
    place = st.empty()
    if "visited" not in st.session_state:
        st.session_state["visited"] = True
        place.vega_lite_chart({"mark": "point"}, height=1)
    try:
        yield
    finally:
        place.empty()


def answer(result: Explanation) -> None:
    st.html(
        f'<h1 class="answer">{html(result.formula)}</h1>'
        f'<p class="why">{html(reasons.why(result))}</p>'
        f'<p class="aside">{html(" ".join(reasons.notes(result)))}</p>'
    )


def methods(result: Explanation) -> None:
    rows = []
    for method, names in result.by_method.items():
        current = ' aria-current="true"' * (method == result.settings.method)
        listed = html(", ".join(names) or "nothing")
        rows.append(
            f'<tr{current}><th>{METHODS[method]}</th><td title="{listed}">{listed}</td></tr>'
        )
    label = "What each method selects"
    st.html(f'<table class="methods" aria-label="{label}">{"".join(rows)}</table>')


def charts(result: Explanation) -> None:
    """The four vectors side by side. Clicking a bar opens its evidence."""
    shown = result.leading()
    with st.container(key="charts"):
        for kind, column in zip(KINDS, st.columns(len(KINDS), gap="small"), strict=True):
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
                on_select=lambda key=key, kind=kind: _clicked(key, kind),
            )


def footer(result: Explanation) -> None:
    """How to read the charts, and where to go from them."""
    source = f"From the {stores.current_name()} store, {reasons.corpus(result)}."
    legend, actions = st.columns([3, 2], vertical_alignment="center")
    legend.caption(escape(f"{reasons.legend(result)} Click a bar for its evidence. {source}"))
    with actions.container(
        key="actions", horizontal=True, horizontal_alignment="right", vertical_alignment="center"
    ):
        onward = {
            "phrases": result.phrase,
            "store": state.param("store"),
        } | result.settings.to_query()
        onward = {name: value for name, value in onward.items() if value}
        st.page_link(navigation.page_file("compare"), query_params=onward)
        st.page_link(navigation.page_file("present"), query_params=onward)
        st.page_link(
            navigation.page_file("annotate"),
            query_params={"add_adjective": result.adjective.word, "add_noun": result.noun.word},
        )
        st.button("Evidence", on_click=open_evidence, args=[(result.answer or result.leading())[0]])
        export.menu(
            result.phrase,
            lambda: printed.figure_caption(result),
            lambda: printed.figure(result),
            {"Vectors": (lambda: printed.table(result), lambda: printed.narrow_table(result))},
            table_caption=lambda: printed.table_caption(result),
        )


def open_evidence(attribute: str, side: str = "adjective") -> None:
    state.update(evidence=attribute, of=side)


def _clicked(key: str, kind: str) -> None:
    for point in st.session_state[key]["selection"][vectors.CLICK]:
        st.session_state["clicks"] = st.session_state.get("clicks", 0) + 1
        open_evidence(point["attribute"], "noun" if kind == "noun" else "adjective")


def _close_evidence() -> None:
    state.update(**dict.fromkeys(["evidence", "of", *evidence.PARAMETERS]))


@st.dialog("Evidence", width="large", on_dismiss=_close_evidence)
def evidence_dialog(model: Model, result: Explanation, attribute: str) -> None:
    attribute = state.choice("evidence", result.attributes, attribute)
    side: Side = "noun" if state.param("of") == "noun" else "adjective"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Word",
            list(result.words),
            format_func=lambda each: escape(f"{result.words[each].word} ({each})"),
            required=True,
            size="large",
            **state.bind("of", side),
        )
        st.selectbox("Attribute", result.attributes, width=220, **state.bind("evidence", attribute))
    if source := reasons.estimate(model, result, side, attribute):
        st.caption(escape(source))
    evidence.show(model, side, result.words[side].word, attribute, concordance=True)
