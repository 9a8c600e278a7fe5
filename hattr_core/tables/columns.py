"""Read the named columns of a user's table, from delimited text or a workbook."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import NamedTuple

from hattr_core.lexicon import lexicon
from hattr_core.messages import count_text
from hattr_core.tables.delimited import (
    DELIMITERS,
    HEADER_WITHIN,
    MalformedRecordError,
    Record,
    Sample,
    sniff,
)
from hattr_core.tables.files import FileOrPath, UserFile, open_file
from hattr_core.tables.workbooks import Sheet
from hattr_core.tables.writing import unguard

WORD_COLUMNS = ("adjective", "noun")

_OTHER_NAMES = {
    "adjective": ("adjectives", "adj"),
    "noun": ("nouns",),
    "attributes": ("attribute", "attribute_s", "attr", "attrs"),
    "annotator": ("annotators",),
    "comment": ("comments",),
    "phrase": ("phrases",),
    "reading": ("readings",),
    "saw_guess": ("sawguess",),
}
_COLUMN_OF = {name: column for column, names in _OTHER_NAMES.items() for name in names}
# What programs put around a heading: Input.noun, noun_lemma, and R's name for a byte-order mark.
_AFFIXES = re.compile(r"^(?:input|answer|data|ï|x_u_feff)_|_lemma$")
# How R, pandas and databases write an empty cell. In a column of free text these are text.
_MISSING = frozenset(["NA", "<NA>", "NaN", "nan", "NaT", "None", "NULL", "null", r"\N"])
_FREE_TEXT = frozenset([*WORD_COLUMNS, "phrase", "annotator", "comment"])
_END = "\0"  # no text that reaches the parser contains it


class Row(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    cells: dict[str, str]  # every column that was asked for, stripped; "" where there is none


@dataclass(frozen=True)
class Table:
    file: UserFile
    columns: tuple[str, ...]  # those of the header that were asked for
    rows: list[Row]


def read_table(source: FileOrPath, columns: Sequence[str], required: Sequence[str]) -> Table:
    r"""Read the rows under the header, skipping titles, empty rows and other columns.

    Args:
        source: A text file or a workbook.
        columns: The columns to read, where the header has them.
        required: The columns that make a row the header. "a|b" means that either will do.

    Raises:
        InputError: There is no such header, or a row does not fit it.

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


def find_table(
    file: UserFile,
    columns: Sequence[str],
    required: Sequence[str],
    substitutes: Mapping[str, Sequence[str]] | None = None,
) -> Table | None:
    """As `read_table`, but return None for a file without such a header.

    `substitutes` lists, for entries of `required`, the headings to use where a header lacks that
    column, best first. One that is used takes the entry's last name.
    """
    choices = [set(choice.split("|")) for choice in required]
    reader = _TableReader(file, columns, choices, substitutes or {})
    sheets = file.sheets if file.is_workbook else {}
    headers = {name: row for name, sheet in sheets.items() if (row := reader.sheet_header(sheet))}
    if len(headers) > 1:
        raise file.error(
            f"The sheets {', '.join(map(repr, headers))} each hold a table. "
            "Save the one that is meant as a file of its own."
        )
    for name, header in headers.items():
        below = (Record(n, n, cells) for n, cells in sheets[name].items() if n > header.last_line)
        reader.check_above(header, ("\t".join(sheets[name].get(n, ())) for n in count(1)))
        return reader.table(header, below)
    if len(sheets) > 1:
        return None
    # Text, or CSV that a spreadsheet program left unsplit in its first column.
    return reader.text_table()


