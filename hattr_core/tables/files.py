"""From a path or an upload to lines of text or sheets of cells, within the size limits."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hattr_core.decoding import decode
from hattr_core.errors import InputError
from hattr_core.tables.workbooks import Sheet, read_sheets

MAX_BYTES = 20_000_000
MAX_ROWS = 500_000

# Web pages and word processors leave these in pasted text, where nobody can see them.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad\x1a]|ï»¿")
# The code fence around a table copied from a chat, and the rule under a Markdown table's header
_MARKDOWN = re.compile(r"^(?:```\w*|(?=.*\|)(?=.*---)[|: -]+)$", re.MULTILINE)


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
        """Make an error that names this file and the row, counted as a spreadsheet counts it."""
        place = f"{self.name}, row {row}" if row else self.name
        return InputError(f"{place}: {problem}")

    @property
    def is_workbook(self) -> bool:
        """Whether the file starts like an Excel workbook, whatever its name."""
        return self.data.startswith(b"PK\x03\x04")

    @cached_property
    def lines(self) -> list[str]:
        """The lines without their ends. A workbook's are its rows, with tabs between the cells."""
        if self.is_workbook:
            return self._sheet_lines()
        text = decode(self.data)
        if text is None:
            raise self.error(
                "This is not text in UTF-8, Excel's UTF-16 or Latin-1. Save it as CSV (UTF-8) or "
                "as an Excel workbook (.xlsx)."
            )
        text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
        text = _MARKDOWN.sub("", text)
        # A sheet that is formatted to its last row is saved with a million rows of delimiters.
        end = text.find("\n", len(text.rstrip(" ,;\t\n")))
        if end >= 0:
            text = text[:end]
        self._check_rows(text.count("\n") + 1)
        return text.split("\n")

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        """The cells of each visible sheet that has any."""
        try:
            sheets = read_sheets(self.data, MAX_ROWS)
        except InputError as error:
            raise self.error(str(error)) from error
        for sheet in sheets.values():
            self._check_rows(len(sheet))
            for cells in sheet.values():
                cells[:] = [_INVISIBLE.sub("", cell) for cell in cells]
        return sheets

    def _sheet_lines(self) -> list[str]:
        if len(self.sheets) > 1:
            raise self.error(
                "The workbook has several sheets and no header row. Add a header such as "
                "adjective, noun, attributes to the sheet that is meant."
            )
        sheet = next(iter(self.sheets.values()), {})
        return ["\t".join(sheet.get(row, ())) for row in range(1, max(sheet, default=0) + 1)]

    def _check_rows(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise self.error(f"The file is over the limit of {MAX_ROWS:,} rows. Split it up.")


FileOrPath = UserFile | Path | str


def open_file(source: FileOrPath) -> UserFile:
    """Read a path into a UserFile. A UserFile passes through."""
    if isinstance(source, UserFile):
        return source
    return UserFile(str(source), read_up_to(Path(source), MAX_BYTES + 1))


def read_up_to(path: Path, size: int) -> bytes:
    """Read at most `size` bytes of a user's file. Raises InputError if it cannot be opened."""
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Give the path of a file."
        ) from error
