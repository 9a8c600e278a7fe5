"""The database and task file in released/ were written by hattr 0.1.0. Never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from hattr_core.annotation.adjudication import gold_of, outcomes_of
from hattr_core.annotation.database import Database
from hattr_core.annotation.importing import import_files
from hattr_core.annotation.task_files import open_path, read_task, write_task
from hattr_core.annotation.tasks import Vote
from hattr_core.model import Item

RELEASED = Path(__file__).with_name("released")
TASK_ID = "0123456789abcdef" * 2
SOUP, CAFE, IDEA = Item("hot", "soup"), Item("big", "café"), Item("new", "idea")


@pytest.fixture
def database(tmp_path):
    return Database(Path(shutil.copy(RELEASED / "annotations.sqlite3", tmp_path)))


def test_the_database_opens_whole(database):
    work = database.work(TASK_ID)
    released = json.loads((RELEASED / "everything.json").read_bytes())
    rewritten = json.loads(write_task(work))
    assert {key: rewritten[key] for key in released} == released
    assert gold_of(outcomes_of(work)) == {SOUP: {"temperature"}, CAFE: {"size"}, IDEA: {"age"}}
    assert [task.name for task in database.tasks(archived=True)] == ["Old nouns"]


def test_the_database_remembers_tokens_and_shown_guesses(database):
    database.judge(TASK_ID, {"0": Vote("Zoë", SOUP), "new": Vote("Zoë", IDEA)})
    votes = database.work(TASK_ID).votes
    assert (len(votes), votes[-1].item, votes[-1].saw_guess) == (8, IDEA, True)


def test_the_task_file_opens_whole(database):
    file = open_path(RELEASED / "everything.json")
    assert read_task(file) == database.work(TASK_ID)
    assert "Nothing new" in str(import_files(database, [file]))
