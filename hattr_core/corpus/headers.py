"""What a header says about the columns of a file that has one token in each row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from hattr_core.corpus.layout import Layout
from hattr_core.corpus.records import TEXT_FIELDS
from hattr_core.corpus.tagsets import identify, unknown_tagset
from hattr_core.errors import InputError

# Each in order of preference, in lower case and without separators.
_WORD = (
    "token", "form", "word", "wordform", "orth", "surface", "term", "tokentext", "tokens", "words",
    "text",
)  # fmt: skip
_TAG = ("xpos", "tag", "penn", "ptb", "c5", "c7", "claws", "pos", "postag", "upos", "upostag")
_SENTENCE = ("sentenceid", "sentid", "sid", "sentenceno", "sentence", "sent")
_DOCUMENT = ("docid", "documentid", "textid", "doc", "document", "file", "filename")
_NUMBER = ("tokenid", "tid", "id")
_ANNOTATION = re.compile(r"[ux]?pos|.*tags?|partofspeech|w(?:ord)?class|lemma|lempos|feats|deprel")

MULTIWORD = r"^\d{1,3}-\d{1,3}$"
_DECLARATION = re.compile(r"(?m)^(?:# *global\.columns *=|<!-- #vrt positional-attributes:)(.*)")


def declared_columns(text: str) -> list[str]:
    """Read the column names that CoNLL-U Plus and VRT files declare in a comment.

    >>> declared_columns("# global.columns = ID FORM UPOS")
    ['ID', 'FORM', 'UPOS']
    """
    match = _DECLARATION.search(text[:10_000])
    return match[1].removesuffix("-->").split() if match else []


def is_token_header(cells: Sequence[str]) -> bool:
    """Tell whether a row names a column of words, and one that annotates them."""
    names = set(map(_plain, cells))
    annotates = names.intersection(_TAG) or any(map(_ANNOTATION.fullmatch, names))
    return bool(annotates and names.intersection(_WORD))


def has_row_names(names: Sequence[str], rows: list[list[str]]) -> bool:
    """Tell whether the rows are numbered in a column with no heading, as by R's write.table."""
    return bool(rows) and all(len(row) == len(names) + 1 and row[0].isdigit() for row in rows)


def repeats_sentences(names: Sequence[str], rows: list[list[str]], column: int) -> bool:
    """Tell whether a table has a row for each word, with the whole sentence in `column` of each."""
    rows = [row for row in rows if len(row) == len(names)]
    word = _find(names, _WORD)
    if word in (None, column):
        return False
    return sum(row[column] == below[column] for row, below in pairwise(rows)) > len(rows) / 2


def named_layout(
    file: str, layout: Layout, names: Sequence[str], rows: list[list[str]], text_field: str | None
) -> Layout | None:
    """Place the columns by their names. Returns None unless there are single words and tags.

    Raises InputError if the column that the header calls tags is in an unknown tagset.
    """
    number = _find(names, _NUMBER)
    rows = [row for row in rows if len(row) >= len(names)]
    # Multiword tokens (1-2) have no tags. In some tables, though, every id has that form.
    single = [row for row in rows if number is None or not re.match(MULTIWORD, row[number])]
    rows, number = (single, number) if len(single) > len(rows) / 2 else (rows, None)
    columns = [[row[at] for row in rows] for at in range(len(names))]
    candidates = (_find(names, [name]) for name in (_plain(text_field or "token"), *_WORD))
    word = next((at for at in candidates if at is not None and _single_words(columns[at])), None)
    if word is None or _lists_examples(names, columns):
        return None
    named = [at for name in _TAG if (at := _find(names, [name])) is not None]
    for choices in (named, [at for at in range(len(names)) if at != word]):
        if found := identify(columns[at] for at in choices):
            return replace(
                layout,
                tagset=found[1],
                text_field=names[word].strip(),
                width=len(names),
                text_column=word,
                tag_column=choices[found[0]],
                upos_column=_find(names, ["upos"]),
                features_column=_find(names, ["feats"]),
                sentence_column=_find(names, _SENTENCE),
                title_column=_find(names, _DOCUMENT),
                number_column=number,
            )
    if tags := [tag for at in named[:1] for tag in columns[at] if tag not in ("", "_")]:
        raise InputError(f"{file}: {unknown_tagset(tags)}")
    return None


def _lists_examples(names: Sequence[str], columns: list[list[str]]) -> bool:
    """Tell whether each row has a sentence of its own, as in a word list or a concordance."""
    texts = (columns[at] for name in TEXT_FIELDS if (at := _find(names, [name])) is not None)
    return any(
        len({cell for cell in column if cell.count(" ") > 1}) > len(column) / 2 for column in texts
    )


def _find(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    plain = [_plain(name) for name in names]
    return next((plain.index(name) for name in wanted if name in plain), None)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _single_words(column: list[str]) -> bool:
    return sum(" " in cell.strip() or cell.isdigit() for cell in column) < len(column) / 2
