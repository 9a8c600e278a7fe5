import shutil
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from hattr_core.store.building.build import build

pytestmark = pytest.mark.browser

PAPER = "model=paper"
HOLD_MESSAGES = """() => {
  const send = WebSocket.prototype.send;
  window.held = [];
  window.release = () => { WebSocket.prototype.send = send; };
  WebSocket.prototype.send = function (message) {
    const copy = message.slice();
    held.push(() => send.call(this, copy));
  };
}"""


@pytest.fixture(scope="module")
def shipped(serve):
    return serve()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def tiny(serve, store, home):
    return serve("--store", store.path, home=home)


def answer(page):
    return page.locator(".answer")


def label(page, chart, text):
    return page.locator(".bars").nth(chart).get_by_text(text, exact=True)


def type_word(page, side, word):
    box = page.get_by_role("combobox", name=side)
    box.click()
    box.press("ControlOrMeta+a")
    box.press_sequentially(word)
    box.press("Enter")


def query(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


@pytest.mark.parametrize("settings", ["", "?attributes=wide", f"?{PAPER}"])
def test_it_opens_on_an_example_that_fits_the_window_and_stays_on_this_machine(
    shipped, page, settings
):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto(f"{shipped}/{settings}")
    expect(answer(page)).to_contain_text("SIZE")
    expect(answer(page)).to_contain_text("(ball) = enormous")
    expect(page.locator(".bars").get_by_text("✓ size")).to_be_visible()
    charts = page.locator(".bars")
    expect(charts).to_have_count(4)
    for chart in charts.all():
        expect(chart).to_be_in_viewport(ratio=1)
    assert hosts - {None} == {"127.0.0.1"}


def test_it_opens_on_everyday_with_the_paper_and_its_ten_one_click_away(shipped, page):
    page.goto(f"{shipped}/?adjective=expensive&noun=watch")
    expect(answer(page)).to_have_text("PRICE(watch) = expensive")
    expect(page.locator(".tag")).to_contain_text(["literal", "confidence"])
    page.get_by_text("The arithmetic").click()
    expect(page.locator(".arithmetic")).to_contain_text("(expensive) ×")
    page.get_by_role("radio", name="Paper").click()
    expect(label(page, 0, "direction")).to_be_visible()
    expect(label(page, 0, "price")).to_have_count(0)
    page.get_by_role("link", name="Take the tour").click()
    page.wait_for_url("**/present?*tour=1*")


def test_no_attribute_offers_the_set_that_has_it_and_an_idiom_is_a_step(shipped, page):
    page.goto(f"{shipped}/?adjective=expensive&noun=watch&attributes=ten")
    page.get_by_role("button", name="Use the everyday attributes").click()
    expect(answer(page)).to_have_text("PRICE(watch) = expensive")
    page.get_by_role("button", name="red herring").dblclick()
    expect(page.locator(".vector-title").last).to_have_text("red herring as a pair")
    expect(label(page, 3, "✓ idiom or none")).to_be_visible()
    page.go_back()
    expect(answer(page)).to_have_text("PRICE(watch) = expensive")


def test_a_phrase_has_its_frequency_and_its_concordance(tiny, page, store):
    page.goto(f"{tiny}/?adjective=hot&noun=soups")
    rate = f"{13e6 / store.phrases.words():,.0f} per million words, association"
    expect(page.locator(".frequency")).to_contain_text(f"“hot soup” occurs 13 times: {rate}")
    expect(page.locator(".frequency")).to_contain_text("Per million: kitchen")
    page.get_by_role("button", name="Read the sentences").click()
    expect(page.locator(".kwic .match")).to_have_count(13)  # 7 are “the soup is hot”
    page.get_by_role("combobox", name="Construction").click()
    page.get_by_role("option", name="Attributive").click()
    expect(page.locator(".kwic .match")).to_have_text(["hot soup"] * 6)
    page.get_by_role("dialog").get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="These as CSV").click()
    saved = download.value.path().read_text("utf-8-sig")
    assert "occurs 6 times" in saved and "Only attributive" in saved and "[hot]" not in saved
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".frequency")).to_contain_text("Only attributive uses are counted.")
    assert query(page)["construction"] == "attributive"
    type_word(page, "Noun", "ball")
    expect(page.locator(".frequency")).to_contain_text("“hot ball” does not occur.")
    expect(page.locator(".frequency button")).to_be_visible()  # the way back to the menu


