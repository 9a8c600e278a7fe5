"""Measure the builder's speed, recall, scaling and memory. Run it on an idle machine.

    python -m scripts.benchmark_build SAMPLE VERTICAL [--only raw|vertical|scaling]

SAMPLE is a folder of JSON Lines with about ten million words. VERTICAL is a vertical file, which is
repeated to make a large one. Builds are whole `hattr build` commands, start-up included, with the
ten attributes, sentences and no pair sample.
"""

import argparse
import gzip
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from threadpoolctl import threadpool_limits

from hattr_core.attributes import TEN
from hattr_core.corpus import Corpus, Raw
from hattr_core.extraction.matcher import Matcher
from hattr_core.extraction.tagging.tagger import load_pipeline
from hattr_core.patterns import P1_CAP, PAPER_LABELS
from hattr_core.store import Store
from scripts.plain_spacy import plain_hits


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process
    store: Store

    def __str__(self) -> str:
        words = self.store.manifest.words
        return (
            f"{words / 1e6:.1f} M words in {self.seconds:.1f} s, "
            f"{words / self.seconds / 1e6:.2f} M a second, {self.megabytes:.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("vertical_file", type=Path)
    parser.add_argument("--only", choices=["raw", "vertical", "scaling"])
    options = parser.parse_args()
    parts = [(raw, options.sample), (vertical, options.vertical_file), (scaling, options.sample)]
    for part, source in parts:
        if options.only in (None, part.__name__):
            with TemporaryDirectory() as folder:
                part(source, Path(folder))


def raw(sample: Path, folder: Path) -> None:
    ours = build(sample, folder, workers=1)
    print(f"raw text, one core: {ours}", flush=True)
    start = time.perf_counter()
    nlp, matcher = load_pipeline(), Matcher(TEN)
    with threadpool_limits(1):
        plain = Counter(hit for each in passages(sample) for hit in plain_hits(nlp, each, matcher))
    seconds = time.perf_counter() - start
    rate = ours.store.manifest.words / seconds
    print(f"plain spaCy: {seconds:.0f} s, {rate:,.0f} a second; ratio {seconds / ours.seconds:.0f}")

    rows = ours.store.counts.to_dict("records")
    found = Counter({(r["pattern"], r["word"], r["attribute"]): r["count"] for r in rows})
    for name, labels in [("A and N", PAPER_LABELS), ("P1", ("P1",))]:
        cap = P1_CAP if name == "P1" else sys.maxsize
        theirs, mine = (
            Counter({hit: min(n, cap) for hit, n in each.items() if hit[0] in labels})
            for each in (plain, found)
        )
        shared, invented = (theirs & mine).total(), (mine - theirs).total()
        print(f"{name} hits: found {shared} of {theirs.total()}, invented {invented}")


def vertical(source: Path, folder: Path) -> None:
    data = gzip.decompress(source.read_bytes()) if source.suffix == ".gz" else source.read_bytes()
    per_copy = sum(not line.startswith(b"<") for line in data.splitlines() if line)
    copies = 50_000_000 // per_copy
    big = folder / "big.vert.gz"
    big.write_bytes(gzip.compress(data) * copies)
    start = time.perf_counter()
    with gzip.open(big) as file:
        while file.read(1 << 22):
            pass
    reading = time.perf_counter() - start
    run = build(big, folder, workers=1)
    print(
        f"vertical, one core: {run}; {copies * per_copy / run.seconds / 1e6:.2f} M tokens a second"
    )
    print(f"only decompressing and reading: {reading:.1f} s; ratio {run.seconds / reading:.1f}")


def scaling(sample: Path, folder: Path) -> None:
    texts = [text for passage in passages(sample) for text in passage.texts]
    layouts = {
        "one.jsonl": "".join(json.dumps({"text": text}) + "\n" for text in texts),
        "no-newline.txt": " ".join(" ".join(text.split()) for text in texts) + " ",
    }
    for name, content in layouts.items():
        for copies, workers in [(1, 1), (10, 1), (10, 2)]:
            with (folder / name).open("w", encoding="utf-8") as file:
                file.writelines([content] * copies)
            run = build(folder / name, folder, workers)
            print(f"{name} ×{copies}, {workers} worker(s): {run}", flush=True)
        (folder / name).unlink()


def passages(sample: Path) -> Iterator[Raw]:
    every = (passage for shard in Corpus([sample]).shards() for passage in shard.passages())
    return (passage for passage in every if isinstance(passage, Raw))


def build(corpus: Path, folder: Path, workers: int) -> Run:
    out = folder / "store"
    options = ["--out", str(out), "--pair-sample", "0", "--workers", str(workers)]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "hattr_core", "build", str(corpus), *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    if workers == 1 and hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[:1])
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, *(p.memory_info().rss for p in [process, *process.children()]))
        time.sleep(0.1)
    return Run(time.perf_counter() - start, peak / 1e6, Store.open(out))


if __name__ == "__main__":
    main()
