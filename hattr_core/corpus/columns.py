"""One token a line: CoNLL-U and vertical files."""

import re
from codecs import BOM_UTF8

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hattr_core.corpus.encoding import decode, recode
from hattr_core.corpus.layout import Piece
from hattr_core.corpus.passages import Tagged, WordClass
from hattr_core.corpus.tagsets import Pending
from hattr_core.corpus.titles import DOCUMENT_ELEMENTS, title_of
from hattr_core.corpus.tokens import Mask, Positions, Rows, assemble, look_up, slices
from hattr_core.corpus.xml import BLOCKS, SENTENCES

FORM, UPOS, XPOS, FEATS, CONLLU_WIDTH = 1, 3, 4, 5, 10
_INLINE, _BREAK, _DOCUMENT = range(3)
_ENTITIES = {"&apos;": "'", "&quot;": '"', "&lt;": "<", "&gt;": ">", "&amp;": "&"}


def read_conllu(piece: Piece) -> Tagged:
    table = _Table(piece)
    comments = table.first == ord("#")
    numbered = (table.first >= ord("0")) & (table.first <= ord("9"))
    tokens = numbered & (table.widths >= CONLLU_WIDTH)
    table.require_blank(~tokens & ~comments, "a CoNLL-U line has a number and nine more columns")
    # Multiword tokens (1-2) and empty nodes (1.1) are not words of the sentence.
    numbers = table.column(0, np.flatnonzero(tokens), None)
    wanted = ~comments
    wanted[tokens] = pc.ascii_is_decimal(numbers).to_numpy(zero_copy_only=False)
    at = np.flatnonzero(comments)
    documents = at[pc.starts_with(table.lines(at), "# newdoc").to_numpy(zero_copy_only=False)]
    wanted[documents] = True
    lines = np.flatnonzero(wanted)
    breaks = ~tokens[lines]
    words = table.column(FORM, lines, breaks)
    tagset = piece.layout.tagset or "UD"
    rows = Rows.classified(
        words, table.column(piece.layout.tag_column, lines, breaks), breaks, tagset
    )
    open_rows = np.flatnonzero(~breaks if tagset == "UD" else rows.kinds == Pending.UNKNOWN)
    if len(open_rows):
        rows.kinds[open_rows] = _universal(table, lines[open_rows], words.take(open_rows))
    return table.assemble(rows, lines, documents, find_sentences=False)


def read_vertical(piece: Piece) -> Tagged:
    layout = piece.layout
    table = _Table(piece)
    # "<" can be a token, but then it has columns and no quoted attribute at the end.
    quoted_end = table.bytes[table.ends - 2] == ord('"')
    markup = (table.first == ord("<")) & ((table.widths == 1) | quoted_end)
    comments = (table.first == ord("#")) & (table.widths == 1)
    needed = max(layout.text_column, layout.tag_column) + 1
    tokens = ~markup & (table.widths >= needed)
    table.require_blank(~(tokens | markup | comments), f"a token needs at least {needed} columns")
    at = np.flatnonzero(markup)
    roles = look_up(table.first_words(at), lambda tag: _role(tag, layout.marks_sentences))[:, 0]
    wanted = ~comments
    wanted[at[roles == _INLINE]] = False
    lines = np.flatnonzero(wanted)
    breaks = ~tokens[lines]
    words = table.column(layout.text_column, lines, breaks)
    tags = table.column(layout.tag_column, lines, breaks)
    breaks |= pc.binary_length(words).to_numpy() + pc.binary_length(tags).to_numpy() == 0
    rows = Rows.classified(_unescape(words), tags, breaks, layout.tagset or "")
    return table.assemble(rows, lines, at[roles == _DOCUMENT], not layout.marks_sentences)


def with_tabs(text: str) -> str:
    """Turn columns separated by spaces into columns separated by tabs, leaving markup alone."""
    lines = text.split("\n")
    return "\n".join(
        line if line[:1] == "<" and line[1:2] != " " else "\t".join(line.split()) for line in lines
    )


