import numpy as np
import pytest

from hattr_core.model import Item, Model, Settings, explain, reasons
from hattr_core.model.smoothing.vocabulary import vocabulary
from hattr_core.store import SHIPPED, Store
from hattr_core.store.building.build import build


@pytest.mark.parametrize(
    ("phrase", "first", "allowed"),
    [
        ("fast car", "speed", ()),
        ("red balloon", "color", ()),
        ("oval table", "shape", ()),
        ("hot summer", "temperature", ()),
        ("hot soup", "temperature", ("taste",)),
        ("hot chili", "taste", ()),
        ("enormous ball", "size", ("weight",)),
        ("sweet wine", "taste", ()),
        ("sweet rose", "smell", ()),
    ],
)
def test_the_talks_examples(phrase, first, allowed):
    answer = explain(*phrase.split()).answer
    assert answer[0] == first
    assert set(answer[1:]) <= set(allowed)


@pytest.mark.parametrize("phrase", ["hot debate", "private investment", "new house"])
def test_it_may_select_nothing_and_says_why(phrase):
    result = explain(*phrase.split())
    assert result.answer == ()
    assert "Auto asks for" in reasons.why(result)


def test_the_wide_inventory_has_room_for_them():
    result = explain("new", "house", attributes="wide")
    assert result.answer == ("age",)
    assert result.leading()[0] == "age"
    assert len(result.leading()) == 12


def test_the_four_vectors_are_still_the_explanation():
    result = explain("hot", "soup")
    vectors = result.vectors
    assert np.array_equal(vectors["multiply"], vectors["adjective"] * vectors["noun"])
    assert np.array_equal(vectors["add"], vectors["adjective"] + vectors["noun"])
    assert "like " in reasons.origin(result, "noun")
    for side in ("adjective", "noun"):
        assert (result.observed(side) <= vectors[side]).all()
        assert not result.observed(side)[result.hits[side] == 0].any()


def test_a_component_depends_on_neither_the_other_attributes_nor_the_other_phrases():
    items = [Item("hot", "soup"), Item("long", "rope"), Item("zzz", "rope")]
    ten, wide = (Model(Store.open(), Settings(attributes=each)) for each in ("ten", "wide"))
    scores = ten.predict(items).scores
    assert np.allclose(scores, wide.predict(items).scores[:, :10], atol=0.01)
    assert np.allclose(scores[1], ten.explain("long", "rope").vectors["multiply"], atol=0.01)
    assert not scores[2].any()


def test_a_tiny_store_is_smoothed_too(store):
    model = Model(store, Settings("smoothed"))
    assert model.explain("scorching", "summer").answer == ("temperature",)
    assert "wholly an estimate" in " ".join(reasons.notes(model.explain("scorching", "summer")))
    seen, unseen = (
        Model(store, Settings("smoothed", subcorpus=name))
        .explain("hot", "soup")
        .vectors["multiply"]
        .max()
        for name in ("kitchen", "figure")
    )
    assert seen > unseen


def test_a_few_hits_count_in_a_small_corpus(tmp_path):
    (tmp_path / "own.txt").write_text(
        "The/DT color/NN of/IN the/DT idea/NN is/VBZ red/JJ ./.\n" * 4
    )
    assert explain("red", "idea").answer == ()
    own = Model(build([tmp_path / "own.txt"], tmp_path / "own"), Settings("smoothed")).explain(
        "red", "idea"
    )
    assert own.vectors["noun"][0] > 2 * explain("red", "idea").vectors["noun"][0]
    assert "shipped store" in reasons.legend(own)


def test_own_attributes_and_invented_words(tmp_path):
    lines = ["the/DT glorp/NN of/IN the/DT wug/NN is/VBZ blicky/JJ ./."] * 5
    (tmp_path / "own.txt").write_text("\n".join(lines))
    model = Model(
        build([tmp_path / "own.txt"], tmp_path / "own", attributes="Prices,glorp,size"),
        Settings("smoothed"),
    )
    assert model.explain("blicky", "wug").answer == ("glorp",)
    assert model.explain("expensive", "wine").answer == ("price",)


def test_a_compound_may_be_typed_with_a_space():
    assert explain("cold", "Ice cream").noun.word == "ice-cream"


def test_what_ships_is_large_enough_and_small_enough():
    assert len(vocabulary("adjective").words) >= 5000
    assert len(vocabulary("noun").words) >= 20_000
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 50e6
