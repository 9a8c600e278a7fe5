"""Explore's charts, and the line under them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from html import escape as html

import pyarrow as pa
import streamlit as st

from hattr_core.charts import phrase, vectors
from hattr_core.model import Explanation, Model, reasons
from hattr_core.ui import buttons, evidence, export, links, navigation, state, stores

_ROW, _MOST_HEIGHT = 30, 270  # in pixels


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


def charts(result: Explanation) -> None:
    """Draw the vectors side by side. Clicking a bar opens its evidence."""
    panels = phrase.panels(result)
    columns = st.container(key="charts").columns(len(panels), gap="small")
    for place, (panel, column) in enumerate(zip(panels, columns, strict=True)):
        column.html(
            f'<p class="vector-title">{html(panel["title"])}</p>'
            f'<p class="aside">{html(panel["subtitle"])}</p>'
        )
        # A new key forgets the click, so that the same bar can be opened again.
        key = f"chart:{place}:{st.session_state.get('clicks', 0)}"
        column.vega_lite_chart(
            pa.Table.from_pylist(panel["rows"]),
            vectors.page_spec(),
            height=min(_MOST_HEIGHT, _ROW * len(panel["rows"])),
            key=key,
            on_select=partial(_clicked, result, key, panel["kind"]),
        )


def footer(model: Model, result: Explanation) -> None:
    """Say how to read the charts, and where to go from them."""
    source = f"From the {stores.current_name()} store, {reasons.corpus(result)}."
    legend = f"{phrase.legend(result)} Click a bar for its evidence. {source}"
    typed = {side: word.typed for side, word in result.words.items()}
    added = {f"add_{side}": word.word for side, word in result.words.items()}
    onward = [
        links.to_page("Compare", "compare", model, **typed),
        links.to_page("Present", "present", model, **_talk_with(result) | typed),
        links.to_page("Annotate", "annotate", model, **typed | added),
        buttons.button("Evidence", **evidence.parameters(result)),
    ]
    with st.container(key="actions", horizontal=True, vertical_alignment="center"):
        st.html(f'<div class="footer"><p class="aside">{html(legend)}</p>{"".join(onward)}</div>')
        export.menu(
            result.phrase,
            lambda: phrase.figure_caption(result),
            lambda: phrase.figure(result),
            {"Vectors": (lambda: phrase.table(result), lambda: phrase.narrow_table(result))},
            table_caption=lambda: phrase.table_caption(result),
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
        if point["attribute"] in result.attributes:  # the pair step may add a row for none of them
            state.update(**evidence.parameters(result, point["attribute"], kind))
