"""python -m scripts.shipped_corpus CLONES OUT"""

import argparse
import sys
from pathlib import Path

from hattr_core.errors import HattrError
from scripts.shipped_corpus import clones, sources
from scripts.shipped_corpus.build import build


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.shipped_corpus",
        description="Rebuild the text behind the shipped store from its pinned sources.",
    )
    parser.add_argument("clones", type=Path, help="where the repositories are, or are to go")
    parser.add_argument("out", type=Path, help="where to write the corpus")
    parser.add_argument(
        "--record",
        action="store_true",
        help="first rewrite the list of files to read; needed after editing sources.toml",
    )
    arguments = parser.parse_args()
    table = sources.pinned()
    try:
        if arguments.record:
            sources.record_files({s.name: clones.readable(arguments.clones, s) for s in table})
        build(table, sources.recorded_files(), arguments.clones, arguments.out)
    except (HattrError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
