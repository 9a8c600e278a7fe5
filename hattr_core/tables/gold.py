"""Gold sets and phrase lists, read from users' files. docs/files.md defines the formats."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import Literal

from hattr_core.attributes import SYNONYMS, canonical, wide
from hattr_core.lexicon import fold
from hattr_core.tables import Source, UserFile, find_table, open_file

Words = tuple[str, str]  # adjective and noun; "" for the one that a single word lacks
Kind = Literal["adjectives", "nouns", "phrases"]
Entry = tuple[int, Words, str]  # row number, item, attributes as typed

_NONE = frozenset(["none", "-", "–", "—"])
_ARTICLES = frozenset(["a", "an", "the"])
_BETWEEN_WORDS = re.compile(r'[\s,;|"“”]+')
_LIST_MARK = re.compile(r"\d+[.)]?|[-*•]")


@dataclass(frozen=True, eq=False)
class Gold:
    name: str
    labels: dict[Words, frozenset[str]]  # in the file's order; an empty set means none applies
    first_rows: dict[str, int]  # the row where each attribute is first named
    heiplas: bool = False  # lists only what applies, so it has no item without an attribute
    exhaustive: bool = False  # every adjective that it leaves out has no attribute
    shipped: bool = False

    @property
    def kind(self) -> Kind:
        adjective, noun = next(iter(self.labels))
        return "phrases" if adjective and noun else "adjectives" if adjective else "nouns"


def read_gold(source: Source, attributes: Iterable[str] = ()) -> Gold:
    """A gold table or HeiPLAS file, with repeated items merged.

    An attribute must be in the wide inventory or among `attributes` (a store's own).

    >>> gold = read_gold(UserFile("my.csv", b"noun;attributes\\nBall;Colour\\nidea;\\n"))
    >>> gold.labels
    {('', 'ball'): frozenset({'color'}), ('', 'idea'): frozenset()}
    """
    file = open_file(source)
    known = frozenset([*wide(), *attributes])
    entries = _table_entries(file, required=["adjective|noun|phrase", "attributes"])
    heiplas = entries is None
    if entries is None:
        entries = _heiplas_entries(file, known)
    if entries is None:
        raise file.error(
            "No header row names the columns. Put adjective,noun,attributes above the data "
            "(leave out one word column for single words), or use HeiPLAS lines such as "
            "TEMPERATURE hot soup."
        )
    if not entries:
        raise file.error("There are no items under the header. Add rows such as hot,soup,taste.")
    _check_one_kind(file, entries)

    labels: dict[Words, frozenset[str]] = {}
    first_rows: dict[str, int] = {}
    for row, words, cell in entries:
        names = split_attributes(cell)
        for name in names:
            if name not in known:
                raise file.error(unknown_attribute(name, known), row)
            first_rows.setdefault(name, row)
        labels[words] = labels.get(words, frozenset()).union(names)
    return Gold(file.name, labels, first_rows, heiplas)


def read_phrases(source: Source) -> list[Words]:
    """The items of a gold file, or one phrase per line, in order and with repeats.

    >>> read_phrases(UserFile("my.txt", b"Hot soup\\n\\nthe fast car\\nhot,soup\\n"))
    [('hot', 'soup'), ('fast', 'car'), ('hot', 'soup')]
    """
    file = open_file(source)
    entries = _table_entries(file, required=["adjective|noun|phrase"])
    if entries is None:
        entries = _heiplas_entries(file, frozenset(wide()))
    if entries is None:
        phrases = [_phrase(file, row, words) for row, words in _word_lines(file)]
    else:
        phrases = [words for _, words, _ in entries]
    if not phrases:
        raise file.error("There are no phrases. Write one on each line, such as hot soup.")
    return phrases


@lru_cache(maxsize=4096)
def split_attributes(cell: str) -> tuple[str, ...]:
    """The attributes in one cell, however they were joined.

    >>> split_attributes("Size | colour, taste"), split_attributes("none")
    (('size', 'color', 'taste'), ())
    """
    text = _word(cell)
    if text in _NONE:
        return ()
    return tuple(dict.fromkeys(canonical(name) for name in re.findall(r"[^\s|,;/+]+", text)))


def unknown_attribute(name: str, known: Iterable[str]) -> str:
    """What to tell someone who typed `name`."""
    meant = [attribute for attribute, others in SYNONYMS.items() if name in others]
    meant += get_close_matches(name[:40], sorted(known), n=1, cutoff=0.75)
    hint = f"Did you mean {meant[0]}? " if meant else ""
    return (
        f"{name[:40]!r} is not a known attribute. {hint}Join attributes with |, and leave the "
        "cell empty where none applies."
    )


def _table_entries(file: UserFile, required: list[str]) -> list[Entry] | None:
    table = find_table(file, ["adjective", "noun", "attributes", "phrase"], required)
    if table is None:
        return None
    whole = "phrase" in table.columns and not {"adjective", "noun"} <= set(table.columns)
    entries = []
    for row, cells in table.rows:
        if whole:
            words = _phrase(file, row, _split(cells["phrase"]))
        else:
            words = _word(cells["adjective"]), _word(cells["noun"])
        if words == ("", ""):
            raise file.error("The row has no word. Fill it in or delete the row.", row)
        entries.append((row, words, cells["attributes"]))
    return entries


def _heiplas_entries(file: UserFile, known: frozenset[str]) -> list[Entry] | None:
    """None unless most of the first lines read ATTRIBUTE adjective noun."""

    def fits(words: list[str]) -> bool:
        return len(words) == 3 and canonical(words[0]) in known

    def in_capitals(row: int) -> bool:
        return file.lines[row - 1].split()[0].isupper()

    opening = list(islice(_word_lines(file), 50))
    fitting = [row for row, words in opening if fits(words)]
    if 2 * len(fitting) <= len(opening):
        return None
    entries: list[Entry] = []
    for row, words in _word_lines(file):
        if row < fitting[0] and canonical(words[0]) not in known:
            alike = in_capitals(row) == in_capitals(fitting[0])
            if len(words) != 3 or not (alike or get_close_matches(words[0], known, cutoff=0.75)):
                continue  # a title
        if len(words) != 3:
            raise file.error("A HeiPLAS line has three words: ATTRIBUTE adjective noun.", row)
        entries.append((row, (words[1], words[2]), words[0]))
    return entries


def _word_lines(file: UserFile) -> Iterator[tuple[int, list[str]]]:
    for row, line in enumerate(file.lines, 1):
        words = _split(line)
        if words and not words[0].startswith("#"):
            yield row, words


def _split(text: str) -> list[str]:
    return _BETWEEN_WORDS.sub(" ", _word(text)).split()


def _word(typed: str) -> str:
    plain = typed.strip().lower() if typed.isascii() else fold(unicodedata.normalize("NFKC", typed))
    return plain.rstrip(".!?")


def _phrase(file: UserFile, row: int, words: list[str]) -> Words:
    typed = words
    while len(words) > 2 and (words[0] in _ARTICLES or _LIST_MARK.fullmatch(words[0])):
        words = words[1:]
    if len(words) != 2:
        raise file.error(
            f"{' '.join(typed)[:60]!r} is not one adjective and one noun. Join a compound with a "
            "hyphen, as in big ice-cream, or start the line with # if it is a title.",
            row,
        )
    return words[0], words[1]


def _check_one_kind(file: UserFile, entries: list[Entry]) -> None:
    """A blank word may mean "as above" or a single word, and the two score differently."""
    for place, column in enumerate(["adjective", "noun"]):
        blank = [row for row, words, _ in entries if not words[place]]
        if 0 < len(blank) < len(entries):
            raise file.error(
                f"The {column} is missing, though other rows have one. Fill it in, or keep "
                "phrases and single words in separate files.",
                blank[0],
            )
