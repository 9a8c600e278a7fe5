import pytest

from hattr_core import Model, Settings, Store
from hattr_core.charts import comparison, export
from hattr_core.model.examples import contrasts
from hattr_core.uses import Use


@pytest.fixture
def paper(store):
    return Model(store, Settings("paper"))


@pytest.fixture
def panels(paper):
    return {text: paper.explain(*text.split()) for text in ("hot soup", "enormous ball")}


def bar(rows, title, attribute):
    return next(row for row in rows[title] if row["attribute"] == attribute)


def test_panels_share_one_scale(panels):
    values, shares = (comparison.rows(panels, None, shares) for shares in (False, True))
    soup = panels["hot soup"].vectors["multiply"]
    assert bar(values, "enormous ball", "size")["length"] == 1
    assert bar(values, "enormous ball", "weight")["length"] == pytest.approx(420 / 1170)
    assert bar(values, "hot soup", "temperature")["length"] == pytest.approx(soup.max() / 1170)
    assert bar(shares, "enormous ball", "size")["label"] == "64%"  # 1170 of 1842
    assert bar(comparison.rows(panels, "noun", False), "enormous ball", "speed")["label"] == "45"


def test_a_table_has_the_measure_of_its_figure(panels):
    table = comparison.table(panels, None, shares=True).set_index("attribute")
    assert table.loc["size", "enormous ball"] == pytest.approx(100 * 1170 / 1842)


def test_an_attribute_that_a_store_lacks_is_no_zero(store, paper):
    narrow = Model(store, Settings("paper", "size"))
    both = {"all": paper.explain("enormous", "ball"), "one": narrow.explain("enormous", "ball")}
    assert bar(comparison.rows(both, None, True), "one", "weight")["label"] == "not counted"
    table = comparison.table(both, None, False).set_index("attribute")
    assert table.loc["size"].tolist() == [1170, 1170, "all; one"]
    assert table["one"].isna().sum() == 9


def test_wide_panels_show_the_answers():
    model = Model(Store.shipped(), Settings(attributes="wide"))
    results = [model.explain(*text.split()) for text in ("old wine", "deep well", "hot soup")]
    shown = comparison.shared_attributes(results)
    assert len(shown) == 12 and {result.answer[0] for result in results} <= set(shown)


def test_an_idiom_is_its_panels_longest_bar():
    model = Model(Store.shipped(), Settings(attributes="everyday"))
    both = {noun: model.explain("red", noun) for noun in ("herring", "car")}
    idiom, plain = comparison.rows(both, None, False).values()
    assert max(idiom, key=lambda row: row["length"])["name"] == "✓ idiom or none"
    assert len(idiom) == len(plain)


def test_a_single_phrase_gets_a_contrast(paper):
    assert contrasts(paper, Use("Hot", "soups"), 1) == [Use("hot", "chili")]
    assert contrasts(paper, Use("qqqq", "soup"), 2) == []


def test_figures_are_drawn(panels):
    bars = export.render(comparison.figure(panels, None, False), "Bars.", "svg").decode()
    assert "SIZE(ball) = enormous" in bars and "1,170" in bars


def test_a_table_marks_the_answers_and_has_the_rows_of_its_charts():
    model = Model(Store.shipped(), Settings(attributes="everyday"))
    both = {noun: model.explain("red", noun) for noun in ("herring", "car")}
    table = comparison.table(both, None, False).set_index("attribute")
    drawn = [row["attribute"] for row in comparison.rows(both, None, False)["herring"]]
    assert table.index[: len(drawn)].tolist() == drawn and drawn[-1] == "idiom or none"
    marks = comparison.table(both, "noun", False).set_index("attribute")["selected in"]
    assert marks[marks != ""].to_dict() == {"color": "car"}
