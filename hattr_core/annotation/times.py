"""Timestamps: the form that hattr keeps, and the forms that programs and spreadsheets write."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pandas as pd

from hattr_core.tables import UserFile

_DAY_AND_MONTH = re.compile(r"(?<![\d./:-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[AP]M)?( ?[+-][\d:]+)?", re.IGNORECASE)
_NAMED_OFFSET = re.compile(r"\(?(?:GMT|UTC) ?([+-]) ?(\d\d?)(?::?(\d\d))?\b\)?", re.IGNORECASE)
_NAME_AFTER_OFFSET = re.compile(r"(:\d\d ?(?:[AP]M ?)?[+-]\d\d:?\d\d) ?[(\[A-Za-z]\D*$", re.I)
_PLACE = re.compile(r"(.*\S) +([A-Z][a-z]+(?:/[\w-]+)+)")  # as in 14:00 Europe/Berlin
# Abbreviations that name one offset only. BST, CST and IST name several, and are refused.
_ZONES = {
    "PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CDT": -5, "EST": -5, "EDT": -4, "WET": 0,
    "WEST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "JST": 9,
    "AEST": 10, "AEDT": 11,
}  # fmt: skip
_ZONE = re.compile(rf"\b({'|'.join(_ZONES)})\b", re.IGNORECASE)
_SPREADSHEET_DAYS = (20_000, 80_000)  # 1954 to 2119
_LAST_YEAR = 3000
_LONGEST = 100


def timestamp(moment: datetime) -> str:
    """Write a time in UTC at a fixed width, so that times sort as text. No zone means UTC.

    >>> timestamp(datetime.fromisoformat("2024-05-01 14:30+02:00"))
    '2024-05-01T12:30:00.000000Z'
    """
    utc = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    return utc.isoformat(timespec="microseconds") + "Z"


def now(after: str | None = None) -> str:
    """Return the present, or just past `after`: a change must win if another clock ran ahead."""
    moment = datetime.now(UTC)
    if after:
        moment = max(moment, datetime.fromisoformat(after) + timedelta(microseconds=1))
    return timestamp(moment)


def read_times(file: UserFile, cells: Mapping[int, str]) -> dict[int, str]:
    """Turn a column's cells, keyed by row, into timestamps. Empty cells stay empty.

    Raises InputError for a cell that is no time, or could be two.
    """
    texts = set(cells.values())
    dates = [found for text in texts if (found := _DAY_AND_MONTH.search(text[:_LONGEST]))]
    # One date such as 25/03 shows the order of the whole column.
    orders = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    known = {"": ""}
    for row, text in cells.items():
        try:
            if text not in known:
                known[text] = timestamp(_parse(text, day_first))
        except (ValueError, TypeError, OverflowError, OSError, ZoneInfoNotFoundError) as error:
            raise file.error(
                f"The time {text[:40]!r} cannot be read in exactly one way. Write it with the "
                "year first and any zone as a number, as in 2024-05-01 14:30+02:00.",
                row,
            ) from error
    return {row: known[text] for row, text in cells.items()}


def _parse(text: str, day_first: bool | None) -> datetime:
    if len(text) > _LONGEST:
        raise ValueError("too long for a time")
    if re.fullmatch(r"(19|20)\d{6}(T?\d{6}\S*)?", text):  # ISO 8601 without its dashes
        moment = pd.Timestamp(text)
    elif re.fullmatch(r"\d+([.,]\d+)?", text):
        moment = _from_number(float(text.replace(",", ".")))
    elif place := _PLACE.fullmatch(text):
        moment = _from_calendar_date(place[1], day_first).tz_localize(ZoneInfo(place[2]))
    else:
        moment = _from_calendar_date(_with_numeric_zone(text), day_first)
    if not 1900 < moment.year <= _LAST_YEAR:
        raise ValueError("no time of judgment")
    return moment.to_pydatetime(warn=False)


def _from_number(number: float) -> pd.Timestamp:
    """Read a spreadsheet's serial day, or Unix time in seconds or a fraction of them."""
    if _SPREADSHEET_DAYS[0] < number < _SPREADSHEET_DAYS[1]:
        return pd.to_datetime(number, unit="D", origin="1899-12-30").round("ms")
    while 1e11 < number < 1e20:
        number /= 1000
    return pd.Timestamp(number, unit="s").round("us")


def _with_numeric_zone(text: str) -> str:
    """Rewrite GMT+2 and CEST as +02:00.

    pandas reads GMT+2 as POSIX does, two hours behind UTC. Forms and browsers mean two ahead.
    """
    text = re.sub("[−–]", "-", text)
    text = _NAMED_OFFSET.sub(lambda zone: f"{zone[1]}{zone[2]:0>2}:{zone[3] or '00'}", text)
    text = _NAME_AFTER_OFFSET.sub(r"\1", text)
    return _ZONE.sub(lambda zone: f"{_ZONES[zone[1].upper()]:+03}:00", text)


def _from_calendar_date(text: str, day_first: bool | None) -> pd.Timestamp:
    if date := _DAY_AND_MONTH.search(text):
        if day_first is None and date[2] != "." and int(date[1]) != int(date[3]):
            raise ValueError("day and month could be swapped")
        return pd.to_datetime(text, format="mixed", dayfirst=day_first is not False)
    # pandas would fill in a missing year, month or day, so all three must be there.
    parts = _CLOCK.sub("", text)
    numbers = re.findall(r"(?<![+:\d])\d+", parts)
    named_month = bool(re.search("[A-Za-z]{3}", parts))
    if len(numbers) + named_month < 3:
        raise ValueError("the date is incomplete")
    return pd.Timestamp(text)
