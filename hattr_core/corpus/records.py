"""One document a record: JSON Lines and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from hattr_core.corpus.cutting import MAX_RECORD_BYTES
from hattr_core.corpus.encoding import decode, unix_lines
from hattr_core.corpus.layout import Piece
from hattr_core.corpus.titles import TITLE_FIELDS, tidy

TEXT_FIELDS = ("text", "content", "contents", "body", "sentence", "article", "document")

Document = tuple[str, str]  # title and text

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1a]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json(piece: Piece) -> Iterator[Document]:
    text = decode(piece.data)
    # Half a surrogate pair is valid JSON, but cannot be stored.
    mend = _SURROGATE_ESCAPE.search(text) is not None
    field = piece.layout.field
    start = 0
    try:
        for start, record in json_records(text):
            title, body = _document(record, field)
            if not isinstance(body, str):
                raise piece.error(
                    text.count("\n", 0, start),
                    f"this record has no text in a field {field!r}. Mend or remove it.",
                )
            if mend:
                title, body = (part.encode(errors="replace").decode() for part in (title, body))
            yield title or piece.name, unix_lines(body)
    except (ValueError, RecursionError) as error:
        line = text.count("\n", 0, getattr(error, "pos", start))
        cause = getattr(error, "msg", "too large or deep a value")
        raise piece.error(line, f"not valid JSON ({cause}). Mend or remove the line.") from None


def json_records(text: str) -> Iterator[tuple[int, Any]]:
    """Each value with its place. The items of an array are records too."""
    start = 0
    while (start := _skip_space(text, start)) < len(text):
        value, end = _DECODER.raw_decode(text, start)
        if isinstance(value, dict) and len(value) == 1:
            (inner,) = value.values()
            # {"documents": [{...}, {...}]}
            if isinstance(inner, list) and inner and isinstance(inner[0], dict):
                value = inner
        for record in value if isinstance(value, list) else [value]:
            yield start, record
        start = end


def read_csv(piece: Piece) -> Iterator[Document]:
    layout = piece.layout
    rows = csv_rows(decode(piece.data), layout.delimiter)
    line = 0
    try:
        for row in rows:
            if layout.width == 1:
                row = [layout.delimiter.join(row)]
            if any(cell.strip() for cell in row):
                if len(row) <= layout.text_column or any(map(str.strip, row[layout.width :])):
                    raise csv.Error(f"{len(row)} cells where the first row has {layout.width}")
                titled = layout.title_column is not None and layout.title_column < len(row)
                title = tidy(row[layout.title_column or 0]) if titled else ""
                yield title or piece.name, row[layout.text_column]
            line = rows.line_num
    except csv.Error as error:
        raise piece.error(
            line,
            f"not valid CSV ({error}). Put text that holds {layout.delimiter!r} in quotation "
            "marks, and double the quotation marks inside it.",
        ) from None


def csv_rows(text: str, delimiter: str, strict: bool = True) -> Any:
    # The default limit on a cell is shorter than a novel.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    return csv.reader(io.StringIO(text), delimiter=delimiter, strict=strict)


def _document(record: Any, field: str) -> tuple[str, Any]:
    if not isinstance(record, dict):
        return "", record
    title_keys, body_key = _keys(tuple(record), field)
    title = ""
    for key in title_keys:
        if record[key] not in (None, ""):
            title = record[key]
            break
    body = False if body_key is None else record[body_key]
    if isinstance(body, list) and all(isinstance(part, str) for part in body):
        # A list holds paragraphs or sentences, or else single words.
        body = ("\n\n" if any(" " in part for part in body) else " ").join(body)
    return tidy(str(title)), "" if body is None else body


@lru_cache(maxsize=256)
def _keys(keys: tuple[str, ...], field: str) -> tuple[list[str], str | None]:
    """The keys that may hold a title, and that of the text, as this record spells them."""
    spelt = {key.strip().lower(): key for key in keys}
    body = next((spelt[name] for name in (field, *TEXT_FIELDS) if name in spelt), None)
    return [spelt[name] for name in TITLE_FIELDS if name in spelt], body


def _skip_space(text: str, start: int) -> int:
    match = _BETWEEN_VALUES.match(text, start)
    return match.end() if match else start
