"""Build a store without the corrections' list of shape, colour and taste words.

    python -m scripts.build_without_word_list CORPUS... --out DIR

The list shares adjectives with Experiment 1's gold. Evaluating this store beside an ordinary one
shows how much of that experiment's score is owed to it. Only the ten attributes are matched, and no
phrases are counted, so nothing is tagged but the windows around attributes and for P1.
"""

import argparse
from pathlib import Path

from hattr_core.extraction.tagging import corrections
from hattr_core.store.building.build import build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    corrections.QUALITIES = frozenset()
    # In this process alone, because a worker would import the list afresh.
    build(options.corpus, options.out, pair_sample=0, sentences=False, processes=1)


if __name__ == "__main__":
    main()
