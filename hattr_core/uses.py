"""The unit of analysis: one use of an adjective. Gold, votes and predictions are keyed by it."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from itertools import product
from typing import Literal, NamedTuple

from hattr_core.errors import InputError
from hattr_core.lexicon import american, fold, positive, singular

Kind = Literal["phrase", "adjective", "noun"]
CONSTRUCTIONS = ("attributive", "predicative", "other")
MOST_CHARACTERS = 2000  # of a sentence that is typed, or judged in a task

_MOST_FORMS = 100  # of a word in one text, among which `parts` chooses
_MARK = re.compile(r"\[([\w'’ /.-]{1,60})\]")
_VOWEL_SOUND = re.compile(r"(?i)(?!eu|one|uni[cfoqtv]|u[rst][aeiou])[aeiou]|hon[eo][sru]|hour")
WORD = re.compile(r"\w+(?:['’-]\w+)*")


class Use(NamedTuple):
    """An adjective, the word that it describes and, optionally, its sentence.

    A single word has "" for the other. In the sentence, square brackets may mark the adjective.

    >>> str(Use("hot", "soup")), str(Use("hot", "soup", "The soup is [hot]."))
    ('hot soup', 'hot soup: The soup is [hot].')
    """

    adjective: str
    noun: str
    sentence: str = ""

    def __str__(self) -> str:
        return f"{self.phrase}: {self.sentence}" if self.sentence else self.phrase

    @property
    def words(self) -> tuple[str, str]:
        """The adjective and the noun."""
        return self.adjective, self.noun

    @property
    def phrase(self) -> str:
        """The words as one text."""
        return f"{self.adjective} {self.noun}".strip()

    @property
    def text(self) -> str:
        """The sentence or, without one, the phrase."""
        return self.sentence or self.phrase

    @property
    def kind(self) -> Kind:
        """Whether the words are a phrase, or a single adjective or noun."""
        if not self.adjective:
            return "noun"
        return "phrase" if self.noun else "adjective"

    @property
    def has_capitals(self) -> bool:
        """Whether the adjective and the word after it begin with capitals, as in a name."""
        first, second = self.parts()[1:] if self.sentence and self.adjective else self.words
        return first[:1].isupper() and not first.isupper() and second.lstrip()[:1].isupper()

    @property
    def common_words(self) -> tuple[str, ...]:
        """The adjective, and the noun unless the sentence writes it with a capital, as a name."""
        is_common = not self.sentence or (self.noun and self.noun[:4].lower() in self.sentence)
        return self.words if is_common else self.words[:1]

    @property
    def context(self) -> tuple[str, ...]:
        """The letters and digits on each side of the adjective, by which to know a sentence."""
        sides = self.parts()[::2] if self.sentence else ()
        return tuple("".join(filter(str.isalnum, text)).lower() for text in sides)

    def parts(self) -> tuple[str, str, str]:
        """Cut the sentence into the text before the adjective, the adjective, and the text after.

        Without brackets, it is the form of the adjective that is nearest to the noun.

        Raises:
            InputError: The sentence lacks the adjective.

        >>> Use("hot", "day", "Hot tea on hotter days").parts()
        ('Hot tea on ', 'hotter', ' days')
        """
        left, mark, right = self.sentence.partition(f"[{self.adjective}]")
        if mark:
            return left, self.adjective, right
        text, lemma = self.sentence, _lemma(self.adjective)
        found = [mark for mark in _MARK.finditer(text) if _lemma(mark[1]) == lemma]
        spans = [] if found else _spans(text, self.adjective, _lemma)
        if not spans and (found := found or marks(text)):
            return text[: found[0].start()], found[0][1], text[found[0].end() :]
        if not spans:
            raise InputError(
                f"The sentence “{text[:80]}” lacks the adjective “{self.adjective}”. Put square "
                "brackets around the word that is meant."
            )
        pairs = product(spans[:_MOST_FORMS], self._noun_spans()[:_MOST_FORMS] or spans[:1])
        (start, stop), _ = min(pairs, key=lambda pair: _distance(*pair))
        return text[:start], text[start:stop], text[stop:]

    def marked(self) -> "Use":
        """Put square brackets around the adjective in the sentence, if there is one."""
        has_both = self.adjective and self.sentence
        return self._replace(sentence="{}[{}]{}".format(*self.parts())) if has_both else self

    def with_word(self, side: str, word: str) -> "Use":
        """Put another adjective or noun in this one's place, in the sentence too if it is there."""
        text = self.sentence
        if text:
            left, _, right = self.parts()
            if side == "adjective":
                text = f"{_with_article(left, word)}[{word}]{right}"
            elif nouns := self._noun_spans():
                span = len(left), len(text) - len(right)
                start, stop = min(nouns, key=lambda noun: _distance(span, noun))
                text = text[:start] + word + text[stop:]
            else:
                text = ""
        return self._replace(**{side: word}, sentence=text)

    def fits(self, kind: Kind) -> bool:
        """Tell whether this may stand among uses of a kind. A sentence can replace a noun."""
        return self.kind == kind or (kind == "phrase" and bool(self.adjective and self.sentence))

    def normalised(self) -> "Use":
        """Put typed text in the form in which uses are compared. A sentence keeps its case."""
        sentence = " ".join(unicodedata.normalize("NFC", self.sentence).split())
        return Use(normalise(self.adjective), normalise(self.noun), sentence)

    def _noun_spans(self) -> list[tuple[int, int]]:
        return _spans(self.sentence, self.noun, lambda word: singular(fold(word)))


