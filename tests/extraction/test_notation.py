import pytest

from hattr_core.corpus import Corpus
from hattr_core.errors import InputError
from hattr_core.extraction.hits import try_pattern
from hattr_core.extraction.notation import parse_pattern, parse_patterns
from hattr_core.extraction.tasks import match_shard
from hattr_core.patterns import ALL_LABELS, PATTERNS


@pytest.mark.parametrize("label", ALL_LABELS)
def test_built_in_patterns_can_be_typed(label):
    pattern = parse_pattern(f" Mine = {PATTERNS[label].marked} ")
    assert pattern.marked == PATTERNS[label].marked
    assert pattern.side == {"A": "adjective", "N": "noun"}[label[0]]


@pytest.mark.parametrize(
    ("notation", "slot"),
    [
        ("[JJ to the ATTR", "[JJ"),
        ("[RB] ATTR", "[RB]"),
        ("[JJ]? ATTR", "[JJ]?"),
        ("[JJ] ADV ATTR", "ADV"),
        ("[JJ] dt? ATTR", "dt?"),
        ("[JJ] is | was ATTR", "|"),
        ("[JJ] ATTR?", "ATTR?"),
        ("[JJ] ATTR of SYN", "SYN"),
        ("[JJ] ATTR of [NN]", "[NN]"),
        ("[JJ] isn't ATTR", "isn't"),
        ("[JJ] a? b? c? d? e? f? ATTR", "f?"),
    ],
)
def test_a_mistake_is_pointed_at(notation, slot):
    with pytest.raises(InputError) as error:
        parse_pattern(f"A20={notation}")
    _, line, carets = str(error.value).splitlines()
    assert line[carets.index("^") : len(carets)] == slot


@pytest.mark.parametrize(
    ("definitions", "message"),
    [
        (["[JJ] ATTR"], "name"),
        (["a2=[JJ] ATTR"], "built-in"),
        (["A20="], "no slot for the attribute"),
        (["A20=JJ ATTR"], "no target"),
        (["A20=[JJ] ATTR", "a20=[JJ] in ATTR"], "Two patterns"),
    ],
)
def test_incomplete_definitions(definitions, message):
    with pytest.raises(InputError, match=message):
        parse_patterns(definitions)


@pytest.mark.parametrize(
    ("notation", "text", "expected"),
    [
        ("[JJ] To the ATTR", "It is sweet to the taste.", [("sweet", "taste")]),
        ("[JJ] to the ATTR", "It is sweet to the tongue.", []),
        ("DT|its ATTR , [JJ]", "I like its colour, red.", [("red", "color")]),
        ("ATTR cannot be [JJ]", "The colour cannot be red.", [("red", "color")]),
        ("JJ-ATTR [NN]", "An oval-shaped table stood there.", [("table", "shape")]),
    ],
)
def test_trying_a_pattern(notation, text, expected):
    assert [hit[:2] for hit in try_pattern(parse_pattern(f"X={notation}"), text)] == expected


@pytest.mark.parametrize("phrases", [False, True])
def test_windows_grow_for_a_long_pattern(tmp_path, phrases):
    between = "to me and to you and to him and in"
    (tmp_path / "a.txt").write_text(f"We all said that it was very sweet {between} taste.")
    (shard,) = Corpus([tmp_path]).shards()
    patterns = parse_patterns([f"A20=[JJ] {between} ATTR"])
    result = match_shard(shard, ("taste",), True, patterns=patterns, phrases=phrases)
    assert [(h["pattern"], h["word"]) for h in result.tables["hits"].to_pylist()] == [
        ("A20", "sweet")
    ]
