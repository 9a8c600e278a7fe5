"""A study's figures and captions."""

from typing import Any, cast

import altair as alt
import pandas as pd

from hattr_core.charts import captions
from hattr_core.charts.theme import ACCENT, MUTED, SCHEME
from hattr_core.study import Study
from hattr_core.study.statistics import LEAST_TOKENS
from hattr_core.study.tables import LEAST_DOCUMENTS, NONE

UNITS = {"tokens": "tokens", "types": "types", "shares": "per cent of the row’s tokens"}
CONTRAST = (
    "The log ratio (Hardie 2014) is binary, with its 95% interval and 0.5 for a zero count; G2 is "
    f"the log-likelihood (Dunning 1993). Thin (†): under {LEAST_TOKENS} tokens, seen or expected, "
    f"or under {LEAST_DOCUMENTS} documents, on either side."
)
_LEAST_SHARE = 0.03
_AXIS = alt.Axis(title=None, ticks=False, domain=False, labelFontSize=12, labelPadding=6)


def caption(subject: str, *studies: Study, phrases: pd.DataFrame | None = None) -> str:
    """Write `subject`, then where the frequencies and the readings of some studies come from.

    The share that people checked is that of `phrases`, by default all of the studies' phrases.
    """
    sentences = [subject.removesuffix(".") + "."]
    for number, study in enumerate(studies, 1):
        name = f"Corpus {number}" if len(studies) > 1 else "Frequencies"
        sentences.append(f"{name}: {captions.corpus(study.corpus)}.")
    for study in studies:
        counted = study.corpus.store.phrases
        sentences.append(counted.note)
        if len(studies) > 1 and not counted.has_all_documents:
            sentences.append("Numbers of documents are lower bounds.")
    phrases = pd.concat(each.phrases for each in studies) if phrases is None else phrases
    return " ".join([*filter(None, dict.fromkeys(sentences)), readings_note(studies[0], phrases)])


def readings_note(study: Study, phrases: pd.DataFrame) -> str:
    """Say whose attributes and readings some phrases have."""
    tokens, settings = phrases["tokens"], study.settings.to_query()
    checked, total = tokens[phrases["checked"]].sum(), tokens.sum()
    unknown = tokens[(phrases["reading"] == "") & ~phrases["checked"]].sum()
    named = "; ".join(f"{name}: {text}" for name, text in settings.items() if name != "model")
    note = (
        f"People checked {checked / max(total, 1):.1%} of the tokens ({checked:,} of {total:,}). "
        f"Other readings are those of hattr’s smoothed model of general English ({named})."
    )
    return f"{note} It does not know a word in {unknown:,} tokens." if unknown else note


def leading(matrix: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Pool, in a column "other", a matrix's attributes that are under 3% of every row."""
    cells = matrix.drop(columns=[NONE, "total"], errors="ignore")
    shares = cells / 100 if measure == "shares" else cells.div(matrix["total"], axis=0)
    minor = cells.columns[shares.max() < _LEAST_SHARE]
    if len(minor) > 1:
        matrix = matrix.drop(columns=minor)
        matrix.insert(len(cells.columns) - len(minor), "other", cells[minor].sum(axis=1))
    return matrix


def cell_text(value: float) -> str:
    """Write a matrix's count or share as a whole number, and a zero as nothing."""
    if value < 0.5:
        return "<1" if value else ""
    return f"{value:,.0f}"


def heat_map(matrix: pd.DataFrame) -> alt.LayerChart:
    """Draw `Study.matrix` or `Study.transfers`, with one scale of colour for all cells."""
    cells = matrix.stack().rename_axis(["row", "column"]).reset_index(name="value")
    values = cells["value"].where(cells["column"] != "total", 0)
    cells = cells.assign(text=cells["value"].map(cell_text), shade=(values / values.max()) ** 0.5)
    base = alt.Chart().encode(
        alt.X("column:N", sort=None).axis(**_AXIS.to_dict(), orient="top", labelAngle=-40),
        alt.Y("row:N", sort=None, axis=_AXIS),
    )
    shade = alt.Color("shade:Q", legend=None).scale(scheme=cast("Any", SCHEME), domain=[0, 1])
    boxes = base.mark_rect(stroke="white").encode(shade).transform_filter("datum.shade > 0")
    ink = alt.expr("datum.shade > 0.55 ? 'white' : 'black'")
    texts = base.mark_text(fontSize=11, color=ink).encode(text="text:N")
    layers = alt.LayerChart(layer=[texts, boxes, texts], data=cells.fillna(0))
    return layers.properties(width=alt.Step(50), height=alt.Step(24))


def bars(table: pd.DataFrame, value: str = "tokens") -> alt.LayerChart:
    """Draw a column of a table of phrases or adjectives, with each row's attributes beside it."""
    words = table.filter(["adjective", "noun"]).to_numpy().tolist()
    notes = table.filter(["attributes", "reading", "examples"]).to_numpy().tolist()
    rows = pd.DataFrame({"value": table[value], "name": [" ".join(each) for each in words]})
    rows["note"] = [", ".join(filter(None, each)).replace("|", ", ") for each in notes]
    base = alt.Chart().encode(alt.X("value:Q", title=value), alt.Y("name:N", sort=None, axis=_AXIS))
    texts = base.mark_text(align="left", dx=5).encode(text="note:N")
    return alt.LayerChart(layer=[base.mark_bar(color=ACCENT), texts], data=rows, width=360)


def forest_plot(contrast: pd.DataFrame, first: str, second: str) -> alt.LayerChart:
    """Draw the log ratios of `Study.contrast` with their intervals, given the corpora's names."""
    rows = contrast[["log_ratio", "low", "high", "thin"]].assign(
        name=[f"{word}: {attribute}" for word, attribute in contrast.iloc[:, :2].to_numpy()]
    )
    rows.loc[rows["thin"], "name"] += " †"
    title = f"← more in {second}      log ratio      more in {first} →"
    colour = alt.Color("thin:N", legend=None).scale(domain=[False, True], range=[ACCENT, MUTED])
    base = alt.Chart().encode(alt.Y("name:N", sort=None, axis=_AXIS), colour)
    intervals = base.mark_rule(size=2).encode(alt.X("low:Q", title=title), x2="high:Q")
    points = base.mark_circle(size=60, opacity=1).encode(alt.X("log_ratio:Q", title=title))
    zero = alt.Chart().mark_rule().encode(x=alt.datum(0))
    return alt.LayerChart(layer=[zero, intervals, points], data=rows, width=440)
