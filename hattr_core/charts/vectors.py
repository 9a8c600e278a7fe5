"""A vector as a bar chart. The chart is built once and only its rows change, which is fast."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, cast

import altair as alt
import numpy as np

from hattr_core.charts.theme import ACCENT, INK, MUTED
from hattr_core.model import Explanation
from hattr_core.model.reasons import number

MARK = "✓"
CLICK = "click"  # the name of the selection that reports a clicked attribute


def rows(result: Explanation, kind: str, shown: Sequence[str]) -> list[dict[str, Any]]:
    """Make one row for each shown attribute of one of an explanation's vectors."""
    places = [result.attributes.index(name) for name in shown]
    values = result.vectors[kind][places]
    observed = result.observed(kind)[places]
    labels = [number(value) for value in values]
    hits = next((each[places] for side, each in result.hits.items() if side == kind), None)
    if hits is not None and not np.array_equal(hits, values):
        labels = [f"{label} ({n:,.0f})" for label, n in zip(labels, hits, strict=True)]
    # Bars are drawn as shares of the longest, which leaves room for the labels at any width.
    longest = max(float(values.max()), result.full_scale(kind)) or 1.0
    return [
        {
            "attribute": name,
            "name": f"{MARK} {name}" if name in result.selected[kind] else name,
            "order": order,
            "selected": name in result.selected[kind],
            "value": float(values[order]),
            "length": float(values[order] / longest),
            "solid": float(observed[order] / longest),
            "label": labels[order],
        }
        for order, name in enumerate(shown)
    ]


def bars(font_size: int = 13, clickable: bool = False) -> alt.LayerChart:
    """Build the chart without its data. Observed mass is solid, and estimated mass an outline."""
    is_selected = f"indexof(datum.value, '{MARK}') == 0"
    axis = alt.Axis(
        title=None,
        ticks=False,
        domain=False,
        grid=False,
        labelColor=INK,
        labelPadding=6,
        labelLimit=font_size * 11,
        labelFontSize=font_size,
        labelFontWeight=alt.expr(f"{is_selected} ? 'bold' : 'normal'"),
    )
    y = alt.Y("name:N", sort=alt.EncodingSortField("order", op="min"), axis=axis)
    base = alt.Chart().encode(y=y.scale(paddingInner=0.25))
    colour = alt.expr(f"datum.selected ? '{ACCENT}' : '{MUTED}'")
    room = alt.Scale(domain=[0, 1], range=[0, alt.expr(f"max(20, width - {font_size * 6.2})")])

    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", axis=None, scale=room)

    whole = base.transform_filter("datum.length > 0").mark_bar(
        fill=colour, fillOpacity=0.16, stroke=colour, strokeWidth=1, aria=False
    )
    solid = base.mark_bar(fill=colour, aria=False)
    labels = base.mark_text(
        align="left",
        dx=5,
        color=INK,
        fontSize=font_size - 1,
        fontWeight=alt.expr("datum.selected ? 'bold' : 'normal'"),
        description=alt.expr("datum.name + ': ' + datum.label"),
    )
    layers = [
        whole.encode(x("length")),
        solid.encode(x("solid")),
        labels.encode(x("length"), text="label:N"),
    ]
    if clickable:
        row = base.mark_bar(opacity=0, cursor="pointer", aria=False).encode(
            x=alt.value(0), x2=alt.value("width"), tooltip=alt.value("Show the evidence")
        )
        layers.append(row.add_params(alt.selection_point(CLICK, fields=["attribute"])))
    return cast(alt.LayerChart, alt.layer(*layers))


def page_spec() -> dict[str, Any]:
    """Return the clickable chart as Vega-Lite, for a page to fill with `rows`."""
    return json.loads(_page_json())


@cache
def _page_json() -> str:
    spec = bars(clickable=True).to_dict(validate=False)
    for filler in ("data", "datasets", "config"):
        spec.pop(filler, None)
    for layer in spec["layer"]:
        layer.pop("data", None)
    return json.dumps(spec | {"padding": dict.fromkeys(["left", "top", "right", "bottom"], 2)})
