"""Lists of phrases as people type them into a box."""

import re

from hattr_core.errors import InputError
from hattr_core.model import Item
from hattr_core.tables import UserFile
from hattr_core.tables.gold import read_phrases

MAX_PHRASES = 100
MAX_CHARACTERS = 4000  # the list must fit in a URL


def read_list(text: str) -> list[Item]:
    """Phrases on lines of their own, between commas, or pasted from a table.

    >>> [" ".join(item) for item in read_list("Hot soup, the fast car\\n\\nlong,rope")]
    ['hot soup', 'fast car', 'long rope']
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The list is over {MAX_CHARACTERS:,} characters long. Shorten it.")
    if not text.strip():
        return []
    file = UserFile("The list", one_per_line(text).encode())
    phrases = [Item(*words) for words in read_phrases(file)]
    if not all(map(all, phrases)):
        raise file.error("Every phrase needs an adjective and a noun, such as hot soup.")
    if len(phrases) > MAX_PHRASES:
        raise file.error(f"There are {len(phrases)} phrases. A list can have {MAX_PHRASES}.")
    return phrases


def one_per_line(text: str) -> str:
    """Break the lines that hold several phrases. A table's row has a word in some cell."""
    lines: list[str] = []
    for line in text.splitlines():
        parts = [part.strip() for part in re.split("[,;|]", line) if part.strip()]
        several = len(parts) > 1 and all(" " in part for part in parts)
        lines += parts if several and not parts[0].startswith("#") else [line]
    return "\n".join(lines)
