"""Raw text to classified tokens, tagging only the windows in which a pattern could match."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hattr_core.corpus.passages import Raw
from hattr_core.extraction.matcher import REACH, Matcher
from hattr_core.extraction.tagging import corrections
from hattr_core.extraction.tagging.network import DEPTH
from hattr_core.extraction.tagging.tagger import PARAGRAPH, Tagger
from hattr_core.extraction.tokens import CONTEXT_WORDS, Indices, Mask, Tokens, flags

_SENTENCE_END = r"""[.!?]["'”’)\]]*$"""
_ABBREVIATION = r"^\W?(Mrs?|Ms|Dr|St|Prof|Fig|No|vs|cf|al|[A-Z]|(\pL\.)+\pL)\.$"


class Text:
    """A passage as numbered chunks. Searching the distinct chunks is what makes scanning fast."""

    def __init__(self, passage: Raw) -> None:
        texts = pa.array([f"{PARAGRAPH} {text} {PARAGRAPH}" for text in passage.texts], pa.string())
        split = pc.utf8_split_whitespace(
            pc.replace_substring_regex(texts, r"\n[\s\p{Zs}]*\n", f" {PARAGRAPH} ")
        )
        encoded = split.values.dictionary_encode()
        self._starts = split.offsets.to_numpy()
        self._distinct, self._ids = encoded.dictionary, encoded.indices.to_numpy()
        self.is_word: Mask = self._ids != 0  # PARAGRAPH comes first, so it is chunk 0

    def windows(self, matcher: Matcher, settled: Collection[str]) -> Mask:
        """The chunks around every possible hit, bar P1 hits of the `settled` adjectives."""
        lower = pc.utf8_lower(self._distinct)
        endings = pa.array(sorted(matcher.forms.last_parts()))
        is_anchor = flags(pc.is_in(lower, endings))
        mixed = np.flatnonzero(~flags(pc.utf8_is_alpha(lower)))
        parts = pc.split_pattern_regex(lower.take(mixed), r"\PL+")
        found = pc.list_parent_indices(parts).filter(pc.is_in(parts.values, endings))
        is_anchor[mixed[found.to_numpy()]] = True
        anchors = np.flatnonzero(is_anchor[self._ids])

        copulas = np.flatnonzero(flags(pc.is_in(lower, pa.array(["is", "was"])))[self._ids])
        before = lower.take(self._ids[np.maximum(copulas - 2, 0)])
        determiner = rf"(^|\PL)({'|'.join(sorted(corrections.DETERMINERS))})$"
        copulas = copulas[flags(pc.match_substring_regex(before, determiner))]
        after = pc.utf8_rtrim(lower.take(self._ids[copulas + 1]), ",.;:!?")
        skipped = pa.array([*corrections.NEVER_ADJECTIVES, *settled])
        copulas = copulas[~flags(pc.is_in(after, skipped))]

        # The corrections consult the tag of the next token, hence one more on the right.
        keep = np.zeros(len(self._ids), dtype=bool)
        for centres, left, right in [(anchors, REACH, REACH), (copulas, 2, 1)]:
            around = centres[:, None] + np.arange(-left - DEPTH, right + DEPTH + 2)
            keep[np.clip(around, 0, len(keep) - 1)] = True
        return keep

    def tokens(self, keep: Mask, tagger: Tagger, matcher: Matcher | None = None) -> Tokens:
        """The kept chunks' tokens, tagged where the matcher needs it or, without one, all."""
        edges = ~keep & np.roll(keep, 1)
        chunks = np.flatnonzero(keep | edges)
        distinct, which = np.unique(np.where(keep, self._ids, 0)[chunks], return_inverse=True)
        numbers, sizes = tagger.split(self._distinct.take(distinct).to_pylist())
        counts = sizes[which]
        firsts = np.cumsum(counts) - counts
        owner = np.repeat(np.arange(len(chunks)), counts)
        ids = numbers[
            (np.cumsum(sizes) - sizes)[which][owner] + np.arange(len(owner)) - firsts[owner]
        ]

        used, local = np.unique(ids, return_inverse=True)
        words = [tagger.words[number] for number in used.tolist()]
        known = np.array([tagger.traits[number] for number in used.tolist()], np.uint32)[local]
        possible = corrections.possible(known)
        if matcher is None:
            needed = np.bitwise_count(possible) > 1
        else:
            needed = matcher.undecided(possible, matcher.marks(words)[local])
        tags = tagger.tag(ids, corrections.with_support(needed, known))
        classes = corrections.classify(tags, tagger.tag_names, known)

        def context(first: int, last: int) -> tuple[str, str]:
            start, end = owner[first], owner[last]
            before = sum(len(words[word]) for word in local[firsts[start] : first])
            through = sum(len(words[word]) for word in local[firsts[end] : last + 1])
            return self._sentence(chunks[start], before, chunks[end], through)

        def documents(positions: Indices) -> Indices:
            return np.searchsorted(self._starts, chunks[owner[positions]], "right") - 1

        return Tokens(words, local, classes, documents, context)

    def _sentence(self, first: int, before: int, last: int, through: int) -> tuple[str, str]:
        """The sentence up to a character of one chunk, and from a character of another."""
        start = self._sentence_ends[np.searchsorted(self._sentence_ends, first) - 1] + 1
        end = self._sentence_ends[np.searchsorted(self._sentence_ends, last)]
        *left, opening = self._chunks(max(start, first - CONTEXT_WORDS), first)
        closing, *right = self._chunks(last, min(end, last + CONTEXT_WORDS))
        return (
            " ".join([*left, opening[:before]]).strip(),
            " ".join([closing[through:], *right]).strip(),
        )

    def _chunks(self, first: int, last: int) -> list[str]:
        ids = self._ids[first : last + 1]
        return self._distinct.take(ids[ids != 0]).to_pylist()

    @cached_property
    def _sentence_ends(self) -> Indices:
        ends = flags(pc.match_substring_regex(self._distinct, _SENTENCE_END))
        ends[ends] = ~flags(pc.match_substring_regex(self._distinct.filter(ends), _ABBREVIATION))
        return np.flatnonzero(ends[self._ids] | ~self.is_word)
