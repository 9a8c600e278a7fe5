"""Bytes to text."""

from charset_normalizer import from_bytes

# Left to choose among all code pages, the library takes English in Latin-1 for Baltic or Czech.
NARROW = ["utf_8", "cp1252", "latin_1"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def decode(data: bytes) -> str:
    r"""Text with "\n" for line ends, from UTF-8, Windows-1252 or Latin-1.

    >>> decode(b"caf\xe9 au lait\r\n")
    'café au lait\n'
    """
    if data.isascii():
        return unix_lines(data.decode())
    return unix_lines(str(from_bytes(data, cp_isolation=NARROW, threshold=100).best()))


def wide_encoding(head: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a file starts in, if any."""
    match = from_bytes(head, cp_isolation=WIDE).best()
    return match.encoding if match else None


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
