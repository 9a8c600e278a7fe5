"""From a path or an upload to lines of text or sheets of cells, within the size limits."""

import io
import warnings
import zipfile
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import islice
from pathlib import Path

from hattr_core.errors import InputError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_ROWS = 500_000
MAX_COLUMNS = 100

_SAVE_AS = "Save it as CSV (UTF-8) or as an Excel workbook (.xlsx)."
# Web pages and word processors leave these in pasted text, where nobody can see them.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u00ad\x1a"


@dataclass(frozen=True)
class UserFile:
    """A file's name, for messages, and its bytes. Wrap an upload in one."""

    name: str
    data: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise self.error(
                f"The file is over the limit of {MAX_BYTES // 10**6} MB. Split it into parts."
            )

    def error(self, problem: str, row: int | None = None) -> InputError:
        """An error that names this file and the row, counted as a spreadsheet counts it."""
        return InputError(f"{self.name}{f', row {row}' if row else ''}: {problem}")

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    @cached_property
    def lines(self) -> list[str]:
        """The lines without their ends. A workbook's are its rows, with tabs between the cells."""
        if self.is_workbook:
            if len(self.sheets) > 1:
                raise self.error(
                    "The workbook has several sheets and no header row. Add a header such as "
                    "adjective, noun, attributes to the sheet that is meant."
                )
            return ["\t".join(row) for rows in self.sheets.values() for row in rows]
        text = self._text().replace("\r\n", "\n").replace("\r", "\n")
        self._check_rows(text.count("\n"))
        return text.split("\n")

    @cached_property
    def sheets(self) -> dict[str, list[list[str]]]:
        """The cells of each visible sheet that has any."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._read_sheets()
        except InputError:
            raise
        except Exception as error:  # openpyxl has no error class of its own for a damaged file
            raise self.error(f"This is not a readable Excel workbook. {_SAVE_AS}") from error

    def _text(self) -> str:
        from charset_normalizer import from_bytes

        # A table is mostly punctuation, which must not count against an encoding.
        match = from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
        best = match.best()
        if best is None or "\0" in str(best):
            raise self.error(f"This is not text in UTF-8, Excel's UTF-16 or Latin-1. {_SAVE_AS}")
        return _visible(str(best))

    def _read_sheets(self) -> dict[str, list[list[str]]]:
        import openpyxl

        with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise self.error(
                    f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, the limit. "
                    "Save the sheet as CSV."
                )
        book = openpyxl.load_workbook(io.BytesIO(self.data), read_only=True, data_only=True)
        sheets = {}
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs record a wrong extent
                rows = islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
                cells = [[_cell_text(value) for value in row[:MAX_COLUMNS]] for row in rows]
                self._check_rows(len(cells))
                if any(map(any, cells)):
                    sheets[sheet.title] = cells
        return sheets

    def _check_rows(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise self.error(f"The file is over the limit of {MAX_ROWS:,} rows. Split it up.")


Source = UserFile | Path | str


def open_file(source: Source) -> UserFile:
    """Read a path, never further than the size limit. A UserFile passes through."""
    if isinstance(source, UserFile):
        return source
    try:
        with Path(source).open("rb") as stream:
            return UserFile(str(source), stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(
            f"{source} cannot be read: {error.strerror}. Give the path of a file."
        ) from error


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return value.isoformat() if isinstance(value, date) else _visible(str(value))


def _visible(text: str) -> str:
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text
