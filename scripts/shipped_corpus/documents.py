"""What all readers share: the document, its layout, and the way from bytes to text."""

import bz2
import gzip
import html
import io
import re
import textwrap
import zipfile
from collections.abc import Iterable
from typing import NamedTuple

from hattr_core.decoding import decode

_TAG = re.compile(r"</?[A-Za-z][\w:]*(?:\s[^<>\n=]*=[^<>\n]*)?\s*/?>")
_BLOCK_TAG = re.compile(r"<(?i:/?(?:p|br|li|dd|dt|td|th|tr|div|h\d|blockquote))\b[^<>\n]*>")
# With the semicolon only: html.unescape alone would also rewrite "this&nothing".
_ENTITY = re.compile(r"&#?\w+;")
# None of these is common in another European language.
_ENGLISH = frozenset(
    re.findall(r"\w+", "the and of to that with it you his he she which is by for this not from")
)


class Document(NamedTuple):
    """A cleaned text, with its public address if the source gives one."""

    title: str
    text: str
    fault: str | None = None  # Why it is to be left out.
    url: str | None = None


def document(
    title: str, paragraphs: Iterable[str], fault: str | None = None, url: str | None = None
) -> Document:
    """Put each paragraph on one line, with a blank line between paragraphs."""
    text = "\n\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))
    return Document(shorten(title, 140), text, fault or (None if text else "empty"), url)


def english_document(
    title: str, paragraphs: Iterable[str], fault: str | None = None, url: str | None = None
) -> Document:
    """Make a `document`, and mark it if it has too few English function words."""
    made = document(title, paragraphs, fault, url)
    step = max(len(made.text) // 10, 1000)
    sample = " ".join(made.text[at : at + 1000] for at in range(0, len(made.text), step))
    words = re.findall(r"[^\W\d]{2,}", sample.lower())
    if made.fault or sum(word in _ENGLISH for word in words) > 0.1 * len(words):
        return made
    return made._replace(fault="not English")


def shorten(title: str, width: int) -> str:
    """Cut a title at a space, so that it fits the width."""
    title = " ".join(title.split())
    return title if len(title) <= width else textwrap.shorten(title, width, placeholder="…")


def unpack(data: bytes) -> bytes:
    """Open an archive, whatever the file's name says."""
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return archive.read(max(archive.infolist(), key=lambda member: member.file_size))
    if data.startswith(b"\x1f\x8b"):
        return gzip.decompress(data)
    return bz2.decompress(data) if data.startswith(b"BZh") else data


def as_text(data: bytes) -> str:
    """Unpack and decode a file, with Unix line ends. Raises UnicodeError if it is not text."""
    text = decode(unpack(data))
    if text is None:
        raise UnicodeError
    text = text.replace("\ufeff", "")  # Some files hold a byte order mark in mid-text.
    return text.replace("\r", "" if "\n" in text else "\n")


def strip_html(text: str) -> str:
    """Remove tags and entities; a tag that begins or ends a block leaves a blank line."""
    for _ in range(2):  # Some sources are escaped twice.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
