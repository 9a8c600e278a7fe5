import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hattr_core.errors import InputError
from hattr_core.extraction.finding import Found, find_uses, word_described

PROSE = """“The colour of the sky was grey,” said Mr. Hale—who didn’t care for its dull colour.
We measured the larger stones (about 3.5 cm; see Fig. 2), and the old boat was not very fast.
It's a well-known fact that the soup is hot: I cannot bear such a high temperature..."""


def summary(text):
    return ", ".join(
        " ".join(filter(None, ["not" * use.negated, use.adjective, use.noun, use.construction[:4]]))
        for use in find_uses(text)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("big red ball", "big ball attr, red ball attr"),
        ("hot chili pepper", "hot pepper attr"),
        ("the bread was hard", "hard bread pred"),
        ("THE BREAD WAS HARD", "hard bread pred"),
        ("boiling water", "boiling water attr"),
        ("rainy Glasgow", "rainy glasgow attr"),
        ("not very hot", "not hot othe"),
        ("ice-cold drinks", "ice-cold drink attr"),
        ("a cold winter night", "cold night attr"),
        ("It was cold and wet.", "cold it pred, wet it pred"),
        ("The soup that we ordered isn't hotter.", "not hot soup pred"),
        ("I met a man who was very tall.", "tall man pred"),
        ("I want something sweet.", "sweet something othe"),
        ("Keep the plates warm.", "warm plate othe"),
        ("I found the soup hot.", "hot soup othe"),
        ("I found the bread hard.", "hard bread othe"),
        ("I like my coffee black.", "black coffee othe"),
        ("She hit the ball hard.", ""),
        ("So hard!", "hard othe"),
        ("Rainy Glasgow was fun.", "rainy glasgow attr, fun glasgow pred"),
        ("The Thai food was great.", "thai food attr, great food pred"),
        ("food was cold and service slow", "cold food pred, slow service pred"),
        ("That is not a big problem.", "not big problem attr"),
        ("She has deep blue eyes.", "deep blue attr, blue eye attr"),
        ("They swam in deep, cold water.", "deep water attr, cold water attr"),
        ("The soup was hot yesterday.", "hot soup pred"),
        ("Heavy Rain Floods Small Town", "heavy rain attr, small town attr"),
        ("He spoke at the White House.", ""),
        ("They work hard, and she was boiling eggs.", ""),
        ("kitchen table", ""),
        ("", ""),
    ],
)
def test_uses(text, expected):
    assert summary(text) == expected


def test_an_adjective_before_a_colour_describes_the_noun():
    adjectives = ["big", "small", "old", "new", "tall", "soft", "hot", "cheap", "heavy", "shiny"]
    nouns = ["ball", "car", "house"]
    phrases = list(product(adjectives, ["red", "blue", "green", "brown"], nouns))
    text = " ".join(f"She bought a {' '.join(words)} there." for words in phrases)
    right = [use for use in find_uses(text) if use.noun in nouns]
    assert len(right) >= 0.95 * 2 * len(phrases)


def test_spans_are_offsets_in_the_text():
    text = "x" * 200 + " don’t.\r\n\r\nDr. Lee’s  “soups” weren’t hot. We left."
    use = find_uses(text)[-1]
    spans = use.span, use.noun_span, use.sentence_span
    assert [text[slice(*span)] for span in spans] == ["hot", "soups", text[211:-9]]


def test_a_sentence_is_read_alike_wherever_it_stands():
    def words(text):
        return [(use.adjective, use.noun, use.construction, use.negated) for use in find_uses(text)]

    assert len(words(PROSE)) > 5
    assert words(f"{PROSE} " * 300) == words(PROSE) * 300


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=4) | st.sampled_from([" hot ", " soup", "\0", "\ud800", "ʼ"])))
def test_any_text_is_read(parts):
    text = "".join(parts) + "\n\nThe soup is hot."
    uses = find_uses(text)
    assert uses[-1][:3] == ("hot", "soup", (len(text) - 4, len(text) - 1))
    for use in uses:
        assert use.sentence_span[0] <= use.span[0] < use.span[1] <= use.sentence_span[1]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("He has [steel] nerves.", ("steel", "nerve", "attributive")),
        ("The water is [boiling].", ("boiling", "water", "predicative")),
        ("The soup was [very hot].", ("very hot", "soup", "predicative")),
        ("an ice-[cold] drink", ("cold", "drink", "attributive")),
        ("the [bigger] balls", ("big", "ball", "attributive")),
    ],
)
def test_a_marked_word_is_read_as_an_adjective(marked, expected):
    span = marked.index("["), marked.index("]") - 1
    use = word_described(marked.replace("[", "").replace("]", ""), span)
    assert (use.adjective, use.noun, use.construction, use.span) == (*expected, span)


def test_a_marked_adjective_has_the_record_that_is_found():
    expected = Found("hard", "bread", (14, 18), (4, 9), (0, 18), "predicative", False)
    assert [word_described("the bread was hard", (14, 18))] == [expected]
    assert find_uses("the bread was hard") == [expected]


@pytest.mark.parametrize("span", [(3, 5), (2, 2), (-1, 3), (5, 99)])
def test_a_span_without_a_word_is_refused(span):
    with pytest.raises(InputError, match="Mark a word"):
        word_described("hot, sour soup", span)


@pytest.mark.slow
def test_neither_spacy_nor_torch_is_loaded():
    program = (
        "import sys; from hattr_core.extraction.finding import find_uses; "
        f"find_uses({PROSE!a}); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "onnxruntime" in loaded and not {"spacy", "torch"}.intersection(loaded)
