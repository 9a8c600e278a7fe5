"""Find the text among the fields of JSON records and the columns of a table."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import Any

from hattr_core.corpus.headers import (
    has_row_names,
    is_token_header,
    named_layout,
    repeats_sentences,
)
from hattr_core.corpus.layout import Layout, NotACorpusError
from hattr_core.corpus.records import TEXT_FIELDS, allow_long_cells, json_records, object_lists
from hattr_core.corpus.tagsets import identify
from hattr_core.corpus.titles import TITLE_FIELDS
from hattr_core.errors import InputError
from hattr_core.tables.delimited import SAMPLE_RECORDS, Record, sniff

_SAMPLE_BYTES = 65_536
_PROSE_WORDS = 4  # on average, in a field that has none of the usual names
_OFTEN_TITLES = ("article", "document")  # usual names for the text, but also for its source
_SENTENCE_END = re.compile(r"[^\W\d_]{2}[\"'”’)]?[.!?](?:[\"'”’)<\[\s]|$)")

Fields = dict[str, list[str]]  # sample values, by the field's name in lower case


def json_layout(name: str, head: bytes, text_field: str | None) -> tuple[Layout, str]:
    """Find the layout and a sample of the text. Bad JSON is left to the reader."""
    text = _start(head)
    first_line = text.lstrip().partition("\n")[0].rstrip()
    whole = first_line in ("{", "[", "[{") or first_line.endswith((",", "[", "{"))
    records: list[Any] = []
    complete = len(head) <= _SAMPLE_BYTES
    for source in [text] if whole else text.split("\n")[:SAMPLE_RECORDS]:
        try:
            records.extend(islice(json_records(source), SAMPLE_RECORDS))
        except (ValueError, RecursionError):
            complete = False
    if not records:  # a value too large for the sample, of which the objects may be whole
        records = list(islice(_inner_objects(text), SAMPLE_RECORDS))
    fields = _json_fields(records)
    # An export may wrap its records in an object: {"version": 1, "data": [...]}.
    while fields.keys().isdisjoint([text_field.lower()] if text_field else TEXT_FIELDS):
        inner = [each for record in records for items in object_lists(record) for each in items]
        has_prose = _size(fields) >= _PROSE_WORDS * len(records)
        is_wrapper = len(records) == 1 and _size(_json_fields(inner)) > _size(fields)
        if not inner or (has_prose and not is_wrapper and not text_field):
            break
        records, fields = inner, _json_fields(inner)
    field = _text_field(name, fields, text_field) if records else text_field or "text"
    sample = "\n".join(fields.get(field, []))
    if complete and len(records) < SAMPLE_RECORDS and not sample.strip():
        raise NotACorpusError(f"its field {field!r} holds no text")
    spellings = (key for record in records if isinstance(record, dict) for key in record)
    field = next((key for key in spellings if key.lower() == field), field)
    return Layout("jsonl", text_field=field, whole=whole), sample[:20_000]


def csv_layout(name: str, head: bytes, text_field: str | None) -> tuple[Layout, str]:
    """Find the layout and a sample of the text. Titles and empty rows may precede the header."""
    allow_long_cells()
    lines = io.StringIO(_start(head)).readlines()
    dialect, header, records = sniff(lines, lambda cells: is_header(cells, text_field))
    if header is None:
        if not records:
            raise NotACorpusError("empty")
        header = _unnamed_header(records)
    header_lines = header.last_line if header else 0
    rows = [record.cells for record in records if record.first_line > header_lines]
    if header and lines[header_lines - 1].startswith('"') and has_row_names(header.cells, rows):
        header = header._replace(cells=["", *header.cells])
    layout = Layout(
        "csv", delimiter=dialect.delimiter, quoted=dialect.quoted, header_lines=header_lines
    )
    if header and is_token_header(header.cells):
        # Far below the sample there may be a bare quotation mark, as a token of its own.
        quoted = dialect.quoted and (dialect.delimiter != "\t" or '"""' in "".join(lines))
        quoted = quoted or lines[header_lines - 1].startswith('"')
        table = replace(layout, quoted=quoted)
        if tokens := named_layout(name, table, header.cells, rows, text_field):
            return tokens, ""
    width = len(header.cells) if header else _usual_width(records)
    names = _column_names(header.cells if header else [""] * width)
    fields = {n.lower(): [row[at] for row in rows if len(row) > at] for at, n in enumerate(names)}
    if len(rows) > 2 and " " not in "".join(map("".join, rows)) and identify(fields.values()):
        raise InputError(
            f"{name} has a tagged token in each row. Add a header that calls their columns "
            "'word' and 'tag'."
        )
    keys = list(fields)
    field = _text_field(name, fields, text_field)
    sample, column = "\n".join(fields[field]), keys.index(field)
    if is_token_header(names) and len(rows) > 5 and " " not in sample:
        raise NotACorpusError("it has a word in each row, but neither tags nor whole sentences")
    if len(head) <= _SAMPLE_BYTES and len(records) < SAMPLE_RECORDS and not sample.strip():
        raise NotACorpusError(f"its column {field!r} holds no text")
    layout = replace(
        layout,
        text_field=names[column],
        text_column=column,
        sentence_column=column if repeats_sentences(names, rows, column) else None,
        title_column=next((keys.index(n) for n in TITLE_FIELDS if n in keys and n != field), None),
        url_column=keys.index("url") if "url" in keys else None,
        width=width,
    )
    return layout, sample[:20_000]


