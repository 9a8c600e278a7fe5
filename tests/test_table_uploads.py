import re

import pytest
from playwright.sync_api import expect

from hattr_core.annotation.database import FILE_NAME, Database
from hattr_core.annotation.tasks import Task
from hattr_core.attributes import TEN
from hattr_core.uses import Use

pytestmark = pytest.mark.browser

DOCCANO = b"id,text,label\n1,hot soup,temperature\n2,enormous ball,size\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def url(serve, store, home):
    return serve("--store", store.path, home=home)


def upload(page, data, within=""):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
    with page.expect_response(re.compile("upload_file")):
        page.locator(f"{within} input[type=file]").first.set_input_files(file)


def pick(page, watcher, role, heading):
    watcher.wait()
    page.locator("[class*=mine-csv]").get_by_role("combobox", name=role).click()
    page.get_by_role("option", name=heading, exact=True).click()
    watcher.wait()


def test_evaluation_asks_for_a_golds_columns_and_keeps_them(page, watcher, url):
    watcher.open(f"{url}/evaluation?model=paper")
    page.get_by_role("button", name="Upload").click()
    upload(page, DOCCANO)
    pick(page, watcher, "Phrase", "text")
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_text("No column is called attributes or reading")).to_be_visible()
    pick(page, watcher, "Attributes", "label")
    page.get_by_text("mine.csv:").click()  # closes the menu
    page.get_by_role("button", name="Use these columns").click()
    expect(page).to_have_url(re.compile("gold=mine"))
    page.reload()
    expect(page.get_by_text("the gold labels of 2 phrases")).to_be_visible()


def test_a_new_task_asks_for_a_lists_columns(page, watcher, url):
    watcher.open(f"{url}/annotate?view=new&candidates=list")
    upload(page, DOCCANO)
    pick(page, watcher, "Phrase", "text")
    expect(page.get_by_text("hot soup, enormous ball")).to_be_visible()


def test_an_import_asks_which_columns_are_raters(page, watcher, url, home):
    database, task = Database(home / FILE_NAME), Task("Soup", "phrase", TEN, (Use("hot", "soup"),))
    database.create(task)
    watcher.open(f"{url}/annotate?task={task.id}&view=exchange")
    upload(page, b"phrase,Ann,Bo,Majority\nhot soup,taste,taste|smell,taste\n")
    page.get_by_role("button", name="Import", exact=True).click()
    watcher.wait()
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_text("Imported 2 votes.")).to_be_visible()
    assert {vote.annotator for vote in database.work(task.id).votes} == {"Ann", "Bo"}


def test_a_wrong_choice_for_predictions_can_be_corrected(page, watcher, url, home):
    (home / "gold").mkdir(exist_ok=True)
    (home / "gold" / "soups.csv").write_text("phrase,attributes\nhot soup,temperature\n")
    watcher.open(f"{url}/evaluation?model=paper&gold=soups&view=predictions")
    page.get_by_role("button", name="Add predictions").click()
    upload(page, DOCCANO, "[data-testid=stPopoverBody]")
    expect(page.get_by_text("mine.csv:")).to_be_in_viewport()
    pick(page, watcher, "Selected", "label")
    page.get_by_text("mine.csv:").click()  # closes the menu
    pick(page, watcher, "Phrase", "id")
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_text("'1' is not one adjective and one noun")).to_be_visible()
    pick(page, watcher, "Phrase", "text")
    page.get_by_role("button", name="Use these columns").click()
    expect(page).to_have_url(re.compile("predictions=mine"))
    expect(page.get_by_text("is not one adjective and one noun")).to_have_count(0)


def test_a_refused_gold_import_shows_why_and_keeps_its_picker(page, watcher, url, home):
    database, task = Database(home / FILE_NAME), Task("Gold", "phrase", TEN, (Use("hot", "soup"),))
    database.create(task)
    watcher.open(f"{url}/annotate?task={task.id}&view=exchange")
    page.get_by_text("Import gold as decisions").click()
    upload(page, DOCCANO, "[data-testid=stExpander]")
    watcher.wait()
    page.get_by_role("button", name="Import gold", exact=True).click()
    pick(page, watcher, "Phrase", "text")
    pick(page, watcher, "Attributes", "label")
    page.get_by_text("mine.csv:").click()  # closes the menu
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_text("“enormous ball” is not an item of this task")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Use these columns")).to_be_visible()
