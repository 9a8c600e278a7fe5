"""The views that show a study's tables."""

from functools import lru_cache
from html import escape as html
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.charts import study as charts
from hattr_core.messages import count_text
from hattr_core.store import library
from hattr_core.study import Study
from hattr_core.study import starting_points as start
from hattr_core.study.tables import MEASURES
from hattr_core.ui import state, views
from hattr_core.ui.study import choosing, markup
from hattr_core.ui.study.choosing import select
from hattr_core.ui.text import escape

_GROUPS, _IN_GROUP = 12, 6  # how much of a profile is shown


def profile(study: Study) -> None:
    """Draw one word's phrases, grouped by attribute and reading."""
    word = state.choice("word", study.words)
    if len(study.words) > 1:
        options = {"required": True, "label_visibility": "collapsed", "format_func": escape}
        st.pills("Word", study.words, **options, **state.bind("word", word))
    rows = study.by_attribute[study.by_attribute[study.side] == word]
    phrases = study.phrases[study.phrases[study.side] == word]
    groups = sorted(rows.groupby(["attribute", "reading"]), key=lambda g: -g[1]["tokens"].sum())
    cards, shown, rest = [], [rows.head(0)], []
    for place, ((attribute, reading), group) in enumerate(groups):
        cell = {study.side: word, "attribute": attribute, "reading": reading}
        tokens, name = group["tokens"].sum(), f"{attribute}, {reading or 'unknown word'}"
        if place >= _GROUPS:
            rest.append(markup.link(f"{name} ({tokens:,})", cell=cell))
            continue
        shown.append(study.presentable(group).head(_IN_GROUP))
        size = f"{tokens / phrases['tokens'].sum():.0%} · {count_text(len(group), 'phrase')}"
        title = f"<h3>{html(name)} <small>{markup.link(size, cell=cell)}</small></h3>"
        cards.append(f"<section>{title}{markup.phrase_table(study, shown[-1])}</section>")
    leading = pd.concat(shown).drop(columns="attribute").drop_duplicates(["adjective", "noun"])
    markup.present(
        f"{word} profile",
        f"What “{word}” is used to say: its phrases by attribute and reading, the commonest first. "
        "A phrase opens in Explore; ✎ shows its sources and lets you correct it.",
        f'<div class="profile">{"".join(cards)}</div><p class="aside">{" · ".join(rest)}</p>',
        charts.caption(f"Phrases of “{word}” by attribute and reading", study, phrases=phrases),
        lambda: charts.bars(leading),
        {"This word": (phrases, leading), "All words": (study.phrases, study.phrases.head(200))},
    )


def matrix(study: Study) -> None:
    """Draw the words by their attributes."""
    _heat_map(study, "words by attribute", "How often each word speaks of each attribute.", {})


def transfers(study: Study) -> None:
    """Draw the figurative phrases by their source and target attributes."""
    explanation = (
        "Figurative phrases only: from the attribute of the adjective’s basic sense (rows) to the "
        "one that it is used for (columns), as taste goes to smell in “sweet scent”."
    )
    _heat_map(study, "transfers by source and target", explanation, {"reading": "figurative"})


def contrast(study: Study) -> None:
    """Draw the contrast of two subcorpora or stores."""
    store = study.corpus.store
    options = [choosing.STORE + name for name in library.stores()]
    if len(store.subcorpora) > 1:
        options[:0] = sorted(store.subcorpora, key=store.phrases.words, reverse=True)
    if len(options) < 2:
        st.info("A contrast needs two subcorpora or stores. The Corpora page builds more.")
        return
    with st.container(horizontal=True):
        names = [select("Compare", "first", options), select("with", "second", options, first=1)]
    corpora = [choosing.corpus(study, name) for name in names]
    with st.spinner("Counting…"):
        table = study.contrast(*corpora)
    shown = table.head(markup.SHOWN)
    rows = (_contrast_cells(row, study.side, names) for row in shown.to_dict("records"))
    head = ["", "Tokens", "Documents", "Per million", "Log ratio", "95% interval", "G²", "p"]
    subject = f"Attributes of {', '.join(study.words)} in two corpora. {charts.CONTRAST}"
    markup.present(
        " vs ".join(names),
        f"Pairs are {' : '.join(names)}. A log ratio of +1 means twice as frequent in the first, "
        f"and −1 half. † marks too little data to rely on. {markup.cut(shown, table)}",
        markup.table(head, rows, "contrast"),
        charts.caption(subject, *map(study.part, corpora)),
        lambda: charts.forest_plot(shown, *names),
        {"Contrast": (table, shown.dropna(axis=1))},
    )


