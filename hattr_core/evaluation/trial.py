"""One gold set put to one model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hattr_core.attributes import TEN
from hattr_core.errors import InputError
from hattr_core.evaluation import scoring
from hattr_core.evaluation.scoring import Marks, Numbers, Scores, Tallies
from hattr_core.evaluation.significance import intervals
from hattr_core.model import Item, Model, Settings
from hattr_core.tables.gold import Gold

MIN_HITS = 5  # the paper's frequency threshold for target adjectives
MAX_CELLS = 30_000_000  # items times attributes
MEASURES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}

_BATCH = 5_000


class BeyondAttributes(InputError):
    """The gold names attributes that are not scored, and nobody chose to leave them out."""


@dataclass(frozen=True, eq=False)
class Trial:
    """A gold set, cut to the attributes being scored."""

    gold: Gold
    attributes: tuple[str, ...]
    items: list[Item]
    truth: Marks
    answered: Marks  # the items that the model is asked about; the others select nothing
    left_out: int  # (item, attribute) labels outside the attributes

    def run(self, model: Model) -> "Result":
        scores, selected = np.zeros(self.truth.shape), np.zeros_like(self.truth)
        asked = np.flatnonzero(self.answered)
        for start in range(0, len(asked), _BATCH):
            rows = asked[start : start + _BATCH]
            items = [self.items[row] for row in rows]
            if self.gold.exhaustive:  # these are the store's own lemmas, not typed words
                scores[rows] = model.vectors("adjective", [item.adjective for item in items])
                selected[rows] = model.select(scores[rows], "adjective")
            else:
                scores[rows], selected[rows] = model.predict(items)
        return Result(self, model.settings, scores, selected)

    @property
    def notes(self) -> list[str]:
        """What a reader must know about how the gold was used."""
        notes, chosen = [], f"the {len(self.attributes)} attributes being scored"
        if self.gold.exhaustive:
            notes.append(
                f"All {self.answered.sum():,} adjectives with at least {MIN_HITS} hits over A1-A5 "
                "are predicted, so one outside the gold gives false positives. The gold's other "
                f"{(~self.answered).sum():,} adjectives are misses."
            )
        if self.left_out and self.gold.heiplas:
            notes.append(f"Rows left out as outside {chosen}: {self.left_out:,}.")
        elif self.left_out:
            notes.append(f"Labels left out as outside {chosen}: {self.left_out:,}.")
        beyond = set(self.attributes) - set(TEN)
        if beyond and not beyond.intersection(self.gold.first_rows):
            notes.append(
                "This gold names no attribute beyond the ten, so selecting one of those counts as "
                "a false positive even where it is right."
            )
        return notes


@dataclass(frozen=True, eq=False)
class Result:
    trial: Trial
    settings: Settings
    scores: Numbers
    selected: Marks

    @cached_property
    def tallies(self) -> Tallies:
        return scoring.tally(self.trial.truth, self.selected)

    @cached_property
    def by_attribute(self) -> Tallies:
        return scoring.tally(self.trial.truth, self.selected, axis=0)

    @cached_property
    def micro(self) -> Scores:
        return scoring.micro(self.tallies)

    @cached_property
    def intervals(self) -> dict[str, list[float]]:
        """The 95% bootstrap interval of each of MEASURES."""
        return dict(zip(MEASURES, intervals(self.tallies).tolist(), strict=True))

    @property
    def macro_f1(self) -> float:
        return scoring.macro_f1(self.by_attribute)

    def top(self, k: int) -> float | None:
        return scoring.top_k(self.trial.truth, self.scores, k)

    def to_json(self) -> dict[str, Any]:
        return {
            "gold": self.trial.gold.name,
            "model": self.settings.model,
            "select": self.settings.method,
            "items": len(self.trial.items),
            "items_with_attribute": int(self.trial.truth.any(axis=1).sum()),
            "empty_vectors": int((~self.scores.any(axis=1)).sum()),
            "left_out": self.trial.left_out,
            **vars(self.micro),
            "macro_f1": self.macro_f1,
            "top1": self.top(1),
            "top5": self.top(5),
            "intervals": self.intervals,
        }


def evaluate(model: Model, gold: Gold) -> Result:
    return prepare(model, gold).run(model)


def prepare(model: Model, gold: Gold) -> Trial:
    """The trial that serves every model with this one's store, attributes and subcorpus."""
    place = {name: number for number, name in enumerate(model.attributes)}
    _check_attributes(model, gold)
    labels = {Item(*words): names.intersection(place) for words, names in gold.labels.items()}
    left_out = sum(map(len, gold.labels.values())) - sum(map(len, labels.values()))
    if gold.heiplas or gold.exhaustive:
        labels = {item: names for item, names in labels.items() if names}
    targets = _target_adjectives(model) if gold.exhaustive else list(labels)
    labels = dict.fromkeys(targets, frozenset[str]()) | labels
    if len(labels) * len(place) > MAX_CELLS:
        raise InputError(
            f"{gold.name}: {len(labels):,} items by {len(place)} attributes is over the limit of "
            f"{MAX_CELLS:,} pairs. Split the file, or choose fewer attributes."
        )
    truth = np.zeros((len(labels), len(place)), dtype=bool)
    for row, names in enumerate(labels.values()):
        for name in names:
            truth[row, place[name]] = True
    answered = np.arange(len(labels)) < len(targets)
    return Trial(gold, model.attributes, list(labels), truth, answered, left_out)


def _check_attributes(model: Model, gold: Gold) -> None:
    scored = set(model.attributes)
    outside = [name for name in gold.first_rows if name not in scored]
    if not outside:
        return
    if model.settings.attributes is None and not (gold.heiplas or gold.shipped):
        default = "ten" if model.attributes == TEN else ",".join(model.attributes)
        raise BeyondAttributes(
            f"{gold.name}, row {gold.first_rows[outside[0]]}: {outside[0]!r} is not among the "
            f"{len(scored)} attributes scored by default. Choose the attributes: --attributes "
            f"wide or your own list to score it, or --attributes {default} to drop such labels."
        )
    if len(outside) == len(gold.first_rows):
        raise InputError(
            f"{gold.name} names none of the attributes being scored. Choose others, such as "
            f"{', '.join(outside[:3])}, or another gold."
        )


def _target_adjectives(model: Model) -> list[Item]:
    """Experiment 1's targets. Both models get the same ones, so that their scores compare."""
    settings = model.settings
    paper = Settings(model="paper", attributes=settings.attributes, subcorpus=settings.subcorpus)
    counts, words = Model(model.store, paper).counts, sorted(model.store.hits("adjective").index)
    batches = (words[start : start + _BATCH] for start in range(0, len(words), _BATCH))
    return [
        Item(word, "")
        for batch in batches
        for word, hits in zip(batch, counts.hits("adjective", batch).sum(axis=1), strict=True)
        if hits >= MIN_HITS
    ]
