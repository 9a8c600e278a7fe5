"""Training examples of what people type: bare phrases and short sentences, made from frames."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from hattr_core.corpus.passages import WordClass
from hattr_core.extraction.uses import ATTRIBUTIVE, OTHER, PREDICATIVE
from hattr_core.lexicon import lexicon, singular
from scripts.smoothing import labels
from scripts.tagger.corrections import PLAIN_COLOURS, QUALITIES, SHADES
from scripts.tagger.examples import UNKNOWN, Token, word_class

# A is the adjective, B and C are others, and S is a shade. N is the noun described, P a pronoun in
# its place, O that noun as an object, M another noun, and D an adverb. A slash separates
# alternatives, and an underscore is none of them.
_DEGREE = "_/_/_/_/very/too/so/really/quite/rather/pretty"
_BEFORE_NOUN = [
    "A N", "A N", "A N", "a/the/my/some A N", "B A N", "B ,/and/but A N", "very A N",
    "B , C ,/_ and/or A N", "_/_/a/the B ,/and/but very/rather/really/more A N",
    "not a/the _/_/very A N",
]  # fmt: skip
_AFTER_NOUN = [
    f"the/the/this/my/her/_ N is/was {_DEGREE} A",
    f"the/this/our N looks/seemed/felt/got/tastes/smells/sounds {_DEGREE} A",
    f"the/that N is/was {_DEGREE} A today/yesterday/tonight/now/again",
    "the/this/_ N is/was not/n't/never _/_/very/that A",
    "the N does/did not/n't look/seem/feel/taste/smell A",
    "the/this/_ N isnt/wasnt/aint _/_/very/that A",
    "the N doesnt/didnt look/seem/feel/taste/smell A",
    "the N is/was B and/but A",
    f"P is/was/'s/looks/felt {_DEGREE} A",
    "is/was the/this/your N _/_/too A ?/_",
    f"{_DEGREE} A",
    "not _/very/so/too A",
    "A !/.",
    f"the N came/turned out {_DEGREE} A",
]
_AFTER_OBJECT = [
    f"I/we/she/they found/find/considered/consider/thought the/this/my O {_DEGREE} A",
    "keep/kept/leave/left/make/makes/made the/your/my O _/_/very/too A",
    "I/we/she/they like/prefer/want/served/serve the/my/our O A",
    "the M made/makes/left/keeps the O _/_/very/too A",
]
_WITH_ADVERB = [
    "I/he/she/we/they hit/kicked/pushed/pulled/threw/drove/studied/pressed/shook/struck/rode/"
    "worked/played/fought/ate/read/beat/squeezed the/this/my M _/_/very/too/so D",
    "the M flew/jumped/rose/aimed/climbed/dived/dug/worked/moved _/_/very D",
]
_ALSO_ADVERBS = ("hard", "hard", "hard", "fast", "high", "low", "deep")
_BEFORE_NAME = [
    "A N", "A N is/was/seemed _/very C", "A N was/is a M", "A N has/had/lost/gets a/the M",
    "we/they/I left/loved/visited/saw A N",
]  # fmt: skip
_BEFORE_COLOUR = [
    "_/a/the/his B A N", "he/she/we had/wore/bought/saw a/the B A N ./there/today",
    "a/the B A N stood/lay/was on/in/by the M",
]  # fmt: skip
# The halves of a reviewer's sentence, each with a noun of its own
_HALVES = [("A N _/,/,/and/but", "A N"), ("_/the N is/was A ,/and/but", "_/the N A")]
_OF_QUALITIES = [
    "a/the/its A N", "it has a A N", "a B or A N", "the/its N is/was A", "the M 's N is/was A",
    "the N of the M is/was A", "the M has/had/have a A N ./_",
]  # fmt: skip
_NEGATOR = re.compile("not|never|.*n'?t")
_SYNONYMS = {"shape": "shape/form/outline", "colour": "colour/color/hue", "taste": "taste/flavor"}


def examples() -> Iterator[list[Token]]:
    """Yield frames filled with the model-labelled phrases, and with words for qualities."""
    generator = random.Random(0)
    choose = generator.choice
    phrases = labels.read("phrases")
    compounds, names = phrases.query("origin == 'noun'"), labels.read("names")
    pairs = phrases.drop(compounds.index).query("origin != 'unlabelled'")  # those mix in nouns
    pairs = pd.concat([pairs, *[pairs.query("origin == 'participle'")] * 3])
    by_noun = pairs.groupby("noun")["adjective"].agg(list).to_dict()
    nouns = pairs["noun"].tolist()

    def fill(frame: str, **slots: str) -> list[Token]:
        return _label([choose(part.split("/")) for part in frame.split()], slots)

    def sentence(frame: str, **slots: str) -> list[Token]:
        first, *rest = fill(frame + " ./_", **slots)
        return [replace(first, word=first.word[0].upper() + first.word[1:]), *rest]

    for adjective, noun in zip(pairs["adjective"], pairs["noun"], strict=True):
        can_follow = generator.random() < 0.3 and not adjective.endswith(("ing", "ed"))
        others, pronoun = by_noun[noun], choose(["it", "it", "he", "she", "this", "that"])
        frame = choose(_AFTER_NOUN if can_follow else _BEFORE_NOUN)
        yield fill(frame, A=adjective, B=choose(others), C=choose(others), N=noun, P=pronoun)
        if can_follow and generator.random() < (0.6 if adjective in lexicon().adverbs else 0.1):
            yield choose([fill, sentence])(
                choose(_AFTER_OBJECT), A=adjective, O=noun, M=choose(nouns)
            )
        if can_follow and generator.random() < 0.2:
            (first, second), other = choose(_HALVES), choose(nouns)
            yield fill(first, A=choose(by_noun[other]), N=other) + fill(second, A=adjective, N=noun)
    # Only the verb tells "found the ball hard" from "hit the ball hard", so both are as common.
    for word in _ALSO_ADVERBS * 500:
        for frames in (_AFTER_OBJECT, _WITH_ADVERB):
            slots = {"A": word, "D": word, "O": choose(nouns), "M": choose(nouns)}
            yield choose([fill, sentence])(choose(frames), **slots)
    named = pairs[(pairs["origin"] == "name") & pairs["noun"].str.istitle()]
    for adjective, name in named[["adjective", "noun"]].to_numpy().tolist() * 4:
        other = choose(named["adjective"].tolist())
        yield sentence(choose(_BEFORE_NAME), A=adjective, N=name, C=other, M=choose(nouns))
    for modifier, noun in zip(compounds["adjective"], compounds["noun"], strict=True):
        yield fill("_/_/the M N", M=modifier, N=noun)
        yield fill("_/the N", N=choose([modifier, noun]))
        for adjective in generator.choices(by_noun[noun], k=2) if noun in by_noun else ():
            yield fill("_/_/a A M N", A=adjective, M=modifier, N=noun)
    for verb, noun in pairs.query("origin == 'participle'")[["adjective", "noun"]].to_numpy()[::4]:
        if verb.endswith("ing"):  # after a person and "be", it is a verb with its object
            yield fill("_/_/and/while he/she is/was V M ./_", V=verb, M=choose([noun, noun + "s"]))
    verbs = sorted(lexicon().verbs.intersection(nouns))
    for (first, subject), (second, noun) in zip(*(_plain(pairs, n) for n in (1, 2)), strict=True):
        clause = fill("A N V", A=first, N=subject, V=choose(verbs) + "s")
        headline = clause + fill("A N", A=second, N=noun)
        yield [replace(token, word=token.word.capitalize()) for token in headline]
    for name in names["adjective"] + " " + names["noun"]:
        yield [Token(word, WordClass.OTHER) for word in name.split()]

    for quality, listed in QUALITIES.items():
        words = listed.split()
        for word in words * 60:
            noun, frame = choose(_SYNONYMS[quality].split("/")), choose(_OF_QUALITIES)
            yield fill(frame, A=word, B=choose(words), N=noun, M=choose(nouns))
        for word in words * 6:
            yield fill("A", A=word) if word in lexicon().adjectives else fill("N", N=word)
            yield fill("the N is/was A in M", A=word, N=choose(nouns), M=quality)
    coloured = phrases.loc[phrases["adjective"].isin(PLAIN_COLOURS), ["adjective", "noun"]]
    for colour, noun in coloured.to_numpy().tolist() * 2:
        frame = choose(["_/a/the S A N", "he/she has/had/wore _/a S A N", "the N is/was S A"])
        yield fill(frame, S=choose(SHADES), A=colour, N=noun)
        for other in generator.choices(by_noun.get(noun, [colour]), k=2):  # as in "big red ball"
            yield fill(choose(_BEFORE_COLOUR), B=other, A=colour, N=noun, M=choose(nouns))


def _plain(pairs: pd.DataFrame, seed: int) -> list[list[str]]:
    """Draw common phrases for headlines, in which the verb could also be a plural."""
    common = pairs.query("origin == 'broad'")[["adjective", "noun"]]
    return common.sample(4000, random_state=seed).to_numpy().tolist()


def _label(parts: list[str], slots: dict[str, str]) -> list[Token]:
    parts = [part for part in parts if part != "_"]
    tokens = [Token(slots.get(part, part)) for part in parts]
    for index, (part, token) in enumerate(zip(parts, tokens, strict=True)):
        offset = next((at - index for at, each in enumerate(parts) if each in ("N", "O", "P")), 0)
        if (
            token.word in SHADES
            and index + 1 < len(parts)
            and tokens[index + 1].word in PLAIN_COLOURS
        ):
            offset = 1
        if part in ("A", "B", "C", "S"):
            token.is_use, token.negated = 1, any(map(_NEGATOR.fullmatch, parts))
            if not token.word.endswith(("ing", "ed")):
                token.word_class = word_class(token.word, "JJ")
        elif part in ("N", "O", "M"):
            token.word_class = _noun_class(token.word)
        if token.is_use or (part == "M" and offset == 1):
            token.head = offset
            after_noun = PREDICATIVE if offset and "O" not in parts else OTHER
            token.construction = ATTRIBUTIVE if offset > 0 else after_noun
    return tokens


def _noun_class(word: str) -> int:
    if not word.islower():
        return WordClass.OTHER
    if singular(word) == word:
        return WordClass.NOUN
    return UNKNOWN if word in lexicon().nouns else WordClass.PLURAL
