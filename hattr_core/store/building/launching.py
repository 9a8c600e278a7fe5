"""Start a background build from uploaded files, and delete or restore a store that one made."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hattr_core.attributes import inventory
from hattr_core.errors import InputError
from hattr_core.extraction.notation import parse_patterns
from hattr_core.home import home
from hattr_core.store import layout, library
from hattr_core.store.building import destination, jobs, uploads
from hattr_core.store.building.jobs import BuildRequest, Job
from hattr_core.store.library import checked_name, name_key


def start(
    name: str,
    files: Sequence[uploads.Upload],
    attributes: str = "ten",
    *,
    separate: bool = False,
    replace: bool = False,
    **options: Any,
) -> Job:
    """Copy the files and start to build. With `separate`, each file is a subcorpus.

    The `options` are those of `build`. Raises InputError if a pattern has a mistake, or the
    name is unusable or, without `replace`, belongs to a store.
    """
    if not files:
        raise InputError("There is nothing to build from. Add at least one file.")
    options["attributes"] = inventory(attributes)
    parse_patterns(options.get("patterns", ()))
    with jobs.CHANGING:
        old = replaced_by(name)
        if old and not replace:
            raise InputError(f"There is already a store named “{old.name}”. Choose another name.")
        name = old.name if old else _unused(checked_name(name))
        folder = jobs.folder() / name
        _remove_earlier_job(folder)
        try:
            saved = uploads.save(files, folder / jobs.UPLOADS / name)
            together = len(files) > 1 and not separate
            paths = [name] if together else [f"{name}/{each}" for each in saved]
            replaces = layout.modified(library.own_folder() / name)
            BuildRequest(paths, replaces, options).write(folder)
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise InputError(
                f"The files cannot be saved in {home()} ({error.strerror}). Free some space "
                "there, or set HATTR_HOME to another folder."
            ) from None
        job = Job(folder)
        job.launch()
    return job


def replaced_by(name: str) -> Path | None:
    """Return the user's store that a build of this name would replace, if there is one."""
    wanted = name_key(checked_name(name))
    same = [path for path in library.own_stores() if name_key(path.name) == wanted]
    return min(same, key=lambda path: path.name != name, default=None)


def delete_store(path: Path) -> None:
    """Delete one of the user's own stores, and the report of the build that made it."""
    _change_own_store(path, destination.delete)


def restore_store(path: Path) -> None:
    """Swap one of the user's own stores with the one that it replaced."""
    _change_own_store(path, destination.restore)


def _change_own_store(path: Path, change: Callable[[Path], None]) -> None:
    """Apply a change, and discard the build's report, which no longer describes the store."""
    if path not in library.own_stores():
        raise InputError(f"“{path.name}” is not among your own stores, so it was left as it is.")
    change(path)
    for job in jobs.jobs():
        if job.out == path and job.status().state == "done":
            job.discard()


def _unused(name: str) -> str:
    if name_key(name) in map(name_key, library.stores()):
        raise InputError(f"The name “{name}” is taken by a store that is not yours to replace.")
    return name


def _remove_earlier_job(folder: Path) -> None:
    for other in jobs.jobs():
        if name_key(other.name) == name_key(folder.name):
            if other.status().state in ("cancelled", "interrupted"):
                raise InputError(
                    f"A build named “{other.name}” is unfinished. Resume or discard it, or "
                    "choose another name."
                )
            other.discard()
    shutil.rmtree(folder, ignore_errors=True)  # an upload that was cut short
