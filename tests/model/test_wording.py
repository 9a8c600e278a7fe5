"""The answer in words and charts. Made-up vectors keep these free of the model's weights."""

from dataclasses import replace

import numpy as np
import pytest

from hattr_core import Model, Settings, Store
from hattr_core.charts import phrase
from hattr_core.charts.panels import panel
from hattr_core.model import Lookup, reasons
from hattr_core.model.notes import set_with_answer
from hattr_core.model.smoothing import Interpretation

NAMES = ("color", "taste", "temperature")
LITERAL = Interpretation(0.9, "literal", "")
FIGURATIVE = Interpretation(0.9, "figurative", "temperature")


@pytest.fixture(scope="module")
def hot():
    """hot(noun, its vector, answer, interpretation, pair step): an explanation of “hot” + noun."""
    real = Model(Store.shipped(), Settings(attributes=",".join(NAMES))).explain("hot", "soup")

    def make(noun, vector, answer, found, pair=None):
        vectors = {"adjective": np.array([1.0, 5, 10]), "noun": np.array(vector, float)}
        vectors["multiply"] = vectors["adjective"] * vectors["noun"]
        vectors["add"] = vectors["adjective"] + vectors["noun"]
        if pair:
            vectors["pair"] = np.array(pair, float)
        return replace(
            real,
            noun=Lookup(noun, noun, known=True),
            vectors=vectors,
            selected=dict.fromkeys(vectors, answer),
            interpretation=found,
            probabilities=vectors.get("pair", real.probabilities),
        )

    return make


@pytest.mark.parametrize(
    ("case", "ending"),
    [
        (
            ("chili", [2, 9, 1], ("taste",), FIGURATIVE),
            "The noun “chili” points to taste: a figurative use, carried over from temperature.",
        ),
        (
            ("soup", [2, 10, 8], ("temperature",), LITERAL),
            "With “soup” it describes temperature: a literal use.",
        ),
        (
            ("colour", [10, 0, 0], ("color",), FIGURATIVE),
            "usually describes temperature or taste. Here the noun itself names the attribute",
        ),
        (
            ("sauce", [1, 6, 4], ("taste",), FIGURATIVE, [1, 80, 19]),
            "Word by word that suggests temperature, but the pair describes taste",
        ),
        (
            ("day", [1, 0, 5], ("temperature",), FIGURATIVE._replace(confidence=0.3)),
            "temperature: a figurative use. This is a weak guess.",
        ),
        (
            (
                "day",
                [1, 0, 5],
                ("temperature",),
                Interpretation(0.3, "literal", "", runner_up="taste"),
            ),
            "This is a weak guess: it could also be taste.",
        ),
        (
            (
                "day",
                [1, 0, 5],
                ("temperature",),
                Interpretation(0.6, "literal", "", "", "", "taste", 0.35),
            ),
            "It is a close call: it could also be taste.",
        ),
    ],
)
def test_a_sentence_claims_only_what_the_vectors_show(hot, case, ending):
    assert ending in reasons.why(hot(*case))


def test_only_the_answer_is_emphasised_and_its_row_is_the_same_in_every_chart(hot):
    panels = phrase.panels(hot("chili", [2, 9, 1], ("taste",), FIGURATIVE))
    assert [[row["answer"] for row in each["rows"]] for each in panels] == [
        [False, True, False]
    ] * 4
    assert [each["rows"][1]["name"] for each in panels] == ["taste", "taste", "✓ taste", "taste"]
    assert [each["rows"][1]["length"] for each in panels] == [0.5, 0.9, 0.45, 0.7]
    assert panels[2]["subtitle"] == "product, 0 to 100; gives the answer"
    assert all(row["estimate"] for each in panels for row in each["rows"])


def test_counts_are_solid_on_a_stated_scale(store):
    panels = phrase.panels(Model(store).explain("enormous", "ball"))
    assert panels[0]["subtitle"] == "pattern hits, 0 to 45"
    assert not any(row["estimate"] for each in panels for row in each["rows"])


def test_an_idiom_is_the_longest_bar_of_the_pair_step(hot):
    idiom = Interpretation(0.9, "idiom", "temperature", "idiom")
    *others, pair = phrase.panels(hot("potato", [2, 6, 6], (), idiom, [0, 2, 8]))
    longest = max(pair["rows"], key=lambda row: row["length"])
    assert (pair["kind"], longest["name"], longest["label"]) == ("pair", "✓ idiom or none", "90%")
    assert all(len(each["rows"]) == len(pair["rows"]) for each in others)


@pytest.mark.parametrize(
    ("outside", "offered"), [("price", "everyday"), ("courage", "wide"), ("", "")]
)
def test_the_set_with_an_outside_attribute_is_offered(hot, outside, offered):
    found = LITERAL._replace(absence="outside", outside=outside)
    assert set_with_answer(hot("item", [0, 0, 0], (), found)) == offered


def test_a_list_that_another_method_selects_has_no_confidence(hot):
    several = hot("chili", [2, 9, 1], ("taste", "color"), FIGURATIVE)
    assert reasons.verdict(several) == ["figurative, from temperature", "confidence 90%"]
    by_median = replace(several, settings=replace(several.settings, select="msel"))
    assert reasons.verdict(by_median) == ["figurative, from temperature"]


def test_the_confidence_is_never_a_certainty_and_the_papers_model_has_none(hot, store):
    sure = hot("soup", [2, 10, 8], ("temperature",), LITERAL._replace(confidence=1.0))
    assert reasons.verdict(sure) == ["literal", "confidence >99%"]
    counted = Model(store).explain("enormous", "ball")
    assert reasons.verdict(counted) == []
    assert "For size, 45 (enormous) × 26 (ball) gives 1,170." in reasons.why(counted)


def test_a_sure_answer_is_no_close_call():
    result = Model(Store.shipped(), Settings(attributes="wide")).explain("expensive", "watch")
    assert result.interpretation.confidence > 0.9 and not result.live_readings
    assert reasons.why(result).endswith("a literal use.")


def test_the_confidence_reads_as_its_bar_does():
    model = Model(Store.shipped(), Settings(attributes="everyday"))
    nouns = ["soup", "stare", "colour", "voice", "wine", "debate", "winter", "answer", "light"]
    adjectives = ["hot", "dry", "sharp", "deep", "soft", "rich", "flat", "thin", "rough", "weak"]
    results = [model.explain(adjective, noun) for adjective in adjectives for noun in nouns]
    single = [result.with_pair_step() for result in results if len(result.answer) == 1]
    assert len(single) > 50
    for result in single:
        bar = panel(result, "pair").bar(result.answer[0])["label"]
        assert reasons.verdict(result)[1] == f"confidence {bar}"
