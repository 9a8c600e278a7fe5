import os
import random
import re
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hattr_core.annotation.adjudication import gold_of, outcomes_of
from hattr_core.annotation.database import FILE_NAME, Database
from hattr_core.annotation.task_files import write_task
from hattr_core.annotation.tasks import Task, Vote, Work
from hattr_core.attributes import TEN, wide
from hattr_core.model import Item

ITEMS = tuple(Item("hot", f"thing{n}") for n in range(30))
SOUP, BALL = Item("hot", "soup"), Item("enormous", "ball")


@contextmanager
def slowed(home, store, port=None, delay=0.2):
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
    script = Path(__file__).with_name("slow_server.py")
    command = [sys.executable, script, "--no-browser", "--port", str(port), "--store", store.path]
    env = os.environ | {"HATTR_HOME": str(home), "HATTR_TEST_DELAY": str(delay)}
    with subprocess.Popen(command, env=env) as server:
        try:
            while True:
                assert server.poll() is None
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield server, port
        finally:
            server.kill()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("annotators")


@pytest.fixture(scope="module")
def url(home, store):
    with slowed(home, store) as (_, port):
        yield f"http://127.0.0.1:{port}/annotate"


@pytest.fixture
def database(home):
    return Database(home / FILE_NAME)


def judge(page, url, database, items=ITEMS, attributes=TEN, **settings):
    task = Task(uuid.uuid4().hex, "phrase", attributes, items, **settings)
    database.create(task)
    page.goto(f"{url}?task={task.id}&annotator=Ann&model=paper")
    expect(page.locator(".item")).to_have_text(" ".join(items[0]))
    return task


def saved(page, database, task):
    expect(page.locator(".saved")).to_have_text("All judgments are saved")
    return database.work(task.id).votes_of("Ann")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def view(page, name):
    page.get_by_role("radio", name=name).click()


def test_fast_typing_against_a_slow_server_lands_on_the_right_items(page, url, database):
    task, chance, keys, meant = judge(page, url, database), random.Random(0), "", []
    for number in range(len(ITEMS)):
        digits = chance.sample(range(10), 2)
        typed = "".join(str((digit + 1) % 10) for digit in digits)
        labels = {TEN[digit] for digit in digits}
        more, vote = [
            (f"{typed}\n", ("judged", labels, "")),
            (f"{typed}n", ("judged", set(), "")),
            ("s", ("skipped", set(), "")),
            (f"{typed}crare 1 sense\n", ("judged", labels, "rare 1 sense")),
            (f"nb{typed}\n", ("judged", labels, "")),
        ][number % 5]
        keys += more
        meant.append(vote)
    page.keyboard.type(keys, delay=15)
    votes = saved(page, database, task)
    assert [(votes[i].status, votes[i].attributes, votes[i].comment) for i in ITEMS] == meant
    assert len(database.work(task.id).votes) == 36
    expect(page.locator(".tally")).to_have_text("24 judged · 6 skipped · 0 to go")
    page.keyboard.type("u")
    expect(page.locator(".item")).to_have_text("hot thing2")


