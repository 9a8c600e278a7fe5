"""Background builds. A job's state is kept in a folder, so it survives a restart of the server.

The job's process (`runner`) holds a lock in that folder while it runs. The lock shows whether a job
is running; a process id would not, since ids are reused after a reboot.
"""

import json
import shutil
import subprocess
import sys
import time
import zlib
from dataclasses import dataclass
from pathlib import Path
from threading import RLock, Thread
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from filelock import FileLock, Timeout

from hattr_core.errors import InputError, StoreError
from hattr_core.files import write_whole
from hattr_core.home import home
from hattr_core.store import library
from hattr_core.store.building import destination
from hattr_core.store.building.progress import Stage

REQUEST_VERSION = 1
REQUEST, PROGRESS, FAILURE, DONE = "order.json", "progress.json", "failure.txt", "done"
LOCK, CANCEL, LOG, UPLOADS = "lock", "cancel", "log.txt", "uploads"

State = Literal["running", "cancelled", "interrupted", "failed", "done"]

CHANGING = RLock()  # each browser tab is a thread, and none should see a job half started


class BuildRequest(NamedTuple):
    """What a job is to build."""

    paths: list[str]  # within the job's uploads
    replaces: int | None  # `layout.modified` of the store that the user agreed to replace
    options: dict[str, Any]  # for `build`

    def write(self, job_folder: Path) -> None:
        """Save the request, which makes the folder a job. A nonce makes it unlike any other."""
        record = {"paths": self.paths, "replaces": self.replaces, **self.options}
        record |= {"nonce": uuid4().hex, "format_version": REQUEST_VERSION}
        write_whole(job_folder / REQUEST, json.dumps(record).encode())


@dataclass(frozen=True)
class JobStatus:
    """A job's state, with how far it got or why it failed."""

    state: State
    stage: Stage | None = None
    share: float = 0.0
    message: str = ""


class Job:
    """One background build.

    A later build of the same name reuses the folder, with another `id`. An old Job that a page
    still holds is then stale, and resuming, cancelling or discarding it does nothing.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.out = library.own_folder() / self.name
        self.id = self._current_id()

    def status(self) -> JobStatus:
        """Read the job's state from its folder."""
        with CHANGING:
            running = self._running()  # first: the process leaves its outcome before it ends
        try:
            name, share = json.loads((self.folder / PROGRESS).read_bytes())
            stage = Stage[name]
        except (OSError, ValueError, KeyError):
            stage, share = None, 0.0
        if running:
            return JobStatus("running", stage, share)
        if (self.folder / DONE).exists():
            return JobStatus("done")
        if (self.folder / FAILURE).exists():
            message = (self.folder / FAILURE).read_text(encoding="utf-8")
            return JobStatus("failed", message=message)
        cancelled = (self.folder / CANCEL).exists()
        return JobStatus("cancelled" if cancelled else "interrupted", stage, share)

    def request(self) -> BuildRequest:
        """Read what is to be built. Raises StoreError if the record is unreadable."""
        try:
            record = {**json.loads((self.folder / REQUEST).read_bytes())}
            del record["nonce"]
            if record.pop("format_version") <= REQUEST_VERSION:
                return BuildRequest(record.pop("paths"), record.pop("replaces"), record)
        except (OSError, ValueError, TypeError, KeyError):
            pass
        raise StoreError(
            "This build's record is damaged, or comes from a newer hattr. Discard it and upload "
            "the files again."
        )

    def launch(self) -> None:
        """Start the job's process, and wait until it holds the lock."""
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

    def resume(self) -> None:
        """Start the process again, if it has stopped or failed."""
        with CHANGING:
            if self._is_current() and self.status().state not in ("running", "done"):
                self.launch()

    def cancel(self) -> None:
        """Stop the process, and keep the files and the finished shards."""
        if not (self._is_current() and self._running()):
            return
        (self.folder / CANCEL).touch()
        deadline = time.monotonic() + 10
        while self._running() and time.monotonic() < deadline:
            time.sleep(0.05)

    def discard(self) -> None:
        """Delete the job, with its copies of the files and its shards. No store is touched."""
        with CHANGING:
            if self._is_current():
                self._remove()

    def _is_current(self) -> bool:
        return self.id is not None and self.id == self._current_id()

    def _current_id(self) -> int | None:
        try:
            return zlib.crc32((self.folder / REQUEST).read_bytes())
        except OSError:
            return None

    def _remove(self) -> None:
        if self._running():
            raise InputError(f"“{self.name}” is still being built. Cancel that first.")
        if not (self.folder / DONE).exists():
            destination.abandon(self.out)
        (self.folder / REQUEST).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _running(self) -> bool:
        if not (self.folder / REQUEST).exists():
            return False
        try:
            # Another tab that checks holds the lock only briefly, hence the short timeout.
            with FileLock(self.folder / LOCK).acquire(timeout=0.1, poll_interval=0.02):
                return False
        except Timeout:
            return True


def jobs() -> list[Job]:
    """List every job that has not been discarded, the newest first."""
    with CHANGING:
        requests = sorted(folder().glob(f"*/{REQUEST}"), key=lambda file: -file.stat().st_mtime_ns)
        return [Job(request.parent) for request in requests]


def folder() -> Path:
    """Return the folder that holds the jobs."""
    return home() / "builds"


def _detached() -> dict[str, Any]:
    """Return the Popen options that keep a process alive when the server's terminal closes."""
    if sys.platform == "win32":
        # A hidden console rather than none, or each worker would open a window of its own.
        return {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}
