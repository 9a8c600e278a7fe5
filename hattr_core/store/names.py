"""Users' names for stores and files, as names that every platform keeps inside their folder."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from hattr_core.errors import InputError

LONGEST_NAME = 50
_LONGEST_FILE_BYTES = 120
_FORBIDDEN = '\\/:*?"<>|'
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.I)


def store_name(typed: str) -> str:
    """The name as typed, if it can be a folder's.

    >>> store_name("  Brontë   novels ")
    'Brontë novels'
    """
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name:
        raise InputError("The store has no name. Type one, such as “novels”.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"The name is too long. Keep it to {LONGEST_NAME} characters.")
    if any(map(_unfit, name)) or name != name.strip("."):
        raise InputError(
            f"A name cannot hold {' '.join(_FORBIDDEN)} or invisible characters, nor begin or "
            "end with a dot. Choose another."
        )
    if _DEVICE.match(name):
        raise InputError(f"Windows keeps the name “{name}” for itself. Choose another.")
    return name


def file_names(uploaded: Iterable[str]) -> list[str]:
    r"""A distinct plain name for each file. Extensions stay, since they tell the format.

    >>> file_names(["../../a.txt.gz", "C:\\texts\\A.txt.gz", "why?.csv", ".."])
    ['a.txt.gz', 'A-2.txt.gz', 'why_.csv', 'file']
    """
    names: dict[str, str] = {}
    for given in uploaded:
        stem, dot, rest = _plain(given).partition(".")
        numbered = (f"{stem}{f'-{n}' * (n > 1)}{dot}{rest}" for n in count(1))
        name = next(each for each in numbered if key(each) not in names)
        names[key(name)] = name
    return list(names.values())


def key(name: str) -> str:
    """Equal for names that macOS or Windows would take for the same file."""
    return unicodedata.normalize("NFC", name).casefold()


def _plain(given: str) -> str:
    name = "".join("_" if _unfit(each) else each for each in re.split(r"[\\/]", given)[-1])
    if len(data := name.encode()) > _LONGEST_FILE_BYTES:
        half = _LONGEST_FILE_BYTES // 2
        name = (data[:half] + b"~" + data[-half:]).decode(errors="ignore")
    name = name.strip(". ") or "file"  # the builder would pass over a hidden file
    return "_" + name if _DEVICE.match(name) else name


def _unfit(character: str) -> bool:
    return character in _FORBIDDEN or not character.isprintable()
