"""Time the evaluation tables and the reading of a long phrase list.

    python -m scripts.benchmark_evaluation

Each figure is the median of five runs. A run of the tables opens the shipped store afresh.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from hattr_core.evaluation.experiments import pattern_hits, run_experiment
from hattr_core.evaluation.shipped import SHIPPED
from hattr_core.model import Model, Settings
from hattr_core.store import Store
from hattr_core.tables import UserFile
from hattr_core.tables.phrases import read_phrases

PHRASES = 100_000


def main() -> None:
    print(f"{os.cpu_count()} cores")
    for model, attributes in [("paper", "ten"), ("smoothed", "ten"), ("paper", "wide")]:
        timed(f"all tables, {model} model, {attributes}", partial(tables, model, attributes))
    command = [sys.executable, "-m", "hattr_core", "evaluate"]
    timed("hattr evaluate", partial(subprocess.run, command, capture_output=True, check=True))
    for name, header, line in [
        ("lines", "", "hot soup{}\n"),
        ("a gold table", "adjective,noun,attributes\n", "hot,soup{},taste\n"),
    ]:
        data = (header + "".join(map(line.format, range(PHRASES)))).encode()
        timed(f"{PHRASES:,} phrases from {name}", partial(phrases, data))


def tables(name: str, attributes: str) -> None:
    """Compute the pattern hits and the experiment of every shipped gold set."""
    model = Model(Store.open(), Settings(model=name, attributes=attributes))
    pattern_hits(model)
    for entry in SHIPPED.values():
        run_experiment(model, entry.gold(model.attributes)).table()


def phrases(data: bytes) -> None:
    """Read a list of phrases as an upload is read."""
    read_phrases(UserFile("phrases", data))


def timed(name: str, job: Callable[[], object]) -> None:
    """Print the median time of five runs."""
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - start)
    print(f"{name:<40}{statistics.median(seconds):6.2f} s", flush=True)


if __name__ == "__main__":
    main()
