"""Mend the teacher's systematic mistakes, before the tagger learns from it.

- A word that is more adjective than noun (by its senses and tagged uses in WordNet) becomes an
  adjective before a noun, after a copula, or before "or" and an adjective: "an oval shape".
- So does one of QUALITIES, but before a noun only if that names the quality.
- Such a word taken for a participle, adverb or particle is mended in the plainest slots.
- One of PEOPLES that was taken for a name becomes an adjective before a common noun: "Thai food".
- A noun that is never an adjective becomes a noun before an attribute: "eye colour".
- A word for a shade describes the colour after it: "deep blue eyes".
"""

import re
from functools import cache

from hattr_core.attributes import inventory
from hattr_core.lexicon import american, lexicon, positive, singular
from scripts.tagger.parses import Parse

# Adjectives that are often nouns. They count as adjectives where a quality is being named:
# "a cream colour", but not "cream cheese" or "the orange size".
QUALITIES = {
    "shape": "round square spiral crescent oval ovoid ellipsoid spheroid rhomboid trapezoid "
    "sigmoid conic cubic deltoid discoid helicoid zigzag concave convex flat plane",
    "colour": "amber apricot aqua aquamarine auburn azure bay beige black blond blonde blue bronze "
    "brown buff burgundy caramel carmine cerise cerulean charcoal chartreuse chestnut cinnamon "
    "cobalt copper coral chocolate cream crimson cyan drab dun ebony ecru emerald fawn fuchsia "
    "ginger gold gray green grey hazel indigo ivory jade khaki lavender lemon lilac lime magenta "
    "maroon mauve navy ocher ochre olive orange peach pink plum puce purple red rose ruby russet "
    "rust sable saffron salmon sapphire scarlet sepia sienna silver slate tan taupe teal turquoise "
    "ultramarine umber vermilion violet white yellow",
    "taste": "acid alkaline astringent bitter bittersweet saline salt savory savoury sour sweet "
    "tart umami",
}  # fmt: skip
SHADES = ("deep", "bright", "light", "dark", "pale", "dull", "vivid", "brilliant", "rich")
PLAIN_COLOURS = (
    "red", "orange", "yellow", "green", "blue", "purple", "violet", "pink", "brown", "grey", "gray",
    "crimson", "scarlet",
)  # fmt: skip
PEOPLES = (
    "Thai", "English", "Greek", "Dutch", "Welsh", "Norse", "Catalan", "Filipino", "Mediterranean",
    "Gothic", "Hindu", "Mormon", "Orthodox", "Catholic",
)  # fmt: skip

_ATTRIBUTES = frozenset(inventory("wide"))
_QUALITIES = frozenset(word for words in QUALITIES.values() for word in words.split())
_QUALITY_NOUN = re.compile(
    "(colou?r|hue|tint|tinge|shape|form|outline|taste|flavou?r|smell|odou?r)s?"
)
_MISREAD = ("VBN", "VBD", "VBG", "RB", "RP", "IN")


def correct_tags(words: list[str], parse: Parse) -> None:
    """Mend the tags of a parse, in place."""
    lower = ["", *map(str.lower, words), "", ""]
    for index, (word, tag) in enumerate(zip(words, parse.tags, strict=True)):
        before, here, after, beyond = lower[index : index + 4]
        if tag == "JJ" and _is_only_noun(here) and american(singular(after)) in _ATTRIBUTES:
            parse.tags[index] = "NN"
        if word in PEOPLES and parse.relations[index] in ("compound", "amod"):
            is_common = parse.tags[parse.heads[index]] in ("NN", "NNS")
            parse.tags[index] = "JJ" if is_common else tag
        quality, adjective = here.rpartition("-")[2] in _QUALITIES, _is_mostly_adjective(here)
        if tag.startswith("JJ") or not (quality or adjective):
            continue
        names_quality = bool(_QUALITY_NOUN.fullmatch(after))
        modifies = parse.heads[index] > index and parse.relations[index] in ("compound", "amod")
        predicative = before in ("is", "was", "are", "were") and not modifies
        if tag == "NN" or (tag in ("NNP", "FW", "VB", "VBP") and word == here):
            alternative = after == "or" and (beyond in lexicon().adjectives or beyond in _QUALITIES)
            mend = predicative or alternative or names_quality or (adjective and modifies)
        else:
            in_respect = predicative and after == "in" and bool(_QUALITY_NOUN.fullmatch(beyond))
            named = names_quality and (quality or before in ("a", "an", "the"))
            mend = tag in _MISREAD and (in_respect or named or (quality and "-" in here))
        if mend:
            parse.tags[index] = "JJ"


def attach_shades(words: list[str], parse: Parse) -> None:
    """Make each word for a shade an adjective that describes the colour after it, in place."""
    for index, word in enumerate(words[:-1]):
        is_shade = word.lower() in SHADES or word in ("reddish", "yellowish", "greenish", "bluish")
        if is_shade and words[index + 1] in PLAIN_COLOURS:
            if parse.heads[index + 1] == index:
                parse.relations[index + 1] = parse.relations[index]
                parse.heads[index + 1] = parse.heads[index]
            parse.tags[index], parse.relations[index], parse.heads[index] = "JJ", "amod", index + 1


@cache
def _is_mostly_adjective(word: str) -> bool:
    words, last = lexicon(), word.rpartition("-")[2]
    looks_like_one = last in words.mostly_adjectives or last.endswith(("iform", "like", "ous"))
    is_graded = word.endswith(("er", "est")) and positive(word) != word
    return word in words.mostly_adjectives or (
        word not in words.nouns and word != "like" and (looks_like_one or is_graded)
    )


@cache
def _is_only_noun(word: str) -> bool:
    could_be_adjective = word in lexicon().adjectives or word.rpartition("-")[2] in _QUALITIES
    is_inflected = word.endswith(("ing", "ed")) or positive(word) != word
    return word in lexicon().nouns and not could_be_adjective and not is_inflected
