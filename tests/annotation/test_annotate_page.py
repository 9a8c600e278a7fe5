import os
import random
import re
import socket
import sqlite3
import sys
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hattr_core.annotation.adjudication import gold_of, outcomes_of
from hattr_core.annotation.database import FILE_NAME, Database
from hattr_core.annotation.revisions import edit
from hattr_core.annotation.task_files import write_task
from hattr_core.annotation.tasks import Task, Vote, Work
from hattr_core.attributes import EVERYDAY, TEN, wide
from hattr_core.model import Item

pytestmark = pytest.mark.browser

ITEMS = tuple(Item("hot", f"thing{n}") for n in range(30))
SOUP, BALL = Item("hot", "soup"), Item("enormous", "ball")


@pytest.fixture(scope="module")
def slowed(run_server, store):
    """`with slowed(home, port)` runs a server that takes 0.2 s longer to read a task."""

    def start(home, port):
        script = Path(__file__).with_name("slow_server.py")
        command = [sys.executable, script, "--no-browser", "--port", port, "--store", store.path]
        env = os.environ | {"HATTR_HOME": str(home), "HATTR_TEST_DELAY": "0.2"}
        return run_server(command, port, env=env)

    return start


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("annotators")


@pytest.fixture(scope="module")
def url(home, slowed):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with slowed(home, port):
        yield f"http://127.0.0.1:{port}/annotate"


@pytest.fixture
def database(home):
    return Database(home / FILE_NAME)


def judge(page, url, database, items=ITEMS, attributes=TEN, **settings):
    task = Task(uuid.uuid4().hex, "phrase", attributes, items, **settings)
    database.create(task)
    page.goto(f"{url}?task={task.id}&annotator=Ann&model=paper")
    button(page, "Continue as Ann").click()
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
        expect(page.locator(".saved")).to_have_text("Saving 2…")
        expect(page.locator(".item")).to_have_text("hot thing0")
    assert [vote.attributes for vote in saved(page, database, task).values()] == [{"weight"}, set()]
    page.reload()
    expect(page.locator(".item")).to_have_text("hot thing2")


def test_killing_the_server_in_mid_task_loses_nothing(page, slowed, port, tmp_path):
    database = Database(tmp_path / FILE_NAME)
    with slowed(tmp_path, port) as server:
        task = judge(page, f"http://127.0.0.1:{port}/annotate", database)
        page.keyboard.type("1\n2\n3\n")
        expect(page.locator(".item")).to_have_text("hot thing3")
        server.kill()
        page.keyboard.type("4\n5\n")
    assert len(database.work(task.id).votes) == 3
    with slowed(tmp_path, port):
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
    view(page, "Everyday")  # of which the store counts only the ten
    expect(page.get_by_text("2 phrases:")).to_be_visible()
    button(page, "Start the task").click()
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator(".item")).to_have_text("hot soup")
    page.keyboard.type("89\n5/age\n\n")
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
    # One of 82 decisions is split, and 7 of 164 judgments are ticks: 1 - 164 / (7 * 157).
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("0.851")
    view(page, "Review")
    expect(page.get_by_text("the annotators are tied on 1 more")).to_be_visible()
    view(page, "My votes")
    view(page, "Colleagues")
    expect(page.get_by_text("They differ on 1 of 2 items.")).to_be_visible()
    view(page, "Adjudicate")
    expect(page.get_by_test_id("stTabs")).to_have_count(0)  # Review has the same form in a tab
    expect(page.get_by_text("Tied on taste.")).to_be_visible()
    page.get_by_test_id("stForm").get_by_text("taste", exact=True).click()
    button(page, "Save decision").click()
    expect(page.get_by_text("No tie is waiting.")).to_be_visible()
    work = database.work(database.tasks()[0].id)
    assert gold_of(outcomes_of(work)) == {SOUP: {"taste", "temperature"}, BALL: {"size", "age"}}
    assert work.votes_of("Bo")[SOUP].attributes == {"temperature"}

    page.goto(f"{url}?task={work.task.id}&view=review&model=smoothed")
    expect(page.get_by_text("Smoothed model, Auto.")).to_be_visible()
    expect(page.get_by_text("Two sources:")).to_have_count(1)
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert "Two sources:" in Path(download.value.path()).read_text(encoding="utf-8")
    page.goto(f"{url}?task={work.task.id}&view=review")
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
    button(page, "Continue as Ann").click()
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
    view(page, "WordNet’s 293")
    expect(page.get_by_text(re.compile(r"^8,\d+ phrases:"))).to_be_visible()
    page.get_by_text("The gold set’s labels ticked").click()
    button(page, "Start the task").click()
    button(page, "Continue as Ann").click()
    expect(page.locator(".place")).to_contain_text("Item 1 of")
    page.keyboard.type("\n" * 5)
    task = database.tasks()[0]
    votes = saved(page, database, task).values()
    assert [(v.attributes, v.saw_guess) for v in votes] == [
        (task.labels[item], True) for item in task.items[:5]
    ]
    assert any(labels - set(TEN) for labels in task.labels.values())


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


