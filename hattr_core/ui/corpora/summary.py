"""A store's provenance and coverage, in three lines or in full."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape as html
from pathlib import Path

import streamlit as st

from hattr_core.patterns import PATTERNS, Side
from hattr_core.store import Manifest, Store, report
from hattr_core.store.manifest import FILES
from hattr_core.ui.text import escape

STYLE = Path(__file__).with_name("style.css")


@dataclass(frozen=True)
class Summary:
    manifest: Manifest
    coverage: dict[Side, int]
    advice: str | None
    has_sentences: bool


def of(path: Path) -> Summary:
    """Read once for as long as the files stay the same. Raises StoreError."""
    files = [path / name for name in sorted(FILES)]
    return _read(path, tuple(file.stat().st_mtime_ns for file in files if file.exists()))


def heading(name: str, *lines: str, in_use: bool = False) -> None:
    badge = '<span class="in-use">In use</span>' * in_use
    first = "".join(f'<p class="store-line">{html(line)}</p>' for line in lines[:1])
    rest = "".join(f'<p class="store-line aside">{html(line)}</p>' for line in lines[1:])
    st.html(f'<h4 class="store-name">{html(name)}{badge}</h4>{first}{rest}')


def lines(summary: Summary) -> list[str]:
    manifest, coverage = summary.manifest, summary.coverage
    size = [count(manifest.words, "word"), count(len(manifest.attributes), "attribute")]
    return [
        " · ".join([*size, "with sentences" if summary.has_sentences else "no sentences"]),
        f"{count(coverage['adjective'], 'adjective')} and {count(coverage['noun'], 'noun')} "
        "with 5 or more hits of the paper's patterns",
        f"Built {manifest.built} from {_some([each.subcorpus for each in manifest.sources], 4)}",
    ]


def hits(summary: Summary) -> None:
    """Hits per pattern, then what a user should know before trusting them."""
    manifest = summary.manifest
    tables = [
        _table(
            ["", f"{side.capitalize()} patterns", "Hits"],
            [
                [label + "*" * (not each.in_paper), each.notation, manifest.hits[label]]
                for label, each in PATTERNS.items()
                if each.side == side
            ],
        )
        for side in ("adjective", "noun")
    ]
    st.html(
        f'<div class="hit-tables">{"".join(tables)}</div><p class="aside">* Not in the paper. '
        f"P1 counts each adjective up to {manifest.p1_cap} times.</p>"
    )
    if summary.advice:
        st.info(escape(summary.advice))
    if manifest.skipped:
        with st.expander(f"{count(len(manifest.skipped), 'file')} skipped"):
            st.text("\n".join(manifest.skipped))


def provenance(summary: Summary) -> None:
    manifest = summary.manifest
    rows = [[s.subcorpus, ", ".join(s.formats), s.files, s.words] for s in manifest.sources]
    table = _table(["Subcorpus", "Format", "Files", "Words"], rows)
    tagger = f"Tagged with {manifest.tagger}" if manifest.tagger else "The corpus had its own tags"
    st.html(
        f'<div class="sources" tabindex="0">{table}</div><p class="aside">{html(tagger)}. '
        f"Pairs and frequencies come from {count(manifest.pair_sample, 'word')}.</p>"
    )
    with st.expander(count(len(manifest.attributes), "attribute")):
        st.text(", ".join(manifest.attributes))


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "word"), count(1200, "word")
    ('1 word', '1,200 words')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


@st.cache_data(max_entries=200, show_spinner=False)
def _read(path: Path, version: tuple[int, ...]) -> Summary:
    store = Store.open(path)
    return Summary(store.manifest, store.coverage(), report.advice(store), store.has_sentences)


def _some(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    styles = [' class="number"' * isinstance(value, int) for value in rows[0]]

    def row(tag: str, values: Iterable[object]) -> str:
        texts = (f"{value:,}" if isinstance(value, int) else html(str(value)) for value in values)
        cells = (f"<{tag}{style}>{text}</{tag}>" for style, text in zip(styles, texts, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(row("td", values) for values in rows)
    return f'<table class="report"><thead>{row("th", header)}</thead><tbody>{body}</tbody></table>'
