"""From votes to gold: a strict majority on each attribute, and a person's decision on ties."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from hattr_core.annotation.agreement import Ballot, ballots, ticks
from hattr_core.annotation.tasks import Decision, Labels, Vote, Work, in_order, kind_of
from hattr_core.model import Item


@dataclass(frozen=True)
class Outcome:
    item: Item
    ballot: Ballot
    majority: Labels  # ticked by more than half of those who judged the item
    tied: Labels  # ticked by exactly half
    decision: Decision | None

    @property
    def gold(self) -> Labels | None:
        """None while a tie waits for a decision."""
        if self.decision:
            return self.decision.attributes
        return None if self.tied else self.majority

    @property
    def unanimous(self) -> bool:
        return len(set(self.ballot.values())) <= 1


def adjudicate(votes: Iterable[Vote], decisions: Iterable[Decision] = ()) -> list[Outcome]:
    """The outcome of every item that was judged or decided."""
    judged = ballots(votes)
    latest = {each.item: each for each in sorted(decisions, key=_decision_order)}
    standing = {item: each for item, each in latest.items() if each.attributes is not None}
    found = []
    for item in dict.fromkeys([*judged, *standing]):
        ballot = judged.get(item, {})
        counts = ticks(ballot).items()
        majority = frozenset(name for name, yes in counts if 2 * yes > len(ballot))
        tied = frozenset(name for name, yes in counts if 2 * yes == len(ballot))
        found.append(Outcome(item, ballot, majority, tied, standing.get(item)))
    return found


def outcomes_of(work: Work) -> list[Outcome]:
    """`adjudicate` for a task, in the order of its items."""
    found = {outcome.item: outcome for outcome in adjudicate(work.counted, work.decisions)}
    return [found[item] for item in work.task.items if item in found]


def gold_of(outcomes: Iterable[Outcome]) -> dict[Item, Labels]:
    return {each.item: each.gold for each in outcomes if each.gold is not None}


def gold_table(outcomes: Sequence[Outcome], attributes: Sequence[str]) -> pd.DataFrame:
    """The rows of a gold file. Sets of single words leave the other word's column out."""
    rows = [
        (item.adjective, item.noun, "|".join(in_order(labels, attributes)))
        for item, labels in gold_of(outcomes).items()
    ]
    table = pd.DataFrame(rows, columns=["adjective", "noun", "attributes"])
    kinds = {kind_of(each.item) for each in outcomes}
    if kinds in ({"noun"}, {"adjective"}):
        return table[[*kinds, "attributes"]]
    return table


def _decision_order(decision: Decision) -> tuple[str, list[str]]:
    # Equal times are settled by content, so that every laptop merges to the same gold.
    return decision.time, sorted(decision.attributes or ())