def marks(text: str) -> list[re.Match[str]]:
    """Find the words in square brackets. A number, as in [1], is no mark."""
    return [mark for mark in _MARK.finditer(text) if any(map(str.isalpha, mark[1]))]


def spaced(right: str) -> str:
    """Put a space before a right context, unless it begins with a mark that closes a word.

    >>> spaced("and dried"), spaced(", and some")
    (' and dried', ', and some')
    """
    return right if right.startswith(tuple(".,;:!?)”’")) else f" {right}"


def widest_kind(uses: Iterable[Use]) -> Kind:
    """Give the kind of a set of uses: the one that all have, or else "phrase"."""
    kinds: set[Kind] = {"phrase" if use.fits("phrase") else use.kind for use in uses}
    return kinds.pop() if len(kinds) == 1 else "phrase"


def by_phrase(uses: Iterable[Use]) -> dict[Use, list[Use]]:
    """Group uses by their words. Each key is a use without a sentence."""
    groups: dict[Use, list[Use]] = {}
    for use in uses:
        groups.setdefault(Use(*use.words), []).append(use)
    return groups


def columns_of(uses: Collection[Use]) -> dict[str, list[str]]:
    """Lay out uses as a table's columns. The column sentence is there only if a use has one.

    >>> columns_of([Use("hot", "soup")])
    {'adjective': ['hot'], 'noun': ['soup']}
    """
    names = Use._fields if any(use.sentence for use in uses) else Use._fields[:2]
    return {name: [getattr(use, name) for use in uses] for name in names}


def normalise(typed: str) -> str:
    """Fold case and character variants, and drop a full stop and enclosing quotes or emphasis.

    >>> normalise(" ‘Ｂall’. "), normalise("dogs'")
    ('ball', "dogs'")
    """
    text = folded(typed).rstrip(".!?")
    while len(text) > 2 and text[0] in "'‘\"“*_`" and text[-1] in "'’\"”*_`":
        text = text[1:-1]
    return text


def folded(typed: str) -> str:
    """Fold case and character variants, such as full-width letters."""
    return typed.strip().lower() if typed.isascii() else fold(unicodedata.normalize("NFKC", typed))


def _with_article(left: str, word: str) -> str:
    """Make a final "a" or "an" suit the word that follows.

    >>> _with_article("An ", "sweet"), _with_article("such a ", "honest")
    ('A ', 'such an ')
    """
    ending = "n" if _VOWEL_SOUND.match(word) else ""
    return re.sub(r"(?<!\S)([Aa])n? $", rf"\1{ending} ", left)


def _distance(adjective: tuple[int, int], noun: tuple[int, int]) -> int:
    """Measure the gap between two spans. Before its noun, an adjective must stand closer."""
    return max(adjective[0] - noun[1], 3 * (noun[0] - adjective[1]))


def _lemma(adjective: str) -> str:
    return american(positive("-".join(fold(adjective).split())))


def _spans(text: str, word: str, lemma: Callable[[str], str]) -> list[tuple[int, int]]:
    """Find a word's forms or, failing that, the word as part of a compound or as several words."""
    wanted = lemma(word)
    spans = [each.span() for each in WORD.finditer(text) if lemma(each[0]) == wanted]
    if spans or not word:
        return spans
    pattern = r"[\s-]+".join(map(re.escape, word.replace("-", " ").split()))
    return [each.span() for each in re.finditer(rf"\b{pattern}\b", text, re.IGNORECASE)]
