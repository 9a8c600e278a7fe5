"""Agreement over item-by-attribute decisions, each a yes or a no, as in the paper's section 4.2.

Skipped and unseen items are missing data. Every measure is computed from the ticks alone, so the
cost does not grow with the number of attributes on offer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import pandas as pd

from hattr_core.annotation.tasks import Labels, Vote, current, person
from hattr_core.model import Item

Ballot = Mapping[str, Labels]  # one item's judgments, by annotator
Tally = Counter[tuple[int, int]]  # decisions, by (annotators who judged, annotators who ticked)


@dataclass(frozen=True)
class Measure:
    value: float | None
    reason: str = ""  # why it is undefined

    def __str__(self) -> str:
        return f"undefined ({self.reason})" if self.value is None else f"{self.value:.3f}"


@dataclass(frozen=True)
class Agreement:
    annotators: tuple[str, ...]
    items: int  # judged by everyone: the basis of kappa and raw agreement
    compared: int  # judged by at least two: the basis of alpha
    judged: int  # judged by anyone
    fleiss_kappa: Measure
    raw_agreement: Measure
    krippendorff_alpha: Measure


def agreement(votes: Iterable[Vote], attributes: Sequence[str]) -> Agreement:
    judged = list(ballots(votes).values())
    names = _annotators(judged)
    complete = _tally([b for b in judged if len(b) == len(names)], attributes)
    return Agreement(
        annotators=names,
        items=sum(len(ballot) == len(names) for ballot in judged),
        compared=sum(len(ballot) > 1 for ballot in judged),
        judged=len(judged),
        fleiss_kappa=fleiss_kappa(complete) if len(names) > 1 else _ALONE,
        raw_agreement=raw_agreement(complete) if len(names) > 1 else _ALONE,
        krippendorff_alpha=krippendorff_alpha(_tally(judged, attributes)),
    )


def per_attribute(votes: Iterable[Vote], attributes: Sequence[str]) -> pd.DataFrame:
    """One row for each attribute. Undefined figures are None, with the reason in `note`."""
    judged = list(ballots(votes).values())
    everyone = len(_annotators(judged))
    sizes = Counter(map(len, judged))
    ticked: dict[str, Tally] = defaultdict(Counter)
    for ballot in judged:
        for name, yes in ticks(ballot).items():
            ticked[name][len(ballot), yes] += 1
    rows = []
    for name in attributes:
        tally = Counter({(size, 0): count for size, count in sizes.items()})
        for (size, yes), count in ticked[name].items():
            tally[size, yes] += count
            tally[size, 0] -= count
        complete = Counter({key: n for key, n in tally.items() if key[0] == everyone})
        kappa = fleiss_kappa(complete) if everyone > 1 else _ALONE
        rows.append(
            (
                name,
                sum(yes * count for (_, yes), count in tally.items()),
                kappa.value,
                raw_agreement(complete).value,
                krippendorff_alpha(tally).value,
                kappa.reason,
            )
        )
    columns = ["attribute", "ticks", "fleiss_kappa", "raw_agreement", "krippendorff_alpha", "note"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


def pairwise(votes: Iterable[Vote], attributes: Sequence[str]) -> pd.DataFrame:
    """Cohen's kappa for each two annotators, over the items that both judged."""
    shared: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for ballot in ballots(votes).values():
        for first, second in combinations(sorted(ballot, key=person), 2):
            sums, a, b = shared[first, second], ballot[first], ballot[second]
            sums.update(items=1, first=len(a), second=len(b), differ=len(a ^ b))
    rows = []
    for pair, sums in sorted(shared.items(), key=lambda entry: tuple(map(person, entry[0]))):
        total = sums["items"] * len(attributes)
        p, q, differ = sums["first"] / total, sums["second"] / total, sums["differ"] / total
        kappa = _corrected(differ, p * (1 - q) + q * (1 - p))
        rows.append((*pair, sums["items"], kappa.value, 1 - differ, kappa.reason))
    columns = ["first", "second", "items", "cohen_kappa", "raw_agreement", "note"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


def progress(votes: Iterable[Vote], items: int) -> pd.DataFrame:
    """How far each annotator is through a task of so many items."""
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for vote in current(votes):
        sums[vote.annotator].update({vote.status: 1, "seen": 1, "saw_guess": int(vote.saw_guess)})
    rows = [
        (name, n["judged"], n["skipped"], items - n["seen"], n["saw_guess"])
        for name, n in sorted(sums.items(), key=lambda entry: person(entry[0]))
    ]
    return pd.DataFrame(rows, columns=["annotator", "judged", "skipped", "unseen", "saw_guess"])


def ballots(votes: Iterable[Vote]) -> dict[Item, dict[str, Labels]]:
    """Each judged item with everyone's current judgment of it."""
    found: dict[Item, dict[str, Labels]] = {}
    for vote in current(votes):
        if vote.status == "judged":
            found.setdefault(vote.item, {})[vote.annotator] = vote.attributes
    return found


def ticks(ballot: Ballot) -> Counter[str]:
    return Counter(name for labels in ballot.values() for name in labels)


def raw_agreement(tally: Tally) -> Measure:
    """The share of annotator pairs that agree on a decision, averaged over decisions; 0 to 1."""
    judgments, _, split = _sums(tally)
    return Measure(1 - 2 * split / judgments) if judgments else _DISJOINT


def fleiss_kappa(tally: Tally) -> Measure:
    """1 - observed / expected disagreement, expecting 2p(1-p) from the share p of ticks; at most 1.

    Every decision must have the same number of annotators.

    >>> print(fleiss_kappa(Counter({(2, 2): 1, (2, 1): 1, (2, 0): 2})))
    0.467
    """
    judgments, yes, split = _sums(tally)
    if not judgments:
        return _DISJOINT
    share = yes / judgments
    return _corrected(split / judgments, share * (1 - share))


def krippendorff_alpha(tally: Tally) -> Measure:
    """Nominal alpha, which admits decisions with different numbers of annotators; at most 1."""
    judgments, yes, split = _sums(tally)
    if not judgments:
        return Measure(None, "no item was judged by two annotators")
    return _corrected(split, yes * (judgments - yes) / (judgments - 1))


_ALONE = Measure(None, "it takes at least two annotators")
_DISJOINT = Measure(None, "no item was judged by everyone")


def _corrected(observed: float, expected: float) -> Measure:
    if expected == 0:
        return Measure(None, "every decision is the same, so chance explains all agreement")
    return Measure(1 - observed / expected)


def _sums(tally: Tally) -> tuple[int, int, float]:
    """Judgments, ticks and yes-no coincidences, over the decisions made by two or more."""
    cells = [(size, yes, count) for (size, yes), count in sorted(tally.items()) if size > 1]
    return (
        sum(size * count for size, _, count in cells),
        sum(yes * count for _, yes, count in cells),
        sum(yes * (size - yes) * count / (size - 1) for size, yes, count in cells),
    )


def _tally(judged: Iterable[Ballot], attributes: Sequence[str]) -> Tally:
    tally: Tally = Counter()
    for ballot in judged:
        ticked = ticks(ballot)
        tally.update((len(ballot), yes) for yes in ticked.values())
        tally[len(ballot), 0] += len(attributes) - len(ticked)
    return tally


def _annotators(judged: Iterable[Ballot]) -> tuple[str, ...]:
    return tuple(sorted({name for ballot in judged for name in ballot}, key=person))
