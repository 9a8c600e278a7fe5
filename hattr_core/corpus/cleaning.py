"""Remove what copying, scraping and typesetting leave in running text.

A mark that is glued to a word makes it another word to the tokeniser, and so hides a hit.
"""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hattr_core.corpus.web import BLOCK_ELEMENTS, INLINE_ELEMENTS
from hattr_core.lexicon import lexicon, positive, singular

_BETWEEN_TEXTS = "\n\0\n"
# Finds, in one fast pass, every paragraph that a rule below could change. Most have nothing.
_SUSPECT = "|".join(
    [
        "[<\\[\\\\{^_*~=\xad\u200b\u2060\ufeffﬀ-ﬄ⁰¹²³⁴-⁹†‡]|â[€\x80]|&#?\\w+;|''\\w",
        r"""[a-z][.,;:!?]?\(\d|[a-z][.,;]["'”’)]?\d""",
        r"[a-z][-‐¬]\s",
        r"""[.,;:!?"'”’)](--|[—–―])|(--|[—–―])["'“”‘’(.,;!?]""",
        r"""[a-z]([;!?]["'”’)]?|[.,]["”)])[A-Za-z]""",
    ]
)


class _Rule(NamedTuple):
    """A substitution that is tried only on text that holds one of its trigger characters.

    Patterns start with the mark and look behind it, since scanning for a mark is fast.
    """

    triggers: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]


def clean(texts: list[str]) -> list[str]:
    """Remove leftover markup, footnote marks and hyphenation, and separate glued words.

    >>> clean(["a <b>bit-\\nter</b> _taste_.[1]", "It is red;--so hot"])
    ['a bitter taste.', 'It is red; -- so hot']
    """
    paragraphs = pc.split_pattern(pa.array(texts, pa.string()), "\n\n")
    suspect = pc.match_substring_regex(paragraphs.values, _SUSPECT)
    if not suspect.true_count:
        return texts
    cleaned = pa.array(_apply_rules(paragraphs.values.filter(suspect).to_pylist()), pa.string())
    values = pc.replace_with_mask(paragraphs.values, suspect, cleaned)
    return pc.binary_join(pa.ListArray.from_arrays(paragraphs.offsets, values), "\n\n").to_pylist()


def _apply_rules(paragraphs: list[str]) -> list[str]:
    # One pass over many short texts is much faster than one pass each.
    text = _BETWEEN_TEXTS.join(each.replace("\0", " ") for each in paragraphs)
    for rule in (*_MARKUP, *_MARKS):
        if any(trigger in text for trigger in rule.triggers):
            text = re.sub(rule.pattern, rule.replacement, text)
    return [each.removeprefix("\n").removesuffix("\n") for each in f"\n{text}\n".split("\0")]


def _entity(match: re.Match[str]) -> str:
    return html.unescape(f"&{match[1]};").replace("\r", "\n")


def _gap(match: re.Match[str]) -> str:
    """Leave a space where a removed mark was all that stood before the next word."""
    return " " if match.string[match.end() : match.end() + 1].isalnum() else ""


def _unhyphenate(match: re.Match[str]) -> str:
    """Join the halves of a word that was broken at a line end, but keep a compound's hyphen."""
    before = match.string[max(match.start() - 30, 0) : match.start()]
    first, second = re.split(r"[\W\d_]", before)[-1].lower(), match["second"]
    if _is_word(first + second):
        return ""
    if "\n" not in match[0] or second in ("and", "or", "to"):  # "two- or three-ply"
        return match[0]
    return "-" if _is_word(first) and _is_word(second) else ""


def _is_word(word: str) -> bool:
    words = lexicon()
    return (
        singular(word) in words.nouns
        or positive(word) in words.adjectives
        or word in words.verbs
        or word in words.adverbs
    )


def _punctuation(match: re.Match[str]) -> str:
    """Restore UTF-8 quotation marks and dashes that were once read as a one-byte encoding."""
    return match[0].encode("cp1252" if match[0][1] == "€" else "latin_1").decode()


def _tags(names: frozenset[str]) -> str:
    return rf"</?(?i:{'|'.join(sorted(names))})(?:\s[^<>=\0]{{0,50}}=[^<>\0]{{0,2000}})?\s?/?>"


