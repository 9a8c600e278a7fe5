"""From a typed phrase, sentence or list to the uses of adjectives in it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hattr_core.errors import InputError
from hattr_core.lexicon import fold, lexicon, positive, singular
from hattr_core.messages import shortlist
from hattr_core.tables.phrases import MAX_TYPED_PHRASES, TypedList, read_typed
from hattr_core.uses import MOST_CHARACTERS, Use, marks

if TYPE_CHECKING:
    from hattr_core.extraction.finding import Found

_AROUND_A_WORD = "\"'‘’“”„«»`*_(),.!?…:;"
_NO_ADJECTIVE = (
    "hattr finds no phrase or sentence with an adjective there. Put square brackets around the "
    "word that you mean, as in “The soup is [hot]”."
)
_ARTICLES = ("a", "an", "the")
_FUNCTION_WORDS = frozenset(
    {*_ARTICLES, "very", "too", "so", "not", "quite", "rather", "really", "how", "is", "was"}
    | {"i", "you", "he", "she", "it", "we", "they", "this", "that"}
)
_SENTENCE_END = re.compile(r"(?<=[.!?]),?\s+")
_LIST_MARK = re.compile(r"^\s*(?:\(?\d+[a-z]?[.)]|[-–—*•])\s+")


def uses_in(text: str) -> list[Use]:
    """List the uses in a text, in its order. Each has the whole text as its marked sentence.

    Words in square brackets are taken for adjectives, beside those that the tagger finds. Two
    words alone, with or without an article, are a bare phrase and get no sentence.

    Raises:
        InputError: The text is over MOST_CHARACTERS long.

    >>> [use.text for use in uses_in("a big red ball") + uses_in("the Big Apple")]
    ['a [big] red ball', 'a big [red] ball', 'Big Apple']
    """
    return _read(text)[0]


def use_in(text: str) -> Use:
    """Give the use that square brackets mark in a text, or else its first.

    Raises:
        InputError: The text has no adjective, or is too long.
    """
    uses, chosen = _read(text)
    if not uses:
        raise InputError(f"“{text.strip()[:80]}” cannot be answered. {_NO_ADJECTIVE}")
    return uses[chosen]


def with_nouns(uses: Sequence[Use]) -> list[Use]:
    """Have the tagger give a noun to each use that has a sentence and lacks one.

    >>> with_nouns([Use("long", "", "The rope was [long]."), Use("long", "")])[0].words
    ('long', 'rope')
    """
    filled = list(uses)
    rows = [row for row, use in enumerate(uses) if not use.noun and _is_in_sentence(use)]
    for row, found in zip(rows, _described([uses[row] for row in rows]), strict=True):
        filled[row] = uses[row]._replace(noun=found.noun)
    return filled


def is_negated(use: Use) -> bool:
    """Tell whether a use has a sentence that denies the property, as in "it is not hot"."""
    return _is_in_sentence(use) and _described([use])[0].negated


def read_list(text: str) -> TypedList:
    r"""Read a list of phrases as `read_typed` does, but take longer phrases and sentences too.

    Raises:
        InputError: The list is over a limit, or is a pasted table with a broken row.

    >>> [use.text for use in read_list("hot soup, Big Apple\nIf it is hot, wait.").phrases]
    ['hot soup', 'Big Apple', 'If it is [hot], wait.']
    """
    uses, skipped = _bare_phrases(text), []
    if uses is None:
        uses = []
        for line in filter(None, (_LIST_MARK.sub("", line).strip() for line in text.splitlines())):
            found = _uses_of_line(line)
            uses += found
            skipped += [] if found or line.startswith("#") else [line]
    if len(uses) > MAX_TYPED_PHRASES:
        raise InputError(f"There are {len(uses):,} phrases. A list can have {MAX_TYPED_PHRASES:,}.")
    return TypedList(uses, skipped)


def read_row(text: str) -> TypedList:
    """Read a list on one line. Sentences are parted by semicolons, or by their own full stops."""
    if (phrases := _bare_phrases(text)) is not None:
        return TypedList(phrases, [])
    lines = []
    for part in re.split(r"[;\n]", text):
        sentences = _SENTENCE_END.split(part.strip())
        lines += sentences if len(marks(part)) != 1 and all(map(_chosen, sentences)) else [part]
    return read_list("\n".join(lines))


def left_out(typed: TypedList) -> str:
    """Name the lines of a list that `read_list` skipped; "" if there are none."""
    named = shortlist([f"“{line[:60]}”" for line in typed.skipped])
    return f"Left out: {named}. {_NO_ADJECTIVE}" if typed.skipped else ""


def _is_in_sentence(use: Use) -> bool:
    return bool(use.sentence) and any(map(str.isalnum, use.adjective))


def _described(uses: Sequence[Use]) -> "list[Found]":
    """Tag the sentences of some uses together, each as a paragraph."""
    if not uses:
        return []
    from hattr_core.extraction.finding import words_described

    paragraphs, spans, done = [], [], 0
    for left, form, right in map(Use.parts, uses):
        paragraphs.append(f"{left}{form}{right}\n\n")
        spans.append((done + len(left), done + len(left + form)))
        done += len(paragraphs[-1])
    return words_described("".join(paragraphs), spans)


def _bare_phrases(text: str) -> list[Use] | None:
    """Read a list of nothing but bare phrases, with the capitals of names; otherwise give None."""
    phrases, skipped = read_typed(text)
    if skipped or not all(_is_bare_phrase(use.words) for use in phrases):
        return None
    uses, done = [], 0
    for use in phrases:
        pattern = re.compile("({}) +({})".format(*map(re.escape, use.words)), re.IGNORECASE)
        if found := pattern.search(text, done):
            done = found.end()
        uses.append(Use(*found.groups()) if found and Use(*found.groups()).has_capitals else use)
    return uses


def _uses_of_line(line: str) -> list[Use]:
    """Give a use for each phrase of a line that lists phrases, and else one for the whole line."""
    if (phrases := _bare_phrases(line)) is not None:
        return phrases
    listed = list(map(_chosen, line.split(",")))
    if len(listed) > 1 and all(uses and _is_noun_phrase(uses[0]) for uses in listed):
        return [use for (use,) in listed]
    return _chosen(line)


def _chosen(text: str) -> list[Use]:
    """Give `use_in`'s use, or none for a text without an adjective or a lone, unmarked word."""
    uses, chosen = _read(text) if len(text.split()) > 1 or marks(text) else ([], 0)
    return uses[chosen : chosen + 1]


