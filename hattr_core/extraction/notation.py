"""Read a user's own pattern, written in the notation of hattr_core/patterns.py."""

import re
from collections.abc import Iterable
from typing import NoReturn

from hattr_core.errors import InputError
from hattr_core.lexicon import fold, straighten
from hattr_core.patterns import ATTRIBUTE_SYMBOLS, CLASS_SYMBOLS, PATTERNS, Pattern

MOST_SLOTS = 12
MOST_OPTIONAL = 5  # each one doubles the search

_EXAMPLE = "A20=[JJ] to the ATTR"
_SYMBOLS = (*CLASS_SYMBOLS, *ATTRIBUTE_SYMBOLS)
_TARGETS = {"JJ": "adjective", "JJ-ATTR": "adjective", "NN": "noun"}
_LABEL = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,19}")
_LITERAL = re.compile(r"""[^\W_]+(?:-[^\W_]+)*|n't|[,;:.!()"&]""")


class PatternError(InputError):
    """A mistake in one slot. `pointer` is the notation, with a line of carets under that slot."""

    def __init__(self, problem: str, pointer: str) -> None:
        super().__init__(f"{problem}\n{pointer}")
        self.problem, self.pointer = problem, pointer


def parse_patterns(definitions: Iterable[str]) -> tuple[Pattern, ...]:
    """Read several patterns, as `parse_pattern` does. Raises InputError if two share a name."""
    patterns: dict[str, Pattern] = {}
    for pattern in map(parse_pattern, definitions):
        if patterns.setdefault(pattern.label.upper(), pattern) != pattern:
            raise InputError(f"Two patterns are named {pattern.label}. Rename one of them.")
    return tuple(patterns.values())


def parse_pattern(definition: str) -> Pattern:
    """Read a pattern.

    Args:
        definition: A name, "=", and slots between spaces. A slot is a symbol or a word, or several
            joined by "|". A final "?" makes it optional, and brackets make it a target.

    Raises:
        InputError: The definition has a mistake. If that lies in one slot, the message's last two
            lines are the notation and a row of carets under that slot.

    >>> pattern = parse_pattern("A20=[JJ] to DT|its? ATTR")
    >>> pattern.label, pattern.side, pattern.notation
    ('A20', 'adjective', 'JJ to DT|its? ATTR')
    """
    label, equals, notation = (part.strip() for part in straighten(definition).partition("="))
    if not equals or not _LABEL.fullmatch(label):
        raise InputError(
            'Begin a pattern with a name of up to 20 letters and digits, then "=", as in '
            f'"{_EXAMPLE}".'
        )
    if label.upper() in PATTERNS:
        raise InputError(f"{label} is a built-in pattern. Choose another name, such as A20 or N20.")
    parts = notation.split()
    if len(parts) > MOST_SLOTS:
        raise InputError(f"Pattern {label} has {len(parts)} slots. Use at most {MOST_SLOTS}.")

    def refuse(index: int, problem: str) -> NoReturn:
        indent = sum(len(part) + 1 for part in parts[:index])
        raise PatternError(
            f'Pattern {label}, slot {index + 1}, "{parts[index]}": {problem}',
            f"{' '.join(parts)}\n{' ' * indent}{'^' * len(parts[index])}",
        )

    for index, part in enumerate(parts):
        if problem := _slot_problem(part) or _conflict(part, parts[:index]):
            refuse(index, problem)
    if not any(part.strip("[]") in ATTRIBUTE_SYMBOLS for part in parts):
        raise InputError(
            f"Pattern {label} has no slot for the attribute. Add one of "
            f'{", ".join(ATTRIBUTE_SYMBOLS)}, as in "{_EXAMPLE}".'
        )
    if not any(part.startswith("[") for part in parts):
        raise InputError(
            f"Pattern {label} has no target. Put brackets around the word that a hit counts for, "
            f'[JJ] or [NN], as in "{_EXAMPLE}".'
        )
    return Pattern(label, " ".join(map(_fold_words, parts)), example="", in_paper=False)


def _slot_problem(part: str) -> str | None:
    """Describe a slot's syntax error, or return None if it has none."""
    body = part.removesuffix("?")
    if "[" in body or "]" in body:
        if body not in (f"[{symbol}]" for symbol in _TARGETS):
            return "a target is written [JJ], [NN] or [JJ-ATTR], with spaces around it."
        return None if body == part else 'a target cannot be optional. Remove the "?".'
    for choice in body.split("|"):
        if choice in ATTRIBUTE_SYMBOLS and choice != part:
            return f"the attribute cannot be optional or one of several. Write {choice} alone."
        if choice in _SYMBOLS:
            continue
        if not choice:
            return 'write "|" and "?" with no space beside the word, as in is|was or DT?.'
        if choice.upper() in _SYMBOLS:
            return f"write the symbol in capitals, as {choice.upper()}."
        if choice.isupper() and len(choice) > 1:
            return (
                f"{choice} is not a symbol. Use one of {', '.join(_SYMBOLS)}, or a word in lower "
                "case."
            )
        if not _LITERAL.fullmatch(fold(choice)):
            return (
                "a slot is one word, symbol or punctuation mark. Put spaces between slots, also "
                "in NN 's and is n't."
            )
    return None


def _conflict(part: str, earlier: list[str]) -> str | None:
    """Say why a slot cannot follow the earlier ones, or return None if it can."""
    symbol = part.strip("[]")
    if symbol in ATTRIBUTE_SYMBOLS and any(p.strip("[]") in ATTRIBUTE_SYMBOLS for p in earlier):
        return "a pattern has only one slot for the attribute. Remove one, or write NN for it."
    sides = {_TARGETS[p.strip("[]")] for p in [*earlier, part] if p.startswith("[")}
    if len(sides) > 1:
        return "the targets must be all adjectives or all nouns. Write a pattern for each."
    if sum(p.endswith("?") for p in [*earlier, part]) > MOST_OPTIONAL:
        return f"at most {MOST_OPTIONAL} slots can be optional. Write two patterns."
    return None


def _fold_words(part: str) -> str:
    return "|".join(
        each if each.strip("[]?") in _SYMBOLS else fold(each) for each in part.split("|")
    )