def starting_points(study: Study) -> None:
    """Draw ambiguous adjectives, or phrases that depart from their adjective's usual attribute."""
    titles = {"ambiguous": "Ambiguous adjectives", "departures": "Departures from the usual"}
    chosen = views.switch("List", "ranking", titles, labelled=False)
    with st.spinner("Reading the commonest adjectives…"):
        phrases = _clear_phrases(study)
    if chosen == "departures":
        subject = "Figurative phrases that depart from their adjective’s usual literal attribute"
        explanation = f"{subject}, by logDice (Rychlý 2008): how strongly two words keep together."
        markup.present_phrases(study, subject, explanation, start.departures(phrases), "log_dice")
        return
    table = start.ambiguous_adjectives(phrases)
    shown = table.head(markup.SHOWN)
    rows = (
        [markup.link(word, words=word, view="", side=""), html(examples), f"{n}", f"{entropy:.2f}"]
        for word, entropy, n, examples in shown.to_numpy()
    )
    subject = "Adjectives by the entropy (Shannon 1948), in bits, of their phrases’ attributes"
    markup.present(
        "ambiguous adjectives",
        f"{subject}: the higher, the more evenly a word spreads over many. Click one to study it.",
        markup.table(["Adjective", "Examples", "Phrases", "Entropy"], rows, "ambiguous"),
        charts.caption(f"{subject}. {start.SELECTION}", study, phrases=phrases),
        lambda: charts.bars(shown, "entropy"),
        {"Adjectives": (table, shown)},
    )


_clear_phrases = lru_cache(maxsize=4)(start.clear_phrases)


def _contrast_cells(row: dict[str, Any], side: str, corpora: list[str]) -> list[str]:
    cell = {side: row[side], "attribute": row["attribute"]}
    mark = ' <span class="thin">†</span>' if row["thin"] else ""
    tokens, documents, rates = [], [], []
    for n, name in enumerate(corpora, 1):
        tokens.append(markup.link(f"{row[f'tokens_{n}']:,}", cell=cell | {"corpus": name}))
        documents.append("–" if pd.isna(row[f"documents_{n}"]) else f"{row[f'documents_{n}']:,}")
        rates.append(f"{row[f'per_million_{n}']:,.1f}")
    return [
        html(": ".join(cell.values())) + mark,
        *map(" : ".join, [tokens, documents, rates]),
        f"<b>{row['log_ratio']:+.2f}</b>",
        f"{row['low']:+.2f} to {row['high']:+.2f}",
        f"{row['g2']:,.1f}",
        "&lt;0.001" if row["p"] < 0.001 else f"{row['p']:.3f}",
    ]


def _heat_map(study: Study, name: str, explanation: str, only: dict[str, str]) -> None:
    measure = views.switch(
        "Count", "measure", {m: m.capitalize() for m in MEASURES}, labelled=False
    )
    whole = study.transfers(measure) if only else study.matrix(measure)
    table, rows = charts.leading(whole, measure), []
    largest = table.drop(columns="total").to_numpy().max(initial=0)
    for row, values in table.iterrows():
        rows.append([html(row)])
        for column, value in values.items():
            named = {} if column == "total" else {"attribute": column}
            if column == "other":
                named = {"attribute": "|".join(whole.columns.difference(table.columns))}
            cell = only | {table.index.name: row} | named
            shade = (value / largest) ** 0.5 if named else 0
            text = markup.link(charts.cell_text(value), cell=cell) if value else ""
            rows[-1].append(f'<div style="--shade:{shade:.2f}">{text}</div>')
    phrases = study.phrases[study.phrases["reading"] == "figurative"] if only else None
    subject = (
        f"{name.capitalize()} for {', '.join(study.words)}, in {charts.UNITS[measure]}. A phrase "
        "with two attributes counts under both, and once in the total. “Other” pools rare ones"
    )
    markup.present(
        f"{name} in {measure}",
        f"{explanation} In {charts.UNITS[measure]}; a cell opens its phrases.",
        markup.table(["", *table.columns], rows, "heat"),
        charts.caption(subject, study, phrases=phrases),
        lambda: charts.heat_map(table),
        {"As shown": (table.reset_index(),) * 2, "Unpooled": (whole.reset_index(),) * 2},
    )
