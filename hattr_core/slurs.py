"""The words that hattr never volunteers.

Old books use slurs often enough to put them high in any list by frequency. Suggestions, examples
and ranked lists leave them out. A typed word is still looked up, and exported counts are complete.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from hattr_core.lexicon import DATA


def is_slur(lemma: str) -> bool:
    """Tell whether a lower-case word is a listed slur, its plural, or a compound with one.

    >>> is_slur("half-breeds"), is_slur("spicy")
    (True, False)
    """
    return lemma in _forms() or ("-" in lemma and not _forms().isdisjoint(lemma.split("-")))


def without_slurs(lemmas: Iterable[str]) -> Iterator[str]:
    """Yield the words that may be offered unasked, in their order."""
    return (lemma for lemma in lemmas if not is_slur(lemma))


@cache
def _forms() -> frozenset[str]:
    lines = (DATA / "slurs.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word + end for word in lines if not word.startswith("#") for end in ("", "s"))
