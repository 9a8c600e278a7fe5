"""The one reader of users' tables: gold, votes and phrase lists, as people save them."""

from hattr_core.tables.columns import Row, Table, find_table, read_table
from hattr_core.tables.files import MAX_BYTES, MAX_ROWS, Source, UserFile, open_file

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Row",
    "Source",
    "Table",
    "UserFile",
    "find_table",
    "open_file",
    "read_table",
]
