"""spaCy's tokenizer and tagger for raw text, with the work on each distinct word done once."""

import re
from collections.abc import Sequence
from importlib import metadata
from itertools import chain, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hattr_core.errors import SetupError
from hattr_core.extraction.tagging import corrections
from hattr_core.extraction.tagging.network import DEPTH, Network
from hattr_core.extraction.tokens import Indices, Mask
from hattr_core.lexicon import straighten

MODEL = "en_core_web_sm"
PARAGRAPH = "\x00"  # the chunk that stands for a blank line or the edge of a document

# Most chunks split in the obvious way, and twenty times faster than by spaCy's general rules.
_PLAIN = re.compile(
    r"""(["(])?([A-Za-z]+(?:-[A-Za-z]+)*|[0-9]+)('s)?"""
    r"""([,;:!?]"?|(?<![A-Z])\."?|[")][,.]?)?"""
)
_LONGEST_CHUNK = 120  # anything longer is no word, and spaCy's tokenizer is quadratic on it
_MOST_WORDS = 300_000  # remembered at once, which bounds memory
_SPAN = 50_000  # tokens through the network at a time


def description() -> str:
    """The tagger's name and version. Raises SetupError if it is not installed."""
    try:
        return f"spaCy {metadata.version('spacy')}, {MODEL} {metadata.version(MODEL)}"
    except metadata.PackageNotFoundError:
        raise SetupError(
            f"Raw text has to be tagged, and spaCy's model {MODEL} is not installed. Install it "
            f"with `python -m spacy download {MODEL}`, or in a checkout with "
            "`python run.py setup`. Tagged corpora need no model."
        ) from None


def load_pipeline() -> Any:
    """spaCy's tagger alone, with a tokenizer that keeps a hyphenated word whole."""
    description()
    import spacy
    from spacy.lang.char_classes import HYPHENS

    others = ["parser", "senter", "ner", "attribute_ruler", "lemmatizer"]
    nlp: Any = spacy.load(MODEL, exclude=others)
    infixes = [rule.replace(HYPHENS, "---|--|——|–|—|~") for rule in nlp.Defaults.infixes]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    return nlp


class Tagger:
    """Turns chunks (runs of non-space characters) into numbered words, and tags those.

    Word 0 is a break. Four of them in a row are what the model sees at the edge of a document.
    """

    def __init__(self) -> None:
        self._nlp = load_pipeline()
        tagger = self._nlp.get_pipe("tagger")
        self.tag_names: tuple[str, ...] = (*tagger.labels, "")  # the last is "not tagged"
        self._network = Network(self._nlp.get_pipe("tok2vec").model, tagger.model)
        self._forget()

    def split(self, chunks: Sequence[str]) -> tuple[Indices, Indices]:
        """The words of all the chunks in a row, and how many each chunk has."""
        if len(self.words) > _MOST_WORDS:
            self._forget()
        self._learn([chunk for chunk in chunks if chunk not in self._chunks])
        split = [self._chunks[chunk] for chunk in chunks]
        return np.fromiter(chain(*split), np.int64), np.fromiter(map(len, split), np.int64)

    def tag(self, ids: Indices, wanted: Mask) -> NDArray[np.uint8]:
        """Places in `tag_names`, for the wanted tokens of a run of words."""
        if not len(ids):
            return np.empty(0, dtype=np.uint8)
        ids, wanted = np.pad(ids, DEPTH), np.pad(wanted, DEPTH)
        tags = np.full(len(ids), len(self.tag_names) - 1, dtype=np.uint8)
        near = np.convolve(wanted, np.ones(2 * DEPTH + 1, dtype=bool), "same")
        self._embed(ids[near])
        for start in range(0, len(ids), _SPAN):
            span = slice(start, start + _SPAN + 2 * DEPTH)
            inner = wanted[span].copy()
            inner[:DEPTH] = inner[-DEPTH:] = False
            if inner.any():
                tags[span][inner] = self._network.tag(
                    self._embeddings, self._rows[ids[span]], inner
                )
        return tags[DEPTH:-DEPTH]

    def _forget(self) -> None:
        from spacy.tokenizer import Tokenizer
        from spacy.vocab import Vocab

        # The same rules over a bare vocabulary, which computes nothing for a new word.
        rules = self._nlp.tokenizer
        affixes = (rules.prefix_search, rules.suffix_search, rules.infix_finditer)
        self._tokenizer = Tokenizer(Vocab(), rules.rules, *affixes, url_match=rules.url_match)
        self._special = frozenset(rules.rules)
        self.words = [""]
        self.traits = [corrections.traits("")]
        self._keys: list[tuple[str, int, bool]] = [("", 0, False)]
        self._numbers: dict[tuple[str, int, bool], int] = {}
        self._chunks: dict[str, tuple[int, ...]] = {PARAGRAPH: (0,) * DEPTH}
        self._rows = np.zeros(1, dtype=np.int64)  # each word's embedding; 0 until it is needed
        self._embeddings = np.zeros((1, self._network.width), dtype=np.float32)
        self._embedded = 1

    def _learn(self, chunks: list[str]) -> None:
        for chunk in chunks:
            self._chunks[chunk] = tuple(starmap(self._number, self._tokenize(straighten(chunk))))

    def _tokenize(self, chunk: str) -> list[tuple[str, int, bool]]:
        if len(chunk) > _LONGEST_CHUNK:
            return [(chunk[:_LONGEST_CHUNK] + "…", 0, True)]
        if plain := _PLAIN.fullmatch(chunk):
            opening, word, possessive, closing = plain.groups("")
            nearby = (word, word + possessive, word + closing[:1], opening + word, chunk)
            if self._special.isdisjoint(nearby):
                *joined, last = filter(None, (opening, word, possessive, *closing))
                return [(text, 0, False) for text in joined] + [(last, 0, True)]
        return [(t.text, t.norm, bool(t.whitespace_)) for t in self._tokenizer(chunk + " ")]

    def _number(self, text: str, norm: int, spaced: bool) -> int:
        """`norm` is 0 unless the tokenizer overrides it, as it does for the n't of don't."""
        key = (text, norm, spaced)
        if key not in self._numbers:
            self._numbers[key] = len(self.words)
            self._keys.append(key)
            self.words.append(text)
            self.traits.append(corrections.traits(text))
        return self._numbers[key]

    def _embed(self, ids: Indices) -> None:
        from spacy.attrs import NORM
        from spacy.lang.lex_attrs import word_shape
        from spacy.strings import get_string_id as hashed

        self._rows = np.pad(self._rows, (0, len(self.words) - len(self._rows)))
        new = np.unique(ids[(self._rows[ids] == 0) & (ids != 0)])
        if not len(new):
            return
        usual = self._nlp.vocab.lex_attr_getters[NORM]
        features = [
            (
                norm or hashed(usual(w)),
                hashed(w[0]),
                hashed(w[-3:]),
                hashed(word_shape(w)),
                space,
                0,
            )
            for w, norm, space in map(self._keys.__getitem__, new.tolist())
        ]
        end = self._embedded + len(new)
        if end > len(self._embeddings):
            self._embeddings = np.pad(self._embeddings, ((0, end), (0, 0)))
        self._rows[new] = np.arange(self._embedded, end)
        self._embeddings[self._embedded : end] = self._network.embed(np.array(features, np.uint64))
        self._embedded = end