def test_examples_from_the_corpus_stay_text_and_open_in_explore(tiny, page, home, tmp_path):
    corpus = tmp_path / "feet.csv"
    corpus.write_text(
        "title,text\n<i>Vows,The groom got cold feet & called off the wedding for $5 or $6.\n"
        "Snow,My feet were cold after the walk in the snow. It was cold.\n"
    )
    build([corpus], home / "stores" / "feet", processes=1)
    page.goto(f"{tiny}/?store=feet&adjective=cold&noun=feet&model=smoothed")
    idiom = page.locator(".live li", has_text="An idiom")
    expect(idiom).to_contain_text("& called off the wedding for $5 or $6. <i>Vows (feet)")
    expect(page.locator(".live")).not_to_contain_text("Model-written")
    page.locator(".live li", has_text="Temperature, literal").get_by_role("button").click()
    expect(page.locator(".sentence")).to_have_text("My feet were cold after the walk in the snow.")
    expect(answer(page)).to_have_text("TEMPERATURE(foot) = cold")
    expect(page.locator(".live")).to_have_count(0)

    page.goto(f"{tiny}/?store=feet&adjective=cold&noun=feet&model=paper")
    page.locator(".live li", has_text="Temperature, literal").get_by_role("button").click()
    expect(answer(page)).to_have_text("TEMPERATURE(foot) = cold")  # by the model that read it

    page.goto(f"{tiny}/?store=feet&adjective=cold&noun=it")
    expect(page.locator(".frequency")).to_contain_text("“cold”, said of “it”, occurs once")
    page.get_by_role("button", name="Read the sentences").click()
    expect(page.locator(".kwic .match")).to_have_text(["It was cold"])


def test_a_store_without_sentences_links_its_sources_and_fetches_none(tiny, page, home, tmp_path):
    corpus = tmp_path / "web.csv"
    corpus.write_text("title,url,text\n<b>Soups,https://example.org/s,We ate hot soup.\n")
    build([corpus], home / "stores" / "linked", sentences=False, processes=1)
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto(f"{tiny}/?store=linked&adjective=hot&noun=soup")
    page.get_by_role("button", name="See its sources").click()
    link = page.get_by_role("link", name="<b>Soups")
    expect(link).to_have_attribute("href", "https://example.org/s#:~:text=hot%20soup")
    expect(link).to_have_attribute("target", "_blank")
    assert hosts - {None} == {"127.0.0.1"}


def test_a_subcorpus_without_a_named_source_lists_those_of_the_others(shipped, page):
    page.goto(f"{shipped}/?adjective=hot&noun=water&subcorpus=speech")
    page.get_by_role("button", name="See its sources").click()
    expect(page.get_by_role("dialog")).to_contain_text("and none in speech for this one")
    expect(page.get_by_role("dialog").locator(".attested li")).to_have_count(3)


def test_sources_and_matched_words_volunteer_no_slur(tiny, page, home, tmp_path):
    corpus = tmp_path / "old.csv"
    corpus.write_text(
        "title,text\nThe Chinaman,We ate hot soup. The size of the coolie is small.\n"
        "Suppers,They like hot soup. The size of the bowl is small.\n"
    )
    build([corpus], home / "stores" / "old", sentences=False, processes=1)
    page.goto(f"{tiny}/?store=old&adjective=hot&noun=soup&occurrences=1")
    expect(page.locator(".attested li")).to_have_text(["hot soup Suppers (old)"])
    expect(page.get_by_role("dialog")).to_contain_text("occurs twice")
    page.goto(f"{tiny}/?store=old&adjective=small&noun=bowl&evidence=size")
    expect(page.get_by_role("dialog")).to_contain_text("size of the bowl is small")
    expect(page.get_by_role("dialog")).not_to_contain_text("coolie")


