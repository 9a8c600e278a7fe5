"""Merging people's files, for the database or the command line. An import is all or nothing."""

import os
import re
import tempfile
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hattr_core.annotation.adjudication import gold_of, gold_table, outcomes_of
from hattr_core.annotation.database import Database, Ledger
from hattr_core.annotation.task_files import is_task_file, read_task
from hattr_core.annotation.tasks import Decision, Task, Vote, Work, current, item_of, person, spoken
from hattr_core.annotation.votes import Entry, check_together, read_votes
from hattr_core.attributes import TEN, inventory
from hattr_core.errors import InputError, StoreError
from hattr_core.home import home
from hattr_core.model import Item
from hattr_core.tables import FileOrPath, UserFile, find_table, open_file
from hattr_core.tables.gold import read_gold
from hattr_core.tables.writing import to_csv


@dataclass
class Imported:
    task_id: str
    tasks: int = 0  # new, or with changed items or settings
    votes: int = 0
    decisions: int = 0

    def __str__(self) -> str:
        counts = {"task": self.tasks, "vote": self.votes, "decision": self.decisions}
        news = [f"{n:,} {name}{'s' * (n > 1)}" for name, n in counts.items() if n]
        return f"Imported {', '.join(news)}." if news else "Nothing new: it was all here already."


@dataclass(frozen=True)
class Merged:
    attributes: tuple[str, ...]
    votes: list[Vote]
    decisions: list[Decision]


def merge_files(sources: Iterable[FileOrPath], attributes: str | None = None) -> Merged:
    """The current votes in votes and task files. The attributes default to the task's, or ten."""
    works, tables = _sorted_out([open_file(source) for source in sources])
    task = None
    for file, work in works:
        task = _merged_task(task, work.task, file)
    names = inventory(attributes) if attributes else task.attributes if task else TEN
    if task and set(names) != set(task.attributes):
        raise InputError("The task file has other attributes. Leave out --attributes.")
    entries = _entries(works, tables, names)
    check_together(entries)
    left_out = set(map(person, task.left_out if task else ()))
    votes = current(each.vote for each in entries if person(each.vote.annotator) not in left_out)
    return Merged(names, votes, [each for _, work in works for each in work.decisions])


def import_files(database: Database, files: Sequence[UserFile], task_id: str = "") -> Imported:
    """Add task and votes files to one task: that of `task_id`, or else that of the task files."""
    works, tables = _sorted_out(files)
    if not (task_id or works):
        raise InputError(
            "Votes need their task. Add its task file (.json), or open the task and import the "
            "votes in its Exchange view."
        )
    done = Imported(task_id or works[0][1].task.id)
    with database.transaction() as ledger:
        before = task = ledger.task(task_id) if task_id else ledger.find(done.task_id)
        for file, work in works:
            task = _merged_task(task, work.task, file)
        assert task
        if task != before:
            ledger.put(task)
            done.tasks = 1
        entries = _entries(works, tables, task.attributes)
        items = set(task.items)
        for entry in entries:
            _check_member(entry.vote.item, items, entry.file, entry.row)
        check_together(entries, ledger.work(task.id).votes)
        history = [vote for _, work in works for vote in work.votes]
        for vote in history + [entry.vote for entry in entries]:
            done.votes += ledger.add_vote(task.id, vote)
        for _, work in works:
            done.decisions += sum(ledger.add_decision(task.id, each) for each in work.decisions)
    return done


def import_gold(database: Database, file: UserFile, task_id: str, adjudicator: str) -> Imported:
    """Take a gold file's rows as decisions, wherever they differ from the task's gold."""
    with database.transaction() as ledger:
        decisions = _differences(ledger, file, task_id, adjudicator)
        for decision in decisions:
            ledger.decide(task_id, decision)
    return Imported(task_id, decisions=len(decisions))


def publish_gold(work: Work) -> str:
    """Put the task's gold where the Evaluation page lists it, and return its name there."""
    stem = f"{file_stem(work.task.name)}-{work.task.id[:6]}"
    folder = home() / "gold"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle, scratch = tempfile.mkstemp(dir=folder, suffix=".part")
        with os.fdopen(handle, "wb") as stream:
            stream.write(to_csv(gold_table(outcomes_of(work), work.task.attributes)))
        Path(scratch).replace(folder / f"{stem}.csv")
    except OSError as error:
        raise StoreError(
            f"The gold cannot be written to hattr's data folder: {error.strerror}. Check that the "
            "folder is writable."
        ) from error
    return stem


def file_stem(name: str) -> str:
    """
    >>> file_stem("../Hot & cold: Übung 2"), file_stem("?")
    ('hot-cold-übung-2', 'task')
    """
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:50] or "task"


def _sorted_out(files: Sequence[UserFile]) -> tuple[list[tuple[UserFile, Work]], list[UserFile]]:
    works = [(file, read_task(file)) for file in files if is_task_file(file)]
    return works, [file for file in files if not is_task_file(file)]


def _entries(
    works: list[tuple[UserFile, Work]], tables: list[UserFile], attributes: Sequence[str]
) -> list[Entry]:
    entries = [Entry(vote, file) for file, work in works for vote in current(work.votes)]
    return entries + [entry for file in tables for entry in read_votes(file, attributes)]


def _merged_task(ours: Task | None, theirs: Task, file: UserFile) -> Task:
    """The items of both, under the settings that were revised last."""
    if ours is None:
        return theirs
    if (ours.id, ours.kind, ours.attributes) != (theirs.id, theirs.kind, theirs.attributes):
        raise file.error(
            f"This file's task, “{theirs.name}”, is another than “{ours.name}”. Import it on its "
            "own, from the list of tasks."
        )
    later = max(ours, theirs, key=lambda task: task.revised)
    items = tuple(dict.fromkeys(ours.items + theirs.items))
    return replace(later, items=items, labels={**theirs.labels, **ours.labels})


def _differences(ledger: Ledger, file: UserFile, task_id: str, adjudicator: str) -> list[Decision]:
    work = ledger.work(task_id)
    if find_table(file, ["annotator", "attributes"], required=["annotator", "attributes"]):
        raise file.error("This file has an annotator column. Import it as votes, not as gold.")
    gold = read_gold(file, work.task.attributes)
    for name, row in gold.first_rows.items():
        if name not in work.task.attributes:
            raise file.error(f"{name!r} is not among the task's attributes. Remove it.", row)
    items, standing = set(work.task.items), gold_of(outcomes_of(work))
    decisions = [Decision(adjudicator, Item(*words), each) for words, each in gold.labels.items()]
    for decision in decisions:
        if decision.item not in items:
            _check_member(decision.item, items, file, _row_of(decision.item, file))
    return [each for each in decisions if standing.get(each.item) != each.attributes]


def _row_of(item: Item, file: UserFile) -> int | None:
    table = find_table(file, ["adjective", "noun", "attributes"], required=["adjective|noun"])
    for row, cells in table.rows if table else ():
        if item_of(cells["adjective"], cells["noun"]) == item:
            return row
    return None


def _check_member(item: Item, items: Collection[Item], file: UserFile, row: int | None) -> None:
    if item not in items:
        raise file.error(
            f"“{spoken(item)}” is not an item of this task. Mend its spelling, add it under "
            "Settings, or import the sender's task file too.",
            row,
        )
