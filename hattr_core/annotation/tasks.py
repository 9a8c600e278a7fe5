"""A task, and what people record about its items."""

import unicodedata
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Literal

from hattr_core.errors import InputError
from hattr_core.lexicon import fold
from hattr_core.model import Item

Kind = Literal["phrase", "adjective", "noun"]
Start = Literal["nothing", "everything", "labels"]
Status = Literal["judged", "skipped"]
Labels = frozenset[str]

MAX_ITEMS = 10_000
MAX_NAME = 100
MAX_COMMENT = 2_000
MAX_GUIDELINES = 50_000

GUIDELINES: dict[Kind, str] = {
    "phrase": "Choose the attributes that the adjective expresses about this noun: in “hot soup”, "
    "temperature.\n\nLeave an attribute out if the noun cannot have it or the adjective does not "
    "speak of it. If the phrase has several readings, keep the attributes of each. If the "
    "adjective names no property, or the right attribute is not on offer, choose none.",
    "adjective": "Choose the attributes of which the adjective can be a value: for “hot”, "
    "temperature and taste.\n\nThink of every sense of the word, and keep an attribute if it suits "
    "at least one. Choose as many as apply, or none.",
    "noun": "Choose the attributes that things of this kind have: for “ball”, color, shape and "
    "more.\n\nThink of every sense of the word, and keep an attribute if it suits at least one. "
    "Choose as many as apply, or none.",
}


@dataclass(frozen=True)
class Task:
    name: str
    kind: Kind
    attributes: tuple[str, ...]
    items: tuple[Item, ...]
    guidelines: str = ""
    start: Start = "nothing"  # what is ticked when an item first appears
    labels: Mapping[Item, Labels] = field(default_factory=dict)  # of the gold set being checked
    source: str = ""
    left_out: tuple[str, ...] = ()  # annotators whose votes are kept but not counted
    id: str = field(default_factory=lambda: uuid.uuid4().hex)  # the same on every laptop
    revised: str = field(default_factory=lambda: now())

    def __post_init__(self) -> None:
        check_name(self.name, "The task")
        if not 0 < len(self.items) <= MAX_ITEMS:
            raise InputError(
                f"The task would have {len(self.items):,} items. Give from 1 to {MAX_ITEMS:,}."
            )
        if len(self.guidelines) > MAX_GUIDELINES:
            raise InputError(f"The guidelines pass {MAX_GUIDELINES:,} characters. Shorten them.")
        for item in self.items:
            if kind_of(item) != self.kind or not spoken(item):
                raise InputError(
                    f"“{spoken(item)}” does not fit a task of {self.kind}s. Remove it, or choose "
                    "another kind of task."
                )


@dataclass(frozen=True)
class Vote:
    """One judgment. An item with no vote is unseen; judged with no attributes is “none applies”."""

    annotator: str
    item: Item
    attributes: Labels = frozenset()
    status: Status = "judged"
    comment: str = ""
    saw_guess: bool = False
    time: str = ""  # as `stamp` writes it; empty when a file gave none

    def verdict(self, attributes: Iterable[str]) -> str:
        return "skipped" if self.status == "skipped" else listed(self.attributes, attributes)


@dataclass(frozen=True)
class Decision:
    """An adjudicator's ruling. It stands beside the votes; None withdraws an earlier one."""

    adjudicator: str
    item: Item
    attributes: Labels | None
    time: str = ""


@dataclass(frozen=True)
class Work:
    """A task with the whole history of its votes and decisions."""

    task: Task
    votes: tuple[Vote, ...] = ()
    decisions: tuple[Decision, ...] = ()

    @property
    def counted(self) -> list[Vote]:
        """The current votes, without those of annotators who are left out."""
        left_out = set(map(person, self.task.left_out))
        return [vote for vote in current(self.votes) if person(vote.annotator) not in left_out]

    @property
    def annotators(self) -> list[str]:
        return sorted({vote.annotator for vote in current(self.votes)}, key=person)

    def votes_of(self, annotator: str) -> dict[Item, Vote]:
        who = person(annotator)
        return {v.item: v for v in current(v for v in self.votes if person(v.annotator) == who)}


def current(votes: Iterable[Vote]) -> list[Vote]:
    """The latest vote of each annotator on each item, with one spelling of each name."""
    names: dict[str, str] = {}
    latest: dict[tuple[str, Item], Vote] = {}
    for vote in votes:
        who = person(vote.annotator)
        if (name := names.setdefault(who, vote.annotator)) != vote.annotator:
            vote = replace(vote, annotator=name)
        latest[who, vote.item] = max(latest.get((who, vote.item), vote), vote, key=recency)
    return list(latest.values())


def recency(vote: Vote) -> tuple[str, bool, str]:
    """Of two copies of one judgment, the one that says more counts as the later."""
    return vote.time, vote.saw_guess, vote.comment


@lru_cache(maxsize=1024)
def person(name: str) -> str:
    """The form in which annotators' names are compared.

    >>> person(" Anna  Maria") == person("ANNA MARIA")
    True
    """
    return " ".join(fold(name).casefold().split())


def check_name(name: str, owner: str = "An annotator") -> str:
    tidy = " ".join(name.split())
    if not 0 < len(tidy) <= MAX_NAME:
        raise InputError(f"{owner} needs a name of 1 to {MAX_NAME} characters. Enter one.")
    return tidy


def item_of(adjective: str, noun: str) -> Item:
    """Typed words in the form that gold files are read in, so that the two always meet."""
    return Item(*(fold(unicodedata.normalize("NFKC", w)).rstrip(".!?") for w in (adjective, noun)))


def kind_of(item: Item) -> Kind:
    return "noun" if not item.adjective else "phrase" if item.noun else "adjective"


def spoken(item: Item) -> str:
    return f"{item.adjective} {item.noun}".strip()


def in_order(labels: Iterable[str], attributes: Iterable[str]) -> list[str]:
    chosen = set(labels)
    return [name for name in attributes if name in chosen]


def listed(labels: Iterable[str], attributes: Iterable[str]) -> str:
    return ", ".join(in_order(labels, attributes)) or "none"


def stamp(moment: datetime) -> str:
    """UTC in a fixed width, so that times sort as text. A time without a zone is taken as UTC.

    >>> stamp(datetime.fromisoformat("2024-05-01 14:30+02:00"))
    '2024-05-01T12:30:00.000000Z'
    """
    utc = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    return utc.isoformat(timespec="microseconds") + "Z"


def now(after: str | None = None) -> str:
    """The present, or just past `after`: a change must win even if another clock ran ahead."""
    moment = datetime.now(UTC)
    if after:
        moment = max(moment, datetime.fromisoformat(after) + timedelta(microseconds=1))
    return stamp(moment)
