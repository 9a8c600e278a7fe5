import re
from dataclasses import replace

import pytest

from hattr_core import Model, Settings, Store
from hattr_core.charts.slides.phrase_slides import phrase_slide
from hattr_core.model.examples import examples_for
from hattr_core.model.smoothing.cues import Cue
from hattr_core.store.building.build import build
from hattr_core.ui.present.file import export
from hattr_core.ui.present.talk import prepare, reply
from hattr_core.uses import Use


@pytest.fixture
def model(store):
    return Model(store, Settings("paper"))


def test_the_speaker_is_warned_of_phrases_without_an_answer(model):
    unknown, unanswered = prepare(model, "hot soup, hot sopu, grey soup", False).warnings
    assert "noun “sopu”. Did you mean soup" in unknown
    assert "“grey soup” has no answer" in unanswered


def test_an_idiom_or_a_name_is_an_answer_and_needs_no_warning():
    assert not prepare(Model(Store.shipped()), "red herring, Big Apple", False).warnings


def test_a_file_quotes_the_corpus_only_if_asked(model):
    asked = model.store, model.settings, "hot chili", False
    assert not any(b"In the corpus" in file for file in export(*asked))
    assert all(b"In the corpus" in file for file in export(*asked, with_examples=True))
    slides = prepare(model, "hot chili, grey soup", False, with_examples=True).slides
    assert ["points" in slide for slide in slides] == [False, True, False]
    assert slides[1]["points"][0][1][1] == "hot"


def test_a_new_store_starts_on_phrases_with_an_answer(tmp_path):
    lines = ["a/DT loud/JJ color/NN"] * 3 + ["the/DT speed/NN of/IN the/DT tram/NN"] * 3
    lines += ["a/DT slow/JJ speed/NN", "a/DT loud/JJ tram/NN"]
    (tmp_path / "trams.txt").write_text(" ./.\n".join(lines) + " ./.\n")
    assert examples_for(build([tmp_path / "trams.txt"], tmp_path / "trams")) == [
        Use("slow", "tram")
    ]


def test_the_audience_gets_a_slide_or_a_reason(model):
    assert reply(model, "Hotter chilis")["slide"]["answer"] == "TASTE(chili) = hot"
    assert "one adjective and one noun" in reply(model, "soup")["problem"]
    assert "Did you mean hot" in reply(model, "hto soup")["problem"]


def test_the_learned_model_answers_an_unknown_word_and_tells_the_speaker():
    slide = reply(Model(Store.open()), "hot sopu")["slide"]
    assert "does not know the noun “sopu”. Did you mean soup" in slide["notice"]
    assert "only a guess" in slide["why"]
    assert reply(Model(Store.open()), "Zorblat was very hot.")["slide"]["notice"] == ""
    assert "square brackets" in reply(Model(Store.open()), "the soup")["problem"]


def test_a_list_takes_sentences_beside_phrases():
    talk = prepare(Model(Store.open()), "hot soup\nbig [red] ball\nThe soup was hot.", False)
    assert talk.slides[0]["title"] == "hot soup"
    titles = [slide["title"] for slide in talk.slides[1:]]
    assert ["".join(text for text, _ in title) for title in titles] == [
        "big red ball",
        "The soup was hot.",
    ]
    assert [text for title in titles for text, role in title if role == "adjective"] == [
        "red",
        "hot",
    ]
    assert talk.slides[2]["answer"] == "TEMPERATURE(soup) = hot"


def test_a_sentences_slide_marks_its_cues_and_heads_its_own_step():
    sentence = "By the stove, [cold] feet soon thaw."
    result = Model(Store.open()).explain("cold", "feet", sentence)
    cues = tuple(Cue(w, *re.search(w, sentence).span(), 1) for w in ("thaw", "stove"))
    vectors = result.vectors | {"pair": result.probabilities}
    slide = phrase_slide(replace(result, cues=cues, vectors=vectors))
    marked = [part for part in slide["title"] if part[1]]
    assert marked == [["stove", "cue"], ["cold", "adjective"], ["thaw", "cue"]]
    assert slide["why"].endswith("rests most on “thaw” and “stove”.")
    assert slide["columns"][-1]["title"] == "in the sentence"


