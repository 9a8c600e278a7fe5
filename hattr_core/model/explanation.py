"""Everything that the model found for one phrase."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hattr_core.model.lookup import Lookup
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import Settings
from hattr_core.patterns import Side
from hattr_core.store import Store

KINDS = ("adjective", "noun", "multiply", "add")
SCALE = 10  # the top of a smoothed vector, so that a product reads as a percentage


@dataclass(frozen=True, eq=False)
class Estimate:
    """Where a smoothed vector came from."""

    observed: Vectors  # the part of each component that the word's own hits account for
    neighbours: tuple[str, ...]  # the words that lent it the most


@dataclass(frozen=True, eq=False)
class Explanation:
    adjective: Lookup
    noun: Lookup
    attributes: tuple[str, ...]
    vectors: dict[str, Vectors]  # by KINDS, and "pattern" under BL-P
    selected: dict[str, tuple[str, ...]]  # for each of those vectors, best first
    by_method: dict[str, tuple[str, ...]]  # what each method selects from the composed vector
    hits: dict[Side, Vectors]  # unweighted counts
    filtered_out: bool
    settings: Settings
    store: Store = field(repr=False)
    estimates: dict[Side, Estimate] = field(default_factory=dict)  # empty for the paper's model

    @property
    def answer(self) -> tuple[str, ...]:
        return self.selected[self.settings.compose]

    @property
    def words(self) -> dict[Side, Lookup]:
        return {"adjective": self.adjective, "noun": self.noun}

    @property
    def phrase(self) -> str:
        return f"{self.adjective.word} {self.noun.word}"

    @property
    def formula(self) -> str:
        """The answer in the paper's notation, as in SIZE(ball) = enormous."""
        if not self.answer:
            return f"No attribute for {self.phrase}"
        shown = ", ".join(self.answer[:4]).upper() + ", …" * (len(self.answer) > 4)
        return f"{shown}({self.noun.word}) = {self.adjective.word}"

    def title(self, kind: str) -> str:
        """What to call one of the vectors."""
        adjective, noun = self.adjective.word, self.noun.word
        return {
            "adjective": adjective,
            "noun": noun,
            "multiply": f"{adjective} ⊙ {noun}",
            "add": f"{adjective} ⊕ {noun}",
            "pattern": f"{adjective} {noun} in one pattern",
        }[kind]

    def observed(self, kind: str) -> Vectors:
        """The part of a vector that the words' own hits account for."""
        if not self.estimates or kind == "pattern":
            return self.vectors[kind]
        adjective, noun = (self.estimates[side].observed for side in self.words)
        adjective = adjective * (not self.filtered_out)
        parts = {"adjective": adjective, "noun": noun}
        parts |= {"multiply": adjective * noun, "add": adjective + noun}
        return np.minimum(parts[kind], self.vectors[kind])

    def full_scale(self, kind: str) -> float:
        """The value that a chart's axis should reach at least: a weak estimate must look weak."""
        if not self.estimates:
            return 0.0
        return {"multiply": SCALE**2, "add": 2 * SCALE, "pattern": 0}.get(kind, SCALE)

    def leading(self, most: int = 12) -> list[str]:
        """The attributes worth drawing, in the one order that all the vectors share.

        A small inventory is shown whole. Of a large one, each vector in turn contributes its next
        largest component, starting with the one that gives the answer.
        """
        if len(self.attributes) <= most:
            return list(self.attributes)
        composed = self.vectors[self.settings.compose]
        sources = [composed, self.vectors["adjective"], self.vectors["noun"]]
        turns = sorted(
            (vector[place] == 0, rank / (2 if number == 0 else 1), number, place)
            for number, vector in enumerate(sources)
            for rank, place in enumerate(np.argsort(-vector, kind="stable")[:most].tolist())
        )
        places = list(dict.fromkeys(place for *_, place in turns))[:most]
        places.sort(key=lambda place: (-composed[place], -self.vectors["add"][place]))
        return [self.attributes[place] for place in places]

    def to_json(self) -> dict[str, Any]:
        return {
            "adjective": self.adjective.word,
            "noun": self.noun.word,
            "model": self.settings.model,
            "compose": self.settings.compose,
            "select": self.settings.method,
            "attributes": list(self.attributes),
            "vectors": {kind: _plain(vector) for kind, vector in self.vectors.items()},
            "selected": {kind: list(names) for kind, names in self.selected.items()},
            "answer": list(self.answer),
            "hits": {side: _plain(vector) for side, vector in self.hits.items()},
            "neighbours": {side: list(each.neighbours) for side, each in self.estimates.items()},
        }

    def __repr__(self) -> str:
        return f"<Explanation: {self.formula}>"


def _plain(vector: Vectors) -> list[float]:
    return [int(value) if value.is_integer() else value for value in vector.tolist()]
