"""Fit a table to the text width of an A4 article: shrink its type, then wrap, then split it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

TEXT_WIDTH = 345  # points, in the article class at 10pt

# Each size with its em in points (small Computer Modern is cut wider) and its \tabcolsep.
_SIZES = [("normalsize", 10.0, 6), ("small", 9.25, 4), ("footnotesize", 8.5, 3)]
_SMALLEST = ("scriptsize", 8.0, 2)
_NARROWEST_TEXT = 7.0  # em
_WIDEST_WORD = 12.0  # em; a longer word is broken
# Upper bounds of Computer Modern's widths, in em. Any other character counts as 1.03.
_CHARACTER_WIDTHS = {
    character: width
    for characters, width in [
        ("il.,:;'’‘![]|", 0.28),
        (" -fj", 0.34),
        ("rst()I", 0.40),
        ("cez†", 0.45),
        ("0123456789ago/–“”?*", 0.50),
        ("bdhknpquvxyJSé", 0.56),
        ("wABCDEFHLNOPRTUVXYZ", 0.78),
        ("mGKQ%+−±=<>≥⊙⊕", 0.84),
    ]
    for character in characters
}


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[str]
    numeric: bool


@dataclass(frozen=True)
class TableLayout:
    """How to typeset a table. Each part maps its columns' numbers to their widths in points."""

    size: str
    em: float
    padding: int
    parts: list[dict[int, float]]


def fit(columns: Sequence[Column]) -> TableLayout:
    """Choose the largest type in which the columns fit side by side.

    Where none does, text wraps. Columns that still do not fit continue in further parts, each of
    which repeats the leading columns that name the rows.
    """
    natural = [max(map(width, [column.heading, *column.cells])) for column in columns]
    for size, em, padding in _SIZES:
        if _room(natural, em, padding) >= 0:
            return TableLayout(
                size, em, padding, [{n: each * em for n, each in enumerate(natural)}]
            )

    least = [_least_width(column) for column in columns]
    size, em, padding = _SIZES[-1] if _room(least, *_SIZES[-1][1:]) >= 0 else _SMALLEST
    keys = [0] if len(columns) < 2 or columns[1].numeric or columns[0].numeric else [0, 1]
    groups = [keys.copy()]
    for number in range(len(keys), len(columns)):
        if _room([least[n] for n in [*groups[-1], number]], em, padding) < 0:
            groups.append(keys.copy())
        groups[-1].append(number)
    parts = []
    for group in groups:
        spare = _room([least[n] for n in group], em, padding)
        wanted = sum(natural[n] - least[n] for n in group) * em
        granted = min(1, spare / wanted) if wanted else 0
        parts.append({n: (least[n] + granted * (natural[n] - least[n])) * em for n in group})
    return TableLayout(size, em, padding, parts)


@lru_cache(maxsize=4096)
def width(text: str) -> float:
    """Estimate the width of plain text in em, erring on the wide side."""
    return sum(_CHARACTER_WIDTHS.get(character, 1.03) for character in text)


def height(column: Column, room: float) -> int:
    """Estimate the lines that a column's cells take when wrapped to `room` em."""
    ragged = 1.3  # lines that end early
    return sum(
        ceil(ragged * width(cell) / room) if width(cell) > room + 0.01 else 1
        for cell in column.cells
    )


def _least_width(column: Column) -> float:
    body = max(map(width, column.cells), default=0)
    words = (word for text in [column.heading, *column.cells] for word in text.split())
    word = min(max(map(width, words), default=0), _WIDEST_WORD)
    return max(word, body if column.numeric else min(body, _NARROWEST_TEXT))


def _room(widths: Sequence[float], em: float, padding: int) -> float:
    return TEXT_WIDTH - 1 - sum(widths) * em - 2 * padding * (len(widths) - 1)
