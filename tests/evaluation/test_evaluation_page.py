from pathlib import Path
from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# On the tiny store, ⊙ with MPC gives two hits, one false positive (size) and three misses.
PHRASES = Path(__file__).with_name("phrases.csv")


@pytest.fixture(scope="module")
def url(serve, store, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "gold").mkdir()
    (home / "gold" / "mine.csv").write_bytes(PHRASES.read_bytes())
    (home / "gold" / "wider.csv").write_text(PHRASES.read_text() + "hot,tea,flavor\n")
    (home / "gold" / "read.csv").write_text("phrase,reading\nhot soup,literal\nhot debate,idiom")
    said = "adjective,noun,sentence,attributes\nhot,soup,The red soup is hot.,speed"
    (home / "gold" / "said.csv").write_text(said)
    return serve("--store", store.path, home=home) + "/evaluation?model=paper"


def expect_f1(page, value):
    expect(page.locator(".score tr", has_text="F1").first.locator("td").first).to_have_text(value)


def query(link):
    return {name: values[0] for name, values in parse_qs(urlparse(link).query).items()}


def upload(page, name, data, button="Upload"):
    page.get_by_role("button", name=button).click()
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)


def test_a_clicked_score_opens_its_items_and_survives_reload_and_back(page, url):
    page.goto(f"{url}&gold=mine")
    expect_f1(page, ".500")
    expect(page.get_by_text("Misses (3)")).to_be_visible()
    expect(page.get_by_text("the gold labels of 5 phrases")).to_contain_text("The best is")
    expect(page.locator(".st-key-heat-map")).to_contain_text("adjective alone (BL-Adj)")
    page.locator("[aria-label='⊙, MSel: F1 .615']").click()
    expect_f1(page, ".615")
    assert query(page.url)["method"] == "MSel"
    page.get_by_text("False positives (4)").click()
    link = page.locator("td", has_text="/?adjective=").first
    expect(link).to_contain_text("adjective=enormous")
    assert query(link.text_content())["select"] == "msel"
    page.reload()
    expect_f1(page, ".615")
    page.go_back()
    page.go_back()
    expect_f1(page, ".500")


def test_an_item_opens_in_explore_with_its_sentence(page, url):
    page.goto(f"{url}&gold=said&outcome=miss")
    link = page.locator("td", has_text="/?adjective=").first
    assert query(link.text_content())["sentence"] == "The red soup is [hot]."


def test_a_shipped_gold_lists_no_slur_on_screen_and_exports_all(page, serve):
    misses = "gold=wordnet-adjectives&attributes=wide&outcome=miss&attribute=ancestry"
    page.goto(f"{serve()}/evaluation?model=paper&{misses}")
    expect(page.get_by_text("Not shown: 1 item with a slur.")).to_be_visible(timeout=120_000)
    expect(page.locator("td", has_text="/?adjective=").first).to_be_attached()
    expect(page.locator("td", has_text="half-breed")).to_have_count(0)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="CSV").click()
    assert "half-breed" in Path(started.value.path()).read_text(encoding="utf-8")


def test_every_view_draws_and_downloads(page, url):
    def download(form):
        with page.expect_download() as started:
            page.get_by_role("button", name=form).click()
        return started.value.path().read_text(encoding="utf-8-sig")

    page.goto(f"{url}&gold=mine")
    views = {
        "By attribute": ("Macro F1 is .417", "taste,2,1,0,1,"),
        "Confusion": ("Hits lie on the diagonal", "gold,color,size,taste"),
        "Threshold": ("(TSel) scores", "threshold,precision"),
        "Compare": ("No clear difference in F1", "F1,0.5,"),
        "All scores": ("Export has all the intervals", "⊙,MPC,"),
    }
    for tab, (text, line) in views.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(text)).to_be_visible()
        page.get_by_role("tabpanel", name=tab).get_by_role("button", name="Export").first.click()
        assert line in download("CSV")
        if tab in ("Confusion", "Threshold", "All scores"):
            assert "Corpus:" in download("SVG")
        if tab == "All scores":
            assert r"$\odot$ & MPC & 0.667 & 0.400 & 0.500" in download("LaTeX")
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="CSV")).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_an_upload_is_scored_and_kept_and_a_bad_one_is_explained(page, url):
    page.goto(url)
    upload(page, "bad.csv", b"adjective,noun,attributes\nhot,soup,$x$\n")
    expect(page.get_by_role("alert")).to_contain_text("row 2: '$x$' is not a known attribute")
    upload(page, "My set.csv", PHRASES.read_text().replace(",", ";").encode("utf-16"))
    expect_f1(page, ".500")
    assert query(page.url)["gold"] == "my-set"
    page.reload()
    expect_f1(page, ".500")


