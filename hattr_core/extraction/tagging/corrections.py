"""From the tagger's Penn tags to word classes, mending its systematic mistakes on the way.

Only raw text passes through here; tagged input keeps its own tags.

- Function words, numbers and symbols are never nouns or adjectives; articles are determiners.
- A word that is more adjective than noun (by its senses and tagged uses in WordNet) becomes an
  adjective before a noun, after a copula, or before "or" and an adjective: "an oval shape".
- So does one of QUALITIES, but before a noun only if that names the quality.
- Such a word taken for a participle, adverb or particle is mended in the plainest slots.
- A noun that is never an adjective becomes a noun ("eye colour"), and a comparative is graded.

N5 misses capitalised nouns ("Market Power") and those in -ing ("walking distance"). No rule mends
these: on the UD English Web Treebank, those that were tried gave 9 right hits and 41 wrong ones.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hattr_core.corpus.passages import WordClass as W
from hattr_core.extraction.arrays import Mask, shifted
from hattr_core.extraction.matcher import Bits, bits
from hattr_core.lexicon import lexicon, positive


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words(
    "a an the this that these those each every some any no all both either neither another"
)
_ARTICLES = _words("a an the An The")
_COPULAS = _words("is was are were")
_FUNCTION_ADVERBS = _words(
    "not n't so too as about also very never always then there here now thus just quite rather "
    "almost often however again ever already perhaps up down out off over above below before "
    "after around indeed therefore"
)
_FUNCTION_WORDS = _words(
    "of in on at to for from by with without into onto upon under between among through during "
    "against towards toward within than and or but nor if because while although though whether "
    "until unless since i you he she it we they me him her us them my your his its our their thy "
    "thee thou himself herself itself themselves myself who whom whose which what when where why "
    "how is was are were be been am has had have do does did would could should shall"
)
NEVER_ADJECTIVES = DETERMINERS | _FUNCTION_ADVERBS | _FUNCTION_WORDS

# Adjectives of shape, colour and taste that are more often nouns. They count as adjectives only
# where a quality is being named: "a cream colour", but not "cream cheese" or "the orange size".
QUALITIES = _words(
    "round square spiral crescent oval ovoid ellipsoid spheroid rhomboid trapezoid sigmoid conic "
    "cubic deltoid discoid helicoid zigzag concave convex flat plane "
    "amber apricot aqua aquamarine auburn azure bay beige black blond blonde blue bronze brown "
    "buff burgundy caramel carmine cerise cerulean charcoal chartreuse chestnut cinnamon cobalt "
    "copper coral chocolate cream cyan drab dun ebony ecru emerald fawn fuchsia ginger gold gray "
    "green grey hazel indigo ivory jade khaki lavender lemon lilac lime magenta maroon navy ocher "
    "ochre olive orange peach plum puce purple red rose ruby russet rust sable saffron salmon "
    "sapphire scarlet sepia sienna silver slate tan taupe teal turquoise ultramarine umber "
    "vermilion violet white yellow "
    "acid alkaline astringent bitter bittersweet saline salt savory savoury sour sweet tart umami"
)
_QUALITY_NOUNS = re.compile(
    "(colou?r|hue|tint|tinge|shape|form|outline|taste|flavou?r|smell|odou?r)s?"
)
_SUFFIXES = ("iform", "like", "ous")
_WORD = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)*")
_OPEN = bits(W.OTHER, W.NOUN, W.PLURAL, W.ADJECTIVE, W.GRADED, W.ADVERB, W.VERB)
_PENN = {
    "NN": W.NOUN, "NNS": W.PLURAL, "JJ": W.ADJECTIVE, "JJR": W.GRADED, "JJS": W.GRADED,
    "RB": W.ADVERB, "RBR": W.ADVERB, "RBS": W.ADVERB, "DT": W.DETERMINER, "POS": W.POSSESSIVE,
    **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], W.VERB),
}  # fmt: skip


# A word's traits are bits above those of its possible classes, in one number.
_CLASS_BITS = (1 << 16) - 1
_LOWER = 1 << 16  # written in lower case
_LISTED = 1 << 17  # the lexicon has it as an adjective
_ADJECTIVE = 1 << 18  # more adjective than noun
_QUALITY = 1 << 19
_QUALITY_NOUN = 1 << 20
_COPULA = 1 << 21
_OR = 1 << 22
_NOUN = 1 << 23  # and never an adjective
_GRADED = 1 << 24
_HYPHENATED = 1 << 25
_IN = 1 << 26
TRAIT_BITS = _IN.bit_length()


def traits(word: str) -> int:
    """Return the classes that a word can have, and its traits. The empty word is a break."""
    lower = word.lower()
    if not word:
        return bits(W.BREAK)
    if word in _ARTICLES:
        return bits(W.DETERMINER)
    if lower in NEVER_ADJECTIVES:
        return _combine(
            (bits(W.OTHER), True),
            (bits(W.DETERMINER), lower in DETERMINERS),
            (bits(W.ADVERB), lower in _FUNCTION_ADVERBS),
            (_COPULA, lower in _COPULAS),
            (_OR, lower == "or"),
            (_IN, lower == "in"),
        )
    if lower in ("'s", "'"):
        return bits(W.OTHER, W.POSSESSIVE)
    if len(word) < 2 or not (word.isalpha() or _WORD.fullmatch(word)):
        return bits(W.OTHER if any(map(str.isalnum, word)) else W.PUNCTUATION)
    return _OPEN | (_LOWER if word == lower else 0) | _open_class_traits(lower)


@lru_cache(maxsize=100_000)
def _open_class_traits(word: str) -> int:
    words, last = lexicon(), word.rpartition("-")[2]
    noun, listed, quality = word in words.nouns, word in words.adjectives, last in QUALITIES
    graded = word.endswith(("er", "est")) and positive(word) != word
    adjective = word in words.mostly_adjectives or (
        not noun
        and (graded or quality or last in words.mostly_adjectives or last.endswith(_SUFFIXES))
    )
    return _combine(
        (_LISTED, adjective or listed),
        (_ADJECTIVE, adjective),
        (_QUALITY, quality),
        (_GRADED, graded),
        (_HYPHENATED, last != word),
        (_NOUN, noun and not (listed or quality or graded or word.endswith(("ing", "ed")))),
        (_QUALITY_NOUN, bool(_QUALITY_NOUNS.fullmatch(word))),
    )


def _combine(*conditions: tuple[int, bool]) -> int:
    return sum([flag for flag, holds in conditions if holds])


def possible(known: Bits) -> Bits:
    """Return the classes that each token's spelling allows."""
    return (known & _CLASS_BITS).astype(np.uint32)


