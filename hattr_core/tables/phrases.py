"""Lists of phrases or single words, from a file or a text box. docs/files.md has the formats."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from hattr_core.attributes import canonical, near_spelling, wide
from hattr_core.errors import InputError
from hattr_core.lexicon import fold, lexicon, positive
from hattr_core.messages import shortlist
from hattr_core.tables.columns import (
    ITEM_COLUMNS,
    USE_COLUMNS,
    WORD_COLUMNS,
    Row,
    Table,
    read_table,
)
from hattr_core.tables.concordances import PARTS, sentence_rows
from hattr_core.tables.files import TABLE_SUFFIXES, FileOrPath, UserFile, open_file
from hattr_core.uses import Use, folded, marks, normalise

MAX_TYPED_PHRASES = 100
MAX_TYPED_CHARACTERS = 4000  # a typed list is kept in the page's URL

_SEPARATOR = re.compile(r"[,;|\t\v\u2028、]|\s[/·•]\s|(?<=[a-z]{3})[.!?]\s")
# 1. and (1a), a) and ii., or a bullet. Word's bullets are U+F0B7 and the letter o.
_LIST_MARK = re.compile(
    r"^(?:\(?(?:\d+[a-z]?[.)]|(?:[a-z]|[ivx]+)[.)]\s)|[-–—*•·▪◦☐\uf0b7]|[+>]\s|o\t)\s*"
)
_RESEMBLING = {
    "adjective": re.compile("adjective|^adj[_. ]|^modifier", re.IGNORECASE),
    "noun": re.compile("(?<!pro)noun|^head$", re.IGNORECASE),
}
_NO_WORD = "The row has no word. Fill it in or delete the row."
_NO_MARK = (
    "The row has no adjective. Put square brackets around it, as in “The soup is [hot]”. To "
    "find every adjective of a text, use `hattr read` or Study."
)
_DITTO = frozenset(['"', "''", "〃"])
_OPENERS = frozenset(["a", "an", "the", "and", "or"])
_DOUBLE_QUOTES = re.compile('["“”„«»]')
_AROUND_A_WORD = "'‘’‚‹›`*_()[]<>.!?…:"


class ItemRow(NamedTuple):
    """An item of a file, with the other cells of its row."""

    row: int
    use: Use
    cells: dict[str, str]


class TypedList(NamedTuple):
    """The phrases of a text box, and the parts of it that are not phrases."""

    phrases: list[Use]
    skipped: list[str]

    @property
    def warning(self) -> str:
        """A sentence that names what was skipped, or "" if nothing was."""
        if not self.skipped:
            return ""
        named = shortlist([f"“{text[:60]}”" for text in self.skipped])
        return (
            f"Left out: {named}. A phrase is one adjective and one noun; join a compound with a "
            "hyphen, as in big ice-cream."
        )


def read_phrases(source: FileOrPath) -> list[Use]:
    r"""Read a list of phrases, or the items of a gold file, in order and with repeats.

    Raises:
        InputError: The file has no phrase, or has a line that is not one.

    >>> uses = read_phrases(UserFile("my.txt", b"Hot soup, the fast car\n\nhot,soup\n"))
    >>> [use.phrase for use in uses]
    ['hot soup', 'fast car', 'hot soup']
    """
    file = open_file(source)
    phrases = _listed_items(file)
    if phrases is None:
        phrases = list(_plain_items(file))
    if not phrases:
        raise file.error("There are no phrases. Write one on each line, such as hot soup.")
    return phrases


def read_typed(
    text: str, max_phrases: int = MAX_TYPED_PHRASES, max_characters: int = MAX_TYPED_CHARACTERS
) -> TypedList:
    r"""Read a text box as `read_phrases` reads a file, but skip and report what is no phrase.

    Raises:
        InputError: The list is over a limit, or is a pasted table with a broken row.

    >>> typed = read_typed("‘long rope’, very hot soup\nfast car")
    >>> [use.phrase for use in typed.phrases], typed.skipped
    (['long rope', 'fast car'], ['very hot soup'])
    """
    if len(text) > max_characters:
        raise InputError(f"The list is over {max_characters:,} characters long. Shorten it.")
    file = UserFile("The list", text.encode("utf-8-sig", errors="replace"))
    listed = _listed_items(file)
    if listed is None:
        found = [words for _, words in _candidates(file.lines)]
    else:
        found = [[word for word in item.words if word] for item in listed]
    phrases = [Use(*words) for words in found if len(words) == 2]
    if len(phrases) > max_phrases:
        raise file.error(f"There are {len(phrases):,} phrases. A list can have {max_phrases:,}.")
    return TypedList(phrases, [" ".join(words) for words in found if len(words) != 2])


def read_words(source: FileOrPath, column: str) -> list[str]:
    r"""Read single words: a table's `column`, or words on their own lines or between commas.

    >>> read_words(UserFile("my.txt", b"Ball, 'soup'\n\n2. idea\n"), "noun")
    ['ball', 'soup', 'idea']
    """
    file = open_file(source)
    table = read_table(file, [*WORD_COLUMNS, "attributes"])
    if table.has(*WORD_COLUMNS) or (_has_columns(table) and table.body):
        replace(table, roles=[column]).require(column)
        found = [normalise(cells[column]) for _, cells in table.rows()]
    else:
        found = []
        for row, parts in _split_lines(file.lines):
            if several := next((words for words in parts if len(words) > 1), None):
                raise file.error(
                    f"{' '.join(several)[:60]!r} is more than one word. Mend the line, or start "
                    "it with # if it is a title.",
                    row,
                )
            found += _joined(parts)
    if not any(found):
        raise file.error(f"There are no {column}s. Write one on each line.")
    return [word for word in found if word]


def table_entries(table: Table, rows: Iterable[Row]) -> list[ItemRow]:
    """Take each row's use from the columns adjective and noun (or else phrase) and sentence."""
    has_both = {"adjective", "noun"} <= set(table.columns)
    for role, resembling in _RESEMBLING.items():
        settled = table.has(role, "phrase") or role in dict(table.file.columns)
        if not settled and any(map(resembling.search, table.header.record.cells)):
            table.require(role)  # or a table of phrases would be read as one of single words
    entries = []
    for row, cells in rows:
        use = Use(cells["adjective"], cells["noun"])
        if cells["phrase"] and not (has_both and any(use.words)):
            use = _phrase(table.file, row, _without_openers(_joined(_split(cells["phrase"]))))
        if any(map(str.isalpha, cells["sentence"])):  # and not a sentence's number
            use = _in_sentence(table.file, row, use._replace(sentence=cells["sentence"]))
        use = use.normalised()
        if not any(use.words):
            raise table.file.error(_NO_MARK if use.sentence else _NO_WORD, row)
        if _DITTO.intersection(use.words):
            raise table.file.error("The row has a ditto mark. Write the word out.", row)
        entries.append(ItemRow(row, use, cells))
    return entries


