"""Sentences and longer phrases: finding the adjective, and answering it in its context."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hattr_core
from hattr_core import Model, Settings, Store, Use
from hattr_core.errors import InputError
from hattr_core.model import notes, reasons, typed
from hattr_core.model.smoothing import pieces
from hattr_core.tables import UserFile
from hattr_core.tables.phrases import read_phrases
from hattr_core.uses import MOST_CHARACTERS

STOVE = "She warmed her cold feet beside the stove."
WEDDING = "The groom got cold feet and called off the wedding."


@pytest.fixture(scope="module")
def everyday():
    return Model(Store.open(), Settings(attributes="everyday"))


def test_the_sentence_decides(everyday):
    stove, wedding = (everyday.explain("cold", "feet", text) for text in (STOVE, WEDDING))
    assert (stove.answer, stove.interpretation.reading) == (("temperature",), "literal")
    assert (wedding.answer, wedding.interpretation.reading) == ((), "idiom")
    assert wedding.deciding == "pair" and wedding.title("pair") == "cold foot in the sentence"
    assert stove.sentence == "She warmed her [cold] feet beside the stove."


def test_the_deciding_word_is_named_with_its_place(everyday):
    result = everyday.explain("hot", "curry", "Extra chillies made the curry [hot].")
    assert result.answer == ("taste",) and "“chillies”" in reasons.of_sentence(result)
    assert all(result.sentence[cue.start : cue.stop] == cue.word for cue in result.cues)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("The bread was hard", "HARDNESS(bread) = hard"),
        ("The exam was hard.", "DIFFICULTY(exam) = hard"),
        ("big red ball", "SIZE(ball) = big"),
        ("big [red] ball", "COLOR(ball) = red"),
        ("It's expensive!", "PRICE(it) = expensive"),
        ("Delicious!", "TASTE = delicious"),
        ("She is tall", "SIZE(she) = tall"),
        ("Tastes sweet.", "TASTE = sweet"),
        ("red herrings", "No attribute for red herrings"),
        ("icy stares", "FRIENDLINESS(stare) = icy"),
    ],
)
def test_explain_takes_one_text(text, formula):
    assert hattr_core.explain(text, attributes="everyday").formula == formula


def test_predict_agrees_with_explain_with_or_without_the_noun(everyday):
    uses = [Use("cold", "feet", STOVE), Use("cold", "", WEDDING), Use("cold", "feet")]
    rows = hattr_core.predict(uses, attributes="everyday")
    for use, row in zip(uses, rows.itertuples(), strict=True):
        result = everyday.explain(*use)
        assert ("|".join(result.answer), *result.interpretation[:2]) == (
            row.selected, row.confidence, row.reading,
        )  # fmt: skip


@pytest.mark.parametrize("chosen", [{"model": "paper"}, {"select": "mpc"}, {"compose": "add"}])
def test_other_settings_read_only_the_two_words_and_say_so(chosen):
    model, use = Model(Store.open(), Settings(**chosen)), Use("cold", "feet", WEDDING)
    assert model.explain(*use).answer == model.explain(*use.words).answer
    assert "reads a sentence" in notes.sentences_unread(model.settings, [use])


@pytest.mark.parametrize("chosen", [{"model": "paper"}, {"select": "mpc"}, {"compose": np.minimum}])
def test_without_the_pair_step_the_tagger_finds_a_sentences_noun(chosen):
    lines = ["The chili was [hot].", "It was [hot] soup.", "The rope was [long]."]
    found, bare = (
        hattr_core.predict(items, **chosen)["ranking"].tolist()
        for items in (lines, ["hot chili", "hot soup", "long rope"])
    )
    assert found == bare and found[0] != found[1]


def test_a_negation_is_named(everyday):
    said = [
        reasons.of_sentence(everyday.explain("hot", "soup", f"The soup {verb} hot."))
        for verb in ("wasn't", "was")
    ]
    assert ["negates “hot”" in each for each in said] == [True, False]


def test_two_live_readings_are_both_among_the_senses_and_neither_is_decided(everyday):
    result = everyday.explain("light", "jacket")
    senses, _, rest = reasons.why(result).partition(". ")
    assert len(result.live_readings) == 2 and "is the likelier" in rest
    assert all(each.attribute in senses for each in result.live_readings)


@pytest.mark.parametrize(
    ("use", "marked"),
    [
        (Use("hot", "tea", "On hot days, drink hot tea."), "On hot days, drink [hot] tea."),
        (Use("good", "idea", "A better idea.[1]"), "A [better] idea.[1]"),
        (Use("gray", "", "He [sic] went [grey]."), "He [sic] went [grey]."),
        (
            Use("hard", "exam", "Rock is hard and the exam is hard"),
            "Rock is hard and the exam is [hard]",
        ),
        (Use("hot", "poker", "a red-hot poker"), "a red-[hot] poker"),
        (Use("well-known", "face", "Her face is well known."), "Her face is [well known]."),
    ],
)
def test_the_adjective_is_found_in_its_sentence(use, marked):
    assert "{}[{}]{}".format(*use.parts()) == marked


@pytest.mark.parametrize(
    "content",
    [b"The soup is [Hot].\n", b"Sentence\nThe soup is [Hot].\n",
     b"adjective,noun,sentence\n,,The soup is [Hot].\n"],
)  # fmt: skip
def test_a_marked_sentence_needs_no_other_column(content):
    assert read_phrases(UserFile("my.csv" if b"," in content else "my.txt", content)) == [
        Use("hot", "", "The soup is [Hot].")
    ]


def test_a_lone_column_of_sentences_keeps_its_commas_and_semicolons():
    lines = ["Wait; it is [hot].", "Well, it is [cold].", "No, it is [wet]."]
    content = f'sentence\n{lines[0]}\n{lines[1]}\n"{lines[2]}"\n'.encode()
    assert [use.sentence for use in read_phrases(UserFile("my.csv", content))] == lines


def test_a_sentence_without_its_adjective_is_refused_with_its_row():
    content = b"adjective,noun,sentence\nhot,soup,It is hot.\nhot,soup,It is cold.\n"
    with pytest.raises(InputError, match=r"3.*lacks the adjective “hot”"):
        read_phrases(UserFile("my.csv", content))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hot soup, big red ball", ["hot soup", "[big] red ball"]),
        ("Big Apple, big apple", ["Big Apple", "big apple"]),
        ("The curry was hot, with fresh chillies", ["The curry was [hot], with fresh chillies"]),
        ("After a long walk, my feet were cold", ["After a [long] walk, my feet were cold"]),
        ("1. The day was long. It was [hard].", ["The day was long. It was [hard]."]),
        ("We ate. It was good.\nfast car", ["We ate. It was [good].", "fast car"]),
    ],
)
def test_a_typed_list_mixes_phrases_and_sentences(text, expected):
    assert [use.text for use in typed.read_list(text).phrases] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The bread was hard., The exam was hard.",
            ["The bread was [hard].", "The exam was [hard]."],
        ),
        ("hot curry; The curry was [hot]", ["hot curry", "The curry was [hot]"]),
        ("I tried the curry. It was hot.", ["I tried the curry. It was [hot]."]),
    ],
)
def test_a_row_parts_sentences_at_semicolons_and_full_stops(text, expected):
    assert [use.text for use in typed.read_row(text).phrases] == expected


def test_a_sentences_noun_must_be_english_unless_it_is_a_name():
    misspelt, named = map(hattr_core.explain, ["The sopu is hot", "Today Zzyzxville is hot"])
    assert (
        misspelt.interpretation.confidence < 0.5 and "soup" in notes.alternatives(misspelt)["noun"]
    )
    assert not named.unknown and named.interpretation.confidence > 0.5


def test_a_marked_name_in_a_sentence_is_a_name():
    assert hattr_core.explain("We swam in the [Red] Sea").interpretation.reading == "name"


def test_a_word_is_changed_in_its_sentence():
    use = Use("hard", "roll", "Rolls are nice, but these rolls are [hard]")
    assert use.with_word("noun", "exams").sentence == "Rolls are nice, but these exams are [hard]"
    assert use.with_word("adjective", "soft").parts()[1] == "soft"


def test_a_text_without_an_adjective_or_over_the_limit_is_refused():
    with pytest.raises(InputError, match="square brackets"):
        typed.use_in("The dog barked.")
    with pytest.raises(InputError, match="2,000 characters"):
        typed.use_in("It is hot. " * 200)
    assert "“The dog barked.”" in typed.left_out(typed.read_list("hot soup\nThe dog barked."))


def test_only_a_window_of_a_long_sentence_is_read():
    text = pieces.marked("word " * 10_000, "hot", " word" * 10_000)
    assert len(text.pieces) == pieces.WINDOW + 1 and text.start == pieces.WINDOW // 2


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"[]<>{}.,'-_é😀\u0301\n ", " hot ", "soup", " is ", "[1]"]), max_size=12
    )
)
def test_any_text_is_answered_or_refused_clearly(everyday, parts):
    try:
        use = typed.use_in("".join(parts))
    except InputError as error:
        assert "square brackets" in str(error)
    else:
        result = everyday.explain(*use)
        assert reasons.why(result) and 0 <= result.interpretation.confidence <= 1


def test_a_doubtful_source_is_not_named(everyday):
    howling, piercing = everyday.interpret([Use("howling", "wind"), Use("piercing", "scream")])
    assert (howling.source, piercing.source) == ("", "sharpness")


def test_the_longest_sentence_can_be_read_again_with_its_brackets():
    text = ("The soup was hot." + " We ate." * 300)[:MOST_CHARACTERS]
    assert typed.uses_in(typed.use_in(text).sentence) == typed.uses_in(text)
