"""The phrase itself in the corpus: how often it occurs, and in which sentences or documents."""

from functools import lru_cache, partial
from html import escape as html

import pandas as pd
import streamlit as st

from hattr_core.charts import captions
from hattr_core.model import Explanation
from hattr_core.model.smoothing.smoothed import UNINFORMATIVE
from hattr_core.slurs import has_unasked_slur
from hattr_core.store import Store
from hattr_core.store.phrase_counts import PhraseFrequency
from hattr_core.ui import buttons, concordance, controls, export, state, stores, views
from hattr_core.ui.text import escape, html_table, showing_errors
from hattr_core.uses import spaced

_MOST_RATES, _MOST_EXAMPLES = 8, 4
_DRAWN = 200  # lines of a phrase, among which its examples are found
_CONSTRUCTIONS = {
    "all": "All constructions",
    "attributive": "Attributive: hot soup",
    "predicative": "Predicative: the soup is hot",
    "other": "Other: make it hot",
}
_LOG_DICE = (
    "The association (logDice) is how strongly two words attract each other. It is 14 if they "
    "occur only together, and 1 less each time that share halves. It compares this count with "
    "all the store’s uses of the adjective, and all those of any adjective with the other word."
)
_COLUMNS = {
    "subcorpus": "Subcorpus",
    "count": "Occurrences",
    "documents": "Documents",
    "words": "Words searched",
    "per_million": "Per million words",
}


def construction(store: Store) -> str | None:
    """Return the construction that the URL limits counts and lines to, if the store has several."""
    chosen = state.choice("construction", _CONSTRUCTIONS)
    return chosen if chosen != "all" and store.phrases.has_constructions else None


def summary(result: Explanation) -> str:
    """Return Explore's box with the phrase's frequency, as HTML; "" if none was counted."""
    store, noun, limit = result.store, result.noun.word, construction(result.store)
    if not noun or (noun in UNINFORMATIVE and not store.phrases.has_constructions):
        return ""
    asked = result.adjective.word, noun, result.settings.subcorpus, limit
    found = _frequency(store, *asked)
    lines = [f"<p>{html(sentence(store, *asked))}</p>"]
    rates = found.by_subcorpus[found.by_subcorpus["count"] > 0]
    rates = rates.sort_values("per_million", ascending=False)
    if len(store.subcorpora) > 1 and len(rates):
        named = [f"{row.subcorpus}\xa0{_rate(row.per_million)}" for row in rates.itertuples()]
        if len(named) > _MOST_RATES:
            named[_MOST_RATES:] = ["…"]
        lines.append(f'<p class="aside">Per million: {html(", ".join(named))}.</p>')
    more = ""
    if len(rates) or limit or store.rebuild_advice:
        more = buttons.button(_title(store), occurrences="1")
    # The least count changes no figure here, and the sentence names it where it matters.
    is_partial = store.phrases.is_sample or not store.phrases.has_constructions
    notes = html(" ".join(_notes(result, with_store=is_partial)))
    lines.append(f'<p><span class="aside">{notes}</span> {more}</p>')
    return f'<section class="frequency" aria-label="In the corpus">{"".join(lines)}</section>'


def sentence(
    store: Store, adjective: str, noun: str, subcorpus: str | None = None, limit: str | None = None
) -> str:
    """Say how often two lemmas occur, in all constructions or in the one that `limit` names.

    Show `store.phrases.note` beside it.
    """
    found = _frequency(store, adjective, noun, subcorpus, limit)
    subject = f"“{adjective} {noun}”"
    if noun and noun in UNINFORMATIVE:
        subject = f"“{adjective}”, said of “{noun}”,"
    if subcorpus:
        subject = f"In {subcorpus}, {subject}"
    if found.log_dice is None:
        return f"{subject} {store.phrases.absence}."
    times = {1: "once", 2: "twice"}.get(found.count, f"{found.count:,} times")
    where = " in the sample" if store.phrases.is_sample else ""
    return (
        f"{subject} occurs {times}{where}: {_rate(found.per_million)} per million words, "
        f"association {found.log_dice:.1f} of 14 (logDice)."
    )


def examples(store: Store, adjective: str, noun: str) -> str:
    """Return a few of a phrase's sentences or else its sources, as HTML; "" if there are none."""
    if not store.phrases.has_sentences:
        return _sources(store, adjective, noun, None, _MOST_EXAMPLES)
    lines = store.phrases.concordance(adjective, noun, most=_DRAWN)
    lines = _presentable(lines, f"{adjective} {noun}")
    # The subcorpora take turns, so that a few lines show the range of uses.
    turns = lines.groupby("subcorpus").cumcount().sort_values(kind="stable")
    return listed(lines.loc[turns.index[:_MOST_EXAMPLES]])


_close_dialog = partial(state.close_dialog, "occurrences", *concordance.PARAMETERS)


