"""Several explanations on shared axes, as rows for the page's bar charts, a figure and a table.

`part` is the word whose vectors are drawn, or None for the vectors that give the answers. With
`shares`, each component is drawn as a percentage of its vector.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from hattr_core.charts import vectors
from hattr_core.charts.panels import panel
from hattr_core.model import Explanation
from hattr_core.model.reasons import verdict
from hattr_core.model.wording import listed, number, percent

if TYPE_CHECKING:
    import altair as alt

Panels = Mapping[str, Explanation]  # by title

_MOST = 12  # rows of a chart


def shared_attributes(results: Sequence[Explanation]) -> list[str]:
    """List the attributes to draw: all if they are few, or else each result's largest in turn."""
    every = list(dict.fromkeys(name for result in results for name in result.attributes))
    if len(every) <= _MOST:
        return every
    turns = zip_longest(*([*result.answer[:3], *result.leading()] for result in results))
    return list(dict.fromkeys(filter(None, chain.from_iterable(turns))))[:_MOST]


def rows(panels: Panels, part: str | None, shares: bool) -> dict[str, list[vectors.Row]]:
    """Make each panel's bars, to one scale."""
    shown, (values, top) = shared_attributes(list(panels.values())), _scaled(panels, part, shares)
    drawn = {}
    for title, result in panels.items():
        counted = [name for name in shown if name in result.attributes]
        made = vectors.rows(result, part or result.deciding, counted)
        bars = dict(zip(counted, made, strict=True))
        for name, row in bars.items():
            value = values[title][name]
            row["length"] = value / (top or 1)
            if shares:
                row["label"] = "100%" if value == 100 else percent(value)
        drawn[title] = [
            bars.get(name, vectors.blank_row(name) | {"label": "not counted"}) for name in shown
        ]
    rejections = {title: vectors.rejection(result) for title, result in panels.items()}
    if part is None and any(rejections.values()):
        for title, rejection in rejections.items():
            drawn[title].append(rejection or vectors.blank_row(""))
    return drawn


def legend(panels: Panels, part: str | None, shares: bool) -> str:
    """Say how to read the charts."""
    scale = f"Bars share one scale, 0 to {number(_scaled(panels, part, shares)[1])}"
    parts = [f"{scale}% of their vector." if shares else f"{scale}."]
    results = panels.values()
    if not all(result.is_estimated for result in results):
        parts.append("Solid bars come from counts.")
    if any(result.is_estimated for result in results):
        parts.append("Outlined bars are estimates.")
    if paired := [title for title, each in panels.items() if (part or each.deciding) == "pair"]:
        named = listed([f"“{title}”" for title in paired], "and")
        parts.append(f"For {named}, they are the pair step’s probabilities.")
    return " ".join([*parts, "The answer’s row is highlighted."])


def figure(panels: Panels, part: str | None, shares: bool) -> "alt.ConcatChart":
    """Draw the panels for print, each under its answer."""
    drawn = [
        {"title": title, "subtitle": _subtitle(panels[title]), "rows": bars}
        for title, bars in rows(panels, part, shares).items()
    ]
    return vectors.grid(drawn, columns=3 if len(drawn) == 3 else 2)


def table(panels: Panels, part: str | None, shares: bool) -> pd.DataFrame:
    """Tabulate the rows of the charts, then the other attributes, and mark each panel's answer."""
    drawn, columns = rows(panels, part, shares), _scaled(panels, part, shares)[0]
    for title, result in panels.items():
        if part is None and (rejection := vectors.rejection(result)):
            columns[title][rejection["attribute"]] = result.probability_of_none
    values = pd.DataFrame(columns)
    leading = (row["attribute"] for level in zip(*drawn.values(), strict=True) for row in level)
    names = list(dict.fromkeys([*filter(None, leading), *values.index]))
    values = values.loc[names].convert_dtypes()
    answers = {
        title: {*panels[title].answer, *(row["attribute"] for row in bars if row["answer"])}
        for title, bars in drawn.items()
    }
    chosen = ["; ".join(title for title in panels if name in answers[title]) for name in names]
    values.insert(0, "attribute", names, allow_duplicates=True)
    values.insert(len(values.columns), "selected in", chosen, allow_duplicates=True)
    return values.reset_index(drop=True)


def _subtitle(result: Explanation) -> list[str]:
    return [result.formula, ", ".join(verdict(result))] if verdict(result) else [result.formula]


def _scaled(panels: Panels, part: str | None, shares: bool) -> tuple[dict[str, Any], float]:
    """Return each panel's values by attribute, and the value of a full-length bar."""
    values, tops = {}, []
    for title, result in panels.items():
        drawn = panel(result, part or result.deciding)
        vector = np.array(list(drawn.values.values()))
        # The pair step's percentages are shares already, of a whole that includes "no attribute".
        if shares and vector.any() and not drawn.is_percent:
            vector = 100 * vector / vector.sum()
        values[title] = dict(zip(result.attributes, vector.tolist(), strict=True))
        tops.append(drawn.top)
    return values, 100 if shares else max(tops)
