"""The process of a background build. Run it as a module, with JOB_FOLDER and STORE_FOLDER."""

import json
import os
import shutil
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from threading import Thread

from filelock import FileLock

from hattr_core.errors import HattrError, InputError
from hattr_core.files import write_whole
from hattr_core.store import layout
from hattr_core.store.building import jobs
from hattr_core.store.building.progress import Stage

_SHARD_BYTES = 1_000_000  # uploads are small, and should still move the bar and fill the cores


def main(folder: Path, out: Path) -> None:
    """Build a job's store, and leave the outcome in the job's folder."""
    with FileLock(folder / jobs.LOCK).acquire(timeout=5):
        with suppress(OSError):  # the server may be gone already
            os.write(1, b"running\n")
        os.dup2(2, 1)
        Thread(target=_exit_when_cancelled, args=[folder], daemon=True).start()
        try:
            _build(folder, out)
        except Exception as error:
            traceback.print_exc()
            (folder / jobs.FAILURE).write_bytes(_message(error, folder).encode(errors="replace"))
        else:
            (folder / jobs.DONE).touch()
            shutil.rmtree(folder / jobs.UPLOADS, ignore_errors=True)


def _build(folder: Path, out: Path) -> None:
    from hattr_core.store.building.build import build

    request = jobs.Job(folder).request()

    def progress(stage: Stage, share: float) -> None:
        # The last call comes just before the new store takes the old one's place.
        if share in (0, 1) and layout.modified(out) not in (None, request.replaces):
            raise InputError(
                f"Another store named “{out.name}” has appeared since this build began, and was "
                "left as it is. Delete it and try again, or discard this build."
            )
        with suppress(PermissionError):  # Windows, while a page is reading the file
            write_whole(folder / jobs.PROGRESS, json.dumps([stage.name, share]).encode())

    paths = [folder / jobs.UPLOADS / path for path in request.paths]
    build(paths, out, shard_bytes=_SHARD_BYTES, progress=progress, **request.options)


def _exit_when_cancelled(folder: Path) -> None:
    """Exit as soon as the job is cancelled. No store is harmed, and the workers exit too."""
    while folder.exists() and not (folder / jobs.CANCEL).exists():
        time.sleep(0.1)
    os._exit(1)


def _message(error: Exception, folder: Path) -> str:
    if isinstance(error, HattrError):  # users know their files by name, not by our copies' paths
        return str(error).replace(f"{folder / jobs.UPLOADS}{os.sep}", "")
    if isinstance(error, OSError):
        return f"The store cannot be written ({error.strerror or error}). Mend that and try again."
    return (
        f"The build stopped on an unexpected error ({error!r}). If it does so again, report it "
        f"with the file {folder / jobs.LOG}."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