def has_marked_sentences(table: Table) -> bool:
    """Tell whether a table's adjectives are, or can only be, marked in its sentences."""
    if not table.has("sentence"):
        return False
    is_alone = len(table.header.record.cells) == 1
    return is_alone or any(marks(cells["sentence"]) for _, cells in table.rows())


def heiplas_entries(file: UserFile, known: Collection[str]) -> list[ItemRow] | None:
    """Read lines of the form ATTRIBUTE adjective noun. Returns None unless most lines open so."""

    def lines() -> Iterator[tuple[int, list[str]]]:
        return ((row, _joined(parts)) for row, parts in _split_lines(file.lines))

    def in_capitals(row: int) -> bool:
        return file.lines[row - 1].split()[0].isupper()

    opening = list(islice(lines(), 50))
    fitting = [row for row, words in opening if len(words) == 3 and canonical(words[0]) in known]
    if 2 * len(fitting) <= len(opening):
        return None
    entries = []
    for row, words in lines():
        if row < fitting[0] and canonical(words[0]) not in known:
            alike = in_capitals(row) == in_capitals(fitting[0])
            if len(words) != 3 or not (alike or near_spelling(words[0], known)):
                continue  # a title
        if len(words) != 3:
            raise file.error("A HeiPLAS line has three words: ATTRIBUTE adjective noun.", row)
        entries.append(ItemRow(row, Use(*words[1:]), {"attributes": words[0]}))
    return entries


