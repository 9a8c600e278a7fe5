"""Tasks, votes and decisions in one SQLite file, apart from every store.

Votes and decisions are only ever added. Each change is one short transaction that is on disk when
the method returns. The default rollback journal is kept: a copy of the one file is then a backup.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from hattr_core.annotation.task_files import task_from, task_record
from hattr_core.annotation.tasks import (
    MAX_COMMENT,
    Decision,
    Task,
    Vote,
    Work,
    check_name,
    now,
    person,
    spoken,
)
from hattr_core.errors import InputError, StoreError
from hattr_core.home import home
from hattr_core.model import Item

SCHEMA_VERSION = 1
FILE_NAME = "annotations.sqlite3"
BUSY_SECONDS = 30

_SCHEMA = [
    "CREATE TABLE tasks (id TEXT PRIMARY KEY, record TEXT NOT NULL, archived INTEGER DEFAULT 0)",
    """CREATE TABLE votes (
        task TEXT NOT NULL, person TEXT NOT NULL, adjective TEXT NOT NULL, noun TEXT NOT NULL,
        annotator TEXT NOT NULL, attributes TEXT NOT NULL, status TEXT NOT NULL,
        comment TEXT NOT NULL, saw_guess INTEGER NOT NULL, time TEXT NOT NULL, token TEXT UNIQUE,
        UNIQUE (task, person, adjective, noun, time, attributes, status, comment, saw_guess))""",
    """CREATE TABLE decisions (
        task TEXT NOT NULL, adjective TEXT NOT NULL, noun TEXT NOT NULL,
        adjudicator TEXT NOT NULL, attributes TEXT NOT NULL, time TEXT NOT NULL,
        UNIQUE (task, adjective, noun, time, attributes, adjudicator))""",
    """CREATE TABLE sightings (
        task TEXT NOT NULL, person TEXT NOT NULL, adjective TEXT NOT NULL, noun TEXT NOT NULL,
        UNIQUE (task, person, adjective, noun))""",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
]
_ITEM = "task = ? AND adjective = ? AND noun = ?"


class Database:
    """Holds no connection, so one object serves every thread. Reading creates no file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / FILE_NAME

    def tasks(self, archived: bool = False) -> list[Task]:
        """Newest first."""
        with self.transaction(write=False) as ledger:
            return ledger.tasks(archived)

    def work(self, task_id: str) -> Work:
        with self.transaction(write=False) as ledger:
            return ledger.work(task_id)

    def create(self, task: Task) -> None:
        with self.transaction() as ledger:
            if any(person(other.name) == person(task.name) for other in ledger.tasks()):
                raise InputError(f"There is already a task called “{task.name}”. Choose another.")
            ledger.put(task)

    def change(self, task_id: str, edit: Callable[[Task], Task]) -> None:
        """Apply `edit` to the task as it is now, which a colleague may just have changed."""
        with self.transaction() as ledger:
            ledger.put(edit(ledger.task(task_id)))

    def archive(self, task_id: str, archived: bool = True) -> None:
        with self.transaction() as ledger:
            ledger.sql("UPDATE tasks SET archived = ? WHERE id = ?", (archived, task_id))

    def judge(self, task_id: str, votes: Mapping[str, Vote]) -> None:
        """Save new judgments, keyed by tokens. One that is sent again under its token is ignored.

        The time is set here, and so is `saw_guess` where the annotator was shown a guess.
        """
        with self.transaction() as ledger:
            task = ledger.task(task_id)
            _check(task, votes.values())
            for token, vote in votes.items():
                name = check_name(vote.annotator)
                where = f"{_ITEM} AND person = ?"
                key = (task_id, vote.item.adjective, vote.item.noun, person(name))
                query = f"SELECT max(time), max(saw_guess) FROM votes WHERE {where}"
                last, saw_before = ledger.sql(query, key).fetchone()
                shown = ledger.sql(f"SELECT 1 FROM sightings WHERE {where}", key).fetchone()
                preset = task.start == "labels" and vote.item in task.labels
                saw = bool(vote.saw_guess or saw_before or shown or preset)
                comment = vote.comment.strip()[:MAX_COMMENT]
                vote = replace(vote, annotator=name, comment=comment, saw_guess=saw, time=now(last))
                ledger.add_vote(task_id, vote, token)

    def decide(self, task_id: str, decision: Decision) -> None:
        with self.transaction() as ledger:
            _check(ledger.task(task_id), [decision])
            ledger.decide(task_id, decision)

    def note_guess_seen(self, task_id: str, annotator: str, items: Iterable[Item]) -> None:
        """Call before showing a guess: the annotator's later votes on these items will say so."""
        rows = [(task_id, person(annotator), item.adjective, item.noun) for item in items]
        with self.transaction() as ledger:
            ledger.connection.executemany("INSERT OR IGNORE INTO sightings VALUES (?,?,?,?)", rows)

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator["Ledger"]:
        """All that is done inside is saved together or not at all."""
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            target = self.path if write or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(target, BUSY_SECONDS, isolation_level=None)) as connection:
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA fullfsync = ON")
                _prepare(connection)
                # Taking the write lock first makes writers queue; taking it late makes them fail.
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield Ledger(connection)
                connection.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"{FILE_NAME} in hattr's data folder cannot be used: "
                f"{getattr(error, 'strerror', error)}. Nothing was changed. Check that the disk "
                "has room, that the folder is writable and that no other program holds the file."
            ) from error


