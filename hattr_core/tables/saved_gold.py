"""A user's own gold files, kept in their data folder so that a link to one survives a reload."""

import re
from pathlib import Path, PurePath

from hattr_core.errors import SetupError
from hattr_core.home import home
from hattr_core.tables import UserFile

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


def saved_gold() -> dict[str, Path]:
    """The files by stem, or by full name where two share a stem."""
    found: dict[str, Path] = {}
    for suffix in SUFFIXES:
        for path in sorted((home() / "gold").glob(f"*{suffix}")):
            found[path.name if path.stem in found else path.stem] = path
    return found


def save_gold(file: UserFile) -> str:
    """Keep an upload as it came, and return its key. No other file is ever overwritten."""
    name = PurePath(file.name)
    stem = re.sub(r"[^\w-]+", "-", name.stem).strip("-")[:60] or "gold"
    suffix = name.suffix.lower() if name.suffix.lower() in SUFFIXES else ".txt"
    folder, saved = home() / "gold", saved_gold()
    taken = {key.casefold() for key in saved}
    key, copies = stem, 1
    try:
        while key.casefold() in taken:
            if key in saved and saved[key].read_bytes() == file.data:
                return key
            copies += 1
            key = f"{stem}-{copies}"
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"{key}{suffix}").open("xb") as stream:
            stream.write(file.data)
    except OSError as error:
        raise SetupError(
            f"{file.name} cannot be saved in {folder}: {error.strerror}. Set HATTR_HOME to a "
            "folder that you can write to."
        ) from error
    return key
