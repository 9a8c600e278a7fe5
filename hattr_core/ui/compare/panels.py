"""Bar charts side by side: several phrases, or one phrase from several sources."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from html import escape as html

import streamlit as st

from hattr_core.charts import captions, comparison, vectors
from hattr_core.charts.terms import MODEL_TITLES
from hattr_core.errors import HattrError, InputError
from hattr_core.model import Explanation, Model, reasons
from hattr_core.model.examples import as_items, contrasts, examples_for
from hattr_core.model.notes import alternatives, second_source, sentences_unread, word_notes
from hattr_core.model.typed import left_out, read_row, use_in
from hattr_core.patterns import SIDES
from hattr_core.store import Store, library
from hattr_core.ui import (
    bars,
    controls,
    export,
    links,
    navigation,
    sentences,
    state,
    stores,
    views,
    word_box,
)
from hattr_core.ui.sharing import without_paths
from hattr_core.ui.text import escape, show_error, showing_errors
from hattr_core.uses import Use

MOST = 4

_OPENING = as_items(["sweet wine", "sweet rose", "light bag", "light hair"])
_ACROSS = {"models": "Models", "subcorpora": "Subcorpora", "stores": "Stores"}
_PARTS = {"phrase": "Phrase", "adjective": "Adjective", "noun": "Noun"}
_WHOLE = "Whole corpus"


def listed(model: Model) -> list[Use]:
    """Return the URL's list, after any new phrase that the user came with; or some to open on."""
    text = state.param("phrases")
    phrases = list(dict.fromkeys(read_row(text).phrases))
    phrases = [*_brought(model, phrases), *phrases]
    return phrases if phrases or text else _opening(model.store)


def leading_phrase(model: Model) -> Use:
    """Return the phrase that the other views start from: the first listed, until one is typed."""
    try:
        first = listed(model)[0]
    except (InputError, IndexError):  # the view of the list says what is wrong with it
        first = _opening(model.store)[0]
    return _arrived() or Use(
        state.param("adjective", first.adjective), state.param("noun", first.noun)
    )


def phrases(model: Model) -> None:
    """Draw several phrases side by side."""
    text = _joined(state.param("phrases").splitlines())
    try:
        typed = read_row(state.param("phrases"))
    except InputError as error:
        _list_box(model, text)
        show_error(error)
        return
    asked = listed(model)
    untyped = [phrase.text.replace(";", ",") for phrase in asked if phrase not in typed.phrases]
    whole = _joined([*untyped, text])
    _list_box(model, whole)
    if text or asked != _opening(model.store):
        navigation.remember("/compare", phrases=whole)
    if typed.skipped:
        st.warning(escape(left_out(typed)))
    if not asked:
        return
    if len(asked) > MOST:
        st.warning(f"These are the first {MOST} of {len(asked)} phrases. Study takes long lists.")
    added = contrasts(model, asked[0], 2) if len(asked) == 1 else []
    explained = (model.explain(*each) for each in [*asked[:MOST], *added])
    results = {_name(result): result for result in explained}
    if added:
        names = " and ".join(f"“{phrase}”" for phrase in added)
        st.caption(escape(f"For contrast, the corpus offers {names}. Type your own above."))
    sentences.choosers(results.values(), whole)
    titles = {name: _link(result, model) for name, result in results.items()}
    _draw(results, titles, " vs ".join(results))


def sources(store: Store) -> None:
    """Draw one phrase under each model, or in several subcorpora or stores."""
    across = state.choice("across", _ACROSS)
    # Corpora are compared on their own counts, unless the user asks for the smoothed model.
    default = "" if across == "models" else "paper"
    model = controls.current_model(store, default)
    phrase = leading_phrase(model)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side in SIDES:
            word_box.show(model, side, phrase)
        hidden = {"models": ["model"], "subcorpora": ["subcorpus"], "stores": []}
        controls.settings_bar(model, hidden[across])
    word_box.show_sentence(state.param("sentence", phrase.sentence))
    if state.param("sentence"):
        with showing_errors():
            use_in(state.param("sentence"))  # says why, if it has no adjective
    with st.container(horizontal=True, vertical_alignment="center"):
        views.switch("Across", "across", _ACROSS, labelled=False)
        names = _chosen_sources(model, across)
    results, titles = {}, {}
    for name in names:
        title = MODEL_TITLES[name] if across == "models" else name
        try:
            other = _source(model, across, name)
        except HattrError as error:
            st.warning(escape(f"{title}: {without_paths(error)}"))
            continue
        result = results[title] = other.explain(*phrase)
        where = {"store": name} if across == "stores" else {}
        titles[title] = f'{html(title)} <span class="aside">{_link(result, other, **where)}</span>'
    if results:
        _draw(results, titles, f"{phrase.text} across {across}")


def _opening(store: Store) -> list[Use]:
    return _OPENING if store.is_shipped else examples_for(store)[:MOST]


def _brought(model: Model, phrases: list[Use]) -> list[Use]:
    """Return the phrase that came from another page, unless the list has it in some inflection."""

    def lemmas(phrase: Use) -> list[str]:
        words = zip(SIDES, phrase.words, strict=True)
        return [*(model.look_up(*each).word for each in words), phrase.sentence.replace(";", ",")]

    brought = _arrived()
    return [brought] if brought and lemmas(brought) not in map(lemmas, phrases) else []


