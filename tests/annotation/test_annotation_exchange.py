import json
from dataclasses import replace

import pytest

from hattr_core.annotation.adjudication import gold_of, gold_table, outcomes_of
from hattr_core.annotation.candidates import from_gold, from_list, with_items
from hattr_core.annotation.database import Database
from hattr_core.annotation.exchange import import_files, import_gold, merge_files
from hattr_core.annotation.task_files import read_task, write_task
from hattr_core.annotation.tasks import Decision, Task, Vote, Work, current, now
from hattr_core.annotation.votes import votes_table
from hattr_core.attributes import TEN
from hattr_core.errors import InputError
from hattr_core.model import Item
from hattr_core.tables import UserFile
from hattr_core.tables.gold import read_gold
from hattr_core.tables.writing import to_csv

SOUP, NULL, CAFE = Item("hot", "soup"), Item("none", "null"), Item("=big", "café")
TASTE, SIZE = frozenset(["taste"]), frozenset(["size"])
TASK = Task("Prüfung", "phrase", TEN, (SOUP, NULL, CAFE), "Be\n*fair*", labels={SOUP: TASTE})
HEADER = "annotator,adjective,noun,attributes,status,time\n"


def csv(text):
    return UserFile("votes.csv", text.encode())


def task_file(work):
    return UserFile("task.json", write_task(work))


@pytest.fixture
def ours(tmp_path):
    database = Database(tmp_path / "ours")
    database.create(TASK)
    votes = [
        Vote("Zoë", SOUP, SIZE),
        Vote("Zoë", SOUP, TASTE | SIZE, comment='=1+1, "so";\nthere', saw_guess=True),
        Vote("Zoë", NULL),
        Vote("Zoë", CAFE, status="skipped"),
        Vote("@nan", NULL, SIZE),
    ]
    database.judge(TASK.id, {str(n): vote for n, vote in enumerate(votes)})
    for labels in (TASTE, None, frozenset()):
        database.decide(TASK.id, Decision("Bo", NULL, labels))
    return database


@pytest.fixture
def theirs(tmp_path):
    database = Database(tmp_path / "theirs")
    import_files(database, [task_file(Work(TASK))])
    return database


def test_a_task_file_carries_everything_and_importing_twice_changes_nothing(ours, theirs):
    work = ours.work(TASK.id)
    assert str(import_files(theirs, [task_file(work)])) == "Imported 5 votes, 3 decisions."
    assert "Nothing new" in str(import_files(theirs, [task_file(work)]))
    assert theirs.work(TASK.id) == work
    assert work.task == TASK


def test_votes_and_gold_survive_csv(ours, theirs):
    work = ours.work(TASK.id)
    votes = UserFile("v.csv", to_csv(votes_table(current(work.votes), TEN)))
    gold = UserFile("g.csv", to_csv(gold_table(outcomes_of(work), TEN)))
    assert [import_files(db, [votes], TASK.id).votes for db in (theirs, theirs, ours)] == [4, 0, 0]
    assert current(theirs.work(TASK.id).votes) == current(work.votes)
    assert [import_gold(theirs, gold, TASK.id, "Bo").decisions for _ in range(2)] == [1, 0]
    assert gold_of(outcomes_of(theirs.work(TASK.id))) == gold_of(outcomes_of(work))
    with pytest.raises(InputError, match="Import it as votes"):
        import_gold(theirs, votes, TASK.id, "Bo")
    with pytest.raises(InputError, match="row 3: “cold tea” is not an item"):
        import_gold(theirs, csv("adjective,noun,attributes\nhot,soup,\ncold,tea,"), TASK.id, "Bo")


def test_two_laptops_merge_items_settings_and_votes(ours, theirs):
    tea = Item("cold", "tea")
    theirs.change(TASK.id, lambda task: with_items(task, [tea]))
    theirs.judge(TASK.id, {"t": Vote("Al", tea, TASTE)})
    ours.change(TASK.id, lambda task: replace(task, left_out=("ZOË",), revised=now(task.revised)))
    files = [task_file(each.work(TASK.id)) for each in (ours, theirs)]
    for database in (ours, theirs):
        import_files(database, files)
        work = database.work(TASK.id)
        assert work.task.items == (SOUP, NULL, CAFE, tea)
        assert gold_of(outcomes_of(work)) == {NULL: set(), tea: TASTE}
    assert {vote.annotator for vote in merge_files(files).votes} == {"@nan", "Al"}