@pytest.mark.parametrize(("before", "after"), [(0, 90), (90, 0), (90, 90)])
def test_a_long_sentence_is_cut_around_its_adjective(model, before, after):
    sentence = "word " * before + "[hot] soup" + " word" * after
    title = phrase_slide(model.explain("hot", "soup", sentence))["title"]
    text = "".join(text for text, _ in title)
    assert 190 < len(text) <= 204
    assert re.fullmatch(r"(… (word )+)?hot soup(( word)+ …)?", text)


def test_the_papers_model_says_that_it_reads_no_sentence(model):
    talk = prepare(model, "The soup was hot.", False)
    assert talk.slides[0]["answer"] == "TEMPERATURE(soup) = hot"
    assert "reads only the two words" in talk.slides[0]["source"]
    assert "These settings read the adjective and the noun" in talk.warnings[0]


@pytest.mark.parametrize(
    ("query", "most"), [({"attributes": "wide"}, 40e6), ({"model": "paper"}, 3e6)]
)
def test_the_files_keep_to_their_sizes(query, most):
    made = export(Store.open(), Settings(**query), "enormous ball", True)
    assert len(made.whole) <= most
    assert len(made.slides_only) <= 50_000


def test_the_tour_shows_the_papers_figure_whatever_the_store(store):
    kitchen = Model(store, Settings("paper", subcorpus="kitchen"))
    figure, methods = [s for s in prepare(kitchen, "", True).slides if s.get("badge")]
    assert figure["badge"] == "The paper’s data"
    labels = [" ".join(cell["label"] for cell in column["cells"]) for column in figure["columns"]]
    assert labels[2:] == ["14 38 0 20 1,170 0 180 0 0 420", "15 39 2 21 71 0 49 0 0 41"]
    assert methods["points"][3][:2] == ["Entropy (ESel)", "size 45, weight 21"]


def test_the_tours_hits_are_in_its_examples(store):
    for word, example, note in prepare(Model(store), "", True).slides[1]["points"]:
        attribute = re.search(r"with (\w+)", note)[1]
        assert {word, attribute} <= set(re.findall(r"\w+", example))


def test_a_slide_draws_only_counts_solid(model):
    counted = reply(model, "hot soup")["slide"]
    estimated = reply(Model(Store.open()), "hot soup")["slide"]
    assert {column["cells"][0]["estimate"] for column in counted["columns"]} == {False}
    assert {column["cells"][0]["estimate"] for column in estimated["columns"]} == {True}
    assert counted["tags"] == []


@pytest.mark.parametrize(
    ("phrase", "headline"),
    [
        ("red herring", "No attribute: an idiom"),
        ("municipal library", "No attribute: “municipal” names no property"),
        ("expensive watch", "No attribute among these 10: it is PRICE"),
    ],
)
def test_a_slide_says_which_case_no_attribute_is(phrase, headline):
    assert (
        reply(Model(Store.open(), Settings(attributes="ten")), phrase)["slide"]["answer"]
        == headline
    )


def test_a_slide_has_the_reading_and_the_confidence():
    slide = reply(Model(Store.open(), Settings(attributes="everyday")), "red herring")["slide"]
    reading, confidence = slide["tags"]
    assert reading == "idiom"
    assert re.fullmatch(r"confidence >?\d+%", confidence)


def test_slides_credit_general_english_for_estimates_on_an_own_store(store):
    counted = prepare(Model(store), "hot soup", True).slides
    assert counted[-1]["source"].startswith("Paper model, the store “tiny”")
    assert "general English" not in str(counted)
    *_, closing, phrase = prepare(Model(store, Settings("smoothed")), "hot soup", True).slides
    assert "estimates come from general English" in phrase["source"]
    assert "estimates come from general English" in str(closing["points"])
