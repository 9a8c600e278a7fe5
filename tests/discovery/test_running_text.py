import pytest

from hattr_core.errors import InputError
from hattr_core.study.running_text import MAX_CHARACTERS, phrases_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She wore heavier coats in the COLDEST winters.", "heavy coat, cold winter"),
        ("A big red ball, and hot and sour soup.", "big ball, red ball, hot soup, sour soup"),
        ("the old man’s oval\r\ntable", "old man, oval table"),
        ("It was hot\r\n\r\nSoup came. It was hot. Soup came.", ""),
        ("The light fell on the kitchen table, which is long in the leg.", ""),
        ("Hot soup tastes good.", "hot soup"),
        ("a hot water bottle and a large coffee cup", "hot water, large cup"),
        ("They left old London with the other two men.", ""),
        ("“red-hot iron” <b>=1+1</b> \x00 热汤", "red-hot iron"),
        ("gray chilis, grey chilli", "gray chili, grey chilli"),
        ("", ""),
    ],
)
def test_phrases(text, expected):
    assert ", ".join(" ".join(found.phrase) for found in phrases_in(text)) == expected


def test_the_context_has_whole_words():
    (found,) = phrases_in("whenever " * 9 + "hot\nsoup " + "however " * 9)
    assert found.context == "… " + "whenever " * 4 + "hot soup " + "however " * 4 + "…"


def test_the_limit():
    assert len(phrases_in("hot soup. ".ljust(MAX_CHARACTERS))) == 1
    with pytest.raises(InputError, match="limit is 200,000"):
        phrases_in("x" * (MAX_CHARACTERS + 1))
