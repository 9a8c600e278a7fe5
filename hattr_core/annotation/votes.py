"""Votes files: one row for each judgment. docs/annotating.md defines the format."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from hattr_core.annotation.tasks import (
    MAX_COMMENT,
    Status,
    Vote,
    check_name,
    current,
    in_order,
    item_of,
    kind_of,
    person,
    recency,
    spoken,
)
from hattr_core.annotation.times import read_times
from hattr_core.attributes import wide
from hattr_core.errors import InputError
from hattr_core.lexicon import fold
from hattr_core.model import Item
from hattr_core.tables import FileOrPath, UserFile, open_file, read_table
from hattr_core.tables.gold import split_attributes, unknown_attribute

COLUMNS = ("annotator", "adjective", "noun", "attributes", "status", "comment", "saw_guess", "time")

_STATUSES: dict[str, Status] = {
    "": "judged", "judged": "judged", "done": "judged", "skipped": "skipped", "skip": "skipped",
}  # fmt: skip
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0", "x", "wahr", "vrai"], True)
_FLAGS |= dict.fromkeys(["false", "f", "no", "n", "0", "0.0", "", "falsch", "faux"], False)


@dataclass(frozen=True)
class Entry:
    """A vote and where it was read."""

    vote: Vote
    file: UserFile
    row: int | None = None


def read_votes(source: FileOrPath, attributes: Collection[str]) -> list[Entry]:
    r"""Every row of one file. `check_together` compares the rows with each other.

    >>> file = UserFile("ann.csv", b"annotator;noun;attributes\nAnn;Ball;Colour\n")
    >>> vote = read_votes(file, ["color", "size"])[0].vote
    >>> vote.annotator, vote.item.noun, set(vote.attributes)
    ('Ann', 'ball', {'color'})
    """
    file = open_file(source)
    table = read_table(file, COLUMNS, required=["annotator", "adjective|noun", "attributes"])
    rows = [row for row in table.rows if fold(row.cells["status"]) != "unseen"]
    times = read_times(file, {row: cells["time"] for row, cells in rows})
    known = frozenset(attributes)
    entries = []
    for row, cells in rows:
        try:
            entries.append(Entry(_vote(cells, times[row], known), file, row))
        except InputError as error:
            raise file.error(str(error), row) from error
    return entries


def check_together(entries: Sequence[Entry], saved: Iterable[Vote] = ()) -> None:
    """Refuse votes of mixed kinds, and two judgments of which nobody can tell the later.

    A vote that is already in the `saved` history is no conflict, whatever has followed it.
    """
    for entry in entries:
        if (kind := kind_of(entry.vote.item)) != (first := kind_of(entries[0].vote.item)):
            raise entry.file.error(
                f"This vote is on a{'n' * (kind == 'adjective')} {kind}, but the first is on "
                f"a{'n' * (first == 'adjective')} {first}. Fill in the missing word, or keep "
                "phrases and single words in separate files.",
                entry.row,
            )
    saved = list(saved)
    known = {(_judge(vote), _verdict(vote), vote.time) for vote in saved}
    standing = {_judge(vote): vote for vote in current(saved)}
    rivals = defaultdict(list)
    for entry in entries:
        if (_judge(entry.vote), _verdict(entry.vote), entry.vote.time) not in known:
            rivals[_judge(entry.vote)].append(entry)
    for key, group in rivals.items():
        last = max(group, key=lambda entry: recency(entry.vote))
        for entry in group:
            if _conflicts(entry.vote, last.vote):
                row = f", row {last.row}" if last.row else ""
                raise _conflict(entry, f"in {last.file.name}{row}")
        if key in standing and _conflicts(last.vote, standing[key]):
            raise _conflict(last, "in the task")


def votes_table(votes: Iterable[Vote], attributes: Sequence[str]) -> pd.DataFrame:
    rows = [
        (
            vote.annotator,
            vote.item.adjective,
            vote.item.noun,
            "|".join(in_order(vote.attributes, attributes)),
            vote.status,
            vote.comment,
            "true" if vote.saw_guess else "false",
            vote.time,
        )
        for vote in votes
    ]
    return pd.DataFrame(rows, columns=list(COLUMNS))


def _vote(cells: dict[str, str], time: str, known: frozenset[str]) -> Vote:
    item = item_of(cells["adjective"], cells["noun"])
    names = split_attributes(cells["attributes"])
    status, saw_guess = _STATUSES.get(fold(cells["status"])), _FLAGS.get(fold(cells["saw_guess"]))
    if not spoken(item):
        raise InputError("The row has no word. Fill it in or delete the row.")
    for name in names:
        if name not in known and name in wide():
            raise InputError(
                f"{name!r} is not among the {len(known)} attributes that are being judged. Remove "
                "it, or use a task or --attributes that has it."
            )
        if name not in known:
            raise InputError(unknown_attribute(name, known))
    if status is None:
        raise InputError(
            f"The status {cells['status'][:40]!r} is unknown. Write judged or skipped."
        )
    if status == "skipped" and names:
        raise InputError("The row is skipped but has attributes. Change one or the other.")
    if saw_guess is None:
        raise InputError(f"saw_guess is {cells['saw_guess'][:40]!r}. Write true or false.")
    if len(cells["comment"]) > MAX_COMMENT:
        raise InputError(f"The comment passes {MAX_COMMENT:,} characters. Shorten it.")
    annotator = check_name(cells["annotator"])
    return Vote(annotator, item, frozenset(names), status, cells["comment"], saw_guess, time)


def _judge(vote: Vote) -> tuple[str, Item]:
    return person(vote.annotator), vote.item


def _verdict(vote: Vote) -> tuple[str, frozenset[str]]:
    return vote.status, vote.attributes


def _conflicts(vote: Vote, other: Vote) -> bool:
    return _verdict(vote) != _verdict(other) and vote.time in ("", other.time)


def _conflict(entry: Entry, where: str) -> InputError:
    vote = entry.vote
    return entry.file.error(
        f"{vote.annotator} judged “{spoken(vote.item)}” differently {where}, and no time tells "
        "which came later. Delete the outdated row, or fill in the column time for both, with "
        "the later time on the right one.",
        entry.row,
    )