def _start(head: bytes) -> str:
    """Take whole lines, enough of them to hold a record."""
    return head[: head.find(b"\n", _SAMPLE_BYTES) + 1 or len(head)].decode(errors="ignore")


def _inner_objects(text: str) -> Iterator[Any]:
    """Yield the objects of the first JSON array in a text, as far as they are whole."""
    position = text.find("[") + 1
    with suppress(ValueError, RecursionError):
        while position and (position := text.find("{", position)) > 0:
            record, position = json.JSONDecoder(strict=False).raw_decode(text, position)
            yield record


def _json_fields(records: list[Any]) -> Fields:
    fields: Fields = {}
    for record in records:
        for key, values in _strings(record if isinstance(record, dict) else {"text": record}):
            fields.setdefault(key, []).extend(values)
    return fields


def _size(fields: Fields) -> int:
    """Measure the running text among some fields, by its spaces."""
    return sum(value.count(" ") for values in fields.values() for value in values)


def _strings(record: dict[str, Any], depth: int = 3) -> Iterator[tuple[str, list[str]]]:
    """Yield each field's strings. The fields of a nested object are named `outer.inner`."""
    for key, value in record.items():
        name = key.strip().lower()
        if isinstance(value, dict) and depth:
            yield from ((f"{name}.{inner}", texts) for inner, texts in _strings(value, depth - 1))
        else:
            parts = value if isinstance(value, list) else [value]
            yield name, [part for part in parts if isinstance(part, str)]


def is_header(cells: list[str], text_field: str | None) -> bool:
    """Tell whether a row names the text or tokens. Data may hold a cell such as "article" too."""
    names = {cell.strip().strip('"').lower() for cell in cells}
    if any(len(name.split()) > 2 * _PROSE_WORDS or _SENTENCE_END.search(name) for name in names):
        return text_field is not None and text_field.lower() in names
    if "text" not in names and any(name.isdigit() and name != "0" for name in names):
        return False
    return bool(names & {*TEXT_FIELDS, (text_field or "text").lower()}) or is_token_header(cells)


def _unnamed_header(records: list[Record]) -> Record | None:
    """Take the first full row for a header, if its cells are short like names."""
    width = _usual_width(records)
    full = [record for record in records if len(record.cells) == width]
    filled = (r for r in full if sum(bool(cell.strip()) for cell in r.cells) >= min(width, 2))
    first = next(filled, full[0])
    is_text = (len(c.split()) >= _PROSE_WORDS or _SENTENCE_END.search(c) for c in first.cells)
    return None if any(is_text) else first


def _usual_width(records: list[Record]) -> int:
    return Counter(len(record.cells) for record in records).most_common(1)[0][0]


def _column_names(cells: list[str]) -> list[str]:
    """Name columns by their number where the header is blank or repeats itself."""
    names: dict[str, str] = {}
    for number, cell in enumerate(cells, 1):
        name = cell.strip()
        while not name or name.lower() in names:
            name = f"column {number}" if name == cell.strip() else f"{name}'"
        names[name.lower()] = name
    return list(names.values())


def _are_titles(values: list[str]) -> bool:
    """Tell whether most words have an initial capital, as in names and titles."""
    words = [word for value in values for word in value[:200].split()]
    return sum(map(str.istitle, words)) > len(words) / 2


def _text_field(name: str, fields: Fields, wanted: str | None) -> str:
    """Choose the field to read. Raises InputError where that would be a guess."""
    found = ", ".join(map(repr, islice(fields, 12))) or "none"
    if wanted:
        if wanted.lower() not in fields:
            raise NotACorpusError(f"it has no field or column {wanted!r} (found: {found})")
        return wanted.lower()
    filled = {key: [value for value in values if value] for key, values in fields.items()}
    words = {key: fmean(len(v.split()) for v in values) for key, values in filled.items() if values}
    sentences = [
        key
        for key in words
        if key not in TITLE_FIELDS
        and words[key] > 1
        and fmean(bool(_SENTENCE_END.search(value)) for value in filled[key]) >= 0.5
    ]
    prose = [
        key
        for key in words
        if key in sentences or (key not in TITLE_FIELDS and words[key] >= _PROSE_WORDS)
    ]
    named = [key for key in TEXT_FIELDS if key in fields]
    if "text" in named and ("text" in prose or set(sentences).isdisjoint(named)):
        return "text"
    if named and not prose:
        return named[0]
    # "sentence" may be a number, and "text" or "document" a title, beside the real text.
    for key in named:
        longer = [other for other in sentences if words[other] > words.get(key, 0)]
        if key in prose and (key in sentences or not longer):
            return key
        if key in prose and key in _OFTEN_TITLES:
            prose.remove(key)
    if len(prose) > 1:  # a short remark, such as "Great buy!", is no rival to running text
        prose = [key for key in prose if words[key] >= _PROSE_WORDS] or prose
        prose = [key for key in prose if key in sentences or not _are_titles(filled[key])] or prose
    if len(prose) == 1:
        return prose[0]
    if prose:
        raise InputError(
            f"{name}: the text could be in {' or '.join(map(repr, prose[:5]))}. "
            "Choose one of them as the text field."
        )
    raise NotACorpusError(
        f"no field or column is named 'text' or holds sentences (found: {found}); "
        "choose one as the text field if it is meant"
    )
