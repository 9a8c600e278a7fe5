"""Tell a file's format and tagset from its start. Content counts for more than the name."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from hattr_core.corpus.columns import CONLLU_WIDTH, UPOS, XPOS, with_tabs
from hattr_core.corpus.encoding import unix_lines
from hattr_core.corpus.fields import csv_layout, json_layout
from hattr_core.corpus.joined import without_furniture
from hattr_core.corpus.layout import Layout, NotACorpusError, Piece
from hattr_core.corpus.parsing import documents
from hattr_core.corpus.sources import plain_name
from hattr_core.corpus.tagsets import identify, unknown_tagset
from hattr_core.corpus.tokens import SENTENCE_ENDS
from hattr_core.corpus.xml import SGML, without_prologue, word_attributes
from hattr_core.errors import InputError

_SAMPLE_BYTES = 65_536
_SAMPLE_TOKENS = 1000
_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xml", ".tei"), "xml"),
    **dict.fromkeys((".vert", ".vrt"), "vertical"),
    ".conllu": "conllu",
}
_JOINERS = {"/": "slash", "_": "underscore", "|": "slash"}
_TAG_ATTRIBUTES = ("c5", "c7", "xpos", "penn", "pos", "tag", "upos", "msd", "ana", SGML)
_COLUMN_NAMES = {"word", "token", "form", "text", "pos", "tag", "upos", "xpos", "lemma"}


def recognise(name: str, head: bytes, format: str | None = None) -> Layout:
    """The layout of a file that starts with `head`, in the given format or whichever it has."""
    # Formats show in ASCII characters, which Latin-1 keeps whatever the true encoding is.
    text = unix_lines(head[:_SAMPLE_BYTES].decode("latin_1"))
    if len(head) > _SAMPLE_BYTES and "\n" in text[-2000:]:
        text = text[: text.rindex("\n") + 1]
    if format == "text":
        return Layout("text")
    named = _BY_SUFFIX.get(PurePosixPath(plain_name(name)).suffix.lower())
    if format is None and (layout := _token_lines(name, text, named)):
        return layout
    match format or _by_content(text, named):
        case "conllu":
            return _conllu(name, _rows(text))
        case "vertical":
            return _vertical(name, text, "\t" if "\t" in text else " ") or _no_tags(name, text)
        case "slash" | "underscore" as chosen:
            joiner = "/" if chosen == "slash" else "_"
            return _joined(name, text, Layout(chosen), joiner) or _no_tags(name, text)
        case "jsonl":
            layout, sample = json_layout(name, head)
        case "csv":
            layout, sample = csv_layout(name, head)
        case "xml":
            layout = _xml(name, head)
            if layout.tagset:
                return layout
            sample = _markup_sample(name, layout, head)
        case "html":
            layout = Layout("html")
            sample = _markup_sample(name, layout, head)
        case other:
            layout, sample = Layout(other), text
    if len(re.findall(r"\([A-Z$]{2,4} [^\s()]+\)", sample[:4000])) > len(sample[:4000].split()) / 8:
        raise InputError(f"{name} holds bracketed trees. Export it as CoNLL-U or word/TAG text.")
    for joiner, joined_format in _JOINERS.items():
        outer = Layout(joined_format) if layout.format in ("text", "markdown") else layout
        if joined := _joined(name, sample, outer, joiner):
            return joined
    return layout


def _by_content(text: str, named: str | None) -> str:
    start = text.lstrip()[:2000]
    if named in ("markdown", "csv", "conllu", "vertical"):
        return named
    if re.match(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', start):
        return "jsonl"
    if start.startswith("<") and re.search(r"(?i)<(?:!doctype html|html)[\s>]", start):
        return "html"
    if named:
        return named
    element = re.match(r"<([A-Za-z][\w:.-]*)(?:\s[^<>]*=[^<>]*)?>", start)
    if start.startswith(("<?xml", "<!DOCTYPE")) or (
        element and ("=" in element[0] or f"</{element[1]}>" in text)
    ):
        return "xml"
    return "text"


def _token_lines(name: str, text: str, named: str | None) -> Layout | None:
    """CoNLL-U and vertical files come under any name, .xml and .txt among them."""
    rows = _rows(text) if "\t" in text else []
    numbered = sum(len(row) == CONLLU_WIDTH and row[0].isdigit() for row in rows)
    if numbered > len(rows) / 2 and any(row[0] == "1" for row in rows):
        heads = sum(len(row) > 6 and (row[6].isdigit() or row[6] == "_") for row in rows)
        if heads > len(rows) / 2:
            return _conllu(name, rows)
    if sum(len(row) > 1 for row in rows) > len(rows) / 2:
        if layout := _vertical(name, text, "\t"):
            return layout
        if _has_tag_like_column(rows, named):
            _no_tags(name, text)
    lines = [line for line in text[:4000].split("\n") if line.strip() and line[0] not in "<#"]
    widths = [len(line.split()) for line in lines]
    width = max(set(widths), key=widths.count, default=0)
    if not 1 < width < 16 or len(widths) < 3 or widths.count(width) < 0.9 * len(widths):
        return None
    # "to be", "or in": short lines of prose can spell Brown's lower-case tags.
    if len(lines) < 20 and not any(re.search(r" (?:[A-Z]{2}|nns?\b)", line) for line in lines):
        return None
    layout = _vertical(name, text, " ")
    if not layout and _has_tag_like_column(_rows(with_tabs(text)), "csv"):
        _no_tags(name, text)
    return layout


def _rows(text: str) -> list[list[str]]:
    """The cells of the first lines that are neither blank, markup nor comments."""
    lines = (line for line in text.split("\n") if line.strip())
    cells = (line.split("\t") for line in lines if "\t" in line or line[0] not in "<#")
    return [row for row, _ in zip(cells, range(_SAMPLE_TOKENS), strict=False)]


def _columns(rows: list[list[str]]) -> list[list[str]]:
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    return [[row[at] for row in rows if len(row) > at] for at in range(min(width, 20))]


def _conllu(name: str, rows: list[list[str]]) -> Layout:
    words = [row for row in rows if len(row) >= CONLLU_WIDTH and row[0].isdigit()]
    if not words:
        raise InputError(
            f"{name} is not CoNLL-U: no line has a number and nine more columns, separated by "
            "tabs. Mend the file, or name its format with --format."
        )
    for column in (XPOS, UPOS):
        found = identify([[row[column] for row in words]])
        if found and (column == UPOS or found[1] != "UD"):
            return Layout("conllu", found[1], tag_column=column, marks_sentences=True)
    tags = [row[UPOS] if row[XPOS] == "_" else row[XPOS] for row in words]
    raise InputError(f"{name}: {unknown_tagset(tags)}")


def _vertical(name: str, text: str, delimiter: str) -> Layout | None:
    rows = _rows(with_tabs(text) if delimiter == " " else text)
    has_header = bool(rows) and len(_COLUMN_NAMES & {cell.lower() for cell in rows[0]}) > 1
    columns = _columns(rows[has_header:])
    # Numbers of texts, sentences or tokens may come before the word.
    word = next((at for at, column in enumerate(columns) if not _numbers(column)), len(columns))
    found = identify(columns[word + 1 :])
    if not found or sum(cell.count(" ") for cell in columns[word]) > len(columns[word]) / 2:
        return None
    marks = len(re.findall(r"(?m)^(?:<(?:s|sent|sentence)[ >]|[ \t]*\n)", text.strip()))
    ends = len(re.findall(r"(?m)^(?:\d+\s)?[.!?]\s", text))
    header = "\t".join(rows[0]).split()
    lines = (at for at, line in enumerate(text.split("\n"), 1) if line.split() == header)
    return Layout(
        "vertical",
        found[1],
        delimiter,
        text_column=word,
        tag_column=word + 1 + found[0],
        header_lines=next(lines, 0) if has_header else 0,
        marks_sentences=marks > ends / 2,
    )


def _numbers(column: list[str]) -> bool:
    return sum(any(map(str.isdigit, cell)) for cell in column) > 0.9 * len(column)


def _has_tag_like_column(rows: list[list[str]], named: str | None) -> bool:
    """Whether single words stand beside codes. A table needs sentence ends to be taken so."""
    columns = [column for column in _columns(rows) if not all(map(str.isdigit, column))]
    if len(columns) < 2 or any(" ".join(c).count(" ") > 1.5 * len(c) for c in columns):
        return False
    if not all(columns[0]):
        return False
    if named != "csv":
        return True
    coded = any(sum(map(str.isupper, column)) > len(column) / 2 for column in columns[1:])
    return coded and any(cell in SENTENCE_ENDS for column in columns[:2] for cell in column)


def _no_tags(name: str, text: str) -> Layout:
    columns = _columns(_rows(text if "\t" in text else with_tabs(text)))[1:]
    columns = [column for column in columns if not _numbers(column)]
    if not columns or ("\t" not in text and len(columns) > 3):
        raise InputError(
            f"{name}: no tags were found where this format has them. "
            "Use --format text for untagged text."
        )
    tags = max(columns, key=lambda column: (sum(map(str.isupper, column)), -len(set(column))))
    raise InputError(f"{name}: {unknown_tagset(tags)}")


def _joined(name: str, text: str, layout: Layout, joiner: str) -> Layout | None:
    sample = text[:20_000]
    if sample.count(joiner) < sample.count(" ") / 4:
        return None
    tokens = without_furniture(sample, joiner).split()[:_SAMPLE_TOKENS]
    parts = [token.rsplit(joiner, 2) for token in tokens if joiner in token[1:-1]]
    if len(parts) <= len(tokens) / 2:
        return None
    tags = [part[-1] for part in parts]
    if found := identify([tags, [part[-2] if len(part) > 2 else "" for part in parts]]):
        return replace(layout, tagset=found[1], joiner=joiner, lemma_follows=found[0] == 1)
    # Addresses and _emphasis_ have joiners too, but what follows them is not a short code.
    coded = sum(len(part[-1]) <= 12 and ":/" not in "/".join(part) for part in parts)
    if len(parts) > 2 and coded > 0.8 * len(parts):
        raise InputError(f"{name}: {unknown_tagset(tags)}")
    return None


def _xml(name: str, head: bytes) -> Layout:
    markup = head.decode("latin_1")
    body = without_prologue(markup)
    root = re.match(r"<([A-Za-z][A-Za-z\d_:.-]*)(?![^<>]*/>)[\s>]", body)
    # SGML may leave out the end tags of sentences and words, but not that of a document.
    closed = root and root[1].lower() not in ("s", "p", "w")
    layout = Layout("xml", root=root[1] if root and closed else "")
    if re.search(r"<(?:POS|pos)>[A-Z]", body[:_SAMPLE_BYTES]):
        raise InputError(f"{name} keeps its tags in elements of their own. Export it as CoNLL-U.")
    words = word_attributes(body[: 4 * _SAMPLE_BYTES])
    present = {field for word in words[:50] for field in word}
    fields = [field for field in _TAG_ATTRIBUTES if field in present]
    tag_fields = len(fields)
    fields += sorted(present - set(fields))[:20]
    columns = [[w[field].lstrip("#") for w in words if field in w] for field in fields]
    columns = [column if len(column) > len(words) / 2 else [] for column in columns]
    if found := identify(columns):
        marked = bool(re.search(r"<(?:\w+:)?(?:s|sent|sentence)[\s>]", body))
        return replace(layout, tagset=found[1], field=fields[found[0]], marks_sentences=marked)
    types = columns[fields.index("type")] if "type" in fields else []
    suspects = [*columns[:tag_fields], types if len(set(types)) > 4 else []]
    if tags := next(filter(None, suspects), None):
        raise InputError(f"{name}: {unknown_tagset(tags)}")
    return layout


def _markup_sample(name: str, layout: Layout, head: bytes) -> str:
    """The first text in a marked-up file, which must have some if it is short."""
    # Only text with joiners can be tagged, and parsing is otherwise left to the workers.
    start = head[:_SAMPLE_BYTES]
    joined = len(re.findall(rb"[^\s<][/_|][A-Za-z][A-Za-z\d$]{1,4}\s", start))
    if len(head) > 2000 and joined < start.count(b" ") / 10:
        return ""
    sample = "\n".join(text for _, text in documents(Piece(name, layout, start)))
    # XML that stops before its first text is damaged, which the cutter reports.
    cut_short = layout.root and f"</{layout.root}".encode() not in head
    if not sample and len(head) <= _SAMPLE_BYTES and not cut_short:
        raise NotACorpusError("there is no text between its tags")
    return sample
