"""python -m scripts.shipped_corpus CLONES OUT [--store DIR]"""

import argparse
import sys
from pathlib import Path

from hattr_core.cli.build import build as build_store
from hattr_core.errors import HattrError
from scripts.shipped_corpus import clones, sources
from scripts.shipped_corpus.build import build

PAIR_SAMPLE = 100_000_000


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
    arguments = parser.parse_args()
    table = sources.pinned()
    try:
        if arguments.record:
            sources.record_files({s.name: clones.readable(arguments.clones, s) for s in table})
        build(table, sources.recorded_files(), arguments.clones, arguments.out)
        if arguments.store:
            folders = list(dict.fromkeys(arguments.out / source.subcorpus for source in table))
            build_store(
                folders, arguments.store, "wide,everyday", pair_sample=PAIR_SAMPLE, sentences=False
            )
    except (HattrError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
