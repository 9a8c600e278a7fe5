"""Adjective-noun phrases in running text, found without a tagger.

The shipped store stands in for one: it knows how often each word is an adjective or a noun, and
which pairs occur.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hattr_core.errors import InputError
from hattr_core.lexicon import fold, lexicon, positive, singular, spellings, straighten
from hattr_core.model.lookup import look_up
from hattr_core.model.space import Item, Model
from hattr_core.patterns import Side
from hattr_core.store import Store
from hattr_core.study.attested import pair_counts

MAX_CHARACTERS = 200_000

# A word, a blank line or any other sign. A single line break is only a wrapped line.
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|\n\s*\n|\S")
_LINKS = (",", "and", "or", "but")
_ARTICLES = ("a", "an", "the")
_CONTEXT = 40  # characters on each side
# Closed classes, many of which a dictionary lists as nouns or adjectives too.
_GRAMMAR = re.compile(
    r"an?|the|th(is|at|ese|ose|ere|en|an|ey|em|eir)|(some|any|no|every)(one|body|thing)?|all|each|"
    r"both|n?either|such|many|much|more|most|few(er)?|less|least|several|(an)?other|own|only|very|"
    r"enough|i|me|my|s?he|him|his|her|its?|we|us|our|your?|who|wh(at|ich|en|ere|ile|y)|one|two|"
    r"am|is|are|was|were|be|been|being|ha(s|d|ve)|do|does|did|can|may|might|must|will|shall|"
    r"[cw]ould|should|and|n?or|but|if|so|as|at|by|for|from|in|of|off|on|out|over|to|up|down|"
    r"with|like|about|above|after|before|behind|under|through|not|now|here|just|even|well|too"
)


class Found(NamedTuple):
    phrase: Item  # lemmas
    context: str


def phrases_in(text: str) -> list[Found]:
    """Every adjective that stands before a noun, alone or in a series, in the text's order.

    >>> [" ".join(found.phrase) for found in phrases_in("Two big, red balls lay in the hot sun.")]
    ['big ball', 'red ball', 'hot sun']
    """
    check_length(text)
    text = straighten(text).replace("\u00ad", "")
    tokens = list(_TOKEN.finditer(text))
    words = [fold(token[0]) for token in tokens]
    # A capital after a lower-case adjective begins a name: "old London".
    for place in range(1, len(tokens)):
        if tokens[place][0].istitle() and tokens[place - 1][0].islower():
            words[place] = words[place].title()
    return [
        Found(phrase, _context(text, tokens[start].start(), tokens[end].end()))
        for start, end, phrase in _Reader([*words, "", "", ""]).phrases()
    ]


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Paste it "
            "in parts, or give a longer list to hattr predict."
        )


class _Reader:
    def __init__(self, words: list[str]) -> None:
        self._words, self._store = words, Store.shipped()
        self._as = cache(self._read_as)
        self._attested = self._count_pairs()

    def phrases(self) -> Iterator[tuple[int, int, Item]]:
        """From the right, so that each adjective of a series finds the noun of the next."""
        found: list[tuple[int, int, Item]] = []
        heads: dict[int, int] = {}
        for place in reversed(range(len(self._words) - 3)):
            if not self._as("adjective", self._words[place].lower())[1]:
                continue
            head = self._series(place, heads) or self._head(place)
            if head:
                heads[place] = head
                phrase = Item(self._lemma("adjective", place), self._lemma("noun", head))
                found.append((place, head, phrase))
        return reversed(found)

    def _lemma(self, side: Side, place: int) -> str:
        """In the text's own spelling, which need not be the shipped store's."""
        word = self._words[place].lower()
        lemma = self._as(side, word)[0]
        forms = word, positive(word) if side == "adjective" else singular(word)
        return next((form for form in forms if lemma in spellings(form)), lemma)

    def _series(self, place: int, heads: dict[int, int]) -> int | None:
        """The noun of the next adjective, as in "big red ball" and "hot and sour soup"."""
        following = place + 1
        while following < place + 3 and self._words[following] in _LINKS:
            following += 1
        head = heads.get(following)
        if head is None or self._share(place) < 0.5:
            return None
        if following == place + 1:
            return head if self._share(following) >= 0.5 else None
        return head if self._pairs(place, head) else None

    def _head(self, place: int) -> int | None:
        """The next word if it is a noun, or a compound's second if the adjective prefers that."""
        first, second = place + 1, place + 2
        noun, frequency = self._as("noun", self._words[first])
        pairs, share = self._pairs(place, first), self._share(place)
        if not frequency or (self._share(first) > 0.8 and pairs < 5):
            return None
        doubtful = noun in lexicon().verbs or noun in lexicon().adverbs
        sure = share >= 0.6 and self._words[place] not in lexicon().adverbs
        # After an article one doubt can be forgiven: "a hot pad", "the light barbell".
        opened = self._words[place - 1] in _ARTICLES and (sure or not doubtful)
        plain = sure and (frequency >= 500 or not doubtful)
        if share < 0.1 or not (pairs or plain or opened):
            return None
        return second if self._pairs(place, second) > pairs else first

    def _share(self, place: int) -> float:
        """How often the word is an adjective and not a noun."""
        word = self._words[place].lower()
        adjective, noun = self._as("adjective", word)[1], self._as("noun", word)[1]
        return adjective / max(adjective + noun, 1)

    def _pairs(self, place: int, other: int) -> int:
        noun, frequency = self._as("noun", self._words[other])
        adjective = self._as("adjective", self._words[place].lower())[0]
        return self._attested.get((adjective, noun), 0) if frequency else 0

    def _count_pairs(self) -> dict[tuple[str, str], int]:
        """The store's counts for the text's own adjectives and nouns."""
        distinct = {word.lower() for word in self._words}
        adjectives, nouns = (
            list({lemma for lemma, n in (self._as(side, word) for word in distinct) if n})
            for side in ("adjective", "noun")
        )
        counts = pair_counts(Model(self._store), adjectives, nouns).tocoo()
        cells = zip(counts.row.tolist(), counts.col.tolist(), counts.data.tolist(), strict=True)
        return {(adjectives[row], nouns[column]): int(n) for row, column, n in cells}

    def _read_as(self, side: Side, word: str) -> tuple[str, int]:
        """A word's lemma and frequency in one class; 0 if it cannot be of that class."""
        if len(word) < 2 or not word.islower() or _GRAMMAR.fullmatch(word):
            return word, 0
        lemma = look_up(self._store, side, word).word
        frequency = self._store.frequencies(side).get(lemma, 0)
        listed = lemma in (lexicon().adjectives if side == "adjective" else lexicon().nouns)
        # What the dictionary lacks must be too frequent for a slip of the store's tagger.
        return lemma, frequency + 1 if listed else frequency * (frequency >= 100 or "-" in lemma)


def _context(text: str, start: int, end: int) -> str:
    """The phrase with whole words around it."""
    left, right = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        left = "… " + left.partition(" ")[2]
    if end + _CONTEXT < len(text):
        right = right.rpartition(" ")[0] + " …"
    return " ".join((left + text[start : min(end, start + 200)] + right).split())
