import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def app(serve, store):
    """The tiny store is open, and the shipped one is beside it."""
    return serve("--store", store.path)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


def download(page, form):
    page.get_by_role("button", name="Export").first.click()
    with page.expect_download() as saved:
        page.get_by_role("button", name=form).click()
    return Path(saved.value.path()).read_text(encoding="utf-8-sig")


def test_a_single_phrase_opens_with_a_contrast_that_leads_to_explore(app, page):
    page.goto(f"{app}/compare?phrases=hot soup&model=paper")
    expect(page.locator(".panel-answer").nth(1)).to_have_text("TASTE(chili) = hot")
    expect(page.locator(".bars").first).to_contain_text("✓ temperature")
    assert "Model: paper" in download(page, "SVG")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="hot chili").click()
    expect(page.locator(".answer")).to_have_text("TASTE(chili) = hot")


def test_another_adjective_of_a_listed_sentence_can_be_chosen(app, page):
    page.goto(f"{app}/compare?store=shipped&phrases=hot soup; The old  bread was hard")
    expect(page.locator(".panel-title")).to_have_text(["hot soup", "The [old] bread was hard"])
    for word, sentence in [
        ("hard", "The old bread was [hard]"),
        ("old", "The [old] bread was hard"),
    ]:
        page.locator(".choosers").get_by_role("button", name=word).click()
        expect(page.locator(".panel-title")).to_have_text(["hot soup", sentence])
        expect(page.get_by_label("Two to four phrases")).to_have_value(f"hot soup; {sentence}")


def test_typed_phrases_survive_a_reload_and_a_mistake_is_named(app, page):
    page.goto(f"{app}/compare?model=paper")
    box = page.get_by_label("Two to four phrases")
    box.fill("enormous ball, hot so<i>u</i>p")
    box.press("Enter")
    page.wait_for_url("**phrases=*")
    page.reload()
    expect(page.locator(".panel-title")).to_have_text(["enormous ball", "hot so<i>u</i>p"])
    box.fill("hot")
    box.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Left out: “hot”")


def test_a_new_phrase_from_explore_joins_the_list(app, page):
    page.goto(f"{app}/compare?phrases=hot soups, enormous ball")
    expect(page.locator(".panel-why").first).to_contain_text("For temperature, 8 (hot) × 4 (soup)")
    page.get_by_role("link", name="hot soup").click()
    expect(page.locator(".answer")).to_contain_text("(soup)")
    page.get_by_role("link", name="Compare").first.click()
    expect(page.get_by_label("Two to four phrases")).to_have_value("hot soups, enormous ball")
    page.get_by_role("link", name="Explore").click()
    page.get_by_role("button", name="hot chili").click()
    expect(page.locator(".answer")).to_contain_text("(chili)")
    page.get_by_role("link", name="Compare").first.click()
    expect(page.locator(".panel-title")).to_have_text(["hot chili", "hot soup", "enormous ball"])


def test_one_phrase_across_sources(app, page):
    page.goto(f"{app}/compare?view=sources&phrases=hot chili")
    expect(page.locator(".panel-title")).to_contain_text(["Smoothed", "Paper"])
    choose(page, "Subcorpora")
    expect(page.locator(".panel-title")).to_contain_text(["figure", "kitchen", "Whole corpus"])
    expect(page.locator(".panel-answer").first).to_contain_text("No attribute")
    table = download(page, "CSV")
    assert "taste,0,100,100" in table and "rests on only 6 hits" in table
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Clear all").click()
    expect(page.locator(".panel-title")).to_have_count(0)
    choose(page, "Stores")
    expect(page.locator(".panel-title")).to_contain_text(["tiny", "shipped"])
    link = page.locator(".panel-title a").nth(1).get_attribute("href")
    assert "store=shipped" in link and "model=paper" in link


def test_an_idioms_row_is_in_the_csv(serve, page):
    page.goto(f"{serve()}/compare?phrases=red herring, red car")
    expect(page.locator(".bars").first).to_contain_text("✓ idiom or none")
    rows = csv.reader(download(page, "CSV").splitlines())
    (idiom,) = (row for row in rows if row[:1] == ["idiom or none"])
    assert float(idiom[1]) > 50 and idiom[2:4] == ["", "red herring"]
