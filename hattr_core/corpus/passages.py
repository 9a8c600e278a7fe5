"""What every reader yields: raw text to be tagged, or tokens that bring their own tags."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class WordClass(IntEnum):
    """The few distinctions that the patterns need. Every tagset is mapped onto these."""

    BREAK = 0  # not a token: the end of a sentence or document
    OTHER = 1
    PUNCTUATION = 2
    NOUN = 3  # common and singular
    PLURAL = 4  # common and plural
    ADJECTIVE = 5  # positive degree
    GRADED = 6  # comparative or superlative adjective
    ADVERB = 7
    DETERMINER = 8  # what Penn tags DT
    POSSESSIVE = 9  # 's or ' as a token of its own
    VERB = 10


class Origin(NamedTuple):
    """Which document a text belongs to, and where that is published."""

    number: int  # counts the documents begun in the shard; 0 continues the shard before
    url: str = ""


@dataclass(frozen=True)
class Raw:
    """Untagged documents, or parts of them. A blank line in a text is a break."""

    titles: list[str]
    texts: list[str]
    origins: list[Origin] = field(default_factory=list, compare=False)  # one for each title


@dataclass(frozen=True)
class Tagged:
    """Tokens with their classes; a BREAK, whose word is empty, stands between sentences."""

    words: pa.StringArray
    classes: NDArray[np.uint8]
    titles: list[str]
    title_starts: NDArray[np.int64]  # each document's first token, ascending from 0
    origins: list[Origin] = field(default_factory=list, compare=False)  # one for each title


Passage = Raw | Tagged
