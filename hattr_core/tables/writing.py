"""Tables as files to keep: CSV for spreadsheets and LaTeX for papers. Text stays text in both."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from hattr_core.tables.latex_layout import Column, fit, height, width

if TYPE_CHECKING:
    import pandas as pd

# Leading apostrophes are part of the pattern so that guarding can always be reversed.
_FORMULA = re.compile(r"['\s]*[=+\-@]")

_FIGURES = re.compile(r"[\d\s,.%<+±−–]*")

_LINES_ON_A_PAGE = 44

_LATEX = str.maketrans(
    dict.fromkeys([*map(chr, range(32)), "\x7f", "\u2060"], "")
    | {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
        "[": "{[}", "]": "{]}", "*": "{*}", "«": "``", "»": "''", "„": ",,",
        "≤": r"$\leq$", "≈": r"$\approx$", "χ": r"$\chi$", "₂": "$_2$", "²": "$^2$",
        "±": r"$\pm$", "→": r"$\to$",
        "⊙": r"$\odot$", "⊕": r"$\oplus$", "κ": r"$\kappa$", "α": r"$\alpha$",
        "≥": r"$\geq$", "−": "$-$", "–": "--", "†": r"\dag{}", "✓": r"$\surd$",
    }
)  # fmt: skip


def to_csv(table: pd.DataFrame) -> bytes:
    """Write UTF-8 with a byte-order mark, which Excel needs, and no cell that it would run."""
    return csv_text(table).encode("utf-8-sig")


def frame_as_csv(table: pd.DataFrame) -> bytes:
    """Write a user's data frame, with any named index as columns and with lists joined by |."""
    import pandas as pd

    def cell(value: Any) -> object:
        return "|".join(map(str, value)) if pd.api.types.is_list_like(value) else value

    is_named = any(name is not None for name in table.index.names)
    return to_csv(table.reset_index(drop=not is_named, allow_duplicates=True).map(cell))


def csv_text(table: pd.DataFrame) -> str:
    """Write the same CSV as text, for standard output."""
    guarded = table.rename(columns=_guard_text)
    for index, dtype in enumerate(table.dtypes):
        if dtype.kind == "O":
            guarded.isetitem(index, table.iloc[:, index].astype(object).map(_guard_text))
    return guarded.to_csv(index=False, lineterminator="\n")


def to_latex(table: pd.DataFrame, caption: str, *, decimals: int = 3) -> str:
    """Write a booktabs table that fits an A4 article; one too long for a page is a longtable."""
    columns = [
        Column(
            str(name),
            [_cell_text(value, decimals, is_p=name == "p") for value in values],
            numeric=values.dtype.kind in "iuf" or _are_figures(values),
        )
        for name, values in table.items()
    ]
    layout = fit(columns)
    style = rf"\{layout.size}\setlength{{\tabcolsep}}{{{layout.padding}pt}}"
    lines, packages = [], "booktabs"
    for number, widths in enumerate(layout.parts):
        part = [(columns[index], points) for index, points in widths.items()]
        shape = "@{}" + "".join("r" if column.numeric else "l" for column, _ in part) + "@{}"
        typeset = [_typeset_column(column, points, layout.em) for column, points in part]
        heading, *body = (" & ".join(row) + r" \\" for row in zip(*typeset, strict=True))
        head = [r"\toprule", heading, r"\midrule"]
        title = (
            rf"\caption{{{_latex('Further columns of the table above.' if number else caption)}}}"
        )
        text_lines = max(height(column, points / layout.em) for column, points in part)
        if text_lines + len(title) / 60 > _LINES_ON_A_PAGE or len(layout.parts) > 1:
            packages = "booktabs,longtable"
            lines += [
                "{" + style, rf"\begin{{longtable}}{{{shape}}}", title + r" \\", *head,
                r"\endfirsthead", *head, r"\endhead", *body, r"\bottomrule", r"\end{longtable}}",
            ]  # fmt: skip
        else:
            lines += [
                r"\begin{table}", r"\centering", title, style, rf"\begin{{tabular}}{{{shape}}}",
                *head, *body, r"\bottomrule", r"\end{tabular}", r"\end{table}",
            ]  # fmt: skip
    return "\n".join([rf"% Needs \usepackage{{{packages}}}", *lines]) + "\n"


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula.

    >>> guard("=1+1"), guard("hot")
    ("'=1+1", 'hot')
    """
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """Undo `guard`.

    >>> unguard("'=1+1"), unguard("'tis")
    ('=1+1', "'tis")
    """
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def _guard_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    # The writer would leave a lone carriage return unquoted, and a spreadsheet starts a row there.
    return guard(value.replace("\r\n", "\n").replace("\r", "\n"))


def _are_figures(values: pd.Series) -> bool:
    """Tell whether a column of text holds numbers that are already formatted."""
    return any(values.astype(str)) and all(_FIGURES.fullmatch(str(value)) for value in values)


def _cell_text(value: object, decimals: int, is_p: bool) -> str:
    """Format a cell. A small positive number, and any p, is never printed as zero."""
    import pandas as pd

    if pd.api.types.is_scalar(value) and pd.isna(value):
        return "–"
    if not isinstance(value, float):
        return " ".join(str(value).split())
    text, least = f"{value:z.{decimals}f}", 10**-decimals
    if (is_p and value < least) or (value > 0 and float(text) == 0):
        return f"<{least:.{decimals}f}"
    return text


def _typeset_column(column: Column, points: float, em: float) -> list[str]:
    """Write a column's heading and cells, wrapping those that are wider than it."""
    align = r"\raggedleft" if column.numeric else r"\raggedright"
    cells = []
    for text in [column.heading, *column.cells]:
        if width(text) * em <= points + 0.01:
            cells.append(_latex(text))
        else:
            wrapped = _latex(text, widest_word=points / em + 0.01)
            cells.append(rf"\parbox[t]{{{points:.1f}pt}}{{{align} {wrapped}\strut}}")
    return cells


def _latex(text: str, widest_word: float = 20) -> str:
    """Escape text, and let a word that is wider than so many em break anywhere."""
    words = []
    for word in text.split():
        if width(word) > widest_word:
            words.append(r"\allowbreak{}".join(letter.translate(_LATEX) for letter in word))
        else:
            words.append(word.translate(_LATEX))
    return " ".join(words)
