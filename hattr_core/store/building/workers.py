"""Where shards run: in this process, in local processes, or on a Dask cluster."""

import hashlib
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

from hattr_core.errors import SetupError

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


@dataclass(frozen=True)
class Workers:
    executor: Executor
    size: Callable[[], int]  # a cluster may grow or shrink during a build
    wait: Callable[[Future[Any]], Any] = lambda future: future.result()


@contextmanager
def workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`count` processes, by default one per core, or the cluster at `scheduler`."""
    if scheduler:
        from hattr_core.store.building.cluster import Cluster

        with Cluster(scheduler) as cluster:
            yield Workers(cluster, cluster.size, cluster.wait)
        return
    size = min(count or _cores(), _MOST_ON_WINDOWS) if os.name == "nt" else count or _cores()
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


@cache
def code_digest() -> bytes:
    """A hash of the code and data on which a shard's result depends, the same on any platform."""
    package = Path(__file__).parents[2]
    globs = ["attributes.py", "lexicon.py", "patterns.py", "corpus/**/*.py", "extraction/**/*.py"]
    globs += ["decoding.py", "data/lexicon.json.gz", "data/wide.txt"]
    files = sorted(path for glob in globs for path in package.glob(glob))
    return hashlib.sha256(b"".join(f.read_bytes().replace(b"\r\n", b"\n") for f in files)).digest()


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