def test_the_card_advances_only_after_the_commit(page, url, database):
    task = judge(page, url, database, start="everything")
    with closing(sqlite3.connect(database.path)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        page.keyboard.type("123456789\nn")
        page.wait_for_timeout(1000)
        expect(page.locator(".saved")).to_have_text("Saving 2…")
        expect(page.locator(".item")).to_have_text("hot thing0")
    assert [vote.attributes for vote in saved(page, database, task).values()] == [{"weight"}, set()]
    page.reload()
    expect(page.locator(".item")).to_have_text("hot thing2")


def test_killing_the_server_in_mid_task_loses_nothing(page, store, tmp_path):
    database = Database(tmp_path / FILE_NAME)
    with slowed(tmp_path, store) as (server, port):
        task = judge(page, f"http://127.0.0.1:{port}/annotate", database)
        page.keyboard.type("1\n2\n3\n")
        expect(page.locator(".item")).to_have_text("hot thing3")
        server.kill()
        page.keyboard.type("4\n5\n")
    assert len(database.work(task.id).votes) == 3
    with slowed(tmp_path, store, port):
        page.reload()
        expect(page.locator(".item")).to_have_text("hot thing5")
    assert [vote.attributes for vote in database.work(task.id).votes] == [{n} for n in TEN[:5]]


def test_guesses_and_votes_stay_hidden_until_asked_for(page, url, database):
    task = judge(page, url, database, (BALL, SOUP, Item("<b>hot</b>", "$x$")), wide())
    database.judge(task.id, {task.id: Vote("Bo", SOUP, frozenset(["smell"]))})
    page.keyboard.type("e")
    expect(page.get_by_text("size 45")).to_be_visible()
    expect(page.locator(".revealed")).to_be_hidden()
    page.keyboard.type("/age\n\ngv")
    expect(page.locator(".revealed")).to_contain_text("guess: temperature")
    expect(page.locator(".revealed")).to_contain_text("Bo: smell")
    page.keyboard.type("9\n")
    expect(page.locator(".item")).to_have_text("<b>hot</b> $x$")
    expect(page.locator(".revealed")).to_be_hidden()
    votes = saved(page, database, task).values()
    assert [(v.attributes, v.saw_guess) for v in votes] == [({"age"}, False), ({TEN[8]}, True)]
    view(page, "Adjudicate")
    expect(button(page, "Show anyway")).to_be_visible()


def test_from_a_pasted_list_to_scored_gold(page, url, database):
    page.goto(url)
    button(page, "New task").click()
    view(page, "My own list")
    page.get_by_label("Paste one on each line").fill("Hot soup\nenormous ball")
    page.get_by_label("Name of the task").fill("Pilot")
    expect(page.get_by_text("2 phrases:")).to_be_visible()
    button(page, "Start the task").click()
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".item")).to_have_text("hot soup")
    page.keyboard.type("89\n5\n")
    expect(page.locator(".item")).to_have_text("All done")

    view(page, "Exchange")
    with page.expect_download() as download:
        button(page, "My votes").click()
    mine = Path(download.value.path()).read_bytes()
    theirs = mine.replace(b"Ann", b"Bo").replace(b"taste|", b"")
    upload = {"name": "bo.csv", "mimeType": "text/csv", "buffer": theirs}
    with page.expect_response(re.compile("upload_file")):
        page.locator("input[type=file]").first.set_input_files(upload)
    button(page, "Import").click()
    expect(page.get_by_text("Imported 2 votes.")).to_be_visible()

    view(page, "Agreement")
    # One of 20 decisions is split, and 5 of 40 judgments are ticks: 1 - (1/40) / (5/40 * 35/40).
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("0.771")
    view(page, "Adjudicate")
    expect(page.get_by_text("Tied on taste.")).to_be_visible()
    page.get_by_test_id("stForm").get_by_text("taste", exact=True).click()
    button(page, "Save decision").click()
    expect(page.get_by_text("No tie is waiting.")).to_be_visible()
    work = database.work(database.tasks()[0].id)
    assert gold_of(outcomes_of(work)) == {SOUP: {"taste", "temperature"}, BALL: {"size"}}
    assert work.votes_of("Bo")[SOUP].attributes == {"temperature"}

    page.goto(page.url.replace("view=adjudicate", "view=review&model=paper"))
    expect(page.get_by_text("They differ on 1 of 2 items.")).to_be_visible()
    button(page, "Score on the Evaluation page").click()
    expect(page).to_have_url(re.compile(r"/evaluation\?.*gold=pilot-"))
    expect(page.get_by_role("row", name=re.compile(r"^Recall 0?\.667"))).to_be_visible()


def test_a_link_from_explore_only_offers(page, url, database):
    task = Task("Collected", "phrase", TEN, (BALL,))
    database.create(task)
    page.goto(f"{url}?add_adjective=Hot&add_noun=soup&annotator=Ann")
    add = button(page, "Add to this task").first
    expect(add).to_be_visible()
    assert database.work(task.id).task == task
    add.click()
    expect(page.locator(".place")).to_have_text("Item 1 of 2")
    page.keyboard.type("nn")
    votes = saved(page, database, task)
    assert {item: vote.saw_guess for item, vote in votes.items()} == {BALL: False, SOUP: True}


def test_checking_a_shipped_gold_set_from_its_labels(page, url, database):
    page.goto(f"{url}?view=new&annotator=Ann")
    page.get_by_role("combobox", name="Gold set").click()
    expect(page.get_by_role("option").first).to_contain_text("model-labelled")
    page.get_by_role("option", name="SemCor phrases").click()
    expect(page.get_by_placeholder("Check of SemCor phrases")).to_be_visible()
    page.get_by_text("The gold set’s labels ticked").click()
    button(page, "Start the task").click()
    expect(page.locator(".place")).to_contain_text("Item 1 of")
    page.keyboard.type("\n" * 20)
    task = database.tasks()[0]
    votes = saved(page, database, task).values()
    assert [(v.attributes, v.saw_guess) for v in votes] == [
        (task.labels[item], True) for item in task.items[:20]
    ]
    assert any(vote.attributes for vote in votes)


def test_a_colleagues_task_is_imported_changed_and_archived(page, url, database):
    task = Task("Sent by mail", "phrase", TEN, (SOUP,))
    upload = {"name": "t.json", "mimeType": "text/json", "buffer": write_task(Work(task))}
    page.goto(url)
    with page.expect_response(re.compile("upload_file")):
        page.locator("input[type=file]").set_input_files(upload)
    button(page, "Import").click()
    view(page, "Settings")
    page.get_by_label("Guidelines for annotators").fill("Be bold")
    button(page, "Save settings").click()
    expect(page.get_by_text("The settings are saved.")).to_be_visible()
    page.get_by_label("Paste one on each line").fill("enormous ball")
    button(page, "Add to the task").click()
    expect(page.get_by_text("The task has 2.")).to_be_visible()
    button(page, "Archive the task").click()
    expect(page.get_by_text("Archived (1)")).to_be_visible()
    (kept,) = database.tasks(archived=True)
    assert (kept.id, kept.items, kept.guidelines) == (task.id, (SOUP, BALL), "Be bold")
