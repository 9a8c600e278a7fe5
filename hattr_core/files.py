"""Naming and writing files, for everything that hattr saves or offers to download."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from pathvalidate import sanitize_filename

LONGEST_NAME = 120  # bytes


def file_name(text: str, extension: str = "") -> str:
    """Turn any text into a file name that every platform accepts, and none hides.

    >>> file_name("Hot soup: ../Vectors", ".csv"), file_name("..", ".csv")
    ('hot-soup-..vectors.csv', 'hattr.csv')
    """
    stem = sanitize_filename("-".join(text.lower().split()), max_len=LONGEST_NAME).strip(".-")
    return (stem or "hattr") + extension


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a full disk or a crash leaves the old one, never half of the new."""
    with TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