def _is_noun_phrase(use: Use) -> bool:
    """Tell "a big red ball" from a clause: it begins with an adjective and ends with its noun."""
    words = fold(use.text).replace("[", "").replace("]", "").strip(_AROUND_A_WORD).split()
    first = words[words[0] in _ARTICLES]
    opens = first == fold(use.adjective) or positive(first) in lexicon().mostly_adjectives
    return not use.sentence or (opens and use.noun in (words[-1], singular(words[-1])))


def _is_bare_phrase(words: Sequence[str]) -> bool:
    """Tell "hot soup" and "monster truck" from "very hot", "looks good" and "dogs barked"."""
    if len(words) != 2:
        return False
    (first, second), known = map(fold, words), lexicon()
    if first.partition("'")[0] in _FUNCTION_WORDS:
        return first in known.adjectives and second not in known.adjectives  # "the very idea"
    could_be_noun = second in known.nouns or not second.endswith("ed")
    return first in known.adjectives or (could_be_noun and second not in known.mostly_adjectives)


def _read(text: str) -> tuple[list[Use], int]:
    """Give a text's uses, and the index of the first one that is marked, or else 0."""
    if len(text) > MOST_CHARACTERS + 2 * ("[" in text):  # hattr adds brackets, and reads it again
        raise InputError(f"The text is over {MOST_CHARACTERS:,} characters long. Shorten it.")
    text, spans = " ".join(unicodedata.normalize("NFC", text).split()), []
    for number, mark in enumerate(found := marks(text)):
        spans.append((mark.start() - 2 * number, mark.end() - 2 * number - 2))
    for mark in reversed(found):
        text = text[: mark.start()] + mark[1] + text[mark.end() :]
    words = [word for chunk in text.split() if (word := chunk.strip(_AROUND_A_WORD))]
    if len(words) == 3 and words[0].lower() in _ARTICLES:
        del words[0]
    if _is_bare_phrase(words) and all(text[slice(*span)] == words[0] for span in spans):
        return [Use(*words)], 0

    if len(words) == 1 and not spans and positive(fold(words[0])) in lexicon().adjectives:
        spans = [(start := text.index(words[0]), start + len(words[0]))]

    from hattr_core.extraction import finding  # only longer texts need the tagger

    by_span = {each.span: each for each in finding.find_uses(text)}
    by_span |= {span: finding.word_described(text, span) for span in spans}
    uses = [
        Use(each.adjective, each.noun, f"{text[:start]}[{text[start:stop]}]{text[stop:]}")
        for (start, stop), each in sorted(by_span.items())
    ]
    return uses, sorted(by_span).index(spans[0]) if spans else 0
