"""A word's attested phrases by attribute, for print: a heat map and a table."""

from typing import TYPE_CHECKING, Any, cast

import altair as alt

from hattr_core.charts.theme import SCHEME
from hattr_core.charts.vectors import MARK
from hattr_core.study.shifts import Shifts

if TYPE_CHECKING:
    import pandas as pd


def label(share: float, selected: bool) -> str:
    """Write a cell's share in per cent, with a mark if it is selected.

    >>> label(0.624, True), label(0.2, False), label(0.004, False)
    ('✓ 62', '20', '')
    """
    number = f"{100 * share:.0f}"
    if selected:
        return f"{MARK} {number}"
    return "" if number == "0" else number


def figure(found: Shifts) -> alt.LayerChart:
    """Draw the heat map of shares."""
    shares, columns = found.shares, found.columns
    cells = [
        {
            "phrase": " ".join(phrase),
            "attribute": found.attributes[column],
            "share": float(shares[row, column]),
            "label": label(shares[row, column], found.selected[row, column]),
        }
        for row, phrase in enumerate(found.phrases)
        for column in columns
    ]
    plain = alt.Axis(title=None, ticks=False, domain=False, labelFontSize=12, labelPadding=6)
    base = alt.Chart().encode(
        x=alt.X("attribute:N", sort=None).axis(**plain.to_dict(), orient="top", labelAngle=-40),
        y=alt.Y("phrase:N", sort=None, axis=plain),
    )
    colour = alt.Color("share:Q", title="Share").scale(
        alt.Scale(scheme=cast("Any", SCHEME), domain=[0, 1])
    )
    boxes = base.mark_rect(stroke="white").encode(colour.legend(format="%"))
    ink = alt.expr("datum.share > 0.55 ? 'white' : 'black'")
    texts = base.mark_text(fontSize=11, color=ink).encode(text="label:N")
    return alt.LayerChart(layer=[boxes, texts], data=alt.InlineData(cells)).properties(
        width=48 * len(columns), height=21 * len(found.phrases)
    )


def table(found: Shifts, whole: bool = True) -> "pd.DataFrame":
    """Tabulate the shares in per cent: all of them, or the drawn ones rounded as they are drawn."""
    import pandas as pd

    rest = range(len(found.attributes)) if whole else []
    columns = list(dict.fromkeys([*found.columns, *rest]))
    phrases = pd.DataFrame(found.phrases, columns=["adjective", "noun"]).assign(
        pairs=found.pairs,
        selected=[
            "|".join(name for name, chosen in zip(found.attributes, row, strict=True) if chosen)
            for row in found.selected
        ],
    )
    names = [found.attributes[column] for column in columns]
    values = pd.DataFrame(100 * found.shares[:, columns], columns=names)
    values = values.convert_dtypes() if whole else values.round().astype(int)
    return pd.concat([phrases, values], axis=1)
