"""Find the text among the fields of JSON records and the columns of a table."""

import csv
from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any

from hattr_core.corpus.encoding import decode
from hattr_core.corpus.layout import Layout, NotACorpusError
from hattr_core.corpus.records import TEXT_FIELDS, csv_rows, json_records
from hattr_core.corpus.tagsets import identify
from hattr_core.corpus.titles import TITLE_FIELDS
from hattr_core.errors import InputError

_SAMPLE_BYTES = 65_536
_SAMPLE_RECORDS = 200
_PROSE_WORDS = 4  # on average, in a field that has none of the usual names

Table = list[tuple[int, list[str]]]  # rows that are not empty, each with its last line


def json_layout(name: str, head: bytes) -> tuple[Layout, str]:
    """The layout and a sample of the text. Bad JSON is left to the reader, which has the line."""
    text = decode(_start(head))
    records: list[Any] = []
    complete = False
    with suppress(ValueError, RecursionError):
        records.extend(record for _, record in islice(json_records(text), _SAMPLE_RECORDS))
        complete = _is_all(head, len(records))
    first_line = text.lstrip().partition("\n")[0].rstrip()
    whole = first_line in ("{", "[", "[{") or first_line.endswith((",", "[", "{"))
    fields: dict[str, list[str]] = {}
    for record in records:
        for key, value in record.items() if isinstance(record, dict) else [("text", record)]:
            parts = value if isinstance(value, list) else [value]
            texts = [part for part in parts if isinstance(part, str)]
            fields.setdefault(key.strip().lower(), []).extend(texts)
    field = _text_field(name, fields) if records else "text"
    sample = "\n".join(fields.get(field, []))
    if complete and not sample.strip():
        raise NotACorpusError(f"its field {field!r} holds no text")
    return Layout("jsonl", field=field, whole=whole), sample[:20_000]


def csv_layout(name: str, head: bytes) -> tuple[Layout, str]:
    """The layout and a sample of the text. Titles and empty rows may stand above the header."""
    text = decode(_start(head))
    tables = {delimiter: _table(text, delimiter) for delimiter in ",;\t|"}
    headers = {delimiter: _header(table) for delimiter, table in tables.items()}
    delimiter = max(tables, key=lambda d: (headers[d] is not None, _regularity(tables[d])))
    table, header = tables[delimiter], headers[delimiter]
    if not table:
        raise NotACorpusError("empty")
    if header is None:
        width = Counter(len(row) for _, row in table).most_common(1)[0][0]
        full = [at for at, (_, row) in enumerate(table) if len(row) == width]
        first = next((at for at in full if width == 1 or _filled(table[at][1]) > 1), full[0])
        is_header = all(
            len(cell.split()) < _PROSE_WORDS and not cell.endswith(".") for cell in table[first][1]
        )
        header = first if is_header else None
    names = [cell.strip().lower() for cell in table[header][1]] if header is not None else []
    rows = [row for _, row in table[0 if header is None else header + 1 :]]
    width = len(names) or max(map(len, rows))
    names = [names[at] if names and names[at] else f"column {at + 1}" for at in range(width)]
    fields: dict[str, list[str]] = {}
    for at, field in enumerate(names):
        key = f"column {at + 1}" if field in fields else field
        fields[key] = [row[at] for row in rows if len(row) > at]
    if len(rows) > 2 and " " not in "".join(map("".join, rows)) and identify(fields.values()):
        raise InputError(f"{name} has a tagged token in each row. Save it separated by tabs.")
    field = _text_field(name, fields)
    sample = "\n".join(fields[field])
    if _is_all(head, len(table)) and not sample.strip():
        raise NotACorpusError(f"its column {field!r} holds no text")
    layout = Layout(
        "csv",
        delimiter=delimiter,
        text_column=list(fields).index(field),
        title_column=next((names.index(n) for n in TITLE_FIELDS if n in names), None),
        width=width,
        header_lines=0 if header is None else table[header][0],
    )
    return layout, sample[:20_000]


def _start(head: bytes) -> bytes:
    """Whole lines, enough of them to hold a record."""
    return head[: head.find(b"\n", _SAMPLE_BYTES) + 1 or len(head)]


def _is_all(head: bytes, records: int) -> bool:
    """Whether a sample of so many records was the whole file."""
    return records < _SAMPLE_RECORDS and len(head) <= _SAMPLE_BYTES


def _table(text: str, delimiter: str) -> Table:
    rows = csv_rows(text, delimiter, strict=False)
    table: Table = []
    with suppress(csv.Error):
        table.extend(islice(((rows.line_num, r) for r in rows if _filled(r)), _SAMPLE_RECORDS))
    return table


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _header(table: Table) -> int | None:
    """The row near the top that names a text column."""
    named = [
        at
        for at, (_, row) in enumerate(table[:20])
        if any(cell.strip().lower() in TEXT_FIELDS for cell in row)
        and all(len(cell.split()) <= 2 * _PROSE_WORDS for cell in row)
    ]
    return named[0] if named else None


def _regularity(table: Table) -> float:
    """The share of rows that have the usual number of cells, if that is more than one."""
    widths = Counter(len(row) for _, row in table if len(row) > 1)
    return max(widths.values(), default=0) / max(len(table), 1)


def _text_field(name: str, fields: dict[str, list[str]]) -> str:
    named = [field for field in TEXT_FIELDS if field in fields]
    prose = [
        field
        for field, values in fields.items()
        if values
        and field not in TITLE_FIELDS
        and sum(value.count(" ") + 1 for value in values) >= _PROSE_WORDS * len(values)
    ]
    # "sentence" or "document" may be a number beside the real text.
    named = [field for field in named if field in prose or field == "text" or not prose]
    if named:
        return named[0]
    if len(prose) == 1:
        return prose[0]
    if prose:
        raise InputError(
            f"{name}: the text could be in {' or '.join(map(repr, prose[:5]))}. "
            "Give the right field or column the name 'text'."
        )
    found = ", ".join(map(repr, islice(fields, 8))) or "none"
    raise NotACorpusError(f"no field or column is named 'text' or holds sentences (found: {found})")
