"""A study's tables as HTML, so that phrases and cells are real links."""

import json
from collections.abc import Callable, Iterable, Mapping
from html import escape as html
from typing import Any

import pandas as pd
import streamlit as st

from hattr_core.model import Settings
from hattr_core.store import library
from hattr_core.study import Study, printed
from hattr_core.study.audit import SIZE, Audit
from hattr_core.ui import export, links, state, stores
from hattr_core.ui.text import escape, html_table
from hattr_core.uses import Use

SHOWN = 40  # rows of a list on the page, in its figure and in LaTeX; CSV has them all
_AUDIT = (
    f"Have people judge {SIZE} random lines behind this table in Annotate, blind. The caption then "
    "gives the model’s error rate."
)
TERMS = {
    "Attribute": "The property that a phrase speaks of: temperature in “warm water”.",
    "None": "No attribute of the chosen set, by its cause: one outside the set, an idiom, no "
    "property, or an unknown word.",
    "Reading": "Literal, figurative (“warm smile”) or idiom.",
    "Source": "The attribute of the basic sense that a figurative use draws on.",
    "Tokens": "Uses of an adjective. For a frequent word, they are estimated from a sample.",
    "Stands for": "A phrase’s part of a sampled number, which covers phrases that were not drawn.",
    "Types": "Different phrases, however often each occurs.",
    "logDice": "How strongly two words keep together, up to 14; +1 is twice (Rychlý 2008). "
    "Each word is counted in phrases only.",
    "Confidence": "The model’s own estimate of the probability that its attribute is right.",
    "Docs": "The documents that the tokens come from. Few documents mean few authors.",
    "Log ratio": "+1 is twice as frequent in the first corpus, −1 in the second (Hardie 2014).",
    "95% CI": "The confidence interval of the log ratio. If it includes 0, the sign is unsure.",
    "p": "How often chance would give such a difference between two sets of documents.",
    "q": "The share of false findings to expect among the rows up to this one. Report q < 0.05.",
}


def link(text: str, title: str = "", **changes: Any) -> str:
    """Link to this page with some parameters changed. Those that are not text go as JSON."""
    query = {name: v if isinstance(v, str) else json.dumps(v) for name, v in changes.items()}
    return links.link(text, state.url("/study", st.query_params.to_dict() | query), title)


def explore_query(study: Study) -> dict[str, str]:
    """Give Explore's parameters for a study's model, subcorpus and store."""
    store, name = study.scope.store, state.param("store")
    if store is not stores.current_store():  # the other side of a contrast
        name = next(name for name, path in library.stores().items() if path.samefile(store.path))
    settings = Settings("smoothed", study.settings.attributes, subcorpus=study.scope.subcorpus)
    return settings.to_query() | {"store": name}


def explore_link(use: Use, query: dict[str, str], text: str = "") -> str:
    """Link a use to Explore, under an `explore_query`."""
    return links.link(text or use.phrase, state.url("/", use._asdict() | query))


def table(head: Iterable[str], rows: list[list[str]], kind: str, above: str = "") -> str:
    """Make an `html_table` that scrolls sideways, and whose headings explain their terms."""
    if not rows:
        return "<p>There are no such phrases.</p>"
    content = html_table(head, rows, f"study {kind}", TERMS, above)
    return f'<div class="scrolling" tabindex="0">{content}</div>'


def phrase_table(
    study: Study, phrases: pd.DataFrame, texts: list[str], weights: bool = False
) -> str:
    """List phrases with their figures and some columns of text. Each opens Explore or its check."""
    cells, rows, query = printed.phrases(phrases, texts, weights), [], explore_query(study)
    pairs = phrases[["adjective", "noun"]].to_numpy().tolist()
    for words, row in zip(pairs, cells.to_numpy(), strict=True):
        check = link("✎", f"Read and correct “{row[0]}”", phrase=words)
        rows.append([check + explore_link(Use(*words), query), *map(html, row[1:])])
    return table(
        cells, rows, "phrases" + " ranked" * ("log_dice" in phrases) + " weighted" * weights
    )


def present(
    name: str,
    explanation: str,
    content: str | Callable[[], object],
    caption: str,
    figure: Callable[[], Any],
    tables: tuple[pd.DataFrame, pd.DataFrame],
    behind: Audit | None = None,
    more: Mapping[str, export.MakeTable] | None = None,
) -> None:
    """Draw a view's explanation, Export menu, content and caption.

    `content` is HTML, or draws itself. `tables` are the whole one for CSV, and the rows shown for
    LaTeX. `behind` has the lines to audit, and `more` adds other CSV files.
    """
    whole, shown = tables
    if len(shown) < len(whole):
        caption += f" Of {len(whole):,} rows, {len(shown)} are shown; the CSV file has them all."
    with st.container(horizontal=True, vertical_alignment="center", key="about"):
        st.markdown(escape(explanation), width="stretch")
        st.popover("Terms").markdown("\n".join(f"- **{t}.** {escape(m)}" for t, m in TERMS.items()))
        if behind and st.button("Audit", help=_AUDIT, disabled=behind.lines.empty):
            behind.start()
            state.go("/annotate", {"task": behind.task.id, "store": state.param("store")})
        export.menu(name, lambda: caption, figure, {"Table": (whole.copy, shown.copy)}, more=more)
    if isinstance(content, str):
        st.html(content)
    else:
        content()
    st.caption(escape(caption))
