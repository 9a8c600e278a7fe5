"""Everything that the model found for one use."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.lookup import Lookup
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing import Interpretation
from hattr_core.model.smoothing.cues import Cue
from hattr_core.model.smoothing.interpretation import LiveReading
from hattr_core.model.wording import say
from hattr_core.patterns import Side
from hattr_core.store import Store
from hattr_core.uses import Use


@dataclass(frozen=True, eq=False)
class Explanation:
    """One use's vectors, and what is selected from them.

    Attributes:
        vectors: By kind: "adjective", "noun", "multiply", "add" and the chosen composition.
            "pair" joins them where the pair step changes the product's answer.
        selected: The attributes selected from each of those vectors, best first.
        by_method: What each selection method would answer.
        hits: Each word's unweighted counts.
        filtered_out: Whether the target filter drops the adjective.
        interpretation: The reading and the confidence; None if the model gives no readings.
        probabilities: The pair step's, in per cent; None if the model has no pair step.
        sentence: The sentence or longer phrase, with the adjective in square brackets, or "".
        live_readings: Both readings of an ambiguous use, the likelier first; otherwise none.
        cues: The words of the sentence that decided the answer, the strongest first.
    """

    adjective: Lookup
    noun: Lookup
    attributes: tuple[str, ...]
    vectors: dict[str, Vectors]
    selected: dict[str, tuple[str, ...]]
    by_method: dict[str, tuple[str, ...]]
    hits: dict[Side, Vectors]
    filtered_out: bool
    settings: Settings
    store: Store = field(repr=False)
    interpretation: Interpretation | None = None
    probabilities: Vectors | None = None
    sentence: str = ""
    live_readings: tuple[LiveReading, ...] = ()
    cues: tuple[Cue, ...] = ()

    @property
    def use(self) -> Use:
        """The words and the sentence, as they were typed."""
        return Use(self.adjective.typed, self.noun.typed, self.sentence)

    @property
    def is_read_in_sentence(self) -> bool:
        """Whether there is a sentence, and the answer rests on it."""
        return bool(self.sentence) and self.settings.takes_pair_step()

    @property
    def answer(self) -> tuple[str, ...]:
        """The attributes selected under the settings' composition, best first."""
        return self.selected[self.settings.composition]

    @property
    def deciding(self) -> str:
        """The kind of the vector whose longest bar is the answer."""
        return "pair" if "pair" in self.vectors else self.settings.composition

    @property
    def is_estimated(self) -> bool:
        """Whether the words' vectors are estimates, and not counts."""
        return self.settings.scorer.is_learned

    @property
    def probability_of_none(self) -> float:
        """The pair step's probability, in per cent, that no chosen attribute applies."""
        assert self.probabilities is not None, "this model has no pair step"
        return max(0.0, round(100 - float(self.probabilities.sum()), 1))

    @property
    def unknown(self) -> dict[Side, Lookup]:
        """The words that were typed, and that the model does not know.

        In a sentence that is read, the word described may have capitals, and be any name.
        """
        sentence = self.sentence if self.is_read_in_sentence else ""
        use = Use(self.adjective.word, self.noun.word, sentence)
        words = list(self.words.items())[: len(use.common_words)]
        return {side: word for side, word in words if word.typed and not word.known}

    @property
    def words(self) -> dict[Side, Lookup]:
        """Both words, by side."""
        return {"adjective": self.adjective, "noun": self.noun}

    @property
    def lemmas(self) -> dict[str, str]:
        """Both lemmas, by side."""
        return {side: word.word for side, word in self.words.items()}

    @property
    def phrase(self) -> str:
        """The two lemmas as text, such as "hot soup"."""
        return f"{self.adjective.word} {self.noun.word}".strip()

    @property
    def formula(self) -> str:
        """The answer in the paper's notation, as in SIZE(ball) = enormous."""
        if self.unknown and not self.is_estimated:
            named = (f"{side} “{word.typed}”" for side, word in self.unknown.items())
            return f"Unknown {' and '.join(named)}"
        shown = [*self.answer[:4], "…"] if len(self.answer) > 4 else self.answer
        code = "formula" if self.answer else "no formula"
        if not self.noun.word:
            code += " without noun"
        words = self.lemmas
        if self.interpretation and self.interpretation.absence in ("idiom", "name"):
            words = {side: word.typed for side, word in self.words.items()}  # not "cold foot"
        return say(code, attributes=", ".join(shown).upper(), **words)

    def with_pair_step(self) -> "Explanation":
        """Show the pair step even if it agrees with the product, which is blind to a sentence."""
        if self.probabilities is None or not self.settings.takes_pair_step():
            return self
        # The bars have as many digits as the confidence, so that the two read alike.
        vectors, selected = {"pair": self.probabilities.round(1)}, {"pair": self.answer}
        return replace(self, vectors=self.vectors | vectors, selected=self.selected | selected)

    def title(self, kind: str) -> str:
        """Name one of the vectors."""
        if kind == "pair":
            return say("in sentence" if self.sentence else "as pair", phrase=self.phrase)
        return COMPOSITIONS[kind].heading.format_map(
            self.lemmas | {"noun": self.noun.word or say("no noun")}
        )

    def full_scale(self, kind: str) -> float:
        """Give the largest value that an estimate can have, or 0 for counts, which have none."""
        if kind == "pair":
            return 100
        composition = COMPOSITIONS[kind]
        largest = [self.settings.scorer.scale] * len(composition.sides)
        return float(composition.combine(*largest)) if composition.combine else 0

    def leading(self, most: int = 12) -> list[str]:
        """List the attributes worth drawing, in the one order that all the vectors share.

        A small set of attributes is shown whole. For a large one, the vectors take turns to add
        their next largest component. The vector that gives the answer gets two turns a round.
        """
        if len(self.attributes) <= most:
            return list(self.attributes)
        composed = self.vectors[self.deciding]
        sources = [composed, self.vectors["adjective"], self.vectors["noun"]]
        turns = sorted(
            (vector[index] == 0, rank / (2 if number == 0 else 1), number, index)
            for number, vector in enumerate(sources)
            for rank, index in enumerate(np.argsort(-vector, kind="stable")[:most].tolist())
        )
        indices = list(dict.fromkeys(index for *_, index in turns))[:most]
        indices.sort(key=lambda index: (-composed[index], -self.vectors["add"][index]))
        return [self.attributes[index] for index in indices]

    def to_json(self) -> dict[str, Any]:
        """Give what `hattr explain --json` prints."""
        return {
            "adjective": self.adjective.word,
            "noun": self.noun.word,
            "sentence": self.sentence,
            "model": self.settings.model,
            "compose": self.settings.composition,
            "select": self.settings.method,
            "attributes": list(self.attributes),
            "vectors": {kind: _plain(vector) for kind, vector in self.vectors.items()},
            "selected": {kind: list(names) for kind, names in self.selected.items()},
            "answer": list(self.answer),
            "hits": {side: _plain(vector) for side, vector in self.hits.items()},
            "unknown": list(self.unknown),
            "chances": None if self.probabilities is None else _plain(self.probabilities),
            **(self.interpretation._asdict() if self.interpretation else {}),
            "live_readings": [each._asdict() for each in self.live_readings],
            "cues": [cue.word for cue in self.cues],
        }

    def __repr__(self) -> str:
        return f"<Explanation: {self.formula}>"


def _plain(vector: Vectors) -> list[float]:
    return [int(value) if value.is_integer() else value for value in vector.tolist()]
