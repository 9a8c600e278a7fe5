"""The gold sets that come with hattr, with their credits, and those that a user has saved."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from hattr_core.evaluation.gold import Gold, Kind, read_gold
from hattr_core.home import home
from hattr_core.lexicon import DATA

FOLDER = DATA / "gold"


@dataclass(frozen=True)
class ShippedGold:
    key: str
    title: str
    kind: Kind
    origin: str
    labeller: str
    licence: str
    caveat: str

    @property
    def gold(self) -> Gold:
        return _read(self)


_MODEL_LABELLED = "Model-labelled: one language model, blind to hattr's predictions"
_OWN = "Made for hattr, and under the same terms"

SHIPPED = {
    entry.key: entry
    for entry in [
        ShippedGold(
            "wordnet-adjectives",
            "WordNet adjectives",
            "adjectives",
            origin="WordNet 3.0: the adjectives linked to the ten attributes, with satellites",
            labeller="WordNet's lexicographers at Princeton University",
            licence="WordNet 3.0 licence, © 2006 Princeton University",
            caveat="WordNet does not link round or square to shape, which caps precision, and "
            "many of its adjectives are rare, which caps recall.",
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
            "WordNet 3.0 to one of the ten attributes or to none",
            labeller="SemCor's sense taggers at Princeton University; mapped to WordNet 3.0 by "
            "Rada Mihalcea",
            licence="SemCor licence, © 1997 Princeton University",
            caveat="Over half of the attributes are size, so read macro F1 too. WordNet's links "
            "have gaps: it files many senses of a colour or size word under no attribute.",
        ),
    ]
}


def saved_gold() -> dict[str, Path]:
    """The gold files in the user's data folder, by file stem."""
    return {path.stem: path for path in sorted((home() / "gold").glob("*.csv"))}


@cache
def _read(entry: ShippedGold) -> Gold:
    return replace(read_gold(FOLDER / f"{entry.key}.csv"), name=entry.title)
