"""Tables as files to keep: CSV for spreadsheets and LaTeX for papers. Text stays text in both."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# Leading apostrophes are part of the pattern so that guarding can always be reversed.
_FORMULA = re.compile(r"['\s]*[=+\-@]")

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
        "[": "{[}", "]": "{]}", "*": "{*}", "\n": " ", "\r": " ",
        "⊙": r"$\odot$", "⊕": r"$\oplus$", "κ": r"$\kappa$", "α": r"$\alpha$",
        "≥": r"$\geq$", "−": "$-$", "–": "--", "†": r"\dag{}", "✓": r"$\surd$",
    }
)  # fmt: skip


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark, which Excel needs, and no cell that it would run."""
    return csv_text(table).encode("utf-8-sig")


def csv_text(table: pd.DataFrame) -> str:
    """The same CSV as text, for standard output."""
    guarded = table.rename(columns=_guard_text)
    for place, dtype in enumerate(table.dtypes):
        if dtype.kind == "O":
            guarded.isetitem(place, table.iloc[:, place].astype(object).map(_guard_text))
    return guarded.to_csv(index=False, lineterminator="\n")


def to_latex(table: pd.DataFrame, caption: str, *, decimals: int = 3) -> str:
    """A booktabs table; one too long for a page becomes a longtable."""
    import pandas as pd

    def cell(value: object) -> str:
        if pd.api.types.is_scalar(value) and pd.isna(value):
            return "--"
        return f"{value:.{decimals}f}" if isinstance(value, float) else _latex(value)

    columns = "".join("r" if dtype.kind in "iuf" else "l" for dtype in table.dtypes)
    head = [r"\toprule", " & ".join(map(_latex, table.columns)) + r" \\", r"\midrule"]
    body = [" & ".join(map(cell, row)) + r" \\" for row in table.itertuples(index=False)]
    title = rf"\caption{{{_latex(caption)}}}"
    if len(body) > 40:
        lines = [
            r"% Needs \usepackage{booktabs,longtable}",
            rf"\begin{{longtable}}{{{columns}}}", title + r" \\", *head, r"\endfirsthead",
            *head, r"\endhead", *body, r"\bottomrule", r"\end{longtable}",
        ]  # fmt: skip
    else:
        lines = [
            r"% Needs \usepackage{booktabs}",
            r"\begin{table}", r"\centering", title, rf"\begin{{tabular}}{{{columns}}}",
            *head, *body, r"\bottomrule", r"\end{tabular}", r"\end{table}",
        ]  # fmt: skip
    return "\n".join(lines) + "\n"


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula.

    >>> guard("=1+1"), guard("hot")
    ("'=1+1", 'hot')
    """
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """
    >>> unguard("'=1+1"), unguard("'tis")
    ('=1+1', "'tis")
    """
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def _guard_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    # The writer would leave a lone carriage return unquoted, and a spreadsheet starts a row there.
    return guard(value.replace("\r\n", "\n").replace("\r", "\n"))


def _latex(value: object) -> str:
    return str(value).translate(_LATEX)
