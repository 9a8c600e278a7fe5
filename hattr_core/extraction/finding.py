"""Find the uses of adjectives in a typed or pasted text."""

from bisect import bisect, bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hattr_core.corpus.passages import Raw, WordClass
from hattr_core.errors import InputError
from hattr_core.extraction.analysis import analyse, tokenize
from hattr_core.extraction.arrays import Mask
from hattr_core.extraction.tagger import sentence_bounds
from hattr_core.extraction.tokenizer import Span, locate
from hattr_core.extraction.tokens import Tokens
from hattr_core.extraction.uses import CONSTRUCTIONS
from hattr_core.lexicon import fold

if TYPE_CHECKING:
    import pandas as pd


class Found(NamedTuple):
    """One use of an adjective. A span is a start and a stop, in characters of the text."""

    adjective: str  # a lower-case lemma, as is the noun
    noun: str  # the noun, name or pronoun described, or ""
    span: Span
    noun_span: Span | None
    sentence_span: Span
    construction: str  # attributive, predicative or other
    negated: bool


def find_uses(text: str) -> list[Found]:
    """Find every use of an adjective, or of a participle as one, in the order of the text.

    A blank line ends a sentence, and a hyphenated adjective is one word.

    >>> [(use.adjective, use.noun, use.negated) for use in find_uses("The hot rolls weren't hard.")]
    [('hot', 'roll', False), ('hard', 'roll', True)]
    """
    return _find(*tokens_with_spans(text), None)


def in_context(text: str, uses: list[Found]) -> "pd.DataFrame":
    """Lay out a text's uses as a store does: with left, form and right, and the noun."""
    import pandas as pd

    rows = [
        (text[first:start], text[start:stop], text[stop:last], use.noun)
        for use in uses
        for (start, stop), (first, last) in [(use.span, use.sentence_span)]
    ]
    return pd.DataFrame(rows, columns=["left", "form", "right", "noun"], dtype=str)


def word_described(text: str, span: Span) -> Found:
    """Read `text[start:stop]` as an adjective, whatever the tagger takes it for.

    Of several words, the last decides what is described.

    Raises:
        InputError: The span holds no word of the text.

    >>> word_described("She has steel nerves.", (8, 13))[:2]
    ('steel', 'nerve')
    """
    return words_described(text, [span])[0]


def words_described(text: str, marked: Sequence[Span]) -> list[Found]:
    """Do `word_described` for many spans in the time of one."""
    tokens, spans = tokens_with_spans(text)
    starts, positions = [start for start, _ in spans], []
    for start, stop in marked:
        inside = [
            position
            for position in range(max(bisect(starts, start) - 1, 0), bisect_left(starts, stop))
            for first, last in [spans[position]]
            if any(map(str.isalnum, text[max(first, start) : min(last, stop)]))
        ]
        if not inside or not 0 <= start < stop <= len(text):
            raise InputError(f"Characters {start} to {stop} of the text hold no word. Mark a word.")
        positions.append(inside[-1])
    is_marked = np.isin(np.arange(len(spans)), positions)
    by_span, found = {use.span: use for use in _find(tokens, spans, is_marked)}, []
    for (start, stop), position in zip(marked, positions, strict=True):
        use = by_span[spans[position]]
        if text[start:stop].strip() != text[slice(*use.span)]:
            use = use._replace(adjective=" ".join(fold(text[start:stop]).split()))
        found.append(use._replace(span=(start, stop)))
    return found


def tokens_with_spans(text: str) -> tuple[Tokens, list[Span]]:
    """Return a text's tokens, not yet analysed, and where each of them stands."""
    # Half of a surrogate pair, as a broken paste can leave, becomes a question mark.
    text = text.encode(errors="replace").decode()
    tokens = tokenize(Raw.of(text))
    return tokens, locate(tokens.words.take(tokens.ids).to_pylist(), text)


def _find(tokens: Tokens, spans: list[Span], marked: Mask | None) -> list[Found]:
    tokens = analyse(tokens, marked=marked)
    uses, (firsts, lasts) = tokens.uses, sentence_bounds(tokens.classes == WordClass.BREAK)
    lemmas = (tokens.lemmas(each).to_pylist() for each in (uses.adjectives, uses.heads))
    return [
        Found(
            adjective,
            "" if head == position else noun,
            spans[position],
            None if head == position else spans[head],
            (spans[firsts[position] + 1][0], spans[lasts[position] - 1][1]),
            CONSTRUCTIONS[construction],
            bool(negated),
        )
        for adjective, noun, position, head, construction, negated in zip(
            *lemmas, *uses, strict=True
        )
    ]