_BR = r"<(?i:/?br) ?/?>"
# HTML, BBCode, wiki text, Markdown links, LaTeX and backslash escapes
_MARKUP = [
    _Rule("&", r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]{2,8});", _entity),
    _Rule("<", r"<!--[^<\0]{0,2000}?-->", ""),
    _Rule(
        "<", r"<(?:sup(?: [^<>\0]*)?>[^<A-Za-z\0]*</sup|ref\b[^<>\0]*(?:/|>[^<\0]*</ref))>", _gap
    ),
    _Rule("<", rf"{_BR}(?: *{_BR})+", "\n\n"),
    _Rule("<", rf"{_BR}\n?", "\n"),
    _Rule("<", _tags(BLOCK_ELEMENTS), "\n\n"),
    _Rule("<", _tags(INLINE_ELEMENTS), ""),
    _Rule("[", r"\[/?(?:[biu]|url|color|size|font|quote|spoiler)(?:=[^\[\]\n]*)?\]", ""),
    _Rule("[", r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]+)\]\]", r"\1"),
    _Rule("[", r"\[([^\[\]\n]+)\]\([^()\s]*[/.#][^()\s]*\)", r"\1"),
    _Rule("'", r"''(?<![\w.,!?']'')'?(\w[^'\n]{0,200})(?<! )'{2,3}", r"\1"),
    _Rule("\\", r"\\(?:emph|text(?:it|bf|sc)|underline)\{([^{}\0]*)\}", r"\1"),
    _Rule("\\", r"\\(?:footnote|cite[pt]?|label|index)\{[^{}\0]*\}", _gap),
    _Rule("\\", r"\\(?:r\\)?n(?:(?![a-z])|(?<=[.,!?n ]\\n))", "\n"),
    _Rule("\\", r"""\\(["'])""", r"\1"),
]

_NUMBERS = r"\d{1,4}(?:[,–-] ?\d{1,4})*"
_NOTE = (
    rf"{_NUMBERS}|[*†‡]+|\^[\w-]+|(?i:note|nb|fn|n|pg|page|p)\.? ?\d+"
    r"|[a-z ]{1,30} needed|[a-z ]{1,20}\?|edit|update|sic"
)
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹†‡"
_CLOSERS = "\"'”’)"
_MARKS = [
    _Rule("â", "â(?:€[™˜œ“”¦]|\x80[\x93-\xa6])", _punctuation),
    _Rule("\xad", "\xad(?: ?\n *)?", ""),
    *(_Rule(invisible, invisible, "") for invisible in "\u200b\u2060\ufeff"),
    *(
        _Rule(one, one, two)
        for one, two in zip("ﬀﬁﬂﬃﬄ", ["ff", "fi", "fl", "ffi", "ffl"], strict=True)
    ),
    # Footnote marks: red.[1]  red[a]  red.{1}  red.(1)  red.^1  red¹  red.1
    _Rule("[", rf"\[(?<=[^\n]\[)(?:{_NOTE})\]", _gap),
    _Rule("[", r"\[(?<=\S\[)(?:[A-Za-z]|[ivx]{2,4})\](?!\w)", ""),
    _Rule("{", rf"\{{(?<=\S\{{){_NUMBERS}\}}", _gap),
    _Rule("(", rf"\((?<=[a-z]{{2}}[a-z.,;:!?]\(){_NUMBERS}\)", _gap),
    _Rule("^", rf"\^(?<=[a-z]{{2}}[a-z.,;:!?]\^)(?:{_NUMBERS})?", _gap),
    _Rule(
        _SUPERSCRIPTS,
        rf"[{_SUPERSCRIPTS}](?:(?<=[A-Za-z]{{3}}.)|(?<=[.,;:!?\"”’)].))[{_SUPERSCRIPTS}]*",
        _gap,
    ),
    *(
        _Rule(
            mark,
            rf"\{mark}(?=[\d{_CLOSERS}])(?<=[a-z]{{3}}.)([{_CLOSERS}]?){_NUMBERS}(?!\S)",
            rf"{mark}\1",
        )
        for mark in ".,;"
    ),
    # Emphasis: _red_  **red**  ~~red~~  =red=
    _Rule("_", r"_(?:(?<!\w_)_*+(?=[^\s_])|(?<=[^\s_]_)_*+(?!\w))", ""),
    _Rule("*", r"\*(?:(?<![\w*]\*)\**+(?=\S)|(?<=[^\s*]\*)\**+(?!\w))", ""),
    _Rule("~", r"~~", ""),
    _Rule("=", r"=(?<!\S=)([A-Za-z][^=\n]{0,80})(?<! )=(?!\w)", r"\1"),
    *(
        _Rule(
            hyphen,
            rf"{hyphen}(?<=[A-Za-z][a-z].)(?: ?\n[ \t\f]*| )(?=(?P<second>[a-z]{{2,}}))",
            _unhyphenate,
        )
        for hyphen in "-‐¬"
    ),
    # A dash beside other punctuation, and punctuation with no space after it: red,"--so  red;the
    *(
        _Rule(
            dash[0],
            rf"{dash}(?:(?<=[.,;:!?{_CLOSERS}]{dash}){dash[0]}*"
            rf"|(?<=\w{dash}){dash[0]}*+(?=[\"'“”‘’(.,;!?]))",
            r" \g<0> ",
        )
        for dash in ("--", "—", "–", "―")
    ),
    *(
        _Rule(
            mark,
            rf"\{mark}(?<=[a-z]{{2}}.)[{_CLOSERS}]?(?=[A-Za-z]{{2,}}+[ ,.'’])",
            r"\g<0> ",
        )
        for mark in ";!?"
    ),
    *(_Rule(mark, rf"\{mark}[\"”)](?<=[a-z]{{2}}..)(?=[A-Za-z])", r"\g<0> ") for mark in ".,"),
]
