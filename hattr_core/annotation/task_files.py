"""Task files: a task as JSON, alone or with its whole history. See docs/annotating.md."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar, get_args

from hattr_core.annotation.tasks import (
    MAX_COMMENT,
    Decision,
    Kind,
    Labels,
    Start,
    Status,
    Task,
    Vote,
    Work,
    check_name,
    in_order,
    spoken,
    stamp,
)
from hattr_core.attributes import inventory
from hattr_core.errors import InputError
from hattr_core.lexicon import fold
from hattr_core.model import Item
from hattr_core.tables import UserFile

FORMAT = "hattr-task"
FORMAT_VERSION = 1

Record = dict[str, Any]
T = TypeVar("T")


def write_task(work: Work) -> bytes:
    order = work.task.attributes
    document = {"format": FORMAT, "format_version": FORMAT_VERSION, **task_record(work.task)}
    document["votes"] = [_history_record(each, order) for each in work.votes]
    document["decisions"] = [_history_record(each, order) for each in work.decisions]
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def is_task_file(file: UserFile) -> bool:
    return file.name.lower().endswith(".json") or FORMAT.encode() + b'",' in file.data[:100]


def read_task(file: UserFile) -> Work:
    try:
        document = json.loads(file.data)
    except (ValueError, RecursionError) as error:
        problem = "This is not a whole task file. Download it again from the task's Exchange view."
        raise file.error(problem, getattr(error, "lineno", None)) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise file.error("This is no hattr task file. Download one from a task's Exchange view.")
    if (version := document.get("format_version")) != FORMAT_VERSION:
        raise file.error(
            f"The file has format version {version!r}; this release reads {FORMAT_VERSION}. "
            "Upgrade hattr."
        )
    try:
        task = _reading("The task", task_from, document)
        items = frozenset(task.items)
        votes = _each(document, "votes", lambda record: _vote(record, task, items))
        decisions = _each(document, "decisions", lambda record: _decision(record, task, items))
    except InputError as error:
        raise file.error(str(error)) from error
    return Work(task, tuple(votes), tuple(decisions))


def task_record(task: Task) -> Record:
    """The task as plain data. The database keeps it in this form too."""
    items: list[Record] = [{"adjective": item.adjective, "noun": item.noun} for item in task.items]
    for record, item in zip(items, task.items, strict=True):
        if item in task.labels:
            record["labels"] = in_order(task.labels[item], task.attributes)
    settings = ("id", "name", "kind", "attributes", "guidelines", "start", "source", "left_out")
    return {name: getattr(task, name) for name in (*settings, "revised")} | {"items": items}


def task_from(record: Record) -> Task:
    attributes = inventory(_typed(record, "attributes", list))
    items = _each(record, "items", lambda each: (_item(each), _labels(each, "labels", attributes)))
    if not re.fullmatch("[0-9a-f]{32}", record["id"]):
        raise ValueError("id is not 32 hexadecimal digits")
    return Task(
        name=_typed(record, "name", str),
        kind=_one_of(record, "kind", Kind),
        attributes=attributes,
        items=tuple(dict.fromkeys(item for item, _ in items)),
        guidelines=_typed(record, "guidelines", str),
        start=_one_of(record, "start", Start),
        labels={item: labels for item, labels in items if labels is not None},
        source=_typed(record, "source", str),
        left_out=tuple(map(check_name, _typed(record, "left_out", list))),
        id=record["id"],
        revised=_time(record, "revised"),
    )


def _history_record(entry: Vote | Decision, order: Sequence[str]) -> Record:
    record = {"adjective": entry.item.adjective, "noun": entry.item.noun, **vars(entry)}
    del record["item"]
    if entry.attributes is not None:
        record["attributes"] = in_order(entry.attributes, order)
    return record


def _vote(record: Record, task: Task, items: frozenset[Item]) -> Vote:
    _typed(record, "attributes", list)
    vote = Vote(
        annotator=check_name(record["annotator"]),
        item=_member(record, items),
        status=_one_of(record, "status", Status),
        comment=_typed(record, "comment", str),
        saw_guess=_typed(record, "saw_guess", bool),
        time=_time(record, "time"),
    )
    if len(vote.comment) > MAX_COMMENT:
        raise ValueError(f"the comment passes {MAX_COMMENT:,} characters")
    return replace(vote, attributes=_labels(record, "attributes", task.attributes) or frozenset())


def _decision(record: Record, task: Task, items: frozenset[Item]) -> Decision:
    labels = _labels(record, "attributes", task.attributes)
    name = check_name(record["adjudicator"])
    return Decision(name, _member(record, items), labels, _time(record, "time"))


def _item(record: Record) -> Item:
    return Item(fold(_typed(record, "adjective", str)), fold(_typed(record, "noun", str)))


def _member(record: Record, items: frozenset[Item]) -> Item:
    if (item := _item(record)) not in items:
        raise ValueError(f"“{spoken(item)}” is not among the items")
    return item


def _labels(record: Record, name: str, attributes: Sequence[str]) -> Labels | None:
    if record.get(name) is None:
        return None
    labels = frozenset(_typed(record, name, list))
    if unknown := labels.difference(attributes):
        raise ValueError(f"{min(unknown)!r} is not among the attributes")
    return labels


def _time(record: Record, name: str) -> str:
    text = _typed(record, name, str)
    return text and stamp(datetime.fromisoformat(text))


def _typed(record: Record, name: str, kind: type[T]) -> T:
    value = record[name]
    if not isinstance(value, kind):
        raise ValueError(f"{name} has the wrong type")
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which could never be saved
    return value


def _one_of(record: Record, name: str, choices: Any) -> Any:
    if record[name] not in get_args(choices):
        raise ValueError(f"{name} is none of {', '.join(get_args(choices))}")
    return record[name]


def _each(record: Record, name: str, read: Callable[[Record], T]) -> list[T]:
    entries = _reading("The task", lambda whole: _typed(whole, name, list), record)
    return [_reading(f"Entry {n} of {name}", read, each) for n, each in enumerate(entries, 1)]


def _reading(place: str, read: Callable[[Record], T], record: Record) -> T:
    try:
        return read(record)
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{place} is damaged: {cause}. Download the file again.") from error
