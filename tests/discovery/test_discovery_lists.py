import numpy as np
import pytest

from hattr_core import Model, Settings, Store
from hattr_core.model import Item
from hattr_core.study import listings
from hattr_core.study.ambiguity import ambiguous
from hattr_core.study.attested import pair_counts, partners
from hattr_core.study.overturning import overturned
from hattr_core.study.profiles import nearest, typical


@pytest.fixture(scope="module", params=["smoothed", "paper"])
def shipped(request):
    return Model(Store.shipped(), Settings(request.param))


def test_ambiguity_puts_textbook_cases_above_words_that_go_with_anything(shipped):
    rows = ambiguous(shipped)
    words = [row.adjective for row in rows]
    assert {"light", "sweet", "hot", "short", "warm"} <= set(words[:12])
    assert not {"same", "great", "own", "different", "other"} & set(words[:50])
    assert {rows[words.index("sweet")].first, rows[words.index("sweet")].second} == {
        "taste",
        "smell",
    }
    assert [row.score for row in rows] == sorted((row.score for row in rows), reverse=True)


def test_an_overturned_phrase_is_attested_and_reads_so_in_explore(shipped):
    rows = overturned(shipped)[:15]
    assert len({row.adjective for row in rows}) >= 5
    for row in rows:
        result = shipped.explain(row.adjective, row.noun)
        assert result.attributes[result.vectors["adjective"].argmax()] == row.alone
        assert result.answer[0] == row.together and row.alone not in result.answer
        assert shipped.store.attested_with("adjective", row.adjective)[row.noun] == row.pairs


def test_an_example_shows_the_reading_that_it_stands_beside(shipped):
    table = listings.ambiguous(shipped).head(8)
    shown = table[table["second example"] != ""]
    assert len(shown) >= 5
    for phrase, reading in zip(shown["second example"], shown["second reading"], strict=True):
        assert shipped.explain(*phrase.split()).answer[0] == reading


def test_typical_words(shipped):
    assert {"bitter", "sweet"} <= {row.word for row in typical(shipped, "adjective", "taste", 5)}
    assert {"food", "wine"} <= {row.word for row in typical(shipped, "noun", "taste", 8)}
    assert not {"taste", "flavor", "thing"} & {
        row.word for row in typical(shipped, "noun", "taste", 15)
    }


def test_nearness_is_the_cosine_of_the_vectors(shipped):
    rows = nearest(shipped, "adjective", "sweet", 10)
    own, best = shipped.vectors("adjective", ["sweet", rows[0].word])
    assert rows[0].score == pytest.approx(own @ best / np.linalg.norm(own) / np.linalg.norm(best))
    assert "sweet" not in [row.word for row in rows]
    assert nearest(shipped, "adjective", "qqqq") == []


def test_a_tiny_store_has_its_one_overturned_phrase(store):
    model = Model(store, Settings("paper"))
    assert ambiguous(model)[0][:3] in [
        ("hot", "temperature", "taste"),
        ("enormous", "size", "weight"),
    ]
    assert [row[:5] for row in overturned(model)] == [("hot", "chili", "temperature", "taste", 5)]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"model": "paper", "subcorpus": "figure"},
        {"model": "paper", "patterns": ["A4", "N3"]},
        {"attributes": "size"},
        {"compose": "pattern", "filter": "P1"},
        {"compose": "adjective", "weights": {"A2": 0}},
    ],
)
def test_every_list_copes_with_thin_data(store, settings):
    model = Model(store, Settings(**settings))
    tables = [listings.ambiguous(model), listings.overturned(model)]
    for side, word in [("adjective", "hot"), ("noun", "soup"), ("noun", "qqqq")]:
        tables += [listings.typical(model, side, "size"), listings.nearest(model, side, word)]
    assert not any(table.isna().any(axis=None) for table in tables)


def test_pairs_keep_to_the_subcorpus(store):
    kitchen, figure = (Model(store, Settings(subcorpus=name)) for name in ("kitchen", "figure"))
    assert pair_counts(kitchen, ["hot"], ["soup", "ball", "chili"]).toarray().tolist() == [
        [6, 0, 5]
    ]
    assert partners(kitchen, "noun", "ball", 5) == {"enormous": 5}
    assert partners(figure, "noun", "ball", 5) == partners(kitchen, "noun", "qqqq", 5) == {}


def test_predictions_count_repeats_and_name_unknown_words(store):
    phrases = [Item("hot", "soup"), Item("hot", "qqqq"), Item("hot", "soup")]
    table = listings.predictions(Model(store, Settings("paper")), phrases, ["a", "b", "c"])
    assert table.to_numpy().tolist() == [
        ["hot", "soup", "temperature", "taste", "", 2, "a"],
        ["hot", "qqqq", "", "", "qqqq", 1, "b"],
    ]
