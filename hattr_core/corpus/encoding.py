"""Bytes to text."""

import codecs

from charset_normalizer import from_bytes

WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(data: bytes) -> str:
    r"""Text with "\n" for line ends, from UTF-8, Windows-1252 or Latin-1, even when mixed.

    >>> decode(b"caf\xe9 au lait, the ship\xe2\x80\x99s size\r\n")
    'café au lait, the ship’s size\n'
    """
    return unix_lines(data.decode("utf-8-sig", errors="hattr-western"))


def recode(data: bytes) -> bytes:
    """The same as UTF-8, which most files are already."""
    return data if data.isascii() and b"\r" not in data else decode(data).encode()


def wide_encoding(head: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a file starts in, if any."""
    valid = from_bytes(head, cp_isolation=WIDE, threshold=100, preemptive_behaviour=False)
    return next((m.encoding for m in valid if len(m.output()) < 2 * len(str(m))), None)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _western(error: UnicodeError) -> tuple[str, int]:
    """Web corpora mix encodings within a file, so no one choice for a file would be right."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("hattr-western", _western)
