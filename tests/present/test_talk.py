import pytest

from hattr_core import Model, Settings
from hattr_core.errors import InputError
from hattr_core.ui.present.talk import prepare, reply
from hattr_core.ui.typed_lists import read_list


@pytest.fixture
def model(store):
    return Model(store, Settings("paper"))


@pytest.mark.parametrize(
    "text",
    [
        "hot soup\nhot chili",
        "Hot soup, hot chili,",
        "hot soup; the hot chili.",
        "# My talk, part one\r\n\r\n1. hot soup\r\n2. “hot chili”\r\n",
        "hot,soup\nhot,chili",
        "Adjective\tNoun\nhot\tsoup\nhot\tchili",
        "adjective, noun, attributes\nhot, soup, temperature\nhot, chili, taste | smell",
    ],
)
def test_a_list_as_people_type_it(text):
    assert read_list(text) == [("hot", "soup"), ("hot", "chili")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hot soup\nvery hot soup", "row 2: 'very hot soup' is not one adjective and one noun"),
        ("adjective\nhot", "needs an adjective and a noun"),
        ("hot soup\n" * 101, "There are 101 phrases"),
        ("x" * 4001, "over 4,000 characters"),
    ],
)
def test_a_bad_list_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_list(text)


def test_the_speaker_is_warned_of_phrases_without_an_answer(model):
    unknown, unanswered = prepare(model, "hot soup, hot sopu, grey soup", False).warnings
    assert "noun “sopu”. Did you mean soup" in unknown
    assert "“grey soup” has no answer" in unanswered


def test_the_audience_gets_a_slide_or_a_reason(model):
    assert reply(model, "Hotter chilis")["slide"]["answer"] == "TASTE(chili) = hot"
    assert "one adjective and one noun" in reply(model, "soup")["problem"]
    assert "Did you mean hot" in reply(model, "hto soup")["problem"]


def test_the_tour_shows_the_papers_figure_whatever_the_store(store):
    kitchen = Model(store, Settings("paper", subcorpus="kitchen"))
    figure, methods = [s for s in prepare(kitchen, "", True).slides if s.get("badge")]
    assert figure["badge"] == "The paper’s data"
    labels = [" ".join(cell["label"] for cell in column["cells"]) for column in figure["columns"]]
    assert labels[2:] == ["14 38 0 20 1,170 0 180 0 0 420", "15 39 2 21 71 0 49 0 0 41"]
    assert methods["points"][3][:2] == ["ESel", "size (45), weight (21)"]
