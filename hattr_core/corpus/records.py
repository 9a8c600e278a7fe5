"""One document a record: JSON Lines and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from hattr_core.corpus.cutting import MAX_RECORD_BYTES
from hattr_core.corpus.layout import Document, Piece
from hattr_core.corpus.odd_records import RecordCount
from hattr_core.corpus.titles import TITLE_FIELDS, tidy, web_address
from hattr_core.tables.delimited import Dialect, MalformedRecordError, Record

TEXT_FIELDS = ("text", "content", "contents", "body", "sentence", "article", "document")

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s\x1a]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json(piece: Piece, count: RecordCount, min_length: int = 0) -> Iterator[Document]:
    """Yield the text of each record, passing over lines shorter than `min_length`."""
    text, field = piece.text, piece.layout.text_field or "text"
    # Half a surrogate pair is valid JSON, but cannot be stored.
    has_surrogates = _SURROGATE_ESCAPE.search(text) is not None
    for line, source in enumerate([text] if piece.layout.whole else text.split("\n")):
        if len(source) < min_length:
            continue
        try:
            found = (each for value in json_records(source) for each in _with_text(value, field))
            for position, (record, title, body) in enumerate(found):
                if not isinstance(body, str):
                    count.skip(piece.line + line, f"a record has no text in a field {field!r}")
                    continue
                if has_surrogates:
                    title, body = (part.encode(errors="replace").decode() for part in (title, body))
                count.read += 1
                body = body.replace("\r\n", "\n").replace("\r", "\n")
                yield Document(title or piece.name, body, (line, position), _url(record))
        except (ValueError, RecursionError) as error:
            problem = f"not valid JSON ({getattr(error, 'msg', 'too large or deep a value')})"
            if piece.layout.whole:  # there is no telling where the next record starts
                line = getattr(error, "lineno", 1) - 1
                raise piece.error(line, f"{problem}. Mend or remove the line.") from None
            count.skip(piece.line + line, problem)


def json_records(text: str) -> Iterator[Any]:
    """Yield each JSON value in a text. The items of an array are records too."""
    start = 0
    while (start := _skip_space(text, start)) < len(text):
        value, start = _DECODER.raw_decode(text, start)
        yield from value if isinstance(value, list) else [value]


def object_lists(record: Any) -> Iterator[list[Any]]:
    """Yield the arrays of objects in a JSON object, and in the objects that are its values."""
    for value in record.values() if isinstance(record, dict) else ():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield value
        else:
            yield from object_lists(value)


def read_csv(piece: Piece, count: RecordCount, min_length: int = 0) -> Iterator[Document]:
    """Yield the text of each row, passing over cells shorter than `min_length`."""
    layout = piece.layout
    column, title_column = layout.text_column, layout.title_column
    above = None
    for line, _, row in csv_records(piece.text, Dialect(layout.delimiter, layout.quoted)):
        if len(row) != layout.width:
            has_extra_cells = any(map(str.strip, row[layout.width :]))
            if has_extra_cells and column == layout.width - 1:  # unquoted text in the last column
                row = [*row[:column], f"{layout.delimiter} ".join(row[column:])]
            elif has_extra_cells or len(row) <= column:
                problem = (
                    f"a row has {len(row)} cells where the table has {layout.width} "
                    f"(text that holds {layout.delimiter!r} belongs in quotation marks)"
                )
                count.skip(piece.line + line, problem)
                continue
        count.read += 1
        is_repeat, above = layout.sentence_column == column and row[column] == above, row[column]
        if len(row[column]) >= min_length and not is_repeat:
            title, url = (
                row[at] if at is not None and at < len(row) else ""
                for at in (title_column, layout.url_column)
            )
            yield Document(tidy(title) or piece.name, row[column], (line, 0), web_address(url))


def csv_records(text: str, dialect: Dialect) -> Iterator[Record]:
    """Yield the rows that are not empty, with lines counted from 0.

    Many tables quote nothing, so a line whose quotation marks break CSV's rules is split as it is.

    >>> [row.cells for row in csv_records('1;"Red," I said\\n2;"a;b"', Dialect(";"))]
    [['1', '"Red," I said'], ['2', 'a;b']]
    """
    allow_long_cells()
    lines = io.StringIO(text).readlines()
    start = 0
    while start < len(lines):
        rest = (lines[at] for at in range(start, len(lines)))
        try:
            yield from dialect.records(rest, start=start, strict=True)
            return
        except MalformedRecordError as error:
            cells = lines[error.line].rstrip("\n").split(dialect.delimiter)
            yield Record(error.line, error.line, cells)
            start = error.line + 1


def allow_long_cells() -> None:
    """Raise the csv module's limit on a cell, which is shorter than a novel."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))


def _with_text(record: Any, field: str) -> list[tuple[Any, str, Any]]:
    """Pair a record with its title and text or, if it has no text, the records that it wraps."""
    title, body = _title_and_text(record, field)
    if not isinstance(body, str):
        inner = []
        for items in object_lists(record):
            found = [each for item in items for each in _with_text(item, field)]
            if any(isinstance(text, str) for _, _, text in found):
                inner += found
        if inner:
            return inner
    return [(record, title, body)]


def _title_and_text(record: Any, field: str) -> tuple[str, Any]:
    if not isinstance(record, dict):
        return "", record
    title_keys, text_key = _keys(tuple(record), field)
    title = next((record[key] for key in title_keys if record[key] not in (None, "")), "")
    body = False if text_key is None else record[text_key]
    if isinstance(body, dict) and "." in field:
        _, body = _title_and_text(body, field.partition(".")[2])
    if isinstance(body, list) and all(isinstance(part, str) for part in body):
        # A list holds paragraphs or sentences, or else single words.
        body = ("\n\n" if any(" " in part for part in body) else " ").join(body)
    return tidy(str(title)), "" if body is None else body


def _url(record: Any) -> str:
    if not isinstance(record, dict):
        return ""
    return web_address(record.get("url") or record.get("URL"))


@lru_cache(maxsize=256)
def _keys(keys: tuple[str, ...], field: str) -> tuple[list[str], str | None]:
    """Find the keys that may hold a title, and that of the text, as this record spells them."""
    spelt = {key.strip().lower(): key for key in keys}
    field = field.lower()
    # Joined files may use different usual names, but a field of another name has no stand-in.
    names = [field, *TEXT_FIELDS] if field in TEXT_FIELDS else [field, field.partition(".")[0]]
    text_key = next((spelt[name] for name in names if name in spelt), None)
    return [spelt[name] for name in TITLE_FIELDS if name in spelt], text_key


def _skip_space(text: str, start: int) -> int:
    match = _BETWEEN_VALUES.match(text, start)
    return match.end() if match else start
