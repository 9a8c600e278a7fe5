"""Put a finished store in place whole, and only where nothing but a store would be lost."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hattr_core.errors import InputError
from hattr_core.store.manifest import FILES, KIND, MANIFEST, SCHEMAS, table_file

_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_ELSEWHERE = "Nothing was changed. Give --out a new or empty folder."


def workshop_of(out: Path) -> Path:
    """The hidden folder beside a store that keeps the shards of an unfinished build."""
    return out.with_name(f".{out.name}.shards")


@contextmanager
def destination(out: Path) -> Iterator[tuple[Path, Path]]:
    """A folder for shards and an empty one for the store, which becomes `out` on success."""
    out = out.expanduser().resolve()
    _check_replaceable(out)
    with _workshop(out) as workshop:
        fresh = workshop / "store"
        fresh.mkdir()
        yield workshop, fresh
        for file in fresh.iterdir():  # else a power cut could leave the names without the data
            with file.open("r+b") as written:
                os.fsync(written.fileno())
        _check_replaceable(out)
        if out.exists():
            out.rename(workshop / "previous")
        fresh.rename(out)
        _drop_shards(workshop)


def abandon(out: Path) -> None:
    """Remove what an unfinished build of `out` has kept. A store that was there stays."""
    out = out.resolve()
    if workshop_of(out).exists():
        with _workshop(out) as workshop:
            _drop_shards(workshop)


def delete(store: Path) -> None:
    """Remove a store, even a damaged one, but nothing else. Of a link, only the link goes."""
    if store.is_symlink():
        store.unlink()
        return
    if foreign := _foreign(store):
        raise InputError(
            f"{store} holds {foreign}, which is not part of a store. Nothing was deleted. "
            "Move that out of the folder first."
        )
    with _workshop(store) as workshop:
        store.rename(workshop / "store")  # in one step, so that no half of it is ever listed


@contextmanager
def _workshop(out: Path) -> Iterator[Path]:
    """The workshop, locked and holding only shards. It goes when it has nothing worth keeping."""
    workshop = workshop_of(out)
    try:
        workshop.mkdir(parents=True, exist_ok=True)
        lock = FileLock(workshop / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another build is writing {out}. Wait for it, or stop it.") from None
    except OSError as error:
        raise InputError(
            f"Cannot write in {out.parent} ({error.strerror}). Choose another --out."
        ) from None
    try:
        with lock:
            _tidy(workshop, out)
            try:
                yield workshop
            finally:
                _tidy(workshop, out)
    finally:
        with suppress(OSError):
            if {path.name for path in workshop.iterdir()} - _DESKTOP_LITTER <= {"lock"}:
                shutil.rmtree(workshop)


def _tidy(workshop: Path, out: Path) -> None:
    previous = workshop / "previous"
    if previous.exists() and not out.exists():  # stopped between the two renames
        previous.rename(out)
    with suppress(FileNotFoundError):  # so that half of it is never taken for the store
        shutil.rmtree(workshop / "old", ignore_errors=True)
        previous.rename(workshop / "old")
    for leftover in ("store", "old"):
        shutil.rmtree(workshop / leftover, ignore_errors=True)
    for partial in workshop.glob("*.partial"):
        partial.unlink()


def _drop_shards(workshop: Path) -> None:
    for shard in workshop.glob("*.shard"):
        shard.unlink()


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise InputError(f"{out} is a file, not a store. {_ELSEWHERE}")
    if {path.name for path in out.iterdir()} - _DESKTOP_LITTER and not _is_store(out):
        raise InputError(f"{out} is not empty and not a store. {_ELSEWHERE}")
    if foreign := _foreign(out):
        raise InputError(f"{out} holds {foreign}, which is not part of a store. {_ELSEWHERE}")
    if out == Path.cwd() or os.path.ismount(out):
        raise InputError(
            f"{out} is the current folder or a whole disk, so a finished store cannot take its "
            "place. Run the command from another folder, or give --out a new one."
        )


def _foreign(folder: Path) -> str | None:
    """The first thing in a folder that no store has."""
    ours = FILES | _DESKTOP_LITTER
    return min((p.name for p in folder.iterdir() if p.name not in ours or p.is_dir()), default=None)


def _is_store(folder: Path) -> bool:
    """By its tables or by its manifest, so that a damaged store can be built again in place."""
    if all(table_file(folder, name).is_file() for name in SCHEMAS.keys() - {"concordance"}):
        return True
    try:
        return json.loads((folder / MANIFEST).read_bytes())["kind"] == KIND
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return False
