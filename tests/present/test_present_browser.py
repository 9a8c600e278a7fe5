from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from hattr_core import Settings, Store
from hattr_core.ui.present.file import export

pytestmark = pytest.mark.browser

HOSTILE = "x</script><img/src=x/onerror=window.ran=1>x $x$<!--"
LONG = (
    "When we came home from the mountains on Wednesday, with the whole of Mother’s household, the "
    "soup on the stove was still so [hot] that Emma scalded her mouth and would "
    "swallow no more of it."
)


@pytest.fixture(scope="module")
def app(serve, store):
    return serve("--store", store.path)


@pytest.fixture
def talk(app, page):
    def open_talk(phrases, place=""):
        page.goto(f"{app}/present?{urlencode({'model': 'paper', 'phrases': phrases})}{place}")
        page.wait_for_selector(".slide h1")

    return open_talk


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The URLs of both exported files of a talk with the tour."""
    made = export(Store.open(), Settings(attributes="everyday"), f"red car\n{LONG}", True)
    paths = [tmp_path_factory.mktemp("talk") / "talk.html" for _ in made]
    for path, html in zip(paths, made, strict=True):
        path.write_bytes(html)
    return made._make(path.as_uri() for path in paths)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def ask(page, phrase):
    press(page, "a")
    page.keyboard.insert_text(phrase)
    press(page, "Enter")


def revealed(page):
    return page.locator(".heading b:visible, .formula:visible").all_inner_texts()


def clipped(page):
    """List the texts that do not fit their place on the slide."""
    script = """all => all
        .filter(l => l.scrollWidth > l.clientWidth || l.scrollHeight > l.clientHeight + 9)
        .map(l => l.innerText)"""
    return page.locator(".line, .cell, .reason, .sentence, .slide").evaluate_all(script)


def test_a_talk_steps_at_once_and_keeps_its_place(page, talk):
    talk("hot soup,hot chili,enormous ball")
    page.get_by_role("button", name="Start the talk").click()
    page.wait_for_function("document.fullscreenElement")
    parts = ["hot", "soup", "hot ⊙ soup", "TEMPERATURE(soup) = hot"]
    for step, key in enumerate(["ArrowRight", "PageDown", " ", "ArrowDown"]):
        assert revealed(page) == parts[:step]
        assert page.locator(".chosen").count() == 0
        press(page, key)
    assert revealed(page) == parts
    press(page, *["PageDown"] * 30, *["PageUp"] * 3, *["ArrowLeft"] * 4)
    assert revealed(page) == ["hot", "chili"]
    page.reload()
    expect(page.locator(".heading b:visible")).to_have_text(["hot", "chili"])
    assert page.locator(".deck").bounding_box() == {"x": 0, "y": 0} | page.viewport_size
    press(page, "Escape")
    page.get_by_label("Phrases, one on each line").click()
    assert "#" not in page.url


def test_a_phrase_from_the_audience_is_a_detour(page, talk):
    talk("hot soup", "#slide=1&step=1")
    ask(page, "hot chilly")
    expect(page.locator(".problem")).to_contain_text("Did you mean chili")
    page.keyboard.type("hot chili\n")
    press(page, *["ArrowRight"] * 4)  # before the server can have answered
    expect(page.locator(".formula:visible")).to_have_text("TASTE(chili) = hot")
    page.reload()
    expect(page.locator(".formula:visible")).to_have_text("TASTE(chili) = hot")
    press(page, "ArrowRight")
    assert (page.inner_text(".slide h1"), revealed(page)) == ("hot soup", ["hot"])


def test_editing_the_list(page, talk):
    talk("hot soup")
    editor = page.get_by_label("Phrases, one on each line")
    editor.fill("hot chili\nof the soup")
    editor.blur()
    expect(page.get_by_text("Left out: “of the soup”")).to_be_visible()
    expect(editor).to_have_value("hot chili\nof the soup")
    editor.fill("hot chili\nenormous ball")
    editor.blur()
    expect(page.locator(".count")).to_have_text("1 / 2")
    editor.fill("enormous ball")
    page.get_by_role("button", name="Start the talk").click()
    expect(page.locator(".deck:modal h1")).to_have_text("enormous ball")
    assert parse_qs(urlsplit(page.url).query)["phrases"] == ["enormous ball"]


def test_examples_are_a_switch_that_only_a_store_with_sentences_has(app, page, talk, watcher):
    talk("hot soup")
    expect(page.get_by_role("switch", name="Show examples")).not_to_be_checked()
    page.get_by_text("Show examples from the corpus").click()
    page.wait_for_url("**examples=1*")
    watcher.wait()
    page.get_by_role("button", name="Next slide").click()
    expect(page.locator(".quoted b")).to_have_text("hot")
    expect(page.locator(".point small")).to_contain_text("(kitchen)")
    watcher.open(f"{app}/present?store=shipped&examples=1")
    expect(page.get_by_text("Begin with a tour")).to_be_visible()
    expect(page.get_by_text("Show examples")).to_have_count(0)


def test_another_adjective_of_a_listed_sentence_can_be_chosen(page, talk):
    talk("1. The big soup was hot.\n# A note\nhot chili")
    page.locator(".choosers").get_by_role("button", name="hot").click()
    expect(page.locator(".slide h1 b")).to_have_text("hot")
    listed = "1. The big soup was [hot].\n# A note\nhot chili"
    expect(page.get_by_label("Phrases, one on each line")).to_have_value(listed)


def test_choosing_an_adjective_leaves_a_longer_line_with_the_same_words(page, talk):
    longer = "a big red ball\nbig red ball games"
    talk(f"{longer}\nbig red ball")
    page.locator(".choosers .sentence").last.get_by_role("button", name="red").click()
    expect(page.get_by_label("Phrases, one on each line")).to_have_value(
        f"{longer}\nbig [red] ball"
    )


def test_a_talk_survives_the_top_navigation_and_back(page, talk):
    talk("hot soup")
    editor = page.get_by_label("Phrases, one on each line")
    editor.fill("hot chili\nenormous ball")
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".answer")).to_be_visible()
    page.get_by_role("link", name="Present").first.click()
    expect(editor).to_have_value("hot chili\nenormous ball")
    page.go_back()
    expect(page.locator(".answer")).to_be_visible()
    page.go_back()
    expect(editor).to_have_value("hot chili\nenormous ball")


def test_the_exported_file_needs_nothing_and_keeps_text_as_text(page, talk, tmp_path):
    talk(f"{HOSTILE}\nhot soup")
    assert page.inner_text(".slide h1") == HOSTILE
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Slides as one HTML file").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert page.evaluate("window.ran") is None

    page = page.context.new_page()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))  # a blocked request too
    page.on("pageerror", complaints.append)
    page.goto(file.as_uri())
    assert page.inner_text(".slide h1") == HOSTILE
    press(page, *["PageDown"] * 9)
    assert revealed(page)[-1] == "TEMPERATURE(soup) = hot"
    ask(page, f"hot soup {HOSTILE}")
    expect(page.locator(".slide h1")).to_have_text(f"hot soup {HOSTILE}")
    ask(page, "hot sopu")
    expect(page.locator(".problem")).to_contain_text("This file does not know the noun “sopu”")
    page.keyboard.type("Enormous balls\n")
    press(page, *["PageDown"] * 4)
    expect(page.locator(".formula:visible")).to_have_text("SIZE(ball) = enormous")
    assert (requests, complaints) == ([file.as_uri()], [])
    assert page.locator("img").count() == 0


def test_the_tour_and_a_long_sentence_fit_a_projector(page, files):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(files.slides_only)
    for _ in range(40):  # more steps than the talk has
        assert clipped(page) == []
        assert page.locator("mark").count() == 0 or page.locator(".formula").is_visible()
        press(page, "ArrowRight")
    assert page.inner_text(".slide h1") == LONG.replace("[hot]", "hot")
    assert page.inner_text(".slide h1 b") == "hot"
    assert page.locator("h1").evaluate("h1 => parseFloat(getComputedStyle(h1).fontSize)") >= 30


def test_the_small_file_takes_nothing_from_the_audience(page, files):
    page.goto(f"{files.slides_only}#slide=1&asked=hot+soup")
    press(page, "a")
    expect(page.locator(".count")).to_have_text("1 / 8")
    expect(page.locator(".ask")).to_be_hidden()
    expect(page.locator("[data-do=ask]")).to_be_hidden()


def test_the_file_answers_a_sentence_and_an_unknown_word(page, files):
    page.goto(files.whole)
    ask(page, "Her apple was red.")
    expect(page.locator("h1 b")).to_have_text("red")
    while not page.locator(".formula").is_visible():
        press(page, "ArrowRight")
    assert page.inner_text(".formula") == "COLOR(apple) = red"
    ask(page, "red zorblat")
    expect(page.locator(".notice")).to_contain_text("does not know the noun “zorblat”")
    expect(page.locator(".reason")).to_contain_text("only a guess")


def test_the_file_shows_an_audiences_idiom_with_its_pair_step(page, files):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(files.whole)
    ask(page, "red herrings")
    press(page, *["ArrowRight"] * 4)
    headings = ["red", "herring", "red ⊙ herring", "pair step"]
    expect(page.locator(".heading b:visible")).to_have_text(headings)
    assert page.locator(".tag:visible").count() == 0
    press(page, "ArrowRight")
    expect(page.locator(".formula:visible")).to_have_text("No attribute: an idiom")
    expect(page.locator(".tag:visible")).to_contain_text(["idiom", "confidence"])
    assert page.locator(".cell:not(.estimated)").count() == 0
    assert clipped(page) == []


def test_a_talk_is_legible_and_works_by_touch_on_a_phone(browser, files):
    phone = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.goto(files.whole)
        for _ in range(50):  # more steps than the talk has
            assert clipped(page) == []
            page.touchscreen.tap(195, 300)
        expect(page.locator(".count")).to_have_text("8 / 8")
        page.get_by_role("button", name="Back").tap()
        expect(page.locator(".formula:visible")).to_have_count(0)
        page.get_by_role("button", name="Audience").tap()
        page.keyboard.type("red herrings\n")
        for _ in range(5):
            page.get_by_role("button", name="Forward").tap()
        expect(page.locator(".formula:visible")).to_have_text("No attribute: an idiom")
        assert clipped(page) == []
        sizes = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
        assert min(page.locator(".name, .cell, .reason").evaluate_all(sizes)) >= 10


def test_a_talk_is_typed_given_and_left_by_keyboard_alone(page, talk):
    talk("hot soup")
    editor = page.get_by_label("Phrases, one on each line")
    start = page.get_by_role("button", name="Start the talk")
    editor.focus()
    press(page, "ControlOrMeta+a")
    page.keyboard.type("hot chili")
    for _ in range(6):
        press(page, "Tab")
        if start.evaluate("button => button.matches(':focus')"):
            break
    expect(page.locator(".slide h1")).to_have_text("hot chili")
    press(page, "Enter")
    page.wait_for_function("document.fullscreenElement")
    press(page, "End")
    expect(page.locator(".deck:modal .formula:visible")).to_have_text("TASTE(chili) = hot")
    press(page, "Escape")
    expect(start).to_be_focused()


def test_present_opens_on_the_everyday_attributes(serve, page):
    page.goto(f"{serve()}/present?phrases=expensive watch")
    expect(page.locator(".formula")).to_have_text("PRICE(watch) = expensive")


def test_explore_exports_and_presents_its_phrase(app, page):
    page.goto(f"{app}/?adjective=hot&noun=chili&model=paper&select=tsel")
    page.get_by_role("button", name="Export").click()
    files = {}
    for label in ("SVG", "CSV"):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        files[download.value.suggested_filename] = Path(download.value.path()).read_text("utf-8")
    assert "TASTE(chili) = hot" in files["hot-chili.svg"]
    assert "taste,3,6,18,9,yes" in files["hot-chili-vectors.csv"]
    press(page, "Escape")
    page.locator(".footer").get_by_text("Present").click()
    expect(page.locator(".slide h1")).to_have_text("hot chili")
    expect(page.locator(".reason")).to_contain_text("TSel")