def _listed_items(file: UserFile) -> list[Use] | None:
    """Return the items of a table, a concordance or a HeiPLAS file, or None for a plain list."""
    roles = [*USE_COLUMNS, "attributes"]
    table = read_table(file, [*roles, *PARTS], PARTS)
    is_concordance = all(map(table.has, PARTS)) and "sentence" not in dict(file.columns)
    if is_concordance and not has_marked_sentences(table):
        return [entry.use for entry in table_entries(table, sentence_rows(table))]
    table = read_table(file, roles)
    if table.has(*ITEM_COLUMNS) or has_marked_sentences(table):
        return [entry.use for entry in table_entries(table, table.rows())]
    if entries := heiplas_entries(file, frozenset(wide())):
        return [entry.use for entry in entries]
    # A table without a header is a list, but only if it opens with a phrase.
    _, first = next(_candidates(file.lines), (0, []))
    if first and file.suffix in TABLE_SUFFIXES:
        unknown = _has_columns(table) and first[0] not in lexicon().adjectives
        if unknown or len(first) != 2:
            replace(table, roles=ITEM_COLUMNS).require(*ITEM_COLUMNS)
    return None


def _plain_items(file: UserFile) -> Iterator[Use]:
    """Read a list's phrases. A sentence is an item for each adjective in square brackets."""
    for row, found in groupby(_candidates(file.lines), key=itemgetter(0)):
        line, parts = file.lines[row - 1], [words for _, words in found]
        marked = marks(line)
        if len(marked) > 1:  # such as [sic] beside the adjective
            marked = [mark for mark in marked if positive(fold(mark[1])) in lexicon().adjectives]
        words = _joined(parts)
        if not marked or (len(words) <= 2 and words[0] in folded(marked[0][1])):  # [hot] soup
            yield from (_phrase(file, row, words) for words in parts)
            continue
        for mark in marked:
            sides = line[: mark.start()], line[mark.end() :]
            for other in marked:
                sides = sides[0].replace(other[0], other[1]), sides[1].replace(other[0], other[1])
            yield Use(mark[1], "", mark[0].join(sides)).normalised()


def _has_columns(table: Table) -> bool:
    """Tell whether the file is a table by its extension, and has more than one column."""
    return table.file.suffix in TABLE_SUFFIXES and len(table.header.record.cells) > 1


def _candidates(lines: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the words of each would-be phrase, with its line number."""
    for row, parts in _split_lines(lines):
        # Columns of numbers hold row numbers or frequencies.
        parts = [words for words in parts if len(words) > 1 or not words[0].isdigit()]
        # A comma stands between words in "hot,soup", and between phrases in "hot soup, fast car".
        if all(len(words) == 1 for words in parts):
            parts = [_joined(parts)]
        for words in map(_without_openers, parts):
            if len(words) >= 5 and words[2] in ("and", "or"):  # hot soup and fast car
                yield row, words[:2]
                words = _without_openers(words[2:])
            yield row, words


def _split_lines(lines: Sequence[str]) -> Iterator[tuple[int, list[list[str]]]]:
    for row, line in enumerate(lines, 1):
        parts = _split(line)
        if parts and not parts[0][0].startswith("#"):
            yield row, parts


def _split(line: str) -> list[list[str]]:
    """Split a line at its separators, and each part into bare words."""
    parts = []
    for part in _SEPARATOR.split(_LIST_MARK.sub("", _DOUBLE_QUOTES.sub(" ", folded(line)))):
        words = (word.strip(_AROUND_A_WORD) for word in _LIST_MARK.sub("", part.strip()).split())
        if kept := [word for word in words if word]:
            parts.append(kept)
    return parts


def _joined(parts: list[list[str]]) -> list[str]:
    return [word for words in parts for word in words]


def _without_openers(words: list[str]) -> list[str]:
    while len(words) > 2 and (words[0] in _OPENERS or words[0].isdigit()):
        words = words[1:]
    return words


def _in_sentence(file: UserFile, row: int, use: Use) -> Use:
    """Check that a use's sentence has its adjective, or take the adjective from its brackets."""
    if not any(use.words) and (found := marks(use.sentence)):
        use = use._replace(adjective=found[0][1])
    try:
        if use.adjective:
            use.normalised().parts()
    except InputError as error:
        raise file.error(str(error), row) from None
    return use


def _phrase(file: UserFile, row: int, words: list[str]) -> Use:
    if len(words) != 2:
        raise file.error(
            f"{' '.join(words)[:60]!r} is not one adjective and one noun. Join a compound with a "
            "hyphen, as in big ice-cream. In a sentence, put the adjective in square brackets. "
            "Start the line with # if it is a title.",
            row,
        )
    return Use(*words)
