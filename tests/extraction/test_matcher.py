import re

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hattr_core.attributes import TEN
from hattr_core.corpus import Tagged, WordClass
from hattr_core.extraction import hits
from hattr_core.extraction.matcher import Matcher
from hattr_core.extraction.tokens import from_tagged
from hattr_core.patterns import PAPER_LABELS, PATTERNS

MATCHER = Matcher(TEN)
CLASSES = {
    "NN": WordClass.NOUN, "NNS": WordClass.PLURAL, "JJ": WordClass.ADJECTIVE,
    "JJR": WordClass.GRADED, "RB": WordClass.ADVERB, "DT": WordClass.DETERMINER,
    "POS": WordClass.POSSESSIVE, "VB": WordClass.VERB, "END": WordClass.BREAK, "": WordClass.OTHER,
}  # fmt: skip


def tokens_of(text):
    words, tags = zip(*(token.partition("/")[::2] for token in text.split()), strict=True)
    classes = np.array([CLASSES[tag] for tag in tags], np.uint8)
    return from_tagged(Tagged(pa.array(words), classes, ["test"], np.zeros(1, np.int64)))


def found(text, labels=PAPER_LABELS):
    rows, p1 = hits.find(tokens_of(text), MATCHER, sentences=False)
    return sorted(
        [f"{hit.pattern} {hit.word} {hit.attribute}" for hit in rows if hit.pattern in labels]
        + [f"P1 {word}" for word in p1.elements()]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a/DT hot/JJ or cold/JJ temperature/NN",
         "A2 cold temperature, A3 cold temperature, A3 hot temperature"),
        ("The/DT Colours/NNS of the/DT sky/NN was blue/JJ", "A1 blue color, N2 sky color, P1 blue"),
        ("the/DT car/NN 's/POS size/NN is larger/JJR", "A4 large size, N3 car size"),
        ("the/DT car/NN 's/VB size/NN", ""),
        ("are small/JJ in size/NN", "A5 small size"),
        ("balls/NNS with a/DT very/RB odd/JJ shape/NN", "A2 odd shape, N1 ball shape"),
        ("the/DT size/NN of the/DT football/NN stadium/NN", "N2 football size"),
        ("its size/NN of ball/NN", ""),
        ("fruit/NN had a/DT taste/NN", "N4 fruit taste"),
        ("easy/JJ shape/VB", ""),
        ("big/JJ /END size/NN", ""),
    ],
)  # fmt: skip
def test_the_papers_patterns(text, expected):
    assert ", ".join(found(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("taste/NN is rather/RB bitter/JJ", "A6 bitter taste"),
        ("tastes/VB sweet/JJ", "A7 sweet taste"),
        ("Oval-shaped/JJ", "A8 oval shape"),
        ("foul/JJ odours/NNS", "A9 foul smell"),
        ("soup/NN temperature/NN", "N5 soup temperature"),
        ("the/DT size/NN of a/DT golf/NN ball/NN", "N6 ball size"),
        ("flavour/NN of the/DT soup/NN", "N7 soup taste"),
        ("wind/NN velocity/NN", "N8 wind speed"),
    ],
)
def test_our_patterns(text, expected):
    assert found(text, set(PATTERNS) - set(PAPER_LABELS)) == [expected]


SYMBOLS = {
    "ATTR": r"(?P<attribute>size|taste)/NN", "NN": r"\w+/NN", "JJ": r"\w+/JJ", "RB": r"\w+/RB",
    "DT": r"\w+/DT", "'s": "'s/POS",
}  # fmt: skip
FILLERS = {
    "ATTR": ["size/NN", "taste/NN"], "NN": ["ball/NN", "size/NN"], "JJ": ["big/JJ", "red/JJ"],
    "RB": ["very/RB"], "DT": ["a/DT", "the/DT"], "'s": ["'s/POS"],
}  # fmt: skip
NOISE = ["size/VB", "'s/VB", "/END", "of/", "is/", "or/", *sum(FILLERS.values(), [])]  # noqa: RUF017


def naive(text):
    """Try each pattern as a regular expression from every token, and count each target once."""
    seen = {}
    for label in [*PAPER_LABELS, "P1"]:
        expression = ""
        for place, part in enumerate(PATTERNS[label].marked.split()):
            symbol = part.strip("[]?")
            body = SYMBOLS.get(symbol, rf"(?:{symbol})/\w*")
            body = f"(?P<target{place}>{body})" if part.startswith("[") else body
            expression += f"(?: {body})" + "?" * part.endswith("?")
        for match in re.finditer(f"(?={expression} )", f" {text} "):
            groups = match.groupdict()
            attribute = groups.pop("attribute", "")
            for name, token in groups.items():
                key = (label, name, match.start("attribute" if attribute else name))
                seen[key] = f"{label} {token.partition('/')[0]} {attribute}".strip()
    return sorted(seen.values())


@st.composite
def near_matches(draw):
    tokens = []
    for label in draw(st.lists(st.sampled_from([*PAPER_LABELS, "P1"]), min_size=1, max_size=4)):
        for part in PATTERNS[label].notation.split():
            symbol = part.rstrip("?")
            if draw(st.integers(0, 9)) == 9:
                tokens.append(draw(st.sampled_from(NOISE)))
            elif part == symbol or draw(st.booleans()):
                literals = [f"{word}/" for word in symbol.split("|")]
                tokens.append(draw(st.sampled_from(FILLERS.get(symbol, literals))))
    return " ".join(tokens)


@settings(max_examples=300)
@given(near_matches())
def test_the_matcher_agrees_with_a_naive_one(text):
    assert found(text) == naive(text)
