"""Bar charts side by side: several phrases, or one phrase from several sources."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape as html

import pyarrow as pa
import streamlit as st

from hattr_core.charts import captions, comparison, vectors
from hattr_core.errors import HattrError, InputError
from hattr_core.model import Explanation, Item, Model, reasons
from hattr_core.model.examples import complete
from hattr_core.model.settings import MODELS
from hattr_core.store import library
from hattr_core.study.shifts import contrasts
from hattr_core.tables.phrases import read_typed
from hattr_core.ui import controls, export, links, state, stores, views
from hattr_core.ui.sharing import without_paths
from hattr_core.ui.text import escape

MOST = 4

_OPENING = [
    Item("sweet", "wine"),
    Item("sweet", "rose"),
    Item("light", "bag"),
    Item("light", "hair"),
]
_ACROSS = {"models": "Models", "subcorpora": "Subcorpora", "stores": "Stores"}
_PARTS = {"phrase": "Phrase", "adjective": "Adjective", "noun": "Noun"}
_WHOLE = "Whole corpus"


def listed(model: Model) -> list[Item]:
    """The URL's phrases, or some to open on."""
    if phrases := read_typed(state.param("phrases")).phrases:
        return [Item(*words) for words in dict.fromkeys(phrases)]
    known = all(
        model.look_up("noun", noun).word in model.store.hits("noun").index for _, noun in _OPENING
    )
    return _OPENING if known else [Item(*complete(model, "", ""))]


def leading_phrase(model: Model) -> Item:
    """The phrase that the other views start from: the first listed, until a word is picked."""
    try:
        first = listed(model)[0]
    except InputError:  # the view of the list says what is wrong with it
        first = Item(*complete(model, "", ""))
    return Item(state.param("adjective", first.adjective), state.param("noun", first.noun))


def phrases(model: Model) -> None:
    text = state.param("phrases") or ", ".join(map(" ".join, listed(model)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Two to four phrases, with commas between",
            width=400,
            **state.bind(
                "phrases",
                ", ".join(filter(None, text.splitlines())),
                lambda new: state.update(phrases=new.strip(), adjective=None, noun=None),
            ),
        )
        controls.settings_bar(model)
    try:
        asked = listed(model)
    except InputError as error:
        st.error(escape(error))
        return
    if len(asked) > MOST:
        st.warning(
            f"These are the first {MOST} of {len(asked)} phrases. Discover takes long lists."
        )
    added = contrasts(model, asked[0], 2) if len(asked) == 1 else []
    results = {r.phrase: r for r in (model.explain(*each) for each in [*asked[:MOST], *added])}
    if added:
        names = " and ".join(f"“{' '.join(phrase)}”" for phrase in added)
        st.caption(escape(f"For contrast, the corpus offers {names}. Type your own above."))
    titles = {name: links.to_explore(_lemmas(r), model.settings) for name, r in results.items()}
    _draw(results, titles, " vs ".join(results))


def sources(model: Model) -> None:
    phrase, across = leading_phrase(model), state.choice("across", _ACROSS)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.word_picker(model.store, "adjective", phrase.adjective)
        controls.word_picker(model.store, "noun", phrase.noun)
        controls.settings_bar(
            model, {"models": ["model"], "subcorpora": ["subcorpus"]}.get(across, [])
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        views.switch("Across", "across", _ACROSS, labelled=False)
        names = _chosen_sources(model, across)
    results, titles = {}, {}
    for name in names:
        try:
            other = _source(model, across, name)
        except HattrError as error:
            st.warning(escape(f"{name}: {without_paths(error)}"))
            continue
        result = results[name] = other.explain(*phrase)
        link = links.to_explore(_lemmas(result), other.settings, name * (across == "stores"))
        titles[name] = f'{html(name)} <span class="aside">{link}</span>'
    if results:
        _draw(results, titles, f"{' '.join(phrase)} across {across}")


def _chosen_sources(model: Model, across: str) -> list[str]:
    if across == "models":
        return list(MODELS.values())
    if across == "stores":
        offered = list(dict.fromkeys([stores.current_name(), *library.stores()]))
    else:
        offered = [*model.store.subcorpora, _WHOLE][: None if model.store.subcorpora[1:] else 1]
    if len(offered) == 1:
        only = "store" if across == "stores" else "subcorpus in this store"
        st.caption(
            f"There is only one {only}. The Corpora page builds a store from your own texts."
        )
        return offered
    # The names come from files and folders, so none has a slash.
    named = [name for name in dict.fromkeys(state.param(across).split("/")) if name in offered]
    chosen = (named or offered)[:MOST]
    st.multiselect(
        f"Up to {MOST} {across}",
        offered,
        max_selections=MOST,
        select_all=False,
        width=800,
        label_visibility="collapsed",
        **state.bind(across, chosen, lambda new: state.update(**{across: "/".join(new)})),
    )
    return chosen


def _source(model: Model, across: str, name: str) -> Model:
    if across == "models":
        return Model(model.store, model.settings.under(name.lower()))
    if across == "subcorpora":
        part = name if name in model.store.subcorpora else None
        return Model(model.store, replace(model.settings, subcorpus=part))
    if name == stores.current_name():
        return model
    return Model(stores.named_store(name), replace(model.settings, subcorpus=None))


def _draw(results: Mapping[str, Explanation], titles: Mapping[str, str], subject: str) -> None:
    charts = st.container(key="panels")
    models = {result.settings.model for result in results.values()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = views.switch("Vector", "vector", _PARTS)
        part = None if shown == "phrase" else shown
        # Raw counts grow with a word's frequency, and the two models share no unit.
        scales = {"values": "Values", "shares": "Shares"}
        default = "shares" if "paper" in models else "values"
        shares = len(models) > 1 or views.switch("Scale", "scale", scales, default) == "shares"
        unit = "each component’s share of its vector" if shares else "the components"
        legend = f"Bars show {unit}, all to one scale. {vectors.MARK} marks what is selected."
        legend += " Solid is observed and outlined is estimated." * ("smoothed" in models)
        st.caption(legend)
        about = f"The {shown}’s attribute vectors: {subject}"
        export.menu(
            subject,
            lambda: captions.caption(f"{about}. {legend}", *results.values()),
            lambda: comparison.figure(results, part, shares),
            {"Vectors": lambda: comparison.table(results, part)},
            table_caption=lambda: captions.caption(about, *results.values()),
        )
    drawn = comparison.rows(results, part, shares)
    for (name, result), column in zip(results.items(), charts.columns(len(results)), strict=True):
        why = html(reasons.why(result))
        column.html(
            f'<p class="panel-title">{titles[name]}</p>'
            f'<p class="panel-answer" title="{why}">{html(result.formula)}</p>'
        )
        column.vega_lite_chart(
            pa.Table.from_pylist(drawn[name]),
            comparison.page_spec(),
            height=max(90, min(270, 30 * len(drawn[name]))),
        )
        if notes := _notes(result):
            column.caption(escape(notes))


def _notes(result: Explanation) -> str:
    hints = [
        f"Did you mean {', '.join(near[:3])}?"
        for near in reasons.alternatives(result).values()
        if near
    ]
    return " ".join(
        [reasons.why(result) * (not result.answer), *hints, *reasons.notes(result)]
    ).strip()


def _lemmas(result: Explanation) -> Item:
    return Item(result.adjective.word, result.noun.word)
