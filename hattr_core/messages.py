"""Counts and lists as they are written in messages."""

from collections.abc import Sequence


def count_text(count: int, noun: str) -> str:
    """Put a count before a noun that has a regular plural.

    >>> count_text(1, "vote"), count_text(1200, "vote")
    ('1 vote', '1,200 votes')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def shortlist(names: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """List the first few names, and count the rest.

    >>> shortlist(["age", "price", "size"], most=2)
    'age, price and 1 more'
    """
    listed = separator.join(names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed
