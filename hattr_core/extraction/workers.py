"""Where shards run: in this process, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread
from typing import Any

from hattr_core.errors import SetupError


@dataclass(frozen=True)
class Workers:
    executor: Executor
    size: Callable[[], int]  # a cluster may grow or shrink during a build


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`count` processes, by default one per core, or the cluster at `scheduler`."""
    if scheduler:
        with _connect(scheduler) as client:
            yield Workers(client.get_executor(pure=False), lambda: len(client.nthreads()))
        return
    size = count or _cores()
    if size == 1:
        yield Workers(_Here(), lambda: 0)
        return
    # Spawning behaves the same on every platform, and forking a threaded process can hang.
    pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(pool, lambda: size)
    except BrokenExecutor:
        raise SetupError(
            "A worker process died, perhaps for lack of memory. Run the same command again, with "
            "fewer --workers if need be: finished shards are kept."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


class _Here(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SetupError(
            '--scheduler needs Dask. In the hattr checkout, run: pip install ".[cluster]"'
        ) from None
    try:
        return Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"No Dask scheduler answers at {scheduler} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints."
        ) from None
