"""python -m scripts.shipped_corpus CLONES OUT [--store DIR] [--skip-cleaning]"""

import argparse
import sys
from pathlib import Path

from hattr_core.errors import HattrError
from hattr_core.store.building.build import build as build_store
from hattr_core.store.report import Report
from scripts.shipped_corpus import clones, sources
from scripts.shipped_corpus.build import build
from scripts.shipped_corpus.trimming import trim

MOST_BYTES = 50_000_000  # of the store, so that the package stays under 90 MB


def main() -> None:
    """Clean the sources, and build the store if asked."""
    parser = argparse.ArgumentParser(
        prog="python -m scripts.shipped_corpus",
        description="Rebuild the shipped store, and the text behind it, from its pinned sources.",
    )
    parser.add_argument("clones", type=Path, help="where the repositories are, or are to go")
    parser.add_argument("out", type=Path, help="where to write the corpus")
    parser.add_argument(
        "--record",
        action="store_true",
        help="first rewrite the list of files to read; needed after editing sources.toml",
    )
    parser.add_argument("--store", type=Path, help="then build the store from it in this folder")
    parser.add_argument(
        "--skip-cleaning", action="store_true", help="use the corpus that an earlier run left"
    )
    arguments = parser.parse_args()
    if arguments.skip_cleaning and not (arguments.out / "report.json").is_file():
        parser.error(f"{arguments.out} holds no finished corpus. Leave out --skip-cleaning.")
    table = sources.pinned()
    try:
        if arguments.record:
            sources.record_files({s.name: clones.readable(arguments.clones, s) for s in table})
        if not arguments.skip_cleaning:
            build(table, sources.recorded_files(), arguments.clones, arguments.out)
        if arguments.store:
            folders = list(dict.fromkeys(arguments.out / source.subcorpus for source in table))
            _make_store(folders, arguments.out / "whole-store", arguments.store)
    except (HattrError, OSError) as error:
        sys.exit(str(error))


def _make_store(folders: list[Path], whole: Path, shipped: Path) -> None:
    """Build a store with every phrase, and copy as much of it as can be shipped."""
    store = build_store(
        folders,
        whole,
        attributes="wide,everyday",
        sentences=False,
        keep_shards=True,
        progress=lambda stage, share: print(f"{stage}: {share:.1%}", file=sys.stderr, flush=True),
    )
    print(Report.of(trim(store, shipped, MOST_BYTES)).to_text())


if __name__ == "__main__":
    main()
