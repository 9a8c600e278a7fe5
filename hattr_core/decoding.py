"""Bytes to text, for every reader of users' files."""

from charset_normalizer import from_bytes

# What editors and spreadsheets save English text as.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    r"""Decode UTF-8, UTF-16, UTF-32 or Windows-1252. Returns None for bytes that are not text.

    >>> decode("the café’s size".encode("cp1252")), decode("café".encode("utf-16"))
    ('the café’s size', 'café')
    """
    best = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    return None if best is None else str(best)
