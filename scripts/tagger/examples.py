"""Training examples: a label for each token, from a parse and from the model-labelled uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hattr_core.corpus.passages import WordClass
from hattr_core.corpus.tagsets import classify
from hattr_core.extraction.trees import Trees
from hattr_core.extraction.uses import ATTRIBUTIVE, CONSTRUCTIONS, OTHER, PREDICATIVE
from hattr_core.lexicon import lexicon, positive, singular
from scripts.labelling.restore import labelled_uses, with_sentences
from scripts.labelling.sentences import sentence_hash
from scripts.smoothing import labels
from scripts.tagger import corrections
from scripts.tagger.parses import Parse, retokenize

UNKNOWN = -100  # a label from which nothing is learned; PyTorch's losses skip this value

_LABELLED_WEIGHT = 2  # of a model-labelled word, against one that only the teacher labelled
_WORD = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)+|[^\W\d_]{2,}")
_PARTICIPLES = ("VBG", "VBN", "VBD")
_OPEN = (WordClass.NOUN, WordClass.PLURAL, WordClass.ADJECTIVE, WordClass.GRADED)


@dataclass(slots=True)
class Token:
    """A word and its labels. The tag and the relation only help the network to learn syntax."""

    word: str
    word_class: int = UNKNOWN
    is_use: int = 0
    head: int = UNKNOWN  # the offset of the word described; 0 for none
    construction: int = UNKNOWN
    negated: int = UNKNOWN
    weight: int = 1
    tag: str = ""
    relation: str = ""


class Label(NamedTuple):
    """A model-labelled word of a sentence, by character offsets. `construction` may be "none"."""

    start: int
    noun_start: int | None
    construction: str
    negated: int


def labelled_sentences(corpus: Path) -> dict[str, list[Label]]:
    """Return the labels of each real or composed sentence."""
    found: dict[str, list[Label]] = {}
    for row in with_sentences(labelled_uses(), corpus).to_dict("records"):
        marked, start, stop = row["sentence"], row["start"], row["start"] + len(row["form"])
        text = marked[:start] + row["form"] + marked[stop + 2 :]
        noun_start = None if pd.isna(row["noun_start"]) else row["noun_start"]
        label = Label(start, noun_start, row["construction"], row["negated"])
        found.setdefault(text, []).append(label)
    for row in labels.read("pairs").to_dict("records"):
        text, start = re.sub(r"[][]", "", row["sentence"]), row["sentence"].index("[")
        nouns = [each.start() for each in re.finditer(rf"(?i)\b{re.escape(row['noun'])}\b", text)]
        nearest = min(nouns, key=lambda at: abs(at - start)) if row["noun"] and nouns else None
        label = Label(start, nearest, row["construction"], row["negated"])
        found.setdefault(text, []).append(label)
    return found


def is_held_out(sentence: str) -> bool:
    """Tell whether a labelled sentence is among the sixteenth that is kept for measuring."""
    return sentence_hash(sentence).startswith("0")


def from_parse(parse: Parse, is_gold: bool = False, labels: Iterable[Label] = ()) -> list[Token]:
    """Label a sentence by its parse, which is corrected unless `is_gold`, and then by `labels`."""
    words, parse = retokenize(parse)
    if not is_gold:
        corrections.correct_tags(words, parse)
    corrections.attach_shades(words, parse)
    trees = Trees([word.lower() for word in words], parse.relations, parse.heads)
    tokens = []
    for index, (word, tag, relation) in enumerate(
        zip(words, parse.tags, parse.relations, strict=True)
    ):
        token = Token(word, word_class(word, tag), tag=tag, relation="" if is_gold else relation)
        is_adjective = token.word_class in (WordClass.ADJECTIVE, WordClass.GRADED)
        # A user may mark a noun or a participle, so these learn what they describe as well.
        if is_adjective or tag in _PARTICIPLES[:2] or relation in ("compound", "amod"):
            head, construction, negated = trees.use(index)
            is_participle = tag in _PARTICIPLES and relation in ("amod", "conj")
            token.is_use = is_adjective or (is_participle and construction == ATTRIBUTIVE)
            if not (is_gold or token.is_use):
                token.is_use = _is_use_after_all(word, tag, words[head], construction)
            if token.is_use or (tag != "NNP" and construction in (ATTRIBUTIVE, PREDICATIVE)):
                token.head, token.construction, token.negated = head - index, construction, negated
        tokens.append(token)
    positions = {start: index for index, start in enumerate(parse.starts) if words[index]}
    for label in labels:
        if label.start in positions:
            _relabel(tokens[positions[label.start]], label, positions)
    return tokens


@cache
def word_class(word: str, tag: str) -> int:
    """Return a Penn tag's class. Numbers and symbols are never nouns or adjectives."""
    if not tag:
        return UNKNOWN
    found, _ = classify(tag, "Penn")
    if not any(map(str.isalnum, word)) and found != WordClass.POSSESSIVE:
        return WordClass.PUNCTUATION
    if found >= len(WordClass) or found == WordClass.PUNCTUATION:
        return WordClass.OTHER
    if found in _OPEN and not _WORD.fullmatch(word):
        return WordClass.OTHER
    is_graded = found == WordClass.ADJECTIVE and positive(word.lower()) != word.lower()
    return WordClass.GRADED if is_graded and word.lower().endswith(("er", "est")) else found


@cache
def _adjectival_pairs() -> set[tuple[str, str]]:
    phrases = labels.read("phrases").query("origin != 'noun'")
    return set(zip(phrases["adjective"], map(singular, phrases["noun"]), strict=True))


def _is_use_after_all(word: str, tag: str, described: str, construction: int) -> int:
    """Judge a word that the teacher took for a noun or a verb: "boiling water", "it was burnt"."""
    if construction == ATTRIBUTIVE and (word, singular(described)) in _adjectival_pairs():
        return 1 if word.endswith(("ing", "ed")) else UNKNOWN
    is_participle = tag in _PARTICIPLES or word.endswith("ing")
    is_doubtful = is_participle and word in lexicon().adjectives and construction != OTHER
    return UNKNOWN if is_doubtful else 0


def _relabel(token: Token, label: Label, positions: dict[int, int]) -> None:
    token.weight, token.is_use = _LABELLED_WEIGHT, label.construction != "none"
    is_adjective = token.word_class in (WordClass.ADJECTIVE, WordClass.GRADED)
    if token.is_use != is_adjective and token.tag not in _PARTICIPLES:
        is_plain = token.is_use and not token.word.endswith(("ing", "ed"))
        token.word_class, token.tag = word_class(token.word, "JJ") if is_plain else UNKNOWN, ""
    if token.is_use:
        head = positions.get(label.start if label.noun_start is None else label.noun_start)
        token.head = UNKNOWN if head is None else head - positions[label.start]
        token.construction, token.negated = CONSTRUCTIONS.index(label.construction), label.negated
