"""A vector as the rows of a bar chart, and those charts for print. Pages draw the rows as HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from hattr_core.charts.export import text_width
from hattr_core.charts.panels import panel
from hattr_core.charts.theme import ACCENT, INK, MUTED
from hattr_core.model import Explanation, reasons

if TYPE_CHECKING:
    import altair as alt

Row = dict[str, Any]

MARK = "✓"

_FONT_SIZE = 13
_BAR_WIDTH, _GAP, _ROW_HEIGHT = 140, 7, 20  # in pixels


def rows(result: Explanation, kind: str, shown: Sequence[str]) -> list[Row]:
    """Make one row for each shown attribute of a vector. Weighted counts get their raw hits."""
    drawn, is_marked = panel(result, kind), kind == result.deciding
    made = [blank_row(name, name in result.answer, is_marked) | drawn.bar(name) for name in shown]
    for side, hits in result.hits.items():
        if side == kind and not drawn.scale and not np.array_equal(hits, result.vectors[side]):
            for row in made:
                row["label"] += f" ({hits[result.attributes.index(row['attribute'])]:,.0f})"
    return made


def rejection(result: Explanation) -> Row | None:
    """Make the pair step's row for all other outcomes together, if it selects no attribute."""
    if result.answer or "pair" not in result.vectors:
        return None
    code = reasons.reason(result).code
    name = f"{code} or none" if code in ("idiom", "name") else "none of these"
    outcome = replace(panel(result, "pair"), values={name: result.probability_of_none})
    return blank_row(name, is_answer=True, is_marked=True) | outcome.bar(name)


def blank_row(name: str, is_answer: bool = False, is_marked: bool = False) -> Row:
    """Make a row without a bar. The answer's is highlighted, and ticked if `is_marked`."""
    return {
        "attribute": name,
        "name": f"{MARK} {name}" if is_answer and is_marked else name,
        "answer": is_answer,
        "estimate": False,
        "length": 0.0,  # as a share of the scale
        "label": "",
    }


def grid(panels: Sequence[Mapping[str, Any]], columns: int = 2) -> "alt.ConcatChart":
    """Lay charts out for print. Each panel has its `title`, `subtitle` and `rows`."""
    import altair as alt

    every = [row for each in panels for row in each["rows"]]
    names, labels = (
        max(text_width(row[text], _FONT_SIZE, bold=True) for row in every) + 2 * _GAP
        for text in ("name", "label")
    )
    width = names + _BAR_WIDTH + labels
    charts = [
        _bars(names, width).properties(
            data=alt.InlineData([row | {"order": n} for n, row in enumerate(each["rows"])]),
            width=width,
            height=_ROW_HEIGHT * len(each["rows"]),
            title=alt.Title(
                each["title"],
                subtitle=each["subtitle"],
                subtitleColor="#444",
                subtitleFontSize=_FONT_SIZE - 2,
                fontSize=_FONT_SIZE + 1,
                anchor="start",
            ),
        )
        for each in panels
    ]
    return alt.concat(*charts, columns=columns, spacing=20)


def _bars(start: float, width: float) -> "alt.LayerChart":
    """Build the chart without its data. Counts are solid, and estimates are pale with an outline.

    The bars begin at `start`. The names are marks and not an axis, so that a highlighted row
    includes them.
    """
    import altair as alt

    base = alt.Chart().encode(alt.Y("order:O", axis=None).scale(paddingInner=0.06))
    end = start + _BAR_WIDTH
    scale = alt.Scale(domain=[0, 1], range=[start, end])
    colour = alt.expr(f"datum.answer ? '{ACCENT}' : '{MUTED}'")
    shape: dict[str, Any] = {"height": {"band": 0.62}, "cornerRadius": 2, "aria": False}
    text: dict[str, Any] = {
        "color": INK,
        "fontWeight": alt.expr("datum.answer ? 'bold' : 'normal'"),
    }
    track = base.transform_filter("datum.attribute").mark_bar(
        x=start, x2=end, fill=MUTED, fillOpacity=0.12, orient="horizontal", **shape
    )
    bar = base.transform_filter("datum.length > 0").mark_bar(
        fill=colour,
        fillOpacity=alt.expr("datum.estimate ? 0.4 : 1"),
        stroke=colour,
        strokeWidth=1.25,
        **shape,
    )
    name = base.mark_text(align="right", x=start - _GAP, fontSize=_FONT_SIZE, aria=False, **text)
    label = base.mark_text(
        align="left",
        x=end + _GAP,
        fontSize=_FONT_SIZE - 1,
        description=alt.expr("datum.name + ': ' + datum.label"),
        **text,
    )
    highlight = base.mark_rect(
        fill=ACCENT, fillOpacity=alt.expr("datum.answer ? 0.1 : 0"), cornerRadius=3, aria=False
    ).encode(x=alt.value(0), x2=alt.value(width))
    layers = [
        track,
        bar.encode(alt.X("length:Q", axis=None, stack=None, scale=scale)),
        name.encode(text="name:N"),
        label.encode(text="label:N"),
        highlight,
    ]
    return cast(alt.LayerChart, alt.layer(*layers))
