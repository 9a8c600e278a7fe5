"""A user's gold and prediction files, kept in their data folder so that links to them last."""

from pathlib import Path, PurePath
from threading import Lock

from hattr_core.errors import SetupError
from hattr_core.files import file_name, write_whole
from hattr_core.home import home
from hattr_core.tables import UserFile

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_naming = Lock()  # two visitors may upload under one name at once


def saved_gold(folder: str = "gold") -> dict[str, Path]:
    """List the files in a subfolder by stem, or by full name where two share a stem."""
    found: dict[str, Path] = {}
    for suffix in SUFFIXES:
        for path in sorted((home() / folder).glob(f"*{suffix}")):
            found[path.name if path.stem in found else path.stem] = path
    return found


def save_gold(file: UserFile, folder: str = "gold") -> str:
    """Keep a file as it came, whole or not at all, and return its key. Overwrites no other."""
    name, directory = PurePath(file.name), home() / folder
    stem = file_name(name.stem)
    suffix = name.suffix.lower() if name.suffix.lower() in SUFFIXES else ".txt"
    key, copies = stem, 1
    try:
        with _naming:
            saved = saved_gold(folder)
            taken = {each.casefold(): each for each in saved}
            while other := taken.get(key.casefold()):
                if saved[other].read_bytes() == file.data:
                    return other
                copies += 1
                key = f"{stem}-{copies}"
            directory.mkdir(parents=True, exist_ok=True)
            write_whole(directory / f"{key}{suffix}", file.data)
    except OSError as error:
        raise SetupError(
            f"{file.name} cannot be saved in {directory}: {error.strerror}. Free some space, or "
            "set HATTR_HOME to a folder that you can write to."
        ) from error
    return key
