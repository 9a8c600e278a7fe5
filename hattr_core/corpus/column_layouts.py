"""Recognise files with one token a line: CoNLL-U, CoNLL-U Plus and vertical text."""

import re
from dataclasses import replace
from itertools import islice

from hattr_core.corpus.columns import with_tabs
from hattr_core.corpus.headers import declared_columns, is_token_header, named_layout
from hattr_core.corpus.layout import Layout
from hattr_core.corpus.tagsets import identify, unknown_tagset
from hattr_core.corpus.tokens import SENTENCE_ENDS
from hattr_core.errors import InputError

_SAMPLE_TOKENS = 1000
_FORM, _UPOS, _XPOS, _FEATS, _CONLLU_WIDTH = 1, 3, 4, 5, 10


def token_line_layout(
    name: str, text: str, in_table: bool, text_field: str | None
) -> Layout | None:
    """Recognise tagged tokens by content, since they come under any name, .xml and .txt too.

    Raises InputError where words stand beside tags of an unknown tagset. A file that is named
    or numbered like a table (`in_table`) needs more evidence for that.
    """
    rows = sample_rows(text) if "\t" in text else []
    if declared_columns(text):
        return conllu_layout(name, text, text_field)
    numbered = sum(len(row) == _CONLLU_WIDTH and row[0].isdigit() for row in rows)
    if numbered > len(rows) / 2 and any(row[0] == "1" for row in rows):
        heads = sum(len(row) > 6 and (row[6].isdigit() or row[6] == "_") for row in rows)
        if heads > len(rows) / 2 and not is_token_header(rows[0]):
            return conllu_layout(name, text, text_field)
    if sum(len(row) > 1 for row in rows) > len(rows) / 2:
        if layout := _tagged_vertical(name, text, "\t", text_field):
            return layout
        _refuse_unknown_tags(name, rows, in_table)
    lines = [line for line in text[:4000].split("\n") if line.strip() and line[0] not in "<#"]
    widths = [len(line.split()) for line in lines]
    width = max(set(widths), key=widths.count, default=0)
    if not 1 < width < 16 or len(widths) < 3 or widths.count(width) < 0.9 * len(widths):
        return None
    # "to be", "or in": short lines of prose can spell Brown's lower-case tags.
    if len(lines) < 20 and not any(re.search(r" (?:[A-Z]{2}|nns?\b)", line) for line in lines):
        return None
    layout = _tagged_vertical(name, text, " ", text_field)
    if not layout:
        _refuse_unknown_tags(name, sample_rows(with_tabs(text)), in_table=True)
    return layout


def conllu_layout(name: str, text: str, text_field: str | None) -> Layout:
    """Place the columns of CoNLL-U, or those that the file declares."""
    rows = sample_rows(text)
    if names := declared_columns(text):
        format = "conllu" if names[0] == "ID" else "vertical"
        tagged = named_layout(name, Layout(format, marks_sentences=True), names, rows, text_field)
        return tagged or _untagged(names.index("FORM") if "FORM" in names else 0)
    words = [row for row in rows if len(row) >= _CONLLU_WIDTH and row[0].isdigit()]
    if not words:
        raise InputError(
            f"{name} is not CoNLL-U: no line has a number and nine more columns, separated by "
            "tabs. Mend the file, or choose another format."
        )
    for column in (_XPOS, _UPOS):
        found = identify([[row[column] for row in words]])
        if found and (column == _UPOS or found[1] != "UD"):
            return Layout(
                "conllu",
                found[1],
                width=_CONLLU_WIDTH,
                text_column=_FORM,
                tag_column=column,
                upos_column=_UPOS,
                features_column=_FEATS,
                marks_sentences=True,
            )
    tags = [row[_UPOS] if row[_XPOS] == "_" else row[_XPOS] for row in words]
    if set(tags) == {"_"}:
        return _untagged(_FORM)
    raise InputError(f"{name}: {unknown_tagset(tags)}")


