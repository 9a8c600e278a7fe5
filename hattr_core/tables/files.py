"""A user's file: its bytes, the columns that the user named, and its lines or sheets."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from hattr_core.decoding import decode
from hattr_core.errors import InputError
from hattr_core.tables.formats import INVISIBLE, PACKED_READERS, Record, check_rows
from hattr_core.tables.writing import frame_as_csv

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 20_000_000
TABLE_SUFFIXES = (".csv", ".tsv", *PACKED_READERS)
ROLES = (
    "adjective", "noun", "phrase", "sentence", "attributes", "reading", "selected", "ranking",
    "annotator", "raters", "items", "status", "comment", "saw_guess", "time", "left_out",
)  # fmt: skip

Columns = Mapping[str, str] | str | None  # {"reading": "label"}, or "reading=label"


@dataclass(frozen=True)
class UserFile:
    """A file's name and bytes. The name's extension picks the reader; by default it is text."""

    name: str
    data: bytes = field(repr=False)
    columns: tuple[tuple[str, str], ...] = ()  # roles, with the headings that the user gave them

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise self.error(
                f"The file is over the limit of {MAX_BYTES // 10**6} MB. Split it into parts."
            )

    def error(self, problem: str, row: int | None = None) -> InputError:
        """Make an error that names this file and the row, counted as a spreadsheet counts it."""
        place = f"{self.name}, row {row}" if row else self.name
        return InputError(f"{place}: {problem}")

    @property
    def suffix(self) -> str:
        """The extension, in lower case."""
        return PurePath(self.name).suffix.lower()

    @cached_property
    def sheets(self) -> dict[str, list[Record]]:
        """The rows of each sheet of a workbook or Parquet file. Text has no sheets."""
        try:
            return PACKED_READERS[self.suffix](self.data) if self.suffix in PACKED_READERS else {}
        except InputError as error:
            raise self.error(str(error)) from error

    @cached_property
    def lines(self) -> list[str]:
        """The lines without their ends. A sheet's are its rows, with tabs between the cells."""
        if self.suffix in PACKED_READERS:
            rows = dict(next(iter(self.sheets.values()), []))
            return ["\t".join(rows.get(n, ())) for n in range(1, max(rows, default=0) + 1)]
        text = decode(self.data)
        if text is None:
            raise self.error(
                "This is not text in UTF-8, Excel's UTF-16 or Latin-1. Save it as CSV (UTF-8), or "
                "as an Excel workbook whose name ends in .xlsx."
            )
        text = INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
        # A sheet that is formatted to its last row is saved with a million rows of delimiters.
        end = text.find("\n", len(text.rstrip(" ,;\t\n")))
        text = text[:end] if end >= 0 else text
        try:
            check_rows(text.count("\n") + 1)
        except InputError as error:
            raise self.error(str(error)) from error
        return text.split("\n")


FileOrPath = UserFile | Path | str


def open_file(
    source: "FileOrPath | pd.DataFrame", columns: Columns = None, name: str = "The table"
) -> UserFile:
    """Make a UserFile of a path or a data frame, and attach the user's `columns`.

    A data frame is written as CSV under `name`, so that it is read and checked as files are.
    """
    if isinstance(source, str | PathLike):
        source = UserFile(str(source), read_up_to(Path(source), MAX_BYTES + 1))
    elif not isinstance(source, UserFile):
        source = UserFile(name, frame_as_csv(source))
    return replace(source, columns=parse_columns(columns)) if columns else source


def parse_columns(columns: Columns) -> tuple[tuple[str, str], ...]:
    """List the roles and headings of `--columns`. Raises InputError for an unknown role.

    >>> parse_columns("Reading = label,phrase=Text, as shown")
    (('reading', 'label'), ('phrase', 'Text, as shown'))
    """
    if isinstance(columns, str):
        pairs = [part.partition("=") for part in re.split(r",(?=\s*\w+\s*=)", columns)]
    else:
        pairs = [(role, "=", str(heading)) for role, heading in (columns or {}).items()]
    for role, equals, _ in pairs:
        if not equals or role.strip().lower() not in ROLES:
            raise InputError(
                f"--columns cannot use {role[:40]!r}. Write ROLE=HEADING, as in "
                f"reading=label,phrase=text. The roles are {', '.join(ROLES)}."
            )
    return tuple((role.strip().lower(), heading.strip()) for role, _, heading in pairs)


def read_up_to(path: Path, size: int) -> bytes:
    """Read at most `size` bytes of a user's file. Raises InputError if it cannot be opened."""
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Give the path of a file."
        ) from error
