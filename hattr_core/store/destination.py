"""Put a finished store in place whole, and only where nothing but a store would be lost."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from hattr_core.errors import InputError
from hattr_core.store.manifest import KIND, MANIFEST, SCHEMAS, table_file

_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def workshop_of(out: Path) -> Path:
    """The hidden folder beside a store that keeps the shards of an unfinished build."""
    return out.with_name(f".{out.name}.shards")


@contextmanager
def destination(out: Path) -> Iterator[tuple[Path, Path]]:
    """A folder for shards and an empty one for the store, which becomes `out` on success."""
    out = out.resolve()
    _check_replaceable(out)
    workshop = workshop_of(out)
    fresh, previous = workshop / "store", workshop / "previous"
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
            if previous.exists() and not out.exists():  # killed between the two renames below
                previous.rename(out)
            for leftover in (fresh, previous):
                shutil.rmtree(leftover, ignore_errors=True)
            fresh.mkdir()
            yield workshop, fresh
            _check_replaceable(out)
            if out.exists():
                out.rename(previous)
            fresh.rename(out)
            for shard in workshop.glob("*.shard"):
                shard.unlink()
    finally:
        if not any(workshop.glob("*.shard")) and (out.exists() or not previous.exists()):
            shutil.rmtree(workshop, ignore_errors=True)


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    remedy = "Nothing was changed. Give --out a new or empty folder."
    if not out.is_dir():
        raise InputError(f"{out} is a file, not a store. {remedy}")
    found = {path.name for path in out.iterdir()} - _DESKTOP_LITTER
    foreign = found - {MANIFEST, *(table_file(out, name).name for name in SCHEMAS)}
    if found and not _has_our_manifest(out):
        raise InputError(f"{out} is not empty and not a store. {remedy}")
    if foreign:
        raise InputError(f"{out} holds {min(foreign)}, which is not part of a store. {remedy}")


def _has_our_manifest(folder: Path) -> bool:
    try:
        return json.loads((folder / MANIFEST).read_bytes())["kind"] == KIND
    except (OSError, ValueError, KeyError, TypeError):
        return False