def vertical_layout(name: str, text: str, text_field: str | None) -> Layout:
    """Place the columns of a file that is known to be vertical. It need not have tags."""
    if layout := _tagged_vertical(name, text, "\t" if "\t" in text else " ", text_field):
        return layout
    rows = sample_rows(text if "\t" in text else with_tabs(text))
    _refuse_unknown_tags(name, rows, is_vertical=True)
    return _untagged(_word_column(_columns(rows)))


def sample_rows(text: str) -> list[list[str]]:
    """Split the first lines that are neither blank, markup nor comments at their tabs."""
    lines = (line for line in text.split("\n") if line.strip())
    cells = (line.split("\t") for line in lines if "\t" in line or line[0] not in "<#")
    return list(islice(cells, _SAMPLE_TOKENS))


def _untagged(word_column: int) -> Layout:
    return Layout("vertical", text_column=word_column)


def _tagged_vertical(name: str, text: str, delimiter: str, text_field: str | None) -> Layout | None:
    rows = sample_rows(with_tabs(text) if delimiter == " " else text)
    marks = len(re.findall(r"(?m)^(?:<(?:s|sent|sentence)[ >]|[ \t]*\n)", text.strip()))
    ends = len(re.findall(r"(?m)^(?:\S+[\t ])?[.!?]\s", text))
    layout = Layout("vertical", delimiter=delimiter, marks_sentences=marks > ends / 2)
    if rows and is_token_header(rows[0]):
        header = "\t".join(rows[0]).split()
        lines = (at for at, line in enumerate(text.split("\n"), 1) if line.split() == header)
        layout = replace(layout, header_lines=next(lines, 0))
        return named_layout(name, layout, rows[0], rows[1:], text_field)
    columns = _columns(rows)
    word = _word_column(columns)
    if len(columns) < word + 2:
        return None
    if found := identify(columns[word + 1 :]):
        tag = word + 1 + found[0]
    elif len(set(columns[word])) > 3 and (found := identify([columns[word]])):
        tag, word = word, word + 1
    else:
        return None
    if sum(cell.count(" ") for cell in columns[word]) > len(columns[word]) / 2:
        return None
    return replace(layout, tagset=found[1], text_column=word, tag_column=tag)


def _columns(rows: list[list[str]]) -> list[list[str]]:
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    return [[row[at] for row in rows if len(row) > at] for at in range(min(width, 20))]


def _word_column(columns: list[list[str]]) -> int:
    """Pass over the numbers of texts, sentences or tokens that may come before the word."""
    return next((at for at, column in enumerate(columns) if not _numbers(column)), 0)


def _numbers(column: list[str]) -> bool:
    return sum(any(map(str.isdigit, cell)) for cell in column) > 0.9 * len(column)


def _refuse_unknown_tags(
    name: str, rows: list[list[str]], in_table: bool = False, is_vertical: bool = False
) -> None:
    """Raise InputError if single words stand beside codes, which must not be read as prose."""
    columns = _columns(rows)
    word = _word_column(columns)
    if (
        not columns
        or not all(columns[word])
        or " ".join(columns[word]).count(" ") > 1.5 * len(rows)
    ):
        return
    words = columns[word]
    candidates = [column for column in columns[word + 1 :] if _are_codes(column, words)]
    if not candidates:
        return
    tags = max(candidates, key=lambda column: (sum(map(str.isupper, column)), -len(set(column))))
    upper_case = sum(map(str.isupper, tags)) > len(tags) / 2
    # A list of speakers or files has codes too, but no sentences.
    has_sentences = any(cell in SENTENCE_ENDS for cell in words)
    if is_vertical or (has_sentences and (upper_case or not in_table)):
        raise InputError(f"{name}: {unknown_tagset(tags)}")


def _are_codes(column: list[str], words: list[str]) -> bool:
    """Tell tags from numbers, lemmas, and the short turns of a dialogue."""
    speech = sum(" " in cell or bool(re.search(r"[a-z][.!?,]$", cell)) for cell in column)
    pairs = zip(column, words, strict=False)
    lemmas = sum(cell[:2].lower() == word[:2].lower() for cell, word in pairs)
    speakers = sum(len(word) > 1 and word.endswith(":") for word in words)
    return not _numbers(column) and max(2 * speech, lemmas, speakers) < len(column) / 2
