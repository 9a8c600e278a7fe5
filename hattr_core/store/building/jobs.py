"""Builds in the background. A job is a folder, so it outlives the page and the server.

The process (`runner`) holds the folder's lock for as long as it lives. Whether a job is
running is therefore known without process numbers, which a restarted computer gives out again.
"""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import RLock, Thread
from typing import IO, Any, Literal

from filelock import FileLock, Timeout

from hattr_core.attributes import inventory
from hattr_core.errors import InputError, StoreError
from hattr_core.home import home
from hattr_core.store import library, names
from hattr_core.store.building import destination

ORDER_VERSION = 1
ORDER, PROGRESS, FAILURE, DONE = "order.json", "progress.json", "failure.txt", "done"
LOCK, CANCEL, LOG, UPLOADS = "lock", "cancel", "log.txt", "uploads"

State = Literal["running", "cancelled", "interrupted", "failed", "done"]

_changing = RLock()  # each browser tab is a thread, and none should see a job half started


@dataclass(frozen=True)
class Order:
    """What to build."""

    paths: list[str]  # within the job's uploads
    attributes: list[str]
    format: str | None
    replaces: int | None  # the `stamp` of the store that the user agreed to lose
    format_version: int = ORDER_VERSION


@dataclass(frozen=True)
class Status:
    state: State
    stage: str = ""
    share: float = 0.0
    message: str = ""


class Job:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.out = library.own_folder() / self.name

    def status(self) -> Status:
        with _changing:
            running = self._running()  # first: the process leaves its outcome before it ends
        try:
            stage, share = json.loads((self.folder / PROGRESS).read_bytes())
        except (OSError, ValueError):
            stage, share = "", 0.0
        if running:
            return Status("running", stage, share)
        if (self.folder / DONE).exists():
            return Status("done")
        if (self.folder / FAILURE).exists():
            return Status("failed", message=(self.folder / FAILURE).read_text(encoding="utf-8"))
        cancelled = (self.folder / CANCEL).exists()
        return Status("cancelled" if cancelled else "interrupted", stage, share)

    def order(self) -> Order:
        try:
            order = Order(**json.loads((self.folder / ORDER).read_bytes()))
            if order.format_version <= ORDER_VERSION:
                return order
        except (OSError, ValueError, TypeError):
            pass
        raise StoreError(
            "This build's record is damaged, or comes from a newer hattr. Discard it and upload "
            "the files again."
        )

    def resume(self) -> None:
        with _changing:
            if (self.folder / ORDER).exists() and self.status().state not in ("running", "done"):
                self._launch()

    def cancel(self) -> None:
        """Stop the process, and keep the files and the finished shards."""
        if self._running():
            (self.folder / CANCEL).touch()
        deadline = time.monotonic() + 10
        while self._running() and time.monotonic() < deadline:
            time.sleep(0.05)

    def discard(self) -> None:
        """Forget the job, with its copies of the files and its shards. No store is touched."""
        with _changing:
            self._remove()

    def _remove(self) -> None:
        if self._running():
            raise InputError(f"“{self.name}” is still being built. Cancel that first.")
        if not (self.folder / DONE).exists():
            destination.abandon(self.out)
        (self.folder / ORDER).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _running(self) -> bool:
        if not (self.folder / ORDER).exists():
            return False
        try:
            # The wait tells the process from another tab that is asking the same question.
            with FileLock(self.folder / LOCK).acquire(timeout=0.1, poll_interval=0.02):
                return False
        except Timeout:
            return True

    def _launch(self) -> None:
        for name in (CANCEL, FAILURE, PROGRESS):
            (self.folder / name).unlink(missing_ok=True)
        command = [sys.executable, "-m", "hattr_core.store.building.runner"]
        with (self.folder / LOG).open("ab") as log:
            process = subprocess.Popen(
                [*command, str(self.folder.absolute()), str(self.out.absolute())],
                cwd=Path(__file__).parents[3],  # this very hattr, even if it is not installed
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                **_detached(),
            )
        assert process.stdout
        with process.stdout as signal:
            signal.readline()  # it has the lock, or has died
        Thread(target=process.wait, daemon=True).start()


def jobs() -> list[Job]:
    """Every job that has not been discarded, by name."""
    with _changing:
        return [Job(order.parent) for order in sorted(_folder().glob(f"*/{ORDER}"))]


def replaced_by(name: str) -> Path | None:
    """The user's store that a build of this name would replace."""
    wanted = names.key(names.store_name(name))
    same = [path for path in library.own_stores() if names.key(path.name) == wanted]
    return min(same, key=lambda path: path.name != name, default=None)


def start(
    name: str,
    files: Sequence[tuple[str, IO[bytes]]],
    attributes: str = "ten",
    format: str | None = None,
    *,
    separate: bool = False,
    replace: bool = False,
) -> Job:
    """Copy the files and start to build. With `separate`, each file is a subcorpus."""
    if not files:
        raise InputError("There is nothing to build from. Add at least one file.")
    chosen = list(inventory(attributes))
    with _changing:
        old = replaced_by(name)
        if old and not replace:
            raise InputError(f"There is already a store named “{old.name}”. Choose another name.")
        job = Job(_folder() / (old.name if old else _unused(names.store_name(name))))
        _make_way(job)
        plain = names.file_names(given for given, _ in files)
        paths = [f"{job.name}/{each}" for each in plain]
        together = len(files) > 1 and not separate
        order = Order([job.name] if together else paths, chosen, format, stamp(job.out))
        try:
            (job.folder / UPLOADS / job.name).mkdir(parents=True, exist_ok=True)
            for path, (_, source) in zip(paths, files, strict=True):
                source.seek(0)
                with (job.folder / UPLOADS / path).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
            (job.folder / ORDER).write_text(json.dumps(asdict(order)), encoding="utf-8")
        except OSError as error:
            shutil.rmtree(job.folder, ignore_errors=True)
            raise InputError(
                f"The files cannot be saved in {home()} ({error.strerror}). Free some space "
                "there, or set HATTR_HOME to another folder."
            ) from None
        job._launch()
    return job


def delete_store(path: Path) -> None:
    """Delete one of the user's own stores, and the report of the build that made it."""
    if path not in library.own_stores():
        raise InputError(f"“{path.name}” is not among your own stores, so it was not deleted.")
    destination.delete(path)
    for job in jobs():
        if job.out == path and job.status().state == "done":
            job.discard()


def stamp(store: Path) -> int | None:
    """Tells a store from one that was built in its place later. None if there is none."""
    return max((file.stat().st_mtime_ns for file in store.glob("*.parquet")), default=None)


def _folder() -> Path:
    return home() / "builds"


def _unused(name: str) -> str:
    if names.key(name) in map(names.key, library.stores()):
        raise InputError(f"The name “{name}” is taken by a store that is not yours to replace.")
    return name


def _make_way(job: Job) -> None:
    for other in jobs():
        if names.key(other.name) == names.key(job.name):
            if other.status().state in ("cancelled", "interrupted"):
                raise InputError(
                    f"A build named “{other.name}” is unfinished. Resume or discard it, or "
                    "choose another name."
                )
            other._remove()
    shutil.rmtree(job.folder, ignore_errors=True)  # an upload that was cut short


def _detached() -> dict[str, Any]:
    """Out of reach of the Ctrl-C or the closed terminal that stops the server."""
    if sys.platform == "win32":
        # A hidden console rather than none, or each worker would open a window of its own.
        return {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}