def test_a_bars_length_is_its_share_of_the_stated_scale(tiny, page):
    page.goto(f"{tiny}/?adjective=enormous&noun=ball")
    expect(page.locator("figcaption").nth(1)).to_contain_text("pattern hits, 0 to 45")
    row = page.get_by_role("button", name="size 26")
    bar, track = (row.locator(part).bounding_box()["width"] for part in (".counted", ".track"))
    assert bar / track == pytest.approx(26 / 45, abs=0.01)


def test_a_store_without_phrases_never_says_that_one_does_not_occur(tiny, page, home, tmp_path):
    corpus = tmp_path / "soup.txt"
    corpus.write_text("hot/JJ soup/NN has/VBZ a/DT hot/JJ taste/NN ./.\n" * 3)
    build([corpus], home / "stores" / "uncounted", pair_sample=0, processes=1)
    page.goto(f"{tiny}/?store=uncounted&adjective=hot&noun=soup")
    expect(page.locator(".frequency")).to_contain_text("“hot soup” was not counted.")
    expect(page.locator(".frequency")).to_contain_text("built without phrases")


def test_a_typed_word_is_taken_as_typed_and_not_completed(shipped, page):
    page.goto(f"{shipped}/?adjective=great&noun=ball")
    for noun in ["balls", "ballsy", "car", "par", "Tortoises"]:
        type_word(page, "Noun", noun)
        page.wait_for_url(f"**noun={noun}")
    expect(page.get_by_text("Looked up “tortoise” for “Tortoises”.")).to_be_visible()


def test_a_click_in_the_box_after_enter_starts_a_new_word(tiny, page):
    page.goto(f"{tiny}/?adjective=hot&noun=ball")
    for noun in ["soup", "chili"]:
        page.get_by_role("combobox", name="Noun").click()
        page.keyboard.type(f"{noun}\n")
        page.wait_for_url(f"**noun={noun}")


