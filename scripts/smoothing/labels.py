"""The model-labelled data in scripts/data. docs/labelling.md has the guidelines."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from hattr_core.model.smoothing.vocabulary import Matrix

DATA = Path(__file__).parents[1] / "data"


def phrases() -> pd.DataFrame:
    """Read the phrases: adjective, noun, attributes, reading."""
    return read("labelled-phrases.csv")


def adjectives() -> pd.DataFrame:
    """Read the adjectives: adjective, basic, wide."""
    return read("labelled-adjectives.csv")


def nouns() -> pd.DataFrame:
    """Read the nouns: noun, attributes."""
    return read("labelled-nouns.csv")


def read(name: str) -> pd.DataFrame:
    """Read one file of labels. Words such as "null" stay words."""
    return pd.read_csv(DATA / name, keep_default_na=False)


def marks(cells: Iterable[str], names: Sequence[str], decay: float = 1) -> Matrix:
    """Turn cells such as "size|weight" into rows by name, with a last column for none of them.

    Each later name of a cell weighs `decay` times the one before it.
    """
    columns, cells = {name: column for column, name in enumerate(names)}, list(cells)
    rows = np.zeros((len(cells), len(names) + 1), np.float32)
    for row, cell in enumerate(cells):
        listed = [columns[name] for name in cell.split("|") if name in columns] or [-1]
        rows[row, listed] = decay ** np.arange(len(listed))
    return rows