@st.dialog("In the corpus", width="large", on_dismiss=_close_dialog)
@showing_errors()
def dialog(adjective: str, noun: str) -> None:
    """Show a phrase's frequency in each subcorpus, and its concordance or its sources."""
    # The dialog reruns by itself, and its store may have been rebuilt or deleted since it opened.
    model = controls.current_model(stores.current_store())
    result = model.explain(adjective, noun)
    store, limit = model.store, construction(model.store)
    words = result.adjective.word, result.noun.word
    asked = *words, model.settings.subcorpus, limit
    found, about = _frequency(store, *asked), " ".join([sentence(store, *asked), *_notes(result)])
    caption = f"{about} Corpus: {captions.corpus(model)}."
    name = f"{result.phrase} {limit or ''}".strip()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(escape(about), width="stretch")
        if store.phrases.has_constructions:
            views.menu(
                "Construction",
                "construction",
                _CONSTRUCTIONS,
                limit or "all",
                width=270,
                label_visibility="collapsed",
            )
    table = st.container()
    if found.count and store.phrases.has_sentences:
        sentences, table = table.tabs(["Sentences", "By subcorpus"])
        with sentences:
            lines, kept = _lines(store, *asked), ""
            if len(lines) < found.count:
                most = store.manifest.lines_per_phrase
                kept = (
                    f"This older store keeps a random sample of up to {most:,} lines a subcorpus."
                )
                st.caption(kept)
            concordance.show(lines, name, f"{caption} {kept}".strip())
    elif found.count:
        table.html(_source_list(store, *words, model.settings.subcorpus))
    with table:
        _by_subcorpus(found, name, caption)
    if store.rebuild_advice:
        st.info(store.rebuild_advice)


@lru_cache(maxsize=8)
def _frequency(
    store: Store, adjective: str, noun: str, subcorpus: str | None, limit: str | None
) -> PhraseFrequency:
    return store.phrases.limited(limit).frequency(adjective, noun, subcorpus)


@lru_cache(maxsize=1)  # sorting and sampling redraw the dialog
def _lines(
    store: Store, adjective: str, noun: str, subcorpus: str | None, limit: str | None
) -> pd.DataFrame:
    lines = store.phrases.limited(limit).concordance(adjective, noun, subcorpus)
    return lines.drop(columns="sentence")


def _notes(result: Explanation, with_store: bool = True) -> list[str]:
    """List the limits of a phrase's count: the store's, and those of the words as typed."""
    phrases = result.store.phrases.limited(construction(result.store))
    notes = [phrases.note] if with_store or phrases.construction else []
    if phrases.has_constructions and phrases.words() and not phrases.construction:
        notes.insert(0, "All constructions are counted.")
    if any(len(word.typed.split()) > 1 for word in result.words.values()):
        notes.append("A compound is counted only where it has a hyphen.")
    return [note for note in notes if note]


def _title(store: Store) -> str:
    if store.phrases.has_sentences:
        return "Read the sentences"
    return "See its sources" if store.phrases.has_documents else "See the counts"


def _by_subcorpus(found: PhraseFrequency, name: str, caption: str) -> None:
    table = found.by_subcorpus.dropna(axis="columns", how="all")
    rows = (
        [html(part), *map("{:,}".format, counts), _rate(rate)]
        for part, *counts, rate in table.itertuples(index=False)
    )
    rates = html_table(map(_COLUMNS.__getitem__, table), rows, "rates")
    st.html(f'<div class="kwic">{rates}</div>')
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_LOG_DICE)
        tables = {"Frequencies": (table.copy, table.rename(columns=_COLUMNS).copy)}
        export.menu(name, lambda: caption, tables=tables, key="export frequencies")


def _source_list(store: Store, adjective: str, noun: str, subcorpus: str | None) -> str:
    """List a phrase's documents in a subcorpus or, if the store names none there, in the others."""
    intro, limit = "These are some of the phrase’s documents.", construction(store)
    sources = _sources(store, adjective, noun, subcorpus, limit=limit)
    if not sources and subcorpus:
        intro = f"It names only a few documents for each phrase, and none in {subcorpus} for this "
        intro += "one. These are from other subcorpora."
        sources = _sources(store, adjective, noun, None, limit=limit)
    if not sources:
        return ""
    if limit and not store.phrases.has_uses:
        intro += " They may have it in any construction."
    links = "A link opens the document’s web page, which for a book is its catalogue entry."
    return f'<p class="aside">This store keeps no sentences. {html(intro)} {links}</p>{sources}'


def _sources(
    store: Store,
    adjective: str,
    noun: str,
    subcorpus: str | None,
    most: int = 10,
    limit: str | None = None,
) -> str:
    found = store.phrases.limited(limit).sources(adjective, noun, subcorpus, most=2 * most)
    return listed(_presentable(found, f"{adjective} {noun}").head(most))


def _presentable(lines: pd.DataFrame, phrase: str) -> pd.DataFrame:
    """Leave out the examples with a slur in their words or title. A concordance keeps them."""
    texts = lines.filter(["left", "match", "right", "title"]).itertuples(index=False)
    return lines.loc[[not has_unasked_slur(" ".join(text), phrase) for text in texts]]


def listed(lines: pd.DataFrame) -> str:
    """Return concordance lines as an HTML list. Sources, which have no context, will do too."""
    items = "".join(
        f"<li>{html(line.get('left', ''))} <b>{html(line['match'])}</b>"
        f"{html(spaced(line.get('right', '')))} "
        f"{concordance.cited(line['title'], line['link'], line['subcorpus'])}</li>"
        for line in lines.to_dict("records")
    )
    return f'<ul class="attested">{items}</ul>' if items else ""


def _rate(per_million: float) -> str:
    """Write a rate with two significant digits, or as a whole number.

    >>> [_rate(rate) for rate in (1234.5, 7.25, 0.00312, 0)]
    ['1,234', '7.2', '0.0031', '0']
    """
    return f"{per_million:,.0f}" if per_million >= 10 else f"{per_million:.2g}"
