"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date

from hattr_core.errors import InputError

MAX_UNPACKED_BYTES = 100_000_000
MAX_COLUMNS = 100

Sheet = dict[int, list[str]]  # the rows that are not empty, by their numbers

_MERGED_RANGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def read_sheets(data: bytes, max_rows: int) -> dict[str, Sheet]:
    """Read each visible sheet that has any text, stopping one row past `max_rows`.

    Raises:
        InputError: The workbook is damaged or unpacks to too much.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data, max_rows)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise InputError(
            "This is not a readable Excel workbook. Save it again as .xlsx, or as CSV (UTF-8)."
        ) from error


def _sheets(data: bytes, max_rows: int) -> dict[str, Sheet]:
    from openpyxl.reader.excel import ExcelReader

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, the limit. "
                "Save the sheet as CSV."
            )
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    reader.read()
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    sheets = {}
    for worksheet in reader.wb.worksheets:
        if worksheet.sheet_state != "visible":
            continue
        worksheet.reset_dimensions()  # some programs record a wrong extent
        if sheet := _filled_rows(worksheet.iter_rows(values_only=True), max_rows):
            # openpyxl's streaming mode, which large sheets need, does not report merged cells.
            for cells in _MERGED_RANGE.findall(reader.archive.read(paths[worksheet.title])):
                _fill_down(sheet, cells.decode("ascii"))
            sheets[worksheet.title] = sheet
    return sheets


def _filled_rows(rows: Iterable[Sequence[object]], max_rows: int) -> Sheet:
    sheet: Sheet = {}
    for number, row in enumerate(rows, 1):
        if row and any(cells := [_text(value) for value in row[:MAX_COLUMNS]]):
            sheet[number] = cells
            if len(sheet) > max_rows:
                break
    return sheet


def _fill_down(sheet: Sheet, merged: str) -> None:
    """Give a merged cell's value to every row that it spans. The file has it in the first only."""
    from openpyxl.utils import range_boundaries

    column, top, _, bottom = range_boundaries(merged)
    if len(sheet.get(top, ())) < column:
        return
    for number in range(top + 1, min(bottom, next(reversed(sheet))) + 1):
        if cells := sheet.get(number):
            cells.extend([""] * (column - len(cells)))
            cells[column - 1] = sheet[top][column - 1]


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()
    return str(value).replace("_x000D_", "")  # how the file spells a carriage return