def open_class(known: Bits) -> Mask:
    """Mark the tokens that could be nouns or adjectives."""
    return _has(known, bits(W.NOUN))


def with_support(needed: Mask, known: Bits) -> Mask:
    """Add the tokens whose tags the rules consult in order to correct the needed ones."""
    return needed | shifted(needed & _has(known, _ADJECTIVE | _QUALITY), -1)


def classify(tags: NDArray[np.integer], names: Sequence[str], known: Bits) -> NDArray[np.uint8]:
    """Return word classes for a run of tokens, given their tags as places in `names`."""

    def tagged(*wanted: str) -> Mask:
        return np.array([name in wanted for name in names])[tags]

    classes = np.array([_PENN.get(name, W.OTHER) for name in names], dtype=np.uint8)[tags]
    # A tag that the spelling rules out gives way to the first class that it allows.
    lowest = np.bitwise_count((known & -known) - 1)
    classes = np.where((known >> classes) & 1, classes, lowest).astype(np.uint8)

    doubtful = tagged("NN") | (tagged("NNP", "FW", "VB", "VBP") & _has(known, _LOWER))
    before_noun = shifted((classes == W.NOUN) | (classes == W.PLURAL), 1)
    predicative = shifted(_has(known, _COPULA), -1)
    alternative = shifted(_has(known, _OR), 1) & shifted(_has(known, _LISTED | _QUALITY), 2)
    names_quality = shifted(_has(known, _QUALITY_NOUN), 1)
    in_slot = _has(known, _ADJECTIVE) & before_noun & tagged("NN", "NNP", "FW")
    in_slot |= _has(known, _ADJECTIVE | _QUALITY) & (predicative | alternative | names_quality)
    classes[tagged("JJ") & _has(known, _NOUN)] = W.NOUN  # eye colour, pore size
    classes[doubtful & in_slot] = W.ADJECTIVE
    # Some are taken for verbs or adverbs: dark-red for a participle, round for a particle.
    misread = tagged("VBN", "VBD", "VBG", "RB", "RP", "IN")
    quality, compound = _has(known, _QUALITY), _has(known, _HYPHENATED)
    after_article = shifted(possible(known) == bits(W.DETERMINER), -1)
    respect = predicative & shifted(_has(known, _IN), 1) & shifted(_has(known, _QUALITY_NOUN), 2)
    in_slot = quality & names_quality | _has(known, _ADJECTIVE | _QUALITY) & respect
    in_slot |= quality & compound & (before_noun | predicative | alternative)
    in_slot |= _has(known, _ADJECTIVE) & after_article & names_quality  # a rounded shape
    classes[misread & in_slot] = W.ADJECTIVE
    classes[(classes == W.ADJECTIVE) & _has(known, _GRADED)] = W.GRADED
    return classes


def _has(known: Bits, wanted: int) -> Mask:
    return (known & wanted) != 0
