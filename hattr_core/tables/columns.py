"""Find a table's header, whatever the separator or the title above it, and name its cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from hattr_core.tables.files import Source, UserFile, open_file
from hattr_core.tables.writing import unguard

HEADER_WITHIN = 50
SEPARATORS = ",;\t| "
WORD_COLUMNS = ("adjective", "noun")

_OTHER_NAMES = {
    "adjective": ("adjectives", "adj"),
    "noun": ("nouns",),
    "attributes": ("attribute", "attribute_s", "attr", "attrs"),
    "annotator": ("annotators",),
    "comment": ("comments",),
    "phrase": ("phrases",),
    "saw_guess": ("sawguess",),
}
_COLUMN_OF = {name: column for column, names in _OTHER_NAMES.items() for name in names}
_END = "\0"  # no text that reaches the parser contains it

Records = Iterable[tuple[int, list[str]]]


class Row(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    cells: dict[str, str]  # every column that was asked for, stripped; "" where there is none


@dataclass(frozen=True)
class Table:
    file: UserFile
    columns: tuple[str, ...]  # those of the header that were asked for
    rows: list[Row]


def read_table(source: Source, columns: Sequence[str], required: Sequence[str]) -> Table:
    r"""The rows under the first header that has every required column ("a|b": either will do).

    Empty rows and other columns are skipped. Every cell is text, taken literally.

    >>> file = UserFile("my.csv", b"My nouns\n\nNoun; Attributes\nnull ;size\n")
    >>> read_table(file, ["noun", "attributes"], required=["adjective|noun"]).rows
    [Row(number=4, cells={'noun': 'null', 'attributes': 'size'})]
    """
    file = open_file(source)
    table = find_table(file, columns, required)
    if table is None:
        needed = ", ".join(choice.replace("|", " or ") for choice in required)
        raise file.error(
            f"No header row has these columns: {needed}. Put a row such as "
            f"{','.join(columns[:4])} above the data."
        )
    return table


def find_table(file: UserFile, columns: Sequence[str], required: Sequence[str]) -> Table | None:
    """As `read_table`, but None for a file without such a header."""
    sheets = file.sheets if file.is_workbook else {}
    headers = {
        name: header
        for name, rows in sheets.items()
        if (header := _best_header(_sheet_headers(rows), columns, required))
    }
    if len(headers) > 1:
        raise file.error(
            f"The sheets {', '.join(map(repr, headers))} each hold a table. "
            "Save the one that is meant as a file of its own."
        )
    for name, header in headers.items():
        records = enumerate(file.sheets[name][header.number :], header.number + 1)
        return _table(file, header, records, columns)
    if len(sheets) > 1:
        return None
    # Text, or CSV that a spreadsheet program left unsplit in its first column.
    header = _best_header(_text_headers(file), columns, required)
    return header and _table(file, header, _text_records(file, header), columns)


class _Header(NamedTuple):
    number: int
    names: list[str]
    separator: str = ""


def _text_headers(file: UserFile) -> Iterator[_Header]:
    for number, line in enumerate(file.lines[:HEADER_WITHIN], 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            yield _Header(number, [_column_name(cell) for cell in cells], separator)


def _sheet_headers(rows: list[list[str]]) -> Iterator[_Header]:
    for number, cells in enumerate(rows[:HEADER_WITHIN], 1):
        yield _Header(number, [_column_name(cell) for cell in cells])


def _best_header(
    candidates: Iterable[_Header], columns: Sequence[str], required: Sequence[str]
) -> _Header | None:
    """The row that names the most columns, so that a title such as "Nouns" is passed over."""

    def fits(header: _Header) -> bool:
        names = set(header.names)
        # Split at its spaces, a title like "Adjective noun attributes, 2026" would pass.
        if header.separator == " " and not names <= {*columns, ""}:
            return False
        return all(names.intersection(choice.split("|")) for choice in required)

    def rank(header: _Header) -> tuple[int, bool]:
        return len(set(header.names).intersection(columns)), header.separator != " "

    return max(filter(fits, candidates), key=rank, default=None)


def _column_name(cell: str) -> str:
    """Digits are dropped, so that "attribute 2" is noticed as a second attributes column."""
    name = "_".join(re.findall(r"[^\W\d_]+", cell.lower()))
    return _COLUMN_OF.get(name, name)


def _text_records(file: UserFile, header: _Header) -> Records:
    lines = chain((line + "\n" for line in file.lines[header.number :]), [_END])
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    number = header.number + 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield number, cells
            number = header.number + reader.line_num + 1
    except csv.Error:
        pass
    raise file.error("A quotation mark is never closed, or a cell is too long. Mend it.", number)


def _table(file: UserFile, header: _Header, records: Records, columns: Sequence[str]) -> Table:
    places = {name: place for place, name in enumerate(header.names) if name in columns}
    for name in places:
        if header.names.count(name) > 1:
            raise file.error(f"Two columns are called {name}. Keep only one.", header.number)
    width = max(place for place, name in enumerate(header.names) if name) + 1
    first = next(iter(places))
    blank = dict.fromkeys(columns, "")
    rows = []
    for number, cells in records:
        text = "".join(cells)
        if not text.strip():
            continue
        if len(cells) != width:
            cells = _fitted(file, number, cells, header.names[:width])
        named = blank.copy()
        for name, place in places.items():
            named[name] = cells[place].strip()
        if "'" in text:
            named = {name: unguard(cell) for name, cell in named.items()}
        if first in named[first].lower() and list(map(_column_name, cells)) == header.names[:width]:
            continue  # the header again, where two files were joined
        broken = "\n" in text and any("\n" in named.get(name, "") for name in WORD_COLUMNS)
        if broken and header.separator:
            raise file.error("A stray quotation mark joins several rows. Remove it.", number)
        if any(named.values()):
            rows.append(Row(number, named))
    return Table(file, tuple(places), rows)


def _fitted(file: UserFile, number: int, cells: list[str], names: list[str]) -> list[str]:
    """Pad a short row and fold up a long one, where that has only one reading."""
    width = len(names)
    if len(cells) < width:
        # Workbooks and typists leave out empty cells at the end. A missing word, or one with a
        # separator in it, shows a row that was split wrongly instead.
        words = [place for place, name in enumerate(names) if name in WORD_COLUMNS]
        whole = all(p < len(cells) and not re.search(r"[\s,;|]", cells[p].strip()) for p in words)
        if whole or file.is_workbook:
            return cells + [""] * (width - len(cells))
    elif not "".join(cells[width:]).strip():
        return cells[:width]
    elif names[-1] == "attributes":  # a list typed with the file's own separator
        return [*cells[: width - 1], "|".join(cells[width - 1 :])]
    raise file.error(
        f"The row has {len(cells)} cell{'s' * (len(cells) > 1)} and the header has {width}. "
        "Separate its cells as the header does, and join attributes with |.",
        number,
    )
