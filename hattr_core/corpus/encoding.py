"""Bytes to text."""

from charset_normalizer import CharsetMatch, CharsetMatches, from_bytes

# Left to choose among all code pages, the library takes English in Latin-1 for Baltic or Czech.
NARROW = ["utf_8", "cp1252", "latin_1"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(data: bytes) -> str:
    r"""Text with "\n" for line ends, from UTF-8, Windows-1252 or Latin-1.

    >>> decode(b"caf\xe9 au lait\r\n")
    'café au lait\n'
    """
    return unix_lines(data.decode() if data.isascii() else str(_reading(data)))


def recode(data: bytes) -> bytes:
    """The same as UTF-8, which most files are already."""
    if b"\r" in data or not (data.isascii() or _reading(data).encoding == "utf_8"):
        return decode(data).encode()
    return data


def wide_encoding(head: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a file starts in, if any."""
    english = (m for m in _readings(head, WIDE) if len(m.output()) < 2 * len(str(m)))
    return next((match.encoding for match in english), None)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _reading(data: bytes) -> CharsetMatch:
    # The library's own ranking takes some sound UTF-8 for Windows-1252.
    return min(_readings(data, NARROW), key=lambda match: NARROW.index(match.encoding))


def _readings(data: bytes, encodings: list[str]) -> CharsetMatches:
    """Every one of the encodings in which the bytes are valid, however odd the text."""
    return from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
