"""Remove what copying, scraping and typesetting leave in running text.

A mark that is glued to a word makes it another word to the tokeniser, and so hides a hit.
"""

import html
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hattr_core.corpus.web import BLOCK_ELEMENTS, INLINE_ELEMENTS
from hattr_core.lexicon import lexicon, positive, singular

_BETWEEN_TEXTS = "\n\0\n"
_INVISIBLE = (
    "\x02\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufe0f\ufeff\ufffe"
)
_OLD_TYPE = "ﬀﬁﬂﬃﬄﬅﬆſ［］＇"  # replaced by their compatibility forms
_NOTE_SIGNS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾˒ᵃᵇᶜᵈᵉ①②③④⑤⑥⑦⑧⑨†‡§¶※"
_FOR_APOSTROPHE = "´`′\x92"
_HYPHENS = "-‐‑¬"
_CLOSERS = "\"'”’)"
_OPENS_A_SENTENCE = "(?:the|this|they|i|we|my|he|she|and|but) "
# Finds, in one fast pass, every paragraph that a rule below could change. Most have nothing.
_SUSPECT = "|".join(
    [
        rf"[<\[\\{{^_*~=【\xad{_INVISIBLE}{_OLD_TYPE}{_NOTE_SIGNS}{_FOR_APOSTROPHE}]",
        r"â[€\x80]|Â\xa0|&#?\w+;|''\w|(^|\n)>|\s[+/][a-z]",
        rf"[a-z][.,;:!?]?\([\dA-Z]|[a-z][.,;:!?][{_CLOSERS}]?[\d(|/#-]|[a-z]\d+[.,;:]|[a-z]\([a-e]\)",
        rf"[a-z][{_HYPHENS}]\s",
        rf"""[.,;:!?{_CLOSERS}](--|[—–―])|(--|[—–―])["'“”‘’(.,;!?]""",
        rf"""[a-z]([;!?]+[{_CLOSERS}]?|[.,]["”)])[A-Za-z]|[a-z]\.{_OPENS_A_SENTENCE}""",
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
    for rule in _RULES:
        if any(trigger in text for trigger in rule.triggers):
            text = re.sub(rule.pattern, rule.replacement, text)
    return [each.removeprefix("\n").removesuffix("\n") for each in f"\n{text}\n".split("\0")]


def _entity(match: re.Match[str]) -> str:
    return html.unescape(f"&{match[1]};").replace("\r", "\n")


def _gap(match: re.Match[str]) -> str:
    """Leave a space where a removed mark was all that stood before the next word."""
    text, (start, end) = match.string, match.span()
    return " " if text[end : end + 1].isalnum() and text[start - 1 : start].strip() else ""


def _number_after_word(match: re.Match[str]) -> str:
    """Drop a footnote's number that is no longer raised, but not that of a name such as "gp41"."""
    word = _word_before(match)
    return "" if word.islower() and _is_word(word) else match[0]


def _word_before(match: re.Match[str]) -> str:
    return re.split(r"[\W\d_]", match.string[max(match.start() - 30, 0) : match.start()])[-1]


def _unhyphenate(match: re.Match[str]) -> str:
    """Join the halves of a word that was broken at a line end, but keep a compound's hyphen."""
    first, second = _word_before(match).lower(), match["second"]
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


def _tags(names: str, condition: str = "") -> str:
    """Match the tags of the elements with these names, if a condition holds after their "<"."""
    return rf"<{condition}/?(?i:{names})(?:\s[^<>=\0]{{0,50}}=[^<>\0]{{0,2000}})?\s?/?>"


_BR = r"<(?i:/?br)(?: [^<>\0]{0,50})?/?>"
_NUMBERS = r"\d{1,4}(?:[,–-] ?\d{1,4})*"
_NOTE = (
    rf"{_NUMBERS}|[*†‡]+|\^[\w-]+|(?i:note|nb|fn|n|pg|page|p)\.? ?\d+"
    r"|[a-z ]{1,30} needed|[a-z ]{1,20}\?|edit|update|sic"
)
_LINK = r"""\([^()\s]*[/.#](?:[^()\s]|\([^()\s]*\))*(?: "[^"\n]*")?\)"""
_ELEMENT = r"[A-Za-z]\w{0,30}(?:[:.-]\w{1,30})*"
# After an opening bracket: the rest of creat[ing] or medi<ae>val, where it is part of the word
_WITHIN_WORD = r"(?<=[a-z].)(?:[a-z]{1,4}[\]>}]|[^\s\]>}]{1,4}[\]>}][a-z]|[a-z]\W>)"
_TOUCHES_WORD = rf"(?!{_WITHIN_WORD})(?:(?<=\S<)|[^<>\s]*>\w)"


def _after_word(mark: str) -> str:
    """Match a mark that is glued to a word, or to the punctuation after a word."""
    word, stop = "[a-z]{2}", "[.,;:!?]"
    before = (word, word + stop, f"{word}{stop}[{_CLOSERS}]")
    return f"{mark}(?:{'|'.join(f'(?<={each}.)' for each in before)})"


# HTML and XML, BBCode, wiki text, Markdown links, LaTeX and escapes
_MARKUP = [
    _Rule("&", r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]{2,8});", _entity),
    _Rule("<", r"<!--[^<\0]{0,2000}?-->", ""),
    _Rule("<", r"<sup(?: [^<>\0]*)?>(?:[^<A-Za-z\0]*|\[?[a-z]\]?)</sup>", _gap),
    _Rule("<", r"<ref\b[^<>\0]*(?:/|>(?:[^<\0]|<(?!/?ref)){0,2000}</ref)>", _gap),
    _Rule("<", rf"{_BR}(?: *{_BR})+", "\n\n"),
    _Rule("<", rf"{_BR}\n?", "\n"),
    _Rule("<", _tags("|".join(sorted(BLOCK_ELEMENTS))), "\n\n"),
    _Rule("<", _tags("|".join(sorted(INLINE_ELEMENTS))), ""),
    # Any other tag that ends an element, has attributes or touches a word. <Laughs> alone stays.
    _Rule("<", _tags(_ELEMENT, rf"(?=/|[^<>\0]*=|{_TOUCHES_WORD})"), _gap),
    _Rule("[", r"\[/?(?i:[biu]|url|color|size|font|quote|spoiler)(?:=[^\[\]\n]*)?\]", ""),
    _Rule("[", rf"\[(?<=\S\[)\[?\d{{1,4}}\]\]?{_LINK}", _gap),
    _Rule("[", r"\[\[(?!\d{1,3}\])(?:[^\[\]|\n]*\|)?([^\[\]|\n]+)\]\]", r"\1"),
    _Rule("[", rf"\[([^\[\]\n]+)\]{_LINK}", r"\1"),
    _Rule("[", r"\[(?<!\S\[)([A-Za-z][^\[\]\n]*)\]\[\w{0,20}\]", r"\1"),
    _Rule("[", r"\[https?://[^\s\[\]]+ ([^\[\]\n]+)\]", r"\1"),
    _Rule("{", r"\{\{[^{}\0]{1,500}\}\}|\{\\[a-z]+\d\}", _gap),
    _Rule("'", r"''(?<![\w.,!?']'')'?(\w[^'\n]{0,200})(?<! )'{2,3}", r"\1"),
    _Rule("\\", r"\\(?:emph|text[a-z]{2}|underline)\{([^{}\0]*)\}", r"\1"),
    _Rule("\\", r"\{\\(?:it|em|bf|sl|sc) ([^{}\0]*)\}", r"\1"),
    _Rule("\\", r"~?\\(?:footnote|cite[pt]?|label|index)\{[^{}\0]*\}", _gap),
    _Rule("$", rf"\$\^\{{?{_NUMBERS}\}}?\$", _gap),
    _Rule("\\", r"\\(?:r\\)?[nt](?:(?![a-z])|(?<=[.,!?n ]\\n))", "\n"),
    _Rule("\\", r"""\\(["'])""", r"\1"),
    _Rule("\\", r"\\u(20[0-2][\da-f]|00[a-f][\da-f])", lambda match: chr(int(match[1], 16))),
    _Rule("_", "_x000D_", ""),  # a carriage return, as spreadsheets save it
    _Rule(">", r">(?<![^\n]>)(?:>| >)* (?=\S)", ""),  # the margin of a quoted message
]
# Misread encodings, and what is invisible or only a matter of type
_CHARACTERS = [
    _Rule("â", "â(?:€[™˜œ“”¦]|\x80[\x93-\xa6])", _punctuation),
    _Rule("Â", "Â\xa0", " "),
    _Rule("\xad", "\xad(?: ?\n *)?", ""),
    *(_Rule(each, each, "") for each in _INVISIBLE),
    *(_Rule(each, each, unicodedata.normalize("NFKC", each)) for each in _OLD_TYPE),
    *(_Rule(each, rf"{each}(?<=[a-z].)(?=s\b)", "'") for each in _FOR_APOSTROPHE),
    _Rule("'", r"''(?<=[a-z]'')(?=s\b)", "'"),
]
# red.[1]  red[dead link]  red.{1}  red.(1)  red.^1  red¹  red.1  red1.
_FOOTNOTE_MARKS = [
    _Rule("^", _after_word(r"\^") + rf"(?:{_NUMBERS})?", _gap),
    _Rule("[", rf"\[(?<=[^\n]\[)(?:{_NOTE})\](?::\d+(?:[–-]\d+)?)?", _gap),
    _Rule("[", r"\[(?<=\S\[)(?:[A-Za-z]|[ivx]{2,4})\](?!\w)", ""),
    _Rule(
        "[", _after_word(r"\[") + rf"(?!{_WITHIN_WORD})" + r"\[?[^\[\]\n]{0,30}\]\]?(?![a-z])", _gap
    ),
    _Rule("【", r"【(?<=\S.)\d[^【】\n]{0,30}】", _gap),
    _Rule("{", rf"\{{(?<=\S\{{){_NUMBERS}\}}", _gap),
    _Rule("(", _after_word(r"\(") + rf"(?<=[a-z]{{2}}..)(?:{_NUMBERS}|[a-c])\)", _gap),
    _Rule("*", _after_word(r"\*") + r"\d{1,2}\b", _gap),
    _Rule(
        _NOTE_SIGNS,
        rf"[{_NOTE_SIGNS}](?:(?<=[A-Za-z]{{3}}.)|(?<=[.,;:!?\"”’)].))[{_NOTE_SIGNS}]*",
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
    _Rule("123456789", r"[1-9](?<=[a-z]{3}.)\d?(?=[.,;:](?!\S))", _number_after_word),
]
# _red_  **red**  ~~red~~  `red`  =red=  /red/
_EMPHASIS = [
    _Rule("_", r"_(?:(?<!\w_)_*+(?=[^\s_])|(?<=[^\s_]_)_*+(?!\w))", ""),
    _Rule("*", r"\*(?:(?<![\w*]\*)\**+(?=\S)|(?<=[^\s*]\*)\**+(?!\w))", ""),
    _Rule("~", r"~~", ""),
    _Rule("=", r"=(?<!\S=)=?([A-Za-z][^=\n]{0,80})(?<! )==?(?!\w)", r"\1"),
    *(
        _Rule(mark, rf"\{mark}(?<!\S.)([A-Za-z][A-Za-z' -]{{1,80}})(?<! )\{mark}(?!\w)", r"\1")
        for mark in "`~+/"
    ),
]
_HYPHENATION = [
    _Rule(
        hyphen,
        rf"{hyphen}(?<=[A-Za-z][a-z].)(?: *\n[ \t\f]*| )(?=(?P<second>[a-z]{{2,}}))",
        _unhyphenate,
    )
    for hyphen in _HYPHENS
]
# What is left glued to a word gets a space: red,"--so  red;the  red.the  red.(See  red[A long note]
_SPACING = [
    *(
        _Rule(
            dash[0],
            rf"{dash}(?:(?<=[.,;:!?{_CLOSERS}]{dash}){dash[0]}*"
            rf"|(?<=\w{dash}){dash[0]}*+(?=[\"'“”‘’(.,;!?]))",
            r" \g<0> ",
        )
        for dash in ("--", "—", "–", "―")
    ),
    _Rule("-", r"-(?:(?<=[a-z]{2}[,;:!?]-)|(?<=[a-z]{2}\.-)(?![a-z]))", " - "),
    *(
        _Rule(
            mark,
            rf"\{mark}(?<=[a-z]{{2}}.)[!?]*[{_CLOSERS}]?(?=[A-Za-z]{{2,}}+[ ,.'’])",
            r"\g<0> ",
        )
        for mark in ";!?"
    ),
    *(_Rule(mark, rf"\{mark}[\"”)](?<=[a-z]{{2}}..)(?=[A-Za-z])", r"\g<0> ") for mark in ".,"),
    _Rule(".", rf"\.(?<=[a-z]{{3}}.)(?={_OPENS_A_SENTENCE})", ". "),
    *(_Rule(mark, _after_word(rf"\{mark}") + f"(?!{_WITHIN_WORD})", r" \g<0>") for mark in "[{<"),
    *(
        _Rule(mark, _after_word(rf"\{mark}") + r"(?:(?<![a-z:].)|(?<=\()(?=[A-Z][a-z]))", r" \g<0>")
        for mark in "(|/\\#"
    ),
]
_RULES = [*_MARKUP, *_CHARACTERS, *_FOOTNOTE_MARKS, *_EMPHASIS, *_HYPHENATION, *_SPACING]
