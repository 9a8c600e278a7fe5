"""Bytes to text, for every reader of users' files."""

from charset_normalizer import CharsetMatch, from_bytes

# What editors and spreadsheets save English text as. UTF-16 and UTF-32 are known by their
# byte-order mark. Latin-1 comes last, and fits the five bytes that Windows-1252 leaves undefined.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(data: bytes) -> str | None:
    r"""Decode UTF-8, UTF-16, UTF-32, Windows-1252 or Latin-1, dropping a byte-order mark.

    Returns None for bytes that are not text, which is to say that they hold a NUL character.

    >>> decode("the café’s size".encode("cp1252")), decode("café".encode("utf-16"))
    ('the café’s size', 'café')
    """
    match = _first_fit(data)
    return None if match is None or "\0" in str(match) else str(match)


def encoding_of(data: bytes) -> str | None:
    """Name the encoding that `decode` would use, for a reader that streams the rest of a file.

    >>> encoding_of("café".encode("utf-16"))
    'utf_16'
    """
    match = _first_fit(data)
    return None if match is None else match.encoding


def _first_fit(data: bytes) -> CharsetMatch | None:
    # Every byte must be valid, but only one character is judged for plausibility: the library's
    # scores mistake tables, tagged text and short inputs for noise.
    return from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