def test_tab_a_click_elsewhere_and_the_arrow_keys_look_a_word_up(tiny, page):
    page.goto(f"{tiny}/?adjective=enormous&noun=ball")
    page.get_by_role("combobox", name="Adjective").click()
    page.keyboard.type("hot")
    page.keyboard.press("Tab")
    page.keyboard.type("soup")
    page.locator(".why").click()
    expect(answer(page)).to_have_text("TEMPERATURE(soup) = hot")
    page.get_by_role("combobox", name="Noun").click()
    page.keyboard.type("ch")
    expect(page.get_by_role("option")).to_have_text(["chili"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(answer(page)).to_have_text("TASTE(chili) = hot")
    type_word(page, "Noun", "an enormous ball")
    expect(page.get_by_role("combobox", name="Adjective")).to_have_value("enormous")
    expect(page.get_by_role("combobox", name="Noun")).to_have_value("ball")


def test_a_slow_server_loses_neither_word(tiny, page):
    page.goto(f"{tiny}/?adjective=enormous&noun=ball")
    page.get_by_role("combobox", name="Adjective").click()
    page.evaluate(HOLD_MESSAGES)
    page.keyboard.type("hot")
    page.keyboard.press("Tab")
    page.wait_for_function("held.length == 1")
    page.keyboard.type("chili\nsou")
    page.wait_for_function("held.length == 2")
    page.evaluate("held.shift()()")
    expect(answer(page)).to_contain_text("hot")
    page.evaluate("held.shift()(); release()")  # this one still has the old adjective in its URL
    expect(answer(page)).to_have_text("TASTE(chili) = hot")
    page.keyboard.type("p\n")
    expect(answer(page)).to_have_text("TEMPERATURE(soup) = hot")


def test_a_users_store_answers_from_its_own_counts_beside_general_english(tiny, page):
    page.goto(f"{tiny}/?adjective=red&noun=car")
    expect(answer(page)).to_have_text("Unknown adjective “red” and noun “car”")
    expect(page.locator(".general")).to_contain_text("COLOR(car) = red")
    page.goto(f"{tiny}/?sentence=The bread was hard")
    expect(page.locator(".general")).to_contain_text("it is HARDNESS")
    page.get_by_role("radio", name="Smoothed").click()
    expect(page.get_by_text("Two sources").first).to_be_visible()
    assert query(page)["model"] == "smoothed"
    page.get_by_role("radio", name="Paper").click()
    expect(page.locator(".general")).to_be_visible()
    assert query(page)["model"] == "paper"


def test_a_subcorpus_falls_to_the_papers_model_and_keeps_what_was_chosen(shipped, page):
    page.goto(f"{shipped}/?adjective=hot&noun=soup&select=auto&patterns=A8")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("combobox", name="Subcorpus").click()
    page.get_by_role("option").nth(1).click()
    expect(page.get_by_role("radio", name="Paper")).to_be_checked()
    assert set(query(page)) == {"adjective", "noun", "subcorpus", "select", "patterns"}


def test_evidence_opens_on_hits_and_outlives_its_store(tiny, page, store, home):
    copy = shutil.copytree(store.path, home / "stores" / "copy")
    page.goto(f"{tiny}/?store=copy&adjective=qqq&noun=chili")
    page.get_by_role("button", name="Evidence").click()
    expect(page.get_by_text("6 of 6 lines")).to_be_visible()
    shutil.rmtree(copy)
    page.get_by_role("radio", name="Left").click()
    expect(page.get_by_role("alert")).to_contain_text("no store named “copy”")
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_the_url_holds_the_state(tiny, page):
    page.goto(f"{tiny}/?adjective=hot&noun=soup&{PAPER}")
    expect(answer(page)).to_have_text("TEMPERATURE(soup) = hot")
    type_word(page, "Noun", "chili")
    expect(answer(page)).to_have_text("TASTE(chili) = hot")
    page.get_by_role("radio", name="MSel").click()
    expect(page.locator(".why")).to_contain_text("median")
    page.reload()
    expect(page.locator(".why")).to_contain_text("median")
    page.go_back()
    expect(page.locator(".why")).to_contain_text("MPC")
    page.go_back()
    expect(answer(page)).to_have_text("TEMPERATURE(soup) = hot")
    page.go_forward()
    expect(page.get_by_role("combobox", name="Noun")).to_have_value("chili")


def test_folded_settings_change_the_counts(tiny, page):
    page.goto(f"{tiny}/?adjective=hot&noun=soup&{PAPER}")
    expect(label(page, 2, "32")).to_be_visible()
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Patterns", exact=True).click()
    page.get_by_role("button", name="A2: a very high temperature").click()
    expect(label(page, 2, "20")).to_be_visible()
    page.get_by_text("Pattern weights").click()
    page.get_by_label("A1", exact=True).fill("0.5")
    page.keyboard.press("Enter")
    expect(label(page, 0, "3 (5)")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query)["weights"] == ["A1=0.5"]
    page.get_by_role("button", name="Reset").click()
    expect(label(page, 2, "32")).to_be_visible()


def test_a_misspelling_is_one_click_from_mended(tiny, page):
    page.goto(f"{tiny}/?adjective=enormuos&noun=ball&{PAPER}")
    expect(page.locator(".why")).to_contain_text("does not know the adjective “enormuos”")
    page.get_by_role("button", name="enormous ball").click()
    expect(answer(page)).to_have_text("SIZE(ball) = enormous")


def test_a_bar_opens_its_sentences_which_stay_text(tiny, page):
    page.goto(f"{tiny}/?adjective=hot&noun=chili&{PAPER}")
    for _ in range(2):
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(label(page, 1, "6")).to_be_visible()
        page.get_by_role("button", name="taste 6").press("Enter")
        expect(page.get_by_text("6 of 6 lines")).to_be_visible()
        expect(page.locator(".kwic")).to_contain_text("Zed likes <b>$5*")
        page.get_by_role("dialog").get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="These as CSV").click()
        assert "chili with a hot taste" in download.value.path().read_text("utf-8-sig")
        page.get_by_role("button", name="Close").click()


def test_a_bad_link_explains_itself_as_text(tiny, page):
    page.goto(f"{tiny}/?subcorpus=**x** :smile: $y$ <i>")
    expect(page.get_by_role("alert")).to_contain_text("no subcorpus '**x**")
    assert "**x** :smile: $y$ <i>" in page.get_by_role("alert").inner_text().replace("\u2060", "")
    page.get_by_role("button", name="Start again").click()
    expect(answer(page)).to_contain_text("(ball) = enormous")


def test_another_page_keeps_the_store_phrase_and_settings_and_back_returns_to_the_phrase(
    tiny, page
):
    start = f"{tiny}/?store=shipped&adjective=red&noun=car&select=tsel"
    page.goto(start)
    expect(answer(page)).to_contain_text("(car) = red")
    page.get_by_role("link", name="Corpora").click()
    page.wait_for_url(start.replace("/?", "/corpora?"))
    expect(answer(page)).to_have_count(0)
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
    page.go_back()
    expect(answer(page)).to_contain_text("(car) = red")
    assert page.url == start


def test_an_estimated_bar_says_where_it_came_from(shipped, page):
    page.goto(f"{shipped}/?adjective=hot&noun=chili&evidence=taste&of=noun")
    expect(page.get_by_role("dialog")).to_contain_text("is an estimate")


def test_the_export_menu_is_not_cut_off(tiny, page):
    page.goto(tiny)
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("button", name="LaTeX")).to_be_in_viewport(ratio=1)