def _arrived() -> Use | None:
    """Return the whole use that the URL names, if any. A sentence without an adjective is none."""
    with suppress(InputError):
        return use_in(state.param("sentence"))
    use = Use(state.param("adjective"), state.param("noun"))
    return use if all(use.words) else None


def _joined(texts: list[str]) -> str:
    """Put the lines of a list on one line. A sentence may have commas of its own."""
    is_plain = all(len(part.split()) <= 2 for text in texts for part in text.split(","))
    return (", " if is_plain else "; ").join(filter(None, texts))


def _name(result: Explanation) -> str:
    """Title a panel. A name keeps its capitals, so that it can stand beside the plain phrase."""
    return result.use.text if result.sentence or result.use.has_capitals else result.phrase


def _link(result: Explanation, model: Model, **where: str) -> str:
    use = result.use._asdict() if _name(result) == result.use.text else result.lemmas
    return links.link(_name(result), links.url("", model, **use, **where))


def _list_box(model: Model, text: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Two to four phrases, with commas, or sentences, with semicolons"
        st.text_input(label, width=400, **state.bind("phrases", text, _write_list))
        controls.settings_bar(model)


def _write_list(text: str) -> None:
    """Put a typed list in the URL. Its first phrase is the one that other pages open on."""
    try:
        phrases = read_row(text).phrases
    except InputError:
        phrases = []
    state.update(phrases=text.strip(), **(phrases[0] if phrases else Use("", ""))._asdict())


def _chosen_sources(model: Model, across: str) -> list[str]:
    if across == "models":
        return list(MODEL_TITLES)
    if across == "stores":
        offered = list(dict.fromkeys([stores.current_name(), *library.stores()]))
    else:
        offered = list(model.store.subcorpora)
        if len(offered) > 1:
            offered.append(_WHOLE)
    if len(offered) == 1:
        only = "store" if across == "stores" else "subcorpus in this store"
        st.caption(
            f"There is only one {only}. The Corpora page builds a store from your own texts."
        )
        return offered
    # The names come from files and folders, so none has a slash. One alone is an empty choice.
    named = [name for name in dict.fromkeys(state.param(across).split("/")) if name in offered]
    chosen = [] if state.param(across) == "/" else (named or offered)[:MOST]
    st.multiselect(
        f"Up to {MOST} {across}",
        offered,
        max_selections=MOST,
        select_all=False,
        width=800,
        label_visibility="collapsed",
        **state.bind(across, chosen, lambda new: state.update(**{across: "/".join(new) or "/"})),
    )
    return chosen


def _source(model: Model, across: str, name: str) -> Model:
    if across == "models":
        settings = model.settings.under(name)
        return Model(model.store, controls.usable(model.store, settings))
    if across == "subcorpora":
        part = name if name in model.store.subcorpora else None
        return Model(model.store, replace(model.settings, subcorpus=part))
    if name == stores.current_name():
        return model
    store = stores.named_store(name)
    return Model(store, controls.with_own_patterns(store, replace(model.settings, subcorpus=None)))


def _draw(results: Mapping[str, Explanation], titles: Mapping[str, str], subject: str) -> None:
    charts = st.container()
    if any(result.is_read_in_sentence for result in results.values()):
        results = {name: result.with_pair_step() for name, result in results.items()}
    models = {result.settings.model for result in results.values()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = views.switch("Vector", "vector", _PARTS)
        part = None if shown == "phrase" else shown
        # Raw counts grow with a word's frequency, and the two models share no unit.
        scales = {"values": "Values", "shares": "Shares"}
        default = "values" if all(each.is_estimated for each in results.values()) else "shares"
        shares = len(models) > 1 or views.switch("Scale", "scale", scales, default) == "shares"
        unit = "each component’s share of its vector, in per cent" if shares else "the components"
        legend = comparison.legend(results, part, shares)
        second_sources = dict.fromkeys(map(second_source, results.values()))
        st.caption(escape(" ".join([legend, *second_sources])))
        about = f"The {shown}’s attribute vectors: {subject}"
        if len(results) > 1:
            about += "; " + ", ".join(f"({n}) {name}" for n, name in enumerate(results, 1))
        export.menu(
            subject,
            lambda: captions.caption(f"{about}. {legend}", *results.values()),
            lambda: comparison.figure(results, part, shares),
            {"Vectors": lambda: comparison.table(results, part, shares)},
            table_caption=lambda: captions.caption(f"{about}. Cells are {unit}", *results.values()),
        )
    drawn = comparison.rows(results, part, shares)
    panels = (_panel(result, titles[name], drawn[name]) for name, result in results.items())
    charts.html(bars.side_by_side(panels, drawn.values()))


def _panel(result: Explanation, title: str, rows: list[vectors.Row]) -> str:
    return (
        f'<figcaption><p class="panel-title">{title}</p>'
        f'<p class="panel-answer" title="{html(result.formula)}">{html(result.formula)}</p>'
        f'<p class="aside panel-verdict">{html(" · ".join(reasons.verdict(result)))}</p>'
        f'</figcaption>{bars.chart(rows)}<p class="aside panel-why">{html(_notes(result))}</p>'
    )


def _notes(result: Explanation) -> str:
    hints = [
        f"Did you mean {', '.join(near[:3])}?" for near in alternatives(result).values() if near
    ]
    unread = sentences_unread(result.settings, [result.use])
    notes = reasons.why(result), reasons.of_sentence(result), unread, *word_notes(result), *hints
    return " ".join(filter(None, notes))
