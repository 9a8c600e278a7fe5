"""Several explanations on shared axes, as rows for the page's bar charts, a figure and a table."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any

import altair as alt

from hattr_core.charts import vectors
from hattr_core.model import Explanation
from hattr_core.model.reasons import number

if TYPE_CHECKING:
    import pandas as pd

Panels = Mapping[str, Explanation]  # by title

_MOST, _FONT_SIZE, _PANEL, _ROW = 12, 13, 185, 20


def shared_attributes(results: Sequence[Explanation]) -> list[str]:
    """List the attributes to draw: all if they are few, or else each result's largest in turn."""
    every = list(dict.fromkeys(name for result in results for name in result.attributes))
    if len(every) <= _MOST:
        return every
    turns = zip_longest(*([*result.answer[:3], *result.leading()] for result in results))
    return list(dict.fromkeys(filter(None, chain.from_iterable(turns))))[:_MOST]


def rows(panels: Panels, part: str | None, shares: bool) -> dict[str, list[dict[str, Any]]]:
    """Make each panel's bars, to one scale. `part` is a word's side, or None for the phrase."""
    shown = shared_attributes(list(panels.values()))
    drawn, reach = {}, [1e-12]
    for title, result in panels.items():
        kind = part or result.settings.compose
        counted = [name for name in shown if name in result.attributes]
        values = measured(result, kind, shares)
        bars = {row["attribute"]: row for row in vectors.rows(result, kind, counted)}
        for row in bars.values():
            value = values[row["attribute"]]
            row["solid"] *= value / (row["length"] or 1)
            row |= {"length": value, "label": _label(value, shares)}
        drawn[title] = [
            bars.get(name, _uncounted(name)) | {"order": order} for order, name in enumerate(shown)
        ]
        reach += [row["length"] for row in bars.values()]
        if not shares:
            reach.append(result.full_scale(kind))
    for row in chain.from_iterable(drawn.values()):
        row["length"] /= max(reach)
        row["solid"] /= max(reach)
    return drawn


def measured(result: Explanation, kind: str, shares: bool) -> dict[str, float]:
    """Return the numbers that chart and table both show: components, or shares in per cent."""
    vector = result.vectors[kind]
    if shares and vector.any():
        vector = 100 * vector / vector.sum()
    return dict(zip(result.attributes, vector.tolist(), strict=True))


def page_spec() -> dict[str, Any]:
    """Return Explore's chart without the layer that takes clicks."""
    spec = vectors.page_spec()
    return {key: value for key, value in spec.items() if key != "params"} | {
        "layer": spec["layer"][:-1]
    }


def figure(panels: Panels, part: str | None, shares: bool) -> alt.ConcatChart:
    """Draw the panels for print, each under its answer."""
    charts = [
        vectors.bars(_FONT_SIZE).properties(
            data=alt.InlineData(bars),
            width=_PANEL,
            height=_ROW * len(bars),
            title=alt.Title(
                title,
                subtitle=panels[title].formula,
                fontSize=_FONT_SIZE + 1,
                anchor="start",
                limit=_PANEL + 100,
            ),
        )
        for title, bars in rows(panels, part, shares).items()
    ]
    # The bars read `width` to leave room for their labels, and a grid of charts has none.
    width = alt.param(name="width", value=_PANEL)
    return alt.concat(*charts, columns=3 if len(charts) == 3 else 2, spacing=16).add_params(width)


def table(panels: Panels, part: str | None, shares: bool) -> "pd.DataFrame":
    """Tabulate every attribute in each panel, the drawn ones first, and where it is selected."""
    import pandas as pd

    kinds = {title: part or result.settings.compose for title, result in panels.items()}
    values = pd.DataFrame({title: measured(r, kinds[title], shares) for title, r in panels.items()})
    names = list(dict.fromkeys([*shared_attributes(list(panels.values())), *values.index]))
    values = values.loc[names].convert_dtypes()
    chosen = [
        "; ".join(title for title, r in panels.items() if name in r.selected[kinds[title]])
        for name in names
    ]
    values.insert(0, "attribute", names, allow_duplicates=True)
    values.insert(len(values.columns), "selected in", chosen, allow_duplicates=True)
    return values.reset_index(drop=True)


def _label(value: float, is_share: bool) -> str:
    """Format a component, or a share in per cent.

    >>> [_label(share, True) for share in (62.4, 0.1, 0)]
    ['62%', '<1%', '0']
    """
    if not is_share or not value:
        return number(value)
    return f"{value:.0f}%" if value > 0.5 else "<1%"


def _uncounted(name: str) -> dict[str, Any]:
    zeros = dict.fromkeys(["value", "length", "solid"], 0.0)
    return {"attribute": name, "name": name, "selected": False, "label": "not counted"} | zeros
