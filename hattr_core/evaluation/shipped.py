"""The gold sets that come with hattr, with their credits."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from hattr_core.attributes import TEN
from hattr_core.lexicon import DATA
from hattr_core.tables.gold import Gold, Kind, read_gold

FOLDER = DATA / "gold"


@dataclass(frozen=True)
class ShippedGold:
    """A shipped gold set's name and credits."""

    key: str
    title: str
    kind: Kind
    origin: str
    labeller: str
    licence: str
    caveat: str
    exhaustive: bool = False

    def gold(self, attributes: Collection[str] = TEN) -> Gold:
        """The set, in its wide edition if it has one and the attributes go beyond the ten."""
        wide = FOLDER / f"{self.key}-wide.csv"
        beyond = not set(attributes) <= set(TEN) and wide.exists()
        return _read(self, wide if beyond else FOLDER / f"{self.key}.csv")


_MODEL_LABELLED = "Model-labelled: one language model, blind to hattr's predictions"
_OWN = "CC BY 4.0, © the hattr authors"

SHIPPED = {
    entry.key: entry
    for entry in [
        ShippedGold(
            "wordnet-adjectives",
            "WordNet adjectives",
            "adjectives",
            origin="WordNet 3.0: the adjectives linked to each attribute, with their satellites",
            labeller="WordNet's lexicographers at Princeton University",
            licence="WordNet 3.0 licence, © 2006 Princeton University",
            caveat="WordNet does not link round or square to shape, which caps precision, and "
            "many of its adjectives are rare, which caps recall.",
            exhaustive=True,
        ),
        ShippedGold(
            "sampled-nouns",
            "Sampled nouns (model-labelled)",
            "nouns",
            origin="100 of Almuhareb and Poesio's (2005) nouns, drawn as in the paper's 4.2",
            labeller=_MODEL_LABELLED,
            licence=_OWN,
            caveat="The labels come from a language model, not from people.",
        ),
        ShippedGold(
            "sampled-phrases",
            "Sampled phrases (model-labelled)",
            "phrases",
            origin="100 phrases attested in the shipped store, drawn as in the paper's 4.3",
            labeller=_MODEL_LABELLED,
            licence=_OWN,
            caveat="The labels come from a language model, not from people.",
        ),
        ShippedGold(
            "semcor-phrases",
            "SemCor phrases",
            "phrases",
            origin="Adjective-noun pairs in SemCor 3.0; the adjective's sense tag leads through "
            "WordNet 3.0 to an attribute or to none",
            labeller="SemCor's sense taggers at Princeton University; mapped to WordNet 3.0 by "
            "Rada Mihalcea",
            licence="SemCor licence, © 1997 Princeton University",
            caveat="Among the ten, over half of the labels are size, so read macro F1 too. "
            "WordNet files the spatial sense of long under length, not size.",
        ),
    ]
}


# The set that stands in each of the paper's tables.
STANDARD: dict[Kind, str] = {
    "adjectives": "wordnet-adjectives",
    "nouns": "sampled-nouns",
    "phrases": "sampled-phrases",
}


def shipped_entry(gold: Gold) -> ShippedGold | None:
    """Find the credits of a gold, or None for a user's own."""
    return next((e for e in SHIPPED.values() if gold.shipped and e.title == gold.name), None)


@cache
def _read(entry: ShippedGold, path: Path) -> Gold:
    return replace(read_gold(path), name=entry.title, exhaustive=entry.exhaustive, shipped=True)