@dataclass(frozen=True)
class _TableReader:
    file: UserFile
    columns: Sequence[str]
    required: list[set[str]]
    substitutes: Mapping[str, Sequence[str]]

    def names(self, cells: list[str]) -> list[str]:
        """Name the column of each heading. An exact heading wins over any other for its column."""
        names = [_column_name(cell) for cell in cells]
        for place, cell in enumerate(cells):
            bare = _column_name(_AFFIXES.sub("", _column_name(cell.partition("(")[0])))
            if bare not in names:
                names[place] = bare
        for entry, others in self.substitutes.items():
            wanted = entry.split("|")
            present = [name for name in others if name in names]
            if present and not set(wanted) & set(names):
                names[names.index(present[0])] = wanted[-1]
        return names

    def score(self, cells: list[str]) -> int:
        """Count the wanted columns that a row names, or return 0 if it lacks a required one."""
        names = set(self.names(cells))
        if all(names & choices for choices in self.required):
            return len(names.intersection(self.columns))
        return 0

    def sheet_header(self, sheet: Sheet) -> Record | None:
        top = (Record(n, n, cells) for n, cells in islice(sheet.items(), HEADER_WITHIN))
        candidates = [record for record in top if self.score(record.cells)]
        return max(candidates, key=lambda record: self.score(record.cells), default=None)

    def text_table(self) -> Table | None:
        def score_spaced(cells: list[str]) -> int:
            # Split at its spaces, a title like "Adjective and noun attributes" would pass.
            only_columns = set(map(_column_name, cells)) <= {*self.columns, ""}
            return self.score(cells) if only_columns else 0

        def quality(sample: Sample) -> int:
            return self.score(sample.header.cells) if sample.header else 0

        lines = [line + "\n" for line in self.file.lines]
        sample = max(sniff(lines, self.score), sniff(lines, score_spaced, " "), key=quality)
        if sample.header is None:
            return None
        self.check_above(sample.header, self.file.lines)
        above = sample.header.last_line
        records = sample.dialect.records(chain(lines[above:], [_END]), start=above + 1)
        return self.table(sample.header, self._well_quoted(records))

    def table(self, header: Record, records: Iterable[Record]) -> Table:
        names, places = self._places(header)
        found = dict.fromkeys(places)
        essential = set(places) & set().union(*self.required)
        words = essential.intersection(WORD_COLUMNS)
        spellings = [each for name in essential for each in (name, *_OTHER_NAMES.get(name, ()))]
        spellings += [re.escape(header.cells[places[name]].strip().lower()) for name in essential]
        may_be_header = re.compile("|".join(spellings)).search
        rows = []
        for record in records:
            # Where two files were joined, the second header may order its columns differently.
            if may_be_header("".join(record.cells).lower()):
                named = set(self.names(record.cells))
                if essential <= named or (len(words) == 2 and words <= named):
                    names, places = self._places(record)
                    found |= dict.fromkeys(places)
                    continue
            row = self._row(record, names, places)
            if any(row.cells.values()) and not _is_missing(row, places):
                rows.append(row)
        for column in words:
            if all(row.cells[column] == "NA" for row in rows):  # an empty column, saved by R
                rows = [Row(number, cells | {column: ""}) for number, cells in rows]
        return Table(self.file, tuple(found), rows)

    def check_above(self, header: Record, lines: Iterable[str]) -> None:
        """Refuse phrases above the header, which would be skipped like a title."""
        for number, line in enumerate(islice(lines, header.first_line - 1), 1):
            cells = {cell.strip('" ') for cell in re.split(f"[{DELIMITERS}]", line.lower())}
            adjectives, nouns = cells & lexicon().adjectives, cells & lexicon().nouns
            if adjectives and nouns and len(adjectives | nouns) > 1:
                raise self.file.error(
                    f"This row is part of a table, but the header is in row {header.first_line}. "
                    "Give each part of the table a header, and all the same separator.",
                    number,
                )

    def _places(self, header: Record) -> tuple[list[str], dict[str, int]]:
        """The header's names up to its last, and the place of each wanted column."""
        names = self.names(header.cells)
        if not self.score(header.cells):
            raise self.file.error(
                "This second header lacks a column of the first. Keep the tables in two files.",
                header.first_line,
            )
        while not names[-1]:
            names.pop()
        places = {name: place for place, name in enumerate(names) if name in self.columns}
        for name in places:
            if names.count(name) > 1:
                problem = f"Two columns are called {name}. Keep only one."
                raise self.file.error(problem, header.first_line)
        return names, places

    def _row(self, record: Record, names: list[str], places: dict[str, int]) -> Row:
        number, last_line, cells = record
        if len(cells) != len(names):
            cells = self._fitted(number, cells, names)
        named = dict.fromkeys(self.columns, "")
        for name, place in places.items():
            cell = cells[place].strip()
            if name == "attributes":  # a list may run on into columns without a heading
                while place + 1 < len(names) and not names[place + 1]:
                    place += 1
                    cell = f"{cell}|{cells[place].strip()}".strip("|")
            if cell not in _MISSING or name in _FREE_TEXT:
                named[name] = unguard(cell)
        if last_line > number and any("\n" in named.get(name, "") for name in WORD_COLUMNS):
            raise self.file.error("A stray quotation mark joins several rows. Remove it.", number)
        return Row(number, named)

    def _fitted(self, number: int, cells: list[str], names: list[str]) -> list[str]:
        """Pad a short row and fold up a long one, where that has only one reading."""
        width = len(names)
        if len(cells) < width:
            # Workbooks and typists leave out empty cells at the end. A missing word, or one with
            # a separator in it, shows a row that was split wrongly instead.
            words = [place for place, name in enumerate(names) if name in WORD_COLUMNS]
            whole = all(
                place < len(cells) and not re.search(r"[\s,;|]", cells[place].strip())
                for place in words
            )
            if whole or self.file.is_workbook:
                return cells + [""] * (width - len(cells))
        elif len(cells) == width + 1 and cells[0].isdigit() and names[0] in WORD_COLUMNS:
            return cells[1:]  # R's write.table numbers the rows, and gives that column no name
        elif not "".join(cells[width:]).strip():
            return cells[:width]
        elif names[-1] == "attributes":  # a list typed with the file's own separator
            return [*cells[: width - 1], "|".join(cells[width - 1 :])]
        raise self.file.error(
            f"The row has {count_text(len(cells), 'cell')} and the header has {width}. "
            "Separate its cells as the header does, and join attributes with |.",
            number,
        )

    def _well_quoted(self, records: Iterable[Record]) -> Iterator[Record]:
        """Pass on records up to _END, which a cell swallows if its quotation mark stays open."""
        problem = "A quotation mark is never closed, or a cell is too long. Mend it."
        try:
            for record in records:
                if record.cells == [_END]:
                    return
                if record.cells[-1].endswith(_END):
                    raise self.file.error(problem, record.first_line)
                yield record
        except MalformedRecordError as error:
            raise self.file.error(problem, error.line) from error


def _is_missing(row: Row, places: Mapping[str, int]) -> bool:
    """Tell whether a row is R's copy of an empty one, with NA in several columns and no more."""
    return len(places) > 1 and set(row.cells.values()) <= {"NA", ""}


def _column_name(cell: str) -> str:
    """Normalise a heading. Digits go, so that "attribute 2" is seen as a second such column."""
    name = "_".join(re.findall(r"[^\W\d_]+", cell.lower()))
    return _COLUMN_OF.get(name, name)
