"""One word's attested phrases by attribute. On the page it is a table, so each row is a link."""

from html import escape as html

import streamlit as st

from hattr_core.charts import captions, heat
from hattr_core.charts.vectors import MARK
from hattr_core.model import Model
from hattr_core.model.lookup import suggestions
from hattr_core.model.reasons import number
from hattr_core.patterns import Side
from hattr_core.study.attested import OTHER
from hattr_core.study.shifts import Shifts, shifts
from hattr_core.ui import controls, export, links, state, views, word_box
from hattr_core.ui.text import escape

_SIZES = {size: size for size in ("15", "30", "60")}
_PICKS = {"varied": "Most telling", "common": "Most frequent"}


def show(model: Model, side: Side, typed: str) -> None:
    """Draw the heat map of one word, with its controls."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word_box.show(model, side, {side: typed})
        controls.settings_bar(model)
    word = model.look_up(side, typed)
    varied = state.choice("pick", _PICKS) == "varied"
    found = shifts(model, side, word.word, int(state.choice("rows", _SIZES)), varied)
    if not found.phrases:
        near = suggestions(model.store, side, word, 3)
        hint = f"Did you mean {', '.join(near)}?" if near else "Try a commoner word."
        st.info(escape(f"This corpus has “{word.word}” with no {OTHER[side]}. {hint}"))
        return
    st.html(_table(found, model))
    measure = "A cell is the attribute’s share of the phrase’s vector, in per cent."
    legend = f"{measure} {MARK} marks what is selected."
    if len(found.columns) < len(found.attributes):
        legend += f" The leading {len(found.columns)} of {len(found.attributes)} attributes."
    subject = (
        f"“{word.word}” with its {_PICKS[state.choice('pick', _PICKS)].lower()} {OTHER[side]}s"
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        views.switch(f"{OTHER[side].capitalize()}s", "pick", _PICKS)
        views.switch("Rows", "rows", _SIZES)
        st.caption(legend)
        export.menu(
            f"{word.word} {OTHER[side]}s",
            lambda: captions.caption(f"{subject}. {legend}", model),
            lambda: heat.figure(found),
            {"Shares": (lambda: heat.table(found), lambda: heat.table(found, whole=False))},
            table_caption=lambda: captions.caption(f"{subject}. {measure}", model),
        )


def _table(found: Shifts, model: Model) -> str:
    shares, columns = found.shares, found.columns
    head = "".join(f'<th scope="col">{html(found.attributes[c])}</th>' for c in columns)
    rows = []
    for row, phrase in enumerate(found.phrases):
        cells = "".join(
            f'<td class="cell{" chosen" if found.selected[row, c] else ""}" '
            f'style="--share:{shares[row, c]:.3f}" title="{html(number(found.vectors[row, c]))}">'
            f"{heat.label(shares[row, c], found.selected[row, c])}</td>"
            for c in columns
        )
        link, pairs = links.to_explore(phrase, model), found.pairs[row]
        rows.append(f'<tr><th scope="row">{link}</th><td class="pairs">{pairs:,}</td>{cells}</tr>')
    return (
        '<div class="scrolling" tabindex="0"><table class="heat"><thead><tr><th></th>'
        f'<th class="pairs" title="Occurrences in the pair sample">pairs</th>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )
