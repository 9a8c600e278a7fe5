"""A vector as a bar chart. The chart is built once and only its rows change, which is fast."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, cast

import altair as alt
import numpy as np

from hattr_core.charts.theme import ACCENT, INK, MUTED
from hattr_core.model import Explanation
from hattr_core.model.paraphrase import percent
from hattr_core.model.reasons import number

Row = dict[str, Any]

MARK = "✓"
CLICK = "click"  # the name of the selection that reports a clicked attribute

_FONT_SIZE = 13
_NAME_WIDTH, _LABEL_WIDTH = 104, 50  # beside the bars, in pixels
_PRINTED_WIDTH, _PRINTED_ROW = 290, 20


def top_of_scale(result: Explanation, kind: str) -> float:
    """Give the value of a full-length bar: an estimate's limit, or the largest count."""
    return max(float(result.vectors[kind].max()), result.full_scale(kind))


def rows(result: Explanation, kind: str, shown: Sequence[str]) -> list[Row]:
    """Make one row for each shown attribute of one of an explanation's vectors."""
    places = [result.attributes.index(name) for name in shown]
    values = result.vectors[kind][places]
    is_estimate = not result.observed(kind).any()
    labels = [percent(value) if kind == "pair" else number(value) for value in values]
    hits = next((each[places] for side, each in result.hits.items() if side == kind), values)
    if not is_estimate and not np.array_equal(hits, values):
        labels = [f"{label} ({n:,.0f})" for label, n in zip(labels, hits, strict=True)]
    top = top_of_scale(result, kind) or 1.0
    return [
        blank_row(name, order, is_answer=name in result.answer, is_marked=kind == result.deciding)
        | {
            "estimate": is_estimate,
            "length": float(values[order] / top),
            "label": labels[order],
        }
        for order, name in enumerate(shown)
    ]


def blank_row(name: str, order: int, is_answer: bool = False, is_marked: bool = False) -> Row:
    """Make a row without a bar. The answer's is highlighted, and ticked if `is_marked`."""
    return {
        "attribute": name,
        "name": f"{MARK} {name}" if is_answer and is_marked else name,
        "order": order,
        "answer": is_answer,
        "estimate": False,
        "length": 0.0,  # as a share of the scale
        "label": "",
    }


def bars(clickable: bool = False) -> alt.LayerChart:
    """Build the chart without its data. Counts are solid, and estimates are pale with an outline.

    The names are marks and not an axis, so that a highlighted row includes them, and so that new
    names cause no new layout.
    """
    base = alt.Chart().encode(alt.Y("order:O", axis=None).scale(paddingInner=0.06))
    end = f"max({_NAME_WIDTH + 20}, width - {_LABEL_WIDTH})"
    scale = alt.Scale(domain=[0, 1], range=[_NAME_WIDTH, alt.expr(end)])
    colour = alt.expr(f"datum.answer ? '{ACCENT}' : '{MUTED}'")
    shape: dict[str, Any] = {"height": {"band": 0.62}, "cornerRadius": 2, "aria": False}
    text: dict[str, Any] = {
        "color": INK,
        "fontWeight": alt.expr("datum.answer ? 'bold' : 'normal'"),
    }
    track = base.transform_filter("datum.attribute").mark_bar(
        x=_NAME_WIDTH, x2=alt.expr(end), fill=MUTED, fillOpacity=0.12, orient="horizontal", **shape
    )
    bar = base.transform_filter("datum.length > 0").mark_bar(
        fill=colour,
        fillOpacity=alt.expr("datum.estimate ? 0.4 : 1"),
        stroke=colour,
        strokeWidth=1.25,
        **shape,
    )
    name = base.mark_text(
        align="right",
        x=_NAME_WIDTH - 7,
        limit=_NAME_WIDTH - 7,
        fontSize=_FONT_SIZE,
        aria=False,
        **text,
    )
    label = base.mark_text(
        align="left",
        x=alt.expr(f"min({end} + 7, width - 6.6 * length(datum.label))"),  # a long one starts early
        fontSize=_FONT_SIZE - 1,
        description=alt.expr("datum.name + ': ' + datum.label"),
        **text,
    )
    highlight = base.mark_rect(
        fill=ACCENT, fillOpacity=alt.expr("datum.answer ? 0.1 : 0"), cornerRadius=3, aria=False
    ).encode(x=alt.value(0), x2=alt.value("width"))
    if clickable:
        highlight.mark.cursor = "pointer"
        highlight = highlight.encode(tooltip=alt.value("Show the evidence"))
        highlight = highlight.add_params(alt.selection_point(CLICK, fields=["attribute"]))
    layers = [
        track,
        bar.encode(alt.X("length:Q", axis=None, stack=None, scale=scale)),
        name.encode(text="name:N"),
        label.encode(text="label:N"),
        highlight,
    ]
    return cast(alt.LayerChart, alt.layer(*layers))


def grid(panels: Sequence[Mapping[str, Any]], columns: int = 2) -> alt.ConcatChart:
    """Lay charts out for print. Each panel has its `title`, `subtitle` and `rows`."""
    charts = [
        bars().properties(
            data=alt.InlineData(panel["rows"]),
            width=_PRINTED_WIDTH,
            height=_PRINTED_ROW * len(panel["rows"]),
            title=alt.Title(
                panel["title"],
                subtitle=panel["subtitle"],
                subtitleColor="#444",
                subtitleFontSize=_FONT_SIZE - 2,
                fontSize=_FONT_SIZE + 1,
                anchor="start",
                limit=_PRINTED_WIDTH,
            ),
        )
        for panel in panels
    ]
    # The bars read `width` to leave room for their labels, and a grid of charts has none.
    width = alt.param(name="width", value=_PRINTED_WIDTH)
    return alt.concat(*charts, columns=columns, spacing=20).add_params(width)


def page_spec(clickable: bool = True) -> dict[str, Any]:
    """Return the chart as Vega-Lite, for a page to fill with `rows`."""
    return json.loads(_page_json(clickable))


@cache
def _page_json(clickable: bool) -> str:
    spec = bars(clickable).to_dict(validate=False)
    for filler in ("data", "datasets", "config"):
        spec.pop(filler, None)
    for layer in spec["layer"]:
        layer.pop("data", None)
    return json.dumps(spec | {"padding": dict.fromkeys(["left", "top", "right", "bottom"], 1)})
