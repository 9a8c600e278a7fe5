"""Running text in which each word is joined to its tag: word/TAG or word_TAG."""

import re
from collections.abc import Callable

import numpy as np

from hattr_core.corpus.layout import Layout
from hattr_core.corpus.passages import Tagged
from hattr_core.corpus.tokens import TokenRows, assemble, slices
from hattr_core.errors import InputError

_BRACKET = re.compile(r"(?<!\S)[\[\]](?!\S)")
_RULE = re.compile(r"(?m)^={4,}|</?(?:s|p|text|doc)(?: [^<>\n]*)?>")


def read_joined(
    text: str, title: str, layout: Layout, error: Callable[[int, str], InputError]
) -> Tagged:
    """Read tagged text, in which a blank line or final punctuation ends a sentence."""
    data = (without_brackets(text, layout.joiner) + "\n\n").encode()
    codes = np.frombuffer(data, np.uint8)
    edges = np.flatnonzero(np.diff(codes > ord(" "), prepend=False))
    starts, ends = edges[::2], edges[1::2]
    # The tag follows the last joiner, since words such as and/or hold one too.
    joiners = np.concatenate([[-1, -1], np.flatnonzero(codes == ord(layout.joiner))])
    last = np.searchsorted(joiners, ends) - 1
    tag_ends = ends
    if layout.lemma_follows:
        tag_ends, last = joiners[last], last - 1
    tagged = joiners[last] > starts
    word_ends = np.where(tagged, joiners[last], ends)
    tag_starts, tag_ends = np.where(tagged, word_ends + 1, ends), np.where(tagged, tag_ends, ends)
    if layout.lemma_precedes:
        # A joiner in the word is in its lemma too, so the middle one of the rest parts the two.
        first = np.searchsorted(joiners, starts)
        middle = np.minimum((first + last) // 2, last)
        word_ends = np.where(tagged, joiners[middle], ends)
    lines = np.searchsorted(np.flatnonzero(codes == ord("\n")), starts)
    gaps = np.flatnonzero(np.diff(lines) > 1) + 1
    words = slices(data, *(np.insert(a, gaps, starts[gaps]) for a in (starts, word_ends)))
    tags = slices(data, *(np.insert(a, gaps, starts[gaps]) for a in (tag_starts, tag_ends)))
    breaks = np.insert(np.zeros(len(starts), bool), gaps, True)
    rows = TokenRows.classified(words, tags, breaks, layout.tagset or "")
    lines = np.insert(lines, gaps, 0)
    return assemble(rows, [(0, title)], True, lambda row, why: error(int(lines[row]), why))


def without_brackets(text: str, joiner: str) -> str:
    """Remove the chunk brackets, rules and sentence tags that stand between tagged words."""
    if "[" in text:
        text = _BRACKET.sub("", text)
    if "<" in text or "====" in text:
        text = _RULE.sub("", text)
    # TreeTagger's tag for the conjunction "that" holds a slash itself.
    return text.replace(f"{joiner}IN/that", f"{joiner}IN")
