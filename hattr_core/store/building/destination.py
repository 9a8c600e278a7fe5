"""Put a finished store in place whole, and only where nothing but a store would be lost.

On Linux and macOS the old and the new store change places in one step. Elsewhere the old one is
first renamed to .NAME.previous; if the build is killed just then, hattr reads the store from there,
and the next build moves it back.
"""

import ctypes
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hattr_core.errors import InputError, StoreError
from hattr_core.store.layout import FILES, MANIFEST, REQUIRED_TABLES, backup_folder, table_file
from hattr_core.store.manifest import KIND, Manifest

_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini"}
_ELSEWHERE = "Nothing was changed. Build the store in a new or empty folder."
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2  # from Linux's headers; macOS has 2 as RENAME_SWAP


def staging_folder(out: Path) -> Path:
    """Return the hidden folder beside a store that holds an unfinished build's checkpoints."""
    return out.with_name(f".{out.name}.shards")


@contextmanager
def destination(out: Path, keep_shards: bool = False) -> Iterator[tuple[Path, Path]]:
    """Yield the staging folder and an empty folder for the store, which becomes `out` at the end.

    Raises InputError if `out` holds anything but a store, or another build is writing it.
    """
    out = out.expanduser().resolve()
    _check_replaceable(out)
    with _staging(out) as staging:
        fresh = staging / "store"
        fresh.mkdir()
        yield staging, fresh
        for file in fresh.iterdir():  # else a power cut could leave the names without the data
            with file.open("r+b") as written:
                os.fsync(written.fileno())
        _check_replaceable(out)
        if not out.exists():
            fresh.rename(out)
        elif not _exchange(fresh, out):
            # If the process dies between these, readers use the backup; see `layout.locate`.
            out.rename(backup_folder(out))
            fresh.rename(out)
        if not keep_shards:
            drop_checkpoints(staging)


def holds_hits(out: Path) -> bool:
    """Tell whether a store with hits is at `out`. One that cannot be read may have some."""
    out = out.expanduser()
    try:
        return Manifest.read(out).has_hits
    except StoreError:
        return _is_store(out)


def drop_checkpoints(staging: Path) -> None:
    """Remove the shard results from a staging folder."""
    for checkpoint in staging.glob("*.shard"):
        checkpoint.unlink()


def abandon(out: Path) -> None:
    """Remove what an unfinished build of `out` has kept. A store that was there stays."""
    out = out.resolve()
    if staging_folder(out).exists():
        with _staging(out) as staging:
            drop_checkpoints(staging)


def delete(store: Path) -> None:
    """Remove a store, even a damaged one, but nothing else. Of a link, only the link goes."""
    if store.is_symlink():
        store.unlink()
        return
    with _staging(store) as staging:
        if foreign := _foreign(store):
            raise InputError(
                f"{store} holds {foreign}, which is not part of a store. Nothing was deleted. "
                "Move that out of the folder first."
            )
        store.rename(staging / "store")  # in one step, so that no half of it is ever listed


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, and tell whether the platform and the disk could do so."""
    names = os.fsencode(first), os.fsencode(second)
    with suppress(AttributeError):  # an older C library
        if sys.platform == "linux":
            rename = ctypes.CDLL(None).renameat2
            return rename(_AT_FDCWD, names[0], _AT_FDCWD, names[1], _RENAME_EXCHANGE) == 0
        if sys.platform == "darwin":
            return ctypes.CDLL(None).renamex_np(*names, _RENAME_EXCHANGE) == 0
    return False


@contextmanager
def _staging(out: Path) -> Iterator[Path]:
    """Lock and tidy the staging folder, and remove it at the end unless it holds checkpoints."""
    staging = staging_folder(out)
    try:
        staging.mkdir(parents=True, exist_ok=True)
        lock = FileLock(staging / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another build is writing {out}. Wait for it, or stop it.") from None
    except OSError as error:
        raise InputError(
            f"Cannot write in {out.parent} ({error.strerror}). Choose another folder."
        ) from None
    try:
        with lock:
            _tidy(staging, out)
            try:
                yield staging
            finally:
                _tidy(staging, out)
    finally:
        with suppress(OSError):
            if {path.name for path in staging.iterdir()} - _SYSTEM_FILES <= {"lock"}:
                shutil.rmtree(staging)


def _tidy(staging: Path, out: Path) -> None:
    """Put a store that was set aside back in place, and remove whatever is half written."""
    for leftover in ("store", "old"):
        shutil.rmtree(staging / leftover, ignore_errors=True)
    backup = backup_folder(out)
    if backup.exists() and not out.exists():
        backup.rename(out)
    elif backup.exists():
        backup.rename(staging / "old")  # first, so that half of it is never taken for the store
        shutil.rmtree(staging / "old", ignore_errors=True)
    for partial in staging.glob("*.partial"):
        partial.unlink()


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise InputError(f"{out} is a file, not a store. {_ELSEWHERE}")
    if {path.name for path in out.iterdir()} - _SYSTEM_FILES and not _is_store(out):
        raise InputError(f"{out} is not empty and not a store. {_ELSEWHERE}")
    if foreign := _foreign(out):
        raise InputError(f"{out} holds {foreign}, which is not part of a store. {_ELSEWHERE}")
    if out == Path.cwd() or os.path.ismount(out):
        raise InputError(
            f"{out} is the current folder or a whole disk, so a finished store cannot take its "
            "place. Run the command from another folder, or build into a new one."
        )


def _foreign(folder: Path) -> str | None:
    """Return the first name in a folder that is not part of a store, if there is one."""
    ours = FILES | _SYSTEM_FILES
    return min((p.name for p in folder.iterdir() if p.name not in ours or p.is_dir()), default=None)


def _is_store(folder: Path) -> bool:
    """Recognise a store by its tables or its manifest, so that a damaged one can be rebuilt."""
    if all(table_file(folder, name).is_file() for name in REQUIRED_TABLES):
        return True
    try:
        return json.loads((folder / MANIFEST).read_bytes())["kind"] == KIND
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return False
