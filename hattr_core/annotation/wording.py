"""Items, labels and counts as text."""

from collections.abc import Iterable, Sequence

from hattr_core.model import Item


def item_text(item: Item) -> str:
    """Join an item's words."""
    return f"{item.adjective} {item.noun}".strip()


def in_order(labels: Iterable[str], attributes: Iterable[str]) -> list[str]:
    """Put labels in the order of a task's attributes."""
    chosen = set(labels)
    return [name for name in attributes if name in chosen]


def label_text(labels: Iterable[str], attributes: Iterable[str], reading: str = "") -> str:
    """List labels in the order of a task's attributes, and then the reading.

    >>> label_text({"size", "color"}, ["color", "size"]), label_text([], ["size"], "idiom")
    ('color, size', 'none (idiom)')
    """
    text = ", ".join(in_order(labels, attributes)) or "none"
    return f"{text} ({reading})" if reading else text


def count_text(count: int, noun: str) -> str:
    """Write a count with its noun.

    >>> count_text(1, "vote"), count_text(1200, "vote")
    ('1 vote', '1,200 votes')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def shortlist(names: Sequence[str], most: int = 5) -> str:
    """List the first few names, and count the rest.

    >>> shortlist(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed
