"""Draw attested phrases to label by docs/labelling.md, without counts or predictions.

    python -m scripts.smoothing.sample broad|deep|physical|uncertain OUT.csv [--exclude GOLD]...

`broad` covers the 2,000 commonest adjectives, `deep` the most ambiguous ones, `physical` those
whose basic attribute is one of the ten or of the senses, and `uncertain` the phrases of which the
model is least sure. No phrase is drawn that is labelled already, or is in a shipped gold set or a
GOLD, so that those sets can still measure the model.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from hattr_core.attributes import SENSES, TEN
from hattr_core.lexicon import DATA, lexicon
from hattr_core.model.smoothing.encoder import IDIOM, encode
from hattr_core.model.smoothing.smoothed import as_text
from hattr_core.patterns import SIDES
from hattr_core.store import Store
from hattr_core.tables.gold import read_gold
from hattr_core.uses import Use
from scripts.smoothing import labels

SEED = 2010
MOST_AMBIGUOUS = 70  # they stand first in ambiguous-adjectives.txt
BOOK_WEIGHT = 0.3  # the books are old, and two thirds of the corpus
POOL, UNCERTAIN = 120_000, 12_000
PER_ADJECTIVE = 0.01  # the largest share of the uncertain uses that one adjective may have


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("round", choices=["broad", "deep", "physical", "uncertain"])
    parser.add_argument("out", type=Path)
    parser.add_argument("--exclude", type=Path, action="append", default=[])
    options = parser.parse_args()
    pairs = shuffled_pairs([*options.exclude, *(DATA / "gold").glob("*-phrases.csv")])
    if options.round == "uncertain":
        pool = pairs.groupby("adjective").head(600).head(POOL)
        drawn = pool.iloc[least_certain(list(map(Use, pool["adjective"], pool["noun"])), UNCERTAIN)]
    else:
        sizes = pairs["adjective"].map(quotas(pairs, options.round))
        drawn = pairs[pairs.groupby("adjective").cumcount() < sizes]
    drawn[list(SIDES)].sort_values(list(SIDES)).to_csv(options.out, index=False)


def shuffled_pairs(golds: list[Path]) -> pd.DataFrame:
    """List the unlabelled pairs of dictionary words, in a random order weighted by frequency."""
    pairs, words = Store.open().table("pairs").to_pandas(), lexicon()
    known = pairs["adjective"].isin(words.adjectives) & pairs["noun"].isin(words.nouns)
    pairs = pairs[known & (pairs["adjective"].str.len() > 2) & (pairs["noun"].str.len() > 2)]
    weights = pairs["count"] * np.where(pairs["subcorpus"] == "books", BOOK_WEIGHT, 1)
    summed = weights.groupby([pairs[side] for side in SIDES]).sum().rename("weight")
    excluded = [use.words for gold in golds for use in read_gold(gold).labels]
    excluded += labels.read("phrases")[list(SIDES)].itertuples(index=False, name=None)
    summed = summed[~summed.index.isin(excluded)]
    keys = np.random.default_rng(SEED).exponential(size=len(summed)) / summed.to_numpy()
    return summed.iloc[np.argsort(keys)].reset_index()


def quotas(pairs: pd.DataFrame, depth: str) -> dict[str, int]:
    """Say how many nouns to draw for each adjective."""
    ambiguous = labels.ambiguous_adjectives()
    if depth == "deep":
        return dict.fromkeys(ambiguous, 8) | dict.fromkeys(ambiguous[:MOST_AMBIGUOUS], 110)
    if depth == "physical":
        basic = labels.read("adjectives").set_index("adjective")["basic"].str.split("|").explode()
        physical = basic.index[basic.isin([*TEN, *SENSES])]
        return {adjective: 24 if adjective in ambiguous else 8 for adjective in physical}
    ranked = pairs.groupby("adjective")["weight"].sum().sort_values(ascending=False).index
    others = [adjective for adjective in ranked if adjective not in ambiguous]
    tiers = [(others[:1700], 4), (others[:400], 10), (ambiguous, 18)]
    tiers.append((ambiguous[:MOST_AMBIGUOUS], 70))
    return {adjective: size for adjectives, size in tiers for adjective in adjectives}


def least_certain(uses: list[Use], most: int) -> list[int]:
    """Give the indices of the uses with the most doubt about their attribute or reading."""
    found = encode(list(map(as_text, uses)))
    figurative = found.figurative[np.arange(len(uses)), found.outcome[:, :IDIOM].argmax(axis=1)]
    doubt = 1 - found.outcome.max(axis=1) + np.minimum(figurative, 1 - figurative)
    ordered = pd.Series([use.adjective for use in uses]).iloc[np.argsort(-doubt)]
    return ordered.groupby(ordered).head(int(PER_ADJECTIVE * most) or 1).head(most).index.tolist()


if __name__ == "__main__":
    main()
