"""Tell a file's format and tagset from its start. Content counts for more than the name."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from hattr_core.corpus.column_layouts import (
    conllu_layout,
    sample_rows,
    token_line_layout,
    vertical_layout,
)
from hattr_core.corpus.fields import csv_layout, is_header, json_layout
from hattr_core.corpus.joined import without_structure
from hattr_core.corpus.layout import Layout, NotACorpusError, Piece
from hattr_core.corpus.odd_records import RecordCount
from hattr_core.corpus.parsing import documents
from hattr_core.corpus.sources import plain_name
from hattr_core.corpus.tagsets import identify, unknown_tagset
from hattr_core.corpus.xml import SGML, without_prologue, word_attributes
from hattr_core.errors import InputError
from hattr_core.tables.delimited import sniff

_SAMPLE_BYTES = 65_536
_SAMPLE_TOKENS = 1000
_MOST_FIELDS = 8  # of a token such as word/lemma/TAG
_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xml", ".tei"), "xml"),
    **dict.fromkeys((".vert", ".vrt"), "vertical"),
    **dict.fromkeys((".conllu", ".conllup", ".cupt"), "conllu"),
    ".cha": "chat",
}
_JOINERS = {"/": "slash", "_": "underscore", "|": "slash", "\\": "slash", "#": "slash"}
_COMMON_TAG = re.compile(r"\b(?:NN[SP12]?|DT|JJ|AT0|AJ0|VB[DZ]|NOUN|DET|ADJ)\b")
_TAG_ATTRIBUTES = ("c5", "c7", "xpos", "penn", "pos", "tag", "upos", "msd", "ana", SGML)


def recognise(
    name: str, head: bytes, format: str | None = None, text_field: str | None = None
) -> Layout:
    """Find the layout of a file that starts with `head`, in the given format or whichever it has.

    Raises NotACorpusError for a file without text, and InputError for one that would be misread.
    """
    text = head[:_SAMPLE_BYTES].decode(errors="ignore")
    if len(head) > _SAMPLE_BYTES and "\n" in text[-2000:]:
        text = text[: text.rindex("\n") + 1]
    if format == "text":
        return Layout("text")
    named = _BY_SUFFIX.get(PurePosixPath(plain_name(name)).suffix.lower())
    if format is None:
        if named is None and _is_table(text, text_field):
            named = "csv"
        is_quoted = named == "csv" and text.startswith('"')
        if not is_quoted and (layout := token_line_layout(name, text, named == "csv", text_field)):
            # Only the reader of tables follows a column of sentence ids.
            if layout.sentence_column is None or not layout.header_lines or "\t" not in text:
                return layout
            named = "csv"
    match format or _by_content(text, named):
        case "conllu":
            return conllu_layout(name, text, text_field)
        case "vertical":
            return vertical_layout(name, text, text_field)
        case "chat":
            return Layout("chat")
        case "slash" | "underscore" as chosen:
            layout = _joined(name, text, Layout(chosen), "/" if chosen == "slash" else "_")
            if layout is None:
                raise InputError(
                    f"{name}: no tags were found where this format has them. "
                    "Choose the format 'text' for untagged text."
                )
            return layout
        case "jsonl":
            layout, sample = json_layout(name, head, text_field)
        case "csv":
            layout, sample = csv_layout(name, head, text_field)
            if layout.tagset:
                return layout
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
    for joiner, joined_format in _JOINERS.items():
        outer = Layout(joined_format) if layout.format in ("text", "markdown") else layout
        if joined := _joined(name, sample, outer, joiner):
            return joined
    start = sample[:4000]
    if len(_COMMON_TAG.findall(start)) > max(2, len(re.findall("[A-Za-z]+", start)) / 8):
        raise InputError(
            f"{name} holds tags in a notation that is not read, such as bracketed trees. Export it "
            "as CoNLL-U or word/TAG text. The format 'text' reads the file as it stands."
        )
    return layout


def _is_table(text: str, text_field: str | None) -> bool:
    """Tell whether the lines are rows under a known header, or numbered and tab-separated."""
    rows = sample_rows(text) if "\t" in text else []
    if sum(len(row) > 1 for row in rows) > 0.9 * len(rows):
        numbered = sum(row[0].isdigit() for row in rows) > 0.9 * len(rows)
        return numbered or is_header(rows[0], text_field)
    first_line = text[:1000].partition("\n")[0]
    if re.search("[,;] ", first_line) or not re.search("[,;]", first_line):
        return False
    lines = text.splitlines(keepends=True)
    _, header, records = sniff(lines, lambda cells: is_header(cells, text_field), ",;")
    if header is None or header.first_line > 1 or len(header.cells) < 2:
        return False
    return sum(len(record.cells) == len(header.cells) for record in records) > 0.8 * len(records)


def _by_content(text: str, named: str | None) -> str:
    start = text.lstrip()[:2000]
    if named in ("markdown", "csv", "conllu", "vertical"):
        return named
    if re.match(r"@(?:UTF8|Begin)\n", start):
        return "chat"
    if re.match(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', start):
        return "jsonl"
    if start.startswith("<") and re.search(r"(?i)<(?:!doctype html|html)[\s>]", start):
        return "html"
    if named:
        return named
    element = re.match(r"<([A-Za-z][\w:.-]*)(?:\s[^<>]*=[^<>]*)?>", start)
    if start.startswith(("<?xml", "<!DOCTYPE")) or (element and f"</{element[1]}>" in text):
        return "xml"
    # A long file's first element may be closed beyond the sample.
    if element and "=" in element[0] and ("</" in text or len(text) > _SAMPLE_BYTES / 2):
        return "xml"
    return "text"


def _joined(name: str, text: str, layout: Layout, joiner: str) -> Layout | None:
    sample = text[:20_000]
    if sample.count(joiner) < sample.count(" ") / 4:
        return None
    tokens = without_structure(sample, joiner).split()[:_SAMPLE_TOKENS]
    parts = [token.split(joiner) for token in tokens if joiner in token[1:-1]]
    if len(parts) <= len(tokens) / 2:
        return None
    width = min(sorted(map(len, parts))[len(parts) // 5], _MOST_FIELDS)  # four in five have these
    fields = [[part[-back] for part in parts if len(part) > back] for back in range(1, width)]
    if found := identify(fields):
        return replace(
            layout,
            tagset=found[1],
            joiner=joiner,
            joined_fields=width,
            tag_column=width - 1 - found[0],
        )
    # Addresses and _emphasis_ have joiners too, but what follows them is not a short code.
    coded = sum(len(part[-1]) <= 12 and ":/" not in "/".join(part) for part in parts)
    if len(parts) > 2 and coded > 0.8 * len(parts):
        raise InputError(f"{name}: {unknown_tagset(fields[0])}")
    return None


def _xml(name: str, head: bytes) -> Layout:
    body = without_prologue(head.decode(errors="ignore"))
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
        attribute = fields[found[0]]
        return replace(layout, tagset=found[1], tag_attribute=attribute, marks_sentences=marked)
    types = columns[fields.index("type")] if "type" in fields else []
    suspects = [*columns[:tag_fields], types if len(set(types)) > 4 else []]
    if tags := next(filter(None, suspects), None):
        raise InputError(f"{name}: {unknown_tagset(tags)}")
    return layout


def _markup_sample(name: str, layout: Layout, head: bytes) -> str:
    """Return the first text in a marked-up file, which must have some if it is short."""
    # Only text with joiners can be tagged, and parsing is otherwise left to the workers.
    start = head[:_SAMPLE_BYTES]
    joined = len(re.findall(rb"[^\s<][/_|][A-Za-z][A-Za-z\d$]{1,4}\s", start))
    if len(head) > 2000 and joined < start.count(b" ") / 10:
        return ""
    found = documents(Piece(name, layout, start), RecordCount(name))
    sample = "\n".join(document.text for document in found)
    # XML that stops before its first text is damaged, which the cutter reports.
    cut_short = layout.root and f"</{layout.root}".encode() not in head
    if not sample and len(head) <= _SAMPLE_BYTES and not cut_short:
        raise NotACorpusError("there is no text between its tags")
    return sample
