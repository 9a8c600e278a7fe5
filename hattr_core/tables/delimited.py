"""Find the delimiter, quoting and header of delimited text, for users' tables and for corpora."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

DELIMITERS = ",;\t|"
HEADER_WITHIN = 50  # lines
SAMPLE_RECORDS = 200

_LONGEST_HEADER = 10_000  # characters


class Record(NamedTuple):
    """A row of cells. Lines count from 1, and a quoted cell may span several."""

    first_line: int
    last_line: int
    cells: list[str]


class MalformedRecordError(csv.Error):
    """A quotation mark is out of place or a cell is too long, in the record starting at `line`."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True)
class Dialect:
    """How the cells of a line are separated."""

    delimiter: str = ","
    quoted: bool = True  # False where a quotation mark is an ordinary character, as in most TSV

    def records(
        self, lines: Iterable[str], *, start: int = 1, strict: bool = False
    ) -> Iterator[Record]:
        """Parse lines that keep their line ends, numbering them from `start`. Skips empty rows.

        Raises:
            MalformedRecordError: A cell passes `csv.field_size_limit()`, or with `strict`, a
                quotation mark is unclosed or has text after it.
        """
        reader = csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=strict,
        )
        first = start
        try:
            for cells in reader:
                last = start + reader.line_num - 1
                if "".join(cells).strip():
                    yield Record(first, last, cells)
                first = last + 1
        except csv.Error as error:
            raise MalformedRecordError(str(error), first) from error


class Sample(NamedTuple):
    """What the start of a table shows."""

    dialect: Dialect
    header: Record | None
    records: list[Record]  # up to SAMPLE_RECORDS, from below the header if there is one


def sniff(
    lines: Sequence[str], header_score: Callable[[list[str]], int], delimiters: str = DELIMITERS
) -> Sample:
    r"""Choose the delimiter that gives the best header, or else the most regular rows.

    Args:
        lines: The text or its start, with line ends, as `io.StringIO(text).readlines()` gives it.
        header_score: How many expected column names a row has; 0 if it is no header. The first
            row with the highest score is the header, so titles may stand above it.
        delimiters: The candidates. The earliest wins a tie.

    >>> lines = ["Reviews, 2026\n", "id;text\n", "1;Hot, sweet tea\n"]
    >>> sample = sniff(lines, lambda cells: cells.count("text"))
    >>> sample.dialect.delimiter, sample.header.last_line, sample.records[0].cells
    (';', 2, ['1', 'Hot, sweet tea'])
    """

    def quality(sample: Sample) -> tuple[int, float]:
        score = header_score(sample.header.cells) if sample.header else 0
        return score, _regularity(sample.records)

    return max((_sample(lines, header_score, each) for each in delimiters), key=quality)


def _sample(
    lines: Sequence[str], header_score: Callable[[list[str]], int], delimiter: str
) -> Sample:
    # Each line is parsed alone, so that a quotation mark in a title cannot swallow the header.
    candidates = [
        record
        for number, line in enumerate(lines[:HEADER_WITHIN], 1)
        for record in _first_records([line[:_LONGEST_HEADER].rstrip()], Dialect(delimiter), number)
        if header_score(record.cells)
    ]
    header = max(candidates, key=lambda record: header_score(record.cells), default=None)
    above = header.last_line if header else 0
    body = lines[above:]
    dialect = Dialect(delimiter, quoted=delimiter != "\t" or not _quotes_are_text(body))
    return Sample(dialect, header, _first_records(body, dialect, above + 1))


def _first_records(lines: Sequence[str], dialect: Dialect, start: int = 1) -> list[Record]:
    records: list[Record] = []
    with suppress(MalformedRecordError):  # whoever reads the whole text reports it
        records.extend(islice(dialect.records(lines, start=start), SAMPLE_RECORDS))
    return records


def _quotes_are_text(lines: Sequence[str]) -> bool:
    """Tell whether tab-separated lines are regular as they stand, and break if read as quoted."""
    if _regularity(_first_records(lines, Dialect("\t", quoted=False))) < 1:
        return False
    records = islice(Dialect("\t").records(lines, strict=True), SAMPLE_RECORDS)
    try:
        return any(record.last_line > record.first_line for record in records)
    except MalformedRecordError:
        return True


def _regularity(records: list[Record]) -> float:
    """The share of records that have the usual number of cells, if that is more than one."""
    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    return max(widths.values(), default=0) / max(len(records), 1)