def test_an_old_untimed_file_does_not_undo_later_work(theirs):
    file = csv(HEADER + "Al,hot,soup,size,,")
    import_files(theirs, [file], TASK.id)
    theirs.judge(TASK.id, {"t": Vote("Al", SOUP, TASTE)})
    assert import_files(theirs, [file], TASK.id).votes == 0
    assert theirs.work(TASK.id).votes_of("Al")[SOUP].attributes == TASTE


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Al,none,null,colr,,", "Did you mean color"),
        ("Al,none,null,age,,", "not among the 10 attributes"),
        ("Al,cold,tea,,,", "not an item of this task"),
        ("Al,,null,,,", "not an item of this task"),
        (",none,null,,,", "needs a name"),
        ("Al,none,null,,maybe,", "status 'maybe'"),
        ("Al,none,null,size,skipped,", "skipped but has attributes"),
        ("Al,none,null,,,01/02/2024", "year first"),
        ("Al,none,null,,,10:30", "year first"),
        ("al,hot,soup,taste,,", "differently in votes.csv, row 2"),
        ("Zoë,hot,soup,taste,,", "differently in the task"),
    ],
)
def test_a_bad_file_names_its_row_and_imports_nothing(ours, row, message):
    before = ours.work(TASK.id)
    extended = task_file(Work(with_items(TASK, [Item("red", "ball")])))
    bad = csv(f"{HEADER}Al,hot,soup,size,,2024-01-01\n{row}\n")
    with pytest.raises(InputError, match=f"votes.csv, row 3: .*{message}"):
        import_files(ours, [extended, bad], TASK.id)
    assert ours.work(TASK.id) == before


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2024-05-01T12:00:00+02:00", "2024-05-01T11:00:00Z"),
        ("2024-05-01 9:00", "2024-05-01 10:00"),
        ("02.04.2024 10:00", "01.05.2024 10:00"),
        ("25/04/2024", "01/05/2024"),
        ("4/25/24 11:00 AM", "5/1/24 1:00 PM"),
        ("9 May 2024", "10 May 2024"),
        ("45413.4", "2024-05-01 12:00"),
        ("2024-05-01 11:00", "1714564800"),
    ],
)
def test_the_later_time_wins_however_it_is_written(earlier, later):
    rows = [f"Al,hot,soup,taste,,{later}\n", f"Al,hot,soup,size,,{earlier}\n"]
    for order in (rows, rows[::-1]):
        assert [v.attributes for v in merge_files([csv(HEADER + "".join(order))]).votes] == [TASTE]


def test_a_spreadsheets_votes_read_as_clean_ones():
    saved = (
        "Round 1\r\n\r\nNoun;Adjective;Annotator;Attributes\r\n Soup ;HOT;Zoë;Colour, Size\r\n;;;"
    )
    (vote,) = merge_files([UserFile("v.csv", saved.encode("cp1252"))]).votes
    assert vote == Vote("Zoë", SOUP, frozenset(["color", "size"]))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "Upgrade hattr"),
        ({"format": "other"}, "no hattr task file"),
        ({"id": "../x"}, "id is not"),
        ({"items": [{"noun": "soup"}]}, "Entry 1 of items is damaged: 'adjective' is missing"),
        ({"votes": [3]}, "Entry 1 of votes is damaged"),
        ({"kind": "noun"}, "does not fit a task of nouns"),
    ],
)
def test_a_damaged_task_file_is_refused(change, message):
    document = json.loads(write_task(Work(TASK))) | change
    with pytest.raises(InputError, match=f"task.json: .*{message}"):
        read_task(UserFile("task.json", json.dumps(document).encode()))


def test_a_task_file_of_format_1_opens_whole():
    written = b"""{"format": "hattr-task", "format_version": 1, "name": "T", "kind": "noun",
      "id": "0123456789abcdef0123456789abcdef", "attributes": ["size"], "guidelines": "G",
      "start": "labels", "source": "S", "left_out": ["X"], "revised": "2024-05-01T00:00:00Z",
      "items": [{"adjective": "", "noun": "ball", "labels": ["size"]}],
      "votes": [{"adjective": "", "noun": "ball", "annotator": "A", "attributes": ["size"],
                 "status": "judged", "comment": "c", "saw_guess": true, "time": ""}],
      "decisions": [{"adjective": "", "noun": "ball", "adjudicator": "B", "attributes": [],
                     "time": ""}]}"""
    work, ball = read_task(UserFile("t.json", written)), Item("", "ball")
    assert (work.task.labels, work.task.guidelines) == ({ball: SIZE}, "G")
    assert work.votes == (Vote("A", ball, SIZE, "judged", "c", True),)
    assert work.decisions == (Decision("B", ball, frozenset()),)


def test_another_tasks_file_is_not_mixed_in(ours):
    other = task_file(Work(Task("Other", "phrase", TEN, (SOUP,))))
    with pytest.raises(InputError, match="is another than"):
        import_files(ours, [other], TASK.id)


def test_candidates_from_lists_and_gold():
    assert from_list(csv("Hot soup\n\nhot soup\n"), "phrase").items == [SOUP]
    table = csv("Adjective;Noun;Attributes\nhot;soup;age\n")
    assert from_list(table, "adjective").items == [Item("hot", "")]
    checked = from_gold(read_gold(table))
    assert (checked.labels, checked.attributes) == ({SOUP: {"age"}}, (*TEN, "age"))
    with pytest.raises(InputError, match="row 2: 'hot soup' is more than one word"):
        from_list(csv("ball\nhot soup"), "noun")
