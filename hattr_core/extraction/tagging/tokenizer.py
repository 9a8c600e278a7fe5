"""spaCy's tokenisation of chunks (runs of non-space characters), done once for each chunk."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from hattr_core.extraction.arrays import Indices
from hattr_core.extraction.tagging.network import DEPTH
from hattr_core.lexicon import straighten

PARAGRAPH = "\x00"  # the chunk that stands for a blank line or the edge of a document
LONGEST_CHUNK = 120  # anything longer is no word, and spaCy's tokenizer is quadratic on it

# What the model reads of a token: its text, the hash of its normal form if the tokenizer sets one
# (as for the n't of don't) or else 0, and whether a space follows.
Word = tuple[str, int, bool]

# Most chunks split in the obvious way, and twenty times faster than by spaCy's general rules.
_PLAIN = re.compile(
    r"""(["(])?([A-Za-z]+(?:-[A-Za-z]+)*|[0-9]+)('s)?"""
    r"""([,;:!?]"?|(?<![A-Z])\."?|[")][,.]?)?"""
)


class Tokenizer:
    """Splits chunks into words, and numbers the words as it meets them.

    Word 0 is a break. Four of them in a row are what the model sees at the edge of a document.
    """

    def __init__(self, rules: Any) -> None:
        """Take the rules of a spaCy tokenizer."""
        self._general = _quicker(rules)
        self._special = frozenset(rules.rules)
        self.words: list[Word] = [("", 0, False)]
        self._numbers: dict[Word, int] = {}
        self.chunks: dict[str, tuple[int, ...]] = {PARAGRAPH: (0,) * DEPTH}

    def split(self, chunks: Sequence[str]) -> tuple[Indices, Indices]:
        """Return the words of all the chunks in a row, and how many each chunk has."""
        known = self.chunks.get
        split = [known(chunk) or self._learn(chunk) for chunk in chunks]
        numbers = np.fromiter(chain.from_iterable(split), np.int64)
        return numbers, np.fromiter(map(len, split), np.int64)

    def _learn(self, chunk: str) -> tuple[int, ...]:
        numbers = tuple(map(self._number, self._tokenize(straighten(chunk))))
        if len(chunk) <= LONGEST_CHUNK:
            self.chunks[chunk] = numbers
        return numbers

    def _tokenize(self, chunk: str) -> list[Word]:
        if len(chunk) > LONGEST_CHUNK:
            return [(chunk[:LONGEST_CHUNK] + "…", 0, True)]
        if _letters(chunk) and chunk not in self._special:
            return [(chunk, 0, True)]
        if plain := _PLAIN.fullmatch(chunk):
            opening, word, possessive, closing = plain.groups("")
            nearby = (word, word + possessive, word + closing[:1], opening + word, chunk)
            if self._special.isdisjoint(nearby):
                *joined, last = filter(None, (opening, word, possessive, *closing))
                return [(text, 0, False) for text in joined] + [(last, 0, True)]
        return [(t.text, t.norm, bool(t.whitespace_)) for t in self._general(chunk + " ")]

    def _number(self, word: Word) -> int:
        number = self._numbers.setdefault(word, len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number


def _quicker(rules: Any) -> Any:
    """Copy a spaCy tokenizer, sparing its long regular expressions the searches that must fail."""
    import spacy.tokenizer
    import spacy.vocab

    # Every prefix rule begins with ^, so only the first position needs trying.
    prefix = rules.prefix_search.__self__.match
    short_suffix = lru_cache(maxsize=20_000)(rules.suffix_search)

    def suffix(text: str) -> re.Match[str] | None:
        # Only the match's length is used. A rule for one mark looks back two characters at most.
        if text.endswith(tuple(".,;:!?\"')]")) and not text.endswith(".."):
            return short_suffix(text[-3:])
        return None if _letters(text) else rules.suffix_search(text)

    def infixes(text: str) -> Iterable[re.Match[str]]:
        return () if _letters(text) else rules.infix_finditer(text)

    def url(text: str) -> re.Match[str] | None:
        return rules.url_match(text) if "." in text else None

    # A bare vocabulary computes nothing for a new word.
    vocabulary = spacy.vocab.Vocab()
    return spacy.tokenizer.Tokenizer(
        vocabulary, rules.rules, prefix, suffix, infixes, url_match=url
    )


def _letters(text: str) -> bool:
    return text.isascii() and text.isalpha()
