"""Project Gutenberg books, as plain text or bare HTML."""

import csv
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from scripts.shipped_corpus.documents import (
    Document,
    as_text,
    english_document,
    shorten,
    strip_html,
)

# The licence is under 20,000 characters long, so only the two ends of a book are searched.
_MARGIN = 30_000
_START = re.compile(r"\n *\*{3} ?START OF TH\w+ (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}\*+")
_OLD_START = re.compile(r"\n *\*+END\*? ?THE SMALL PRINT.*(?:\s*\[Portions of this[^\]]*\])?")
_END = re.compile(
    r"\n[ *]*(?:The )?End of (?:th\w+ )?(?:\w+ )?(?:Project Gutenberg|E-?text)"
    r"|\nThe Project Gutenberg E.*\s+\*+This file should be named",  # A header put at the end.
    re.IGNORECASE,
)
_COPYRIGHTED = re.compile(
    r"COPYRIGHTED (?:Project Gutenberg|PROJECT GUTENBERG)|WORLD LIBRARY, INC|World Library, Inc"
)
_RECENT_COPYRIGHT = re.compile(r"copyright[ ,]*(?:\(c\)|©)?[ ,]*(?:19[7-9]|20\d)\d", re.IGNORECASE)
_CREDIT = re.compile(
    r"\A\s*(?:Produced by|Transcribed (?:from|by)|Scanned (?:by|and)|Transcriber'?s? Note)"
    r"|Project\s+Gutenberg|\be-?text|\bebook|Proofread|https?://|www\.|\w@\w",
    re.IGNORECASE,
)
_INSERT = re.compile(
    r"\[(?:(?:Illustration|ILLUSTRATION|Picture|Transcriber)[^\[\]]{0,2000}|(?:Pg |p\. )?\d+)\]"
)
_NOTE = re.compile(r"\[(?:Footnote|Sidenote)[^:\[\]]{0,8}:([^\[\]]*)\]")
_NUMBER = re.compile(r"\[e-?(?:book|text) *#(\d+)\]", re.IGNORECASE)
_ADDRESS = "https://www.gutenberg.org/ebooks/{}"
_BLANK_LINE = re.compile(r"\n\s*\n")


def read_text(path: str, data: bytes) -> Iterator[Document]:
    """Read a plain-text book, without Gutenberg's header and footer."""
    text = as_text(data)
    # A few books have an old header inside a new one, and a short one may end with its licence.
    start = _START.search(text, 0, _MARGIN)
    old_start = _OLD_START.search(text, 0, min(_MARGIN, len(text) // 2) if start else _MARGIN)
    begin = max((found.end() for found in (start, old_start) if found), default=0)
    end = _END.search(text, max(begin, len(text) - _MARGIN))
    header, body = text[:begin], text[begin : end.start() if end else None]
    fault = None
    if _COPYRIGHTED.search(text, 0, begin + 5000) or _RECENT_COPYRIGHT.search(body, 0, 3000):
        fault = "copyrighted"
    elif _field(header, "Language") not in ("", "English", "english", "en", "EN"):
        fault = "not English"
    title = _title(path, header or text[:1000])
    yield english_document(title, _paragraphs(_single_spaced(body)), fault, _url(path, header))


def read_html(path: str, data: bytes) -> Iterator[Document]:
    """Read a book in HTML, whose file name holds its Gutenberg number."""
    number = re.sub(r"\D", "", PurePosixPath(path).stem)
    title = f"Project Gutenberg book {number}"
    yield english_document(title, _paragraphs(as_text(data)), url=_ADDRESS.format(number))


def catalogue(data: bytes) -> dict[str, str]:
    """Map the numbered titles that `read_html` gives to the real ones."""
    return {
        f"Project Gutenberg book {row['book_id'].removeprefix('pg')}": _by(
            row["Book_Name"], _forename_first(row["Author_Name"])
        )
        for row in csv.DictReader(as_text(data).split("\n"))
    }


def _paragraphs(body: str) -> list[str]:
    body = _NOTE.sub(r"\n\n\1\n\n", _INSERT.sub("", strip_html(body)))
    paragraphs = _BLANK_LINE.split(body.replace("_", "").replace("|", "\n\n"))
    return [
        paragraph
        for at, paragraph in enumerate(paragraphs)
        if 20 <= at < len(paragraphs) - 5 or len(paragraph) > 1000 or not _CREDIT.search(paragraph)
    ]


def _single_spaced(body: str) -> str:
    """Undo double spacing, which shows as blank lines in the middle of sentences."""
    sample = body[len(body) // 3 :][:20_000]
    broken = len(re.findall(r"\n *\n *[a-z]", sample))
    running = len(re.findall(r"\n *[a-z]", sample)) - broken
    if broken > running and broken > sample.count("\n") / 20:
        return re.sub(r"\n *\n( *\n)?", lambda gap: "\n\n" if gap[1] else "\n", body)
    return body


def _title(path: str, header: str) -> str:
    file = PurePosixPath(path)
    if "___" in file.stem:
        author, title = file.stem.split("___", 1)
        return _by(title, author)
    if title := _field(header, "Title"):
        return _by(title, _field(header, "Author"))
    if not re.fullmatch(r"(?:pg)?[\d-]+", file.stem):
        return _by(file.stem, _forename_first(file.parent.name))
    banner = re.search(r"(?i)Project Gutenberg(?:'s)? (?:E-?(?:text|book),? )?(?:of )?(.+)", header)
    return banner[1].strip("* ") if banner else f"Project Gutenberg book {file.stem}"


def _url(path: str, header: str) -> str | None:
    """Give the book's address, unless its number is missing or its header and name disagree."""
    numbers = set(_NUMBER.findall(header))
    if numbers and (name := PurePosixPath(path).stem).isdigit():
        numbers.add(name)
    return _ADDRESS.format(numbers.pop()) if len(numbers) == 1 else None


def _field(header: str, name: str) -> str:
    found = re.search(rf"\n *{name}: *(.+)", header)
    return found[1].strip() if found else ""


def _by(title: str, author: str) -> str:
    title = shorten(title, 80).rstrip(",;:")
    return f"{title}, by {shorten(author, 40)}" if author.strip() else title


def _forename_first(name: str) -> str:
    return " ".join(reversed(re.split(r"[,|] *", name)[:2]))
