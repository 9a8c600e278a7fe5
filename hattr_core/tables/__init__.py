"""Readers and writers of users' tables: gold, votes, predictions and phrase lists."""

from hattr_core.tables.columns import Row, Table, find_table, read_table
from hattr_core.tables.files import MAX_BYTES, MAX_ROWS, FileOrPath, UserFile, open_file

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "FileOrPath",
    "Row",
    "Table",
    "UserFile",
    "find_table",
    "open_file",
    "read_table",
]