def test_a_sentence_is_read_each_adjective_can_be_chosen_and_a_changed_word_moves_it(shipped, page):
    page.goto(shipped)
    type_word(page, "Or a sentence", "The old bread was hard, <i>Bo</i>")
    page.locator(".sentence").get_by_role("button", name="hard").click()
    expect(answer(page)).to_have_text("HARDNESS(bread) = hard")
    expect(page.locator(".sentence")).to_have_text("The old bread was hard, <i>Bo</i>")
    expect(page.locator(".sentence mark").first).to_have_text("bread")
    type_word(page, "Or a sentence", "The old exam was [hard]")
    expect(answer(page)).to_have_text("DIFFICULTY(exam) = hard")
    page.reload()
    expect(page.locator(".sentence b")).to_have_text("hard")
    page.get_by_role("link", name="Compare").first.click()
    expect(page.locator(".panel-title").first).to_have_text("The old exam was [hard]")
    page.go_back()
    expect(answer(page)).to_have_text("DIFFICULTY(exam) = hard")
    type_word(page, "Noun", "rock")
    expect(page.locator(".sentence")).to_have_text("The old rock was hard")
    expect(answer(page)).to_have_text("HARDNESS(rock) = hard")
    page.get_by_role("combobox", name="Or a sentence").fill("")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence")).to_have_count(0)
    assert query(page) == {"adjective": "hard", "noun": "rock"}


def test_a_sentence_without_an_adjective_stays_in_its_box_with_advice(shipped, page):
    page.goto(shipped)
    type_word(page, "Or a sentence", "The dog barked at me")
    expect(page.get_by_test_id("stAlert")).to_contain_text("square brackets")
    expect(page.get_by_role("combobox", name="Or a sentence")).to_have_value("The dog barked at me")
    expect(answer(page)).to_have_count(0)
    page.get_by_role("button", name="hot soup").click()
    expect(answer(page)).to_have_text("TEMPERATURE(soup) = hot")


def test_an_ambiguous_phrase_offers_a_sentence_for_each_reading(shipped, page):
    page.goto(f"{shipped}/?adjective=cold&noun=feet")
    expect(page.locator(".why")).to_contain_text("The sentence would decide")
    expect(page.locator(".live")).to_contain_text("Model-written")
    page.locator(".live li", has_text="Temperature").get_by_role("button").click()
    expect(answer(page)).to_have_text("TEMPERATURE(foot) = cold")
    expect(page.locator(".sentence b")).to_have_text("cold")