class _Table:
    """The places of all tabs and line ends in a piece, from which any column can be sliced."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        spaced = piece.layout.delimiter == " "
        data = with_tabs(decode(piece.data)).encode() if spaced else recode(piece.data)
        # A byte-order mark in the middle is left by joining files.
        self.data = (data.replace(BOM_UTF8, b"") if b"\xbb" in data else data) + b"\n\n"
        self.bytes = np.frombuffer(self.data, np.uint8)
        self.stops = np.flatnonzero(self.bytes - np.uint8(9) < 2)  # tab is 9 and line feed 10
        last = np.flatnonzero(self.bytes[self.stops] == ord("\n"))
        self.first_stop = np.concatenate([[0], last[:-1] + 1])
        self.widths = last - self.first_stop + 1
        self.ends = self.stops[last]
        self.starts = np.concatenate([[0], self.ends[:-1] + 1])
        self.first = self.bytes[self.starts]

    def column(self, index: int, lines: Positions, breaks: Mask | None) -> pa.StringArray:
        """One cell of each line, and an empty string at breaks."""
        stop = self.first_stop[lines] + (index if breaks is None else index * ~breaks)
        ends = self.stops[stop]
        starts = self.stops[stop - 1] + 1 if index else self.starts[lines]
        return slices(self.data, starts if breaks is None else np.where(breaks, ends, starts), ends)

    def lines(self, lines: Positions) -> pa.StringArray:
        return slices(self.data, self.starts[lines], self.ends[lines])

    def first_words(self, lines: Positions) -> pa.StringArray:
        starts = self.starts[lines]
        spaces = np.append(np.flatnonzero(self.bytes == ord(" ")), len(self.bytes))
        next_space = spaces[np.searchsorted(spaces, starts)]
        return slices(self.data, starts, np.minimum(next_space, self.ends[lines]))

    def require_blank(self, suspects: Mask, rule: str) -> None:
        for line in np.flatnonzero(suspects & (self.ends > self.starts)):
            if text := self.data[self.starts[line] : self.ends[line]].decode().strip(" \t\x1a"):
                problem = f"{rule}, but this is {text[:60]!r}. Mend or remove the line."
                raise self.piece.error(int(line), problem)

    def assemble(
        self, rows: Rows, lines: Positions, documents: Positions, find_sentences: bool
    ) -> Tagged:
        piece = self.piece
        headings = [decode(piece.heading), *self.lines(documents).to_pylist()]
        starts = [0, *np.searchsorted(lines, documents).tolist()]
        titles = [(at, title_of(h) or piece.name) for at, h in zip(starts, headings, strict=True)]
        return assemble(
            rows, titles, find_sentences, lambda row, why: piece.error(int(lines[row]), why)
        )


def _universal(table: _Table, lines: Positions, words: pa.StringArray) -> np.ndarray:
    """Classes from the universal tag, narrowed by the features."""
    tags = table.column(UPOS, lines, None)
    kinds = Rows.classified(words, tags, np.zeros(len(lines), bool), "UD").kinds
    narrowings = (
        (WordClass.PLURAL, "Number=Sing", WordClass.NOUN),
        (WordClass.GRADED, "Degree=Pos", WordClass.ADJECTIVE),
        (WordClass.GRADED, "NumType=Ord", WordClass.ADJECTIVE),
        (Pending.PRONOUN, "PronType=Rel", WordClass.OTHER),
    )
    features = table.column(FEATS, lines, None)
    found = look_up(features, lambda cell: [n[1] in cell for n in narrowings], len(narrowings))
    for has, (wide, _, narrow) in zip(found.T, narrowings, strict=True):
        kinds[(kinds == wide) & (has > 0)] = narrow
    return kinds


def _role(tag: str, marks_sentences: bool) -> int:
    name = tag.strip("</>").lower()
    if name in DOCUMENT_ELEMENTS:
        return _DOCUMENT if not tag.startswith("</") and not tag.endswith(">") else _BREAK
    # Where sentences are marked, even a heading or a list item may lie inside one.
    ends_sentence = name in SENTENCES or name == "p" or (name in BLOCKS and not marks_sentences)
    return _BREAK if ends_sentence else _INLINE


def _unescape(words: pa.StringArray) -> pa.StringArray:
    found = set(re.findall(rb"&[a-z]{2,4};", memoryview(words.buffers()[2] or b"").cast("B")))
    for entity, character in _ENTITIES.items():
        if entity.encode() in found:
            words = pc.replace_substring(words, entity, character)
    return words