def test_a_click_judges_only_the_item_on_screen(page, url, database):
    task = judge(page, url, database, ITEMS[:4])
    page.locator("[data-value=size]").click()
    save = page.locator("[data-do=save]")
    save.dblclick(delay=30)
    expect(page.locator(".item")).to_have_text("hot thing1")
    with closing(sqlite3.connect(database.path)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        page.keyboard.type("1\n")
        page.evaluate("() => { const now = performance.now(); performance.now = () => now + 5000 }")
        page.keyboard.type("\nns")
        for control in (page.locator("[data-value=taste]"), save, page.locator("[data-do=none]")):
            control.click(force=True)
    assert [v.attributes for v in saved(page, database, task).values()] == [{"size"}, {"color"}]
    expect(page.locator(".item")).to_have_text("hot thing2")
    expect(page.locator(".attributes [aria-pressed=true]")).to_have_count(0)


@pytest.mark.parametrize("clicks", [2, 3])
def test_a_repeated_click_decides_one_tie(page, url, database, clicks):
    task = judge(page, url, database, ITEMS[:3])
    page.keyboard.type("1\n1\n1\n")
    saved(page, database, task)
    database.judge(task.id, {f"{task.id}{item}": Vote("Bo", item) for item in task.items})
    view(page, "Adjudicate")
    button(page, "Save decision").click()
    expect(page.get_by_role("heading", name="hot thing1")).to_be_visible()
    # The last of several clicks, as it arrives when the server is quicker than the hand.
    button(page, "Save decision").hover()
    page.mouse.down(click_count=clicks)
    page.mouse.up(click_count=clicks)
    view(page, "Decided")
    expect(page.get_by_text("Item (1 in this list)")).to_be_visible()
    assert [each.item for each in database.work(task.id).decisions] == [ITEMS[0]]


def test_ticking_with_tab_and_space_goes_on_from_the_same_place(page, url, database):
    task = judge(page, url, database, ITEMS[:2])
    for key in ["Tab", "Tab", "Space", "Tab", "Space", *["Tab"] * 9, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".item")).to_have_text("hot thing1")
    assert saved(page, database, task)[ITEMS[0]].attributes == {"direction", "duration"}


def test_the_name_stays_in_its_tab_and_a_vote_from_another_is_not_replaced_unseen(
    page, url, database
):
    task = judge(page, url, database, ITEMS[:2])
    assert "Ann" not in page.url
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Your name").press_sequentially("ann\n")
    expect(other.locator(".item")).to_have_text("hot thing0")
    page.keyboard.type("1\n")
    saved(page, database, task)
    other.keyboard.type("e")  # a redraw brings the vote, but leaves the ticks alone
    expect(other.get_by_text("You have judged this.")).to_be_visible()
    other.keyboard.type("2\n")
    expect(other.get_by_test_id("stAlert")).to_contain_text("elsewhere under your name: color")


def test_settings_keep_both_edits_when_a_colleague_saves_first(page, url, database):
    task = judge(page, url, database, guidelines="Old")
    view(page, "Settings")
    page.get_by_label("Guidelines for annotators").fill("Mine")
    database.change(task.id, lambda now: edit(now, {"guidelines": "Theirs", "start": "everything"}))
    database.judge(task.id, {task.id: Vote("Newcomer", ITEMS[0])})
    button(page, "Save settings").click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("A colleague changed the guidelines")
    merged = database.work(task.id).task
    assert (merged.guidelines, merged.start) == ("Mine", "everything")
    page.get_by_text("Earlier settings (3)").click()
    button(page, "Restore").first.click()
    expect(page.get_by_label("Guidelines for annotators").first).to_have_value("Theirs")


def test_everyday_attributes_and_readings_from_the_keyboard(page, url, database):
    task = judge(page, url, database, (SOUP, BALL), EVERYDAY, readings=True)
    expect(page.locator(".attributes button")).to_have_count(41)
    expect(page.locator("[data-do=save]")).to_be_in_viewport(ratio=1)
    page.keyboard.type("/frie\n9lf\nin")
    votes = saved(page, database, task).values()
    assert [(v.attributes, v.reading) for v in votes] == [
        ({"friendliness", "temperature"}, "figurative"),
        (set(), "idiom"),
    ]
    database.judge(task.id, {task.id: Vote("Bo", BALL, reading="literal")})
    view(page, "Adjudicate")
    page.get_by_test_id("stForm").get_by_text("literal", exact=True).click()
    button(page, "Save decision").click()
    expect(page.get_by_text("No tie is waiting.")).to_be_visible()
    outcomes = outcomes_of(database.work(task.id))
    assert [each.reading for each in outcomes] == ["figurative", "literal"]
