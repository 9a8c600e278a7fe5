"""Where a task's gold differs from the model's answers, or from the labels being checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hattr_core.annotation.tasks import Labels
from hattr_core.model import Item, Model


@dataclass(frozen=True)
class Disagreement:
    item: Item
    gold: Labels
    other: Labels


def guesses(model: Model, items: Sequence[Item]) -> dict[Item, Labels]:
    if not items:
        return {}
    names = model.attributes
    selected = model.predict(list(items)).selected
    return {
        item: frozenset(names[place] for place in row.nonzero()[0])
        for item, row in zip(items, selected, strict=True)
    }


def disagreements(gold: Mapping[Item, Labels], other: Mapping[Item, Labels]) -> list[Disagreement]:
    """The items that both label, but differently; the widest differences first."""
    found = [
        Disagreement(item, labels, other[item])
        for item, labels in gold.items()
        if other.get(item, labels) != labels
    ]
    return sorted(found, key=lambda each: -len(each.gold ^ each.other))
