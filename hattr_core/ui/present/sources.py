"""The markup, styles and scripts beside this file."""

from functools import cache
from pathlib import Path

DECK = ("drawing.js", "deck.js")
# The model in JavaScript. tests/present/test_offline_model.py holds it to the one in Python.
OFFLINE = tuple(
    f"offline/{name}.js"
    for name in ("arrays", "selection", "network", "smoothed", "model", "reasons", "slides")
)


@cache
def source(*names: str) -> str:
    """Read some files of this folder as one text."""
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)
