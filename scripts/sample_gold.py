"""Draw the items of the two model-labelled gold sets from the shipped store.

    python -m scripts.sample_gold NOUNS [--out FOLDER]

NOUNS is a table whose column `noun` holds Almuhareb and Poesio's (2005) 402 nouns. The script says
how many of the drawn items the shipped sets hold. With --out it writes the items, without labels,
as lists that the annotation page and `hattr predict` read. It shows no count or prediction.
"""

import argparse
from pathlib import Path

import pandas as pd

from hattr_core.annotation.sampling import sample_nouns, sample_phrases
from hattr_core.evaluation.shipped import SHIPPED
from hattr_core.store import Store
from hattr_core.tables import read_table
from hattr_core.tables.writing import to_csv

SEED = 2010
SIZE = 100
# The paper picked 15 adjectives "of all ambiguity levels in WordNet", and does not list them.
AMBIGUOUS = [
    "huge", "rapid", "brief", "red", "warm", "fast", "small", "long",
    "short", "sweet", "cold", "sharp", "hot", "light", "heavy",
]  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nouns", type=Path)
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    targets = [row.cells["noun"] for row in read_table(options.nouns, ["noun"], ["noun"]).rows]
    store = Store.open()
    drawn = {
        "sampled-nouns": sample_nouns(store, SIZE, seed=SEED, targets=targets),
        "sampled-phrases": sample_phrases(
            store, SIZE, seed=SEED, targets=targets, ambiguous=AMBIGUOUS
        ),
    }
    for key, items in drawn.items():
        if options.out:
            table = pd.DataFrame(sorted(items))
            options.out.mkdir(parents=True, exist_ok=True)
            (options.out / f"{key}.csv").write_bytes(to_csv(table.loc[:, table.any()]))
    for key, items in drawn.items():
        held = sum(item in SHIPPED[key].gold().labels for item in items)
        print(f"{key}: {len(items)} drawn, of which the shipped set holds {held}")


if __name__ == "__main__":
    main()
