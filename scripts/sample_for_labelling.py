"""Draw attested phrases and common adjectives to label by docs/labelling.md.

    python -m scripts.sample_for_labelling OUT [--exclude GOLD]...

Writes OUT/phrases.csv and OUT/adjectives.csv, without counts or predictions. Phrases of the
shipped gold sets and of each GOLD are never drawn, so that those sets can still measure a model.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from hattr_core.lexicon import DATA, lexicon
from hattr_core.store import Store
from hattr_core.tables.gold import read_gold

SEED = 2010
COMMON_ADJECTIVES = 5000
AMBIGUOUS = Path(__file__).parent / "data" / "ambiguous-adjectives.txt"
# Nouns to draw for an adjective. The list of ambiguous ones starts with the most ambiguous.
AMBIGUOUS_QUOTAS = [(70, 70), (None, 18)]
OTHER_QUOTAS = [(400, 10), (1700, 4)]
BOOK_WEIGHT = 0.3  # the books are old, and two thirds of the corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--exclude", type=Path, action="append", default=[])
    options = parser.parse_args()
    pairs = attested_pairs(Store.open())
    ranked = pairs.groupby("adjective")["weight"].sum().sort_values(ascending=False).index.tolist()
    golds = [*options.exclude, *(DATA / "gold").glob("*-phrases.csv")]
    excluded = {tuple(item) for gold in golds for item in read_gold(gold).labels}
    pairs = pairs[~pd.MultiIndex.from_frame(pairs[["adjective", "noun"]]).isin(excluded)]
    options.out.mkdir(parents=True, exist_ok=True)
    draw(pairs, quotas(ranked)).to_csv(options.out / "phrases.csv", index=False)
    common = pd.DataFrame({"adjective": sorted(ranked[:COMMON_ADJECTIVES])})
    common.to_csv(options.out / "adjectives.csv", index=False)


def attested_pairs(store: Store) -> pd.DataFrame:
    """The pairs of dictionary words, each weighted by its frequency."""
    pairs, words = store.table("pairs").to_pandas(), lexicon()
    known = pairs["adjective"].isin(words.adjectives) & pairs["noun"].isin(words.nouns)
    pairs = pairs[known & (pairs["adjective"].str.len() > 2) & (pairs["noun"].str.len() > 2)]
    weight = pairs["count"] * np.where(pairs["subcorpus"] == "books", BOOK_WEIGHT, 1)
    return pairs.assign(weight=weight).groupby(["adjective", "noun"])["weight"].sum().reset_index()


def quotas(ranked: list[str]) -> dict[str, int]:
    """How many nouns to draw for each adjective."""
    ambiguous = AMBIGUOUS.read_text(encoding="utf-8").split()
    others = [adjective for adjective in ranked if adjective not in ambiguous]
    found: dict[str, int] = {}
    for adjectives, tiers in [(ambiguous, AMBIGUOUS_QUOTAS), (others, OTHER_QUOTAS)]:
        for end, size in tiers:
            found = dict.fromkeys(adjectives[:end], size) | found
    return found


def draw(pairs: pd.DataFrame, sizes: dict[str, int]) -> pd.DataFrame:
    """Sample each adjective's nouns by weight, without replacement."""
    keys = np.random.default_rng(SEED).exponential(size=len(pairs)) / pairs["weight"]
    places = keys.groupby(pairs["adjective"]).rank()
    return pairs.loc[places <= pairs["adjective"].map(sizes), ["adjective", "noun"]]


if __name__ == "__main__":
    main()