class Ledger:
    """The tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.sql = connection.execute

    def tasks(self, archived: bool = False) -> list[Task]:
        query = "SELECT record FROM tasks WHERE archived = ? ORDER BY rowid DESC"
        return [task_from(json.loads(record)) for (record,) in self.sql(query, (archived,))]

    def find(self, task_id: str) -> Task | None:
        row = self.sql("SELECT record FROM tasks WHERE id = ?", (task_id,)).fetchone()
        return task_from(json.loads(row[0])) if row else None

    def task(self, task_id: str) -> Task:
        if task := self.find(task_id):
            return task
        raise InputError("This computer has no such task. Import its task file, or choose another.")

    def work(self, task_id: str) -> Work:
        votes = [
            Vote(name, Item(adjective, noun), _labels(ticked), status, comment, bool(saw), time)
            for name, adjective, noun, ticked, status, comment, saw, time in self.sql(
                "SELECT annotator, adjective, noun, attributes, status, comment, saw_guess, time "
                "FROM votes WHERE task = ? ORDER BY rowid",
                (task_id,),
            )
        ]
        decisions = [
            Decision(name, Item(adjective, noun), None if ticked == "-" else _labels(ticked), time)
            for name, adjective, noun, ticked, time in self.sql(
                "SELECT adjudicator, adjective, noun, attributes, time "
                "FROM decisions WHERE task = ? ORDER BY rowid",
                (task_id,),
            )
        ]
        return Work(self.task(task_id), tuple(votes), tuple(decisions))

    def put(self, task: Task) -> None:
        self.sql(
            "INSERT INTO tasks (id, record) VALUES (?, ?) "
            "ON CONFLICT (id) DO UPDATE SET record = excluded.record",
            (task.id, json.dumps(task_record(task))),
        )

    def add_vote(self, task_id: str, vote: Vote, token: str | None = None) -> bool:
        """False if it was there already."""
        row = (
            task_id, person(vote.annotator), vote.item.adjective, vote.item.noun, vote.annotator,
            _cell(vote.attributes), vote.status, vote.comment, vote.saw_guess, vote.time, token,
        )  # fmt: skip
        query = "INSERT INTO votes VALUES (?,?,?,?,?,?,?,?,?,?,?) ON CONFLICT DO NOTHING"
        return self.sql(query, row).rowcount > 0

    def add_decision(self, task_id: str, decision: Decision) -> bool:
        item, labels = decision.item, decision.attributes
        ticked = "-" if labels is None else _cell(labels)
        row = (task_id, item.adjective, item.noun, decision.adjudicator, ticked, decision.time)
        query = "INSERT INTO decisions VALUES (?,?,?,?,?,?) ON CONFLICT DO NOTHING"
        return self.sql(query, row).rowcount > 0

    def decide(self, task_id: str, decision: Decision) -> None:
        """Add a decision that is made now."""
        key = (task_id, decision.item.adjective, decision.item.noun)
        (last,) = self.sql(f"SELECT max(time) FROM decisions WHERE {_ITEM}", key).fetchone()
        name = check_name(decision.adjudicator)
        self.add_decision(task_id, replace(decision, adjudicator=name, time=now(last)))


def _prepare(connection: sqlite3.Connection) -> None:
    def version() -> int:
        return connection.execute("PRAGMA user_version").fetchone()[0]

    if version() == 0:
        connection.execute("BEGIN IMMEDIATE")
        if version() == 0:  # another writer may have got there first
            for statement in _SCHEMA:
                connection.execute(statement)
        connection.execute("COMMIT")
    if version() > SCHEMA_VERSION:
        raise StoreError(
            f"{FILE_NAME} in hattr's data folder has schema version {version()}, and this release "
            f"knows only {SCHEMA_VERSION}. Upgrade hattr; the file is untouched."
        )


def _check(task: Task, entries: Iterable[Vote | Decision]) -> None:
    items = set(task.items)
    for entry in entries:
        if entry.item not in items or not set(entry.attributes or ()) <= set(task.attributes):
            raise InputError(
                f"“{spoken(entry.item)}” or one of its attributes is not part of the task "
                f"“{task.name}”. Import the latest task file."
            )


def _cell(labels: frozenset[str]) -> str:
    return "|".join(sorted(labels))


def _labels(cell: str) -> frozenset[str]:
    return frozenset(filter(None, cell.split("|")))
