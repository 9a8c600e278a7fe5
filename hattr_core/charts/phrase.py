"""One phrase for print: its vectors as a figure, and as a table."""

import textwrap
from typing import TYPE_CHECKING

import numpy as np

from hattr_core.charts import captions
from hattr_core.model import Explanation, reasons

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd

_FONT_SIZE, _PANEL, _ROW = 13, 185, 20


def drawn_kinds(result: Explanation) -> list[str]:
    """List the vectors that a phrase's charts show. BL-P's replaces the composed ones."""
    if result.settings.compose == "pattern":
        return ["adjective", "noun", "pattern"]
    return ["adjective", "noun", "multiply", "add"]


def figure(result: Explanation) -> "alt.ConcatChart":
    """Draw the vectors under the answer, two abreast, to be legible at the width of a page."""
    import altair as alt

    from hattr_core.charts import vectors

    shown = result.leading()
    panels = [
        vectors.bars(_FONT_SIZE).properties(
            data=alt.InlineData(vectors.rows(result, kind, shown)),
            width=_PANEL,
            height=_ROW * len(shown),
            title=alt.Title(
                result.title(kind),
                subtitle=textwrap.wrap(reasons.origin(result, kind), 40, max_lines=2),
                subtitleColor="#444",
                subtitleFontSize=_FONT_SIZE - 2,
                fontSize=_FONT_SIZE + 1,
                anchor="start",
                limit=_PANEL + 100,
            ),
        )
        for kind in drawn_kinds(result)
    ]
    title = alt.Title(result.formula, anchor="start", fontSize=17, offset=14, limit=620)
    # The bars read `width` to leave room for their labels, and a grid of charts has none.
    width = alt.param(name="width", value=_PANEL)
    return alt.concat(*panels, columns=2, title=title, spacing=16).add_params(width)


def figure_caption(result: Explanation) -> str:
    """Write the caption of `figure`."""
    subject = f"Attribute vectors for “{result.phrase}”."
    if result.answer:  # the reason for having none is among the caption's warnings
        subject += f" {reasons.why(result)}"
    return captions.caption(f"{subject} {reasons.legend(result)}", result)


def table(result: Explanation) -> "pd.DataFrame":
    """Tabulate by attribute each vector, the raw hits if they differ, and the answer."""
    import pandas as pd

    titles = {kind: result.title(kind) for kind in result.vectors}
    titles |= {side: f"{titles[side]} ({side})" for side in result.words}
    numbers = {titles[kind]: vector for kind, vector in result.vectors.items()}
    if not all(np.array_equal(hits, result.vectors[side]) for side, hits in result.hits.items()):
        numbers |= {f"{side} hits": hits for side, hits in result.hits.items()}
    rows = pd.DataFrame(
        {"attribute": result.attributes}
        | {name: v.astype(int) if _whole(v) else v for name, v in numbers.items()}
        | {"selected": ["yes" if name in result.answer else "" for name in result.attributes]}
    )
    if len(rows) == len(result.leading()):
        return rows
    # A long table starts with what matters, so that it can be cut anywhere.
    order = np.lexsort([-result.vectors["add"], -result.vectors[result.settings.compose]])
    return rows.iloc[order].reset_index(drop=True)


def narrow_table(result: Explanation) -> "pd.DataFrame":
    """Return the table without the raw hits and with short headings, to fit a printed page."""
    rows = table(result).drop(columns=[f"{side} hits" for side in result.words], errors="ignore")
    return rows.set_axis(["attribute", *map(result.title, result.vectors), "selected"], axis=1)


def table_caption(result: Explanation) -> str:
    """Write the caption of `table`."""
    return captions.caption(f"Attribute vectors for “{result.phrase}”: {result.formula}", result)


def _whole(vector: np.ndarray) -> bool:
    return bool(((vector % 1 == 0) & (vector < 2**63)).all())
