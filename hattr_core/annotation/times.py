"""The time column of a votes file, as programs and spreadsheets write it."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta

from dateutil import parser

from hattr_core.annotation.tasks import stamp
from hattr_core.tables import UserFile

_DAY_AND_MONTH = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_SPREADSHEET_DAYS = (20_000, 80_000)  # 1954 to 2119
_LAST_YEAR = 3000


def read_times(file: UserFile, cells: Mapping[int, str]) -> dict[int, str]:
    """Each row's time as `stamp` writes it; empty cells stay empty."""
    dates = [found for text in cells.values() if (found := _DAY_AND_MONTH.match(text))]
    # One date such as 25/03 shows the order of the whole column.
    orders = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    times = {}
    for row, text in cells.items():
        try:
            times[row] = stamp(_moment(text, day_first)) if text else ""
        except (ValueError, OverflowError) as error:
            raise file.error(
                f"The time {text[:40]!r} cannot be read in exactly one way. Write it with the "
                "year first, as in 2024-05-01 14:30.",
                row,
            ) from error
    return times


def _moment(text: str, day_first: bool | None) -> datetime:
    if len(text) > 60:
        raise ValueError("too long for a time")
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        is_number = re.fullmatch(r"\d+([.,]\d+)?", text)
        moment = _counted(text) if is_number else _written(text, day_first)
    if moment.year > _LAST_YEAR:
        raise ValueError("too late to be a time of judgment")
    return moment


def _counted(text: str) -> datetime:
    """A spreadsheet's serial day, or Unix time in seconds or milliseconds."""
    number = float(text.replace(",", "."))
    if _SPREADSHEET_DAYS[0] < number < _SPREADSHEET_DAYS[1]:
        return datetime(1899, 12, 30) + timedelta(milliseconds=round(number * 86_400_000))
    return datetime(1970, 1, 1) + timedelta(seconds=number / 1000 if number > 1e11 else number)


def _written(text: str, day_first: bool | None) -> datetime:
    date = _DAY_AND_MONTH.match(text)
    if date and date[2] == ".":
        day_first = True
    if date and day_first is None and int(date[1]) != int(date[3]):
        raise ValueError("day and month could be swapped")
    # dateutil fills in what is missing, so two different defaults expose an incomplete date.
    first, second = (
        parser.parse(text, default=default, dayfirst=bool(date and day_first))
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second:
        raise ValueError("the date is incomplete")
    return first