def test_a_gold_beyond_the_ten_gets_no_score_until_the_user_chooses(page, url):
    page.goto(f"{url}&gold=wider")
    expect(page.get_by_text("Did you mean taste")).to_be_visible()
    expect(page.locator(".score")).to_have_count(0)
    page.get_by_role("button", name="Only the 10").click()
    expect(page.get_by_text("Labels left out as outside the 10 attributes")).to_be_visible()


def test_each_experiment_opens_with_its_credits(page, url):
    page.goto(url)
    expect(page.get_by_text("blind to hattr's predictions")).to_be_visible()
    for name, text in [
        ("Adjectives", "WordNet does not link round or square to shape"),
        ("Nouns", "Experiment 2: nouns"),
        ("Hits", "Table 1: hits per pattern"),
    ]:
        page.get_by_role("radio", name=name, exact=True).click()
        expect(page.get_by_text(text)).to_be_visible()


def exported(page, tab):
    """Download the open tab's first table as CSV, and give the file's name and text."""
    page.get_by_role("tabpanel", name=tab).get_by_role("button", name="Export").first.click()
    with page.expect_download() as started:
        page.get_by_role("button", name="CSV").first.click()
    return started.value.suggested_filename, started.value.path().read_text(encoding="utf-8-sig")


def test_an_export_names_its_filter_and_settings(page, url):
    page.goto(f"{url}&gold=mine&outcome=miss&attribute=taste&patterns=A2")
    name, text = exported(page, "Items")
    assert "misses-for-taste" in name
    assert all(part in text for part in ["Misses for taste", "n = 5", "patterns A2, N1"])


def test_the_second_setting_stays_put_and_both_are_credited(page, url):
    page.goto(f"{url}&gold=mine&view=compare&against_model=smoothed")
    expect(
        page.get_by_text("First: Paper model, product (⊙), Largest (MPC). Second: Smoothed")
    ).to_be_visible()
    page.locator("[aria-label^='⊕, MSel']").click()
    sides = "First: Paper model, sum (⊕), Median (MSel). Second: Smoothed model, product (⊙), Auto"
    expect(page.get_by_text(sides)).to_be_visible()
    expect(page.get_by_text("Two sources").first).to_be_visible()
    _, text = exported(page, "Compare")
    assert all(part in text for part in [sides, "(2) smoothed", "Two sources"])


def test_the_threshold_on_screen_is_the_one_scored(page, url):
    page.goto(f"{url}&gold=mine&view=threshold&method=TSel&threshold=50")
    expect(page.get_by_text("Threshold 50.")).to_be_visible()
    page.get_by_text("Pick TSel's thresholds").click()
    expect(page.get_by_text(", picked on this gold.")).to_be_visible()
    expect(page.get_by_text("threshold 50")).to_have_count(0)


def test_uploaded_predictions_are_scored_and_tested(page, url):
    page.goto(f"{url}&gold=mine&view=predictions")
    upload(page, "theirs.csv", PHRASES.read_bytes(), "Add predictions")
    expect(page.get_by_text("First: Predictions in theirs.csv. Second: Paper")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Items answered differently: 3")).to_be_visible()
    assert "F1,1.0,1.0,1.0" in exported(page, "Your predictions")[1]


def test_a_gold_of_readings_alone(page, url):
    page.goto(f"{url}&gold=read")
    expect(page.get_by_text("the paper's model gives none")).to_be_visible()
    page.get_by_role("radio", name="Smoothed").click()
    expect(page.get_by_text("on 2 phrases")).to_be_visible()
    assert "gold,literal,figurative" in exported(page, "Readings")[1]


@pytest.mark.parametrize(
    ("view", "element"), [("items", "stDataFrame"), ("threshold", "stVegaLiteChart")]
)
def test_no_toolbar_covers_export(page, watcher, url, view, element):
    watcher.open(f"{url}&gold=mine&view={view}")
    page.get_by_role("tabpanel").get_by_test_id(element).hover()
    export = page.get_by_role("button", name="Export").bounding_box()
    toolbar = page.get_by_role("tabpanel").get_by_test_id("stElementToolbar").bounding_box()
    assert toolbar["y"] >= export["y"] + export["height"]
