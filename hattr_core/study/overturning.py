"""Attested phrases in which the noun overturns the adjective's first reading."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from hattr_core.model.selection import Vectors
from hattr_core.model.smoothing.vocabulary import vocabulary
from hattr_core.model.space import Item, Model
from hattr_core.study.ambiguity import MOST, rivals
from hattr_core.study.attested import answers, habitual, pair_counts
from hattr_core.study.survey import survey, top

_ADJECTIVES = 50  # the most ambiguous are tried
_READINGS = 3  # of each, beside its first
_CHECKED = 20  # nouns of each that are put to the model
_SUBSTITUTES = 150  # the nearest adjectives that may stand in for it
_NEARNESS = 0.1  # a substitute's say falls by e for each such step in cosine
_KNOWN = 8000  # the frequent adjectives among which they are sought
_CLOSE = 150  # the say of one substitute at a cosine of 0.5
_REPEAT = 0.65  # what is left of a phrase's score for each better one with the same adjective


class Overturned(NamedTuple):
    adjective: str
    noun: str
    alone: str  # the adjective's largest component
    together: str  # the phrase's
    pairs: int
    score: float


def overturned(model: Model) -> list[Overturned]:
    """Phrases for which the model selects another attribute and not the first; the best first."""
    tried = sorted(_promising(model), key=lambda row: -row.score)
    phrases = [Item(row.adjective, row.noun) for row in tried]
    rows, seen = [], Counter[str]()
    for row, answer in zip(tried, answers(model, phrases), strict=True):
        if answer[:1] == [row.together] and row.alone not in answer:
            rows.append(row._replace(score=row.score * _REPEAT ** seen[row.adjective]))
            seen[row.adjective] += 1
    return sorted(rows, key=lambda row: -row.score)[:MOST]


def _promising(model: Model) -> list[Overturned]:
    """Habitual pairs whose noun has one of the adjective's other readings more than its first."""
    adjectives, nouns = survey(model, "adjective"), survey(model, "noun")
    surest, ambiguity = rivals(model)
    rows = top(ambiguity.max(axis=1), _ADJECTIVES)
    words = [adjectives.words[row] for row in rows]
    pairs, has = pair_counts(model, words, nouns.words), nouns.strengths.toarray()
    by_chance = model.store.shares("noun", nouns.words)
    usable = ~np.isin(nouns.words, model.attributes) * nouns.familiarity**0.5
    substitutes = _Substitutes(model, words, nouns.words)
    found = []
    for number, row in enumerate(rows):
        first = int(adjectives.profiles[[row]].toarray().argmax())
        readings = ambiguity[row].copy()
        readings[surest[row]] = readings.max()
        readings[first] = 0
        # There is nothing to overturn in a first reading that is itself noise.
        readings *= adjectives.strengths[[row]].toarray()[0, first] ** 0.5
        others = top(readings, _READINGS)
        if not others:
            continue
        attested = pairs[[number]]
        places, counts = attested.indices, attested.data
        votes = substitutes.votes(number, [first, *others])[places]
        lead = np.maximum(has[np.ix_(places, others)] - has[places, first][:, None], 0)
        pull = (
            readings[others] * np.sqrt(lead) * (votes[:, 1:] / (votes[:, 1:] + votes[:, :1])) ** 4
        )
        scores = pull.max(axis=1) * habitual(counts, by_chance[places]) * usable[places]
        found += [
            Overturned(
                words[number],
                nouns.words[places[place]],
                model.attributes[first],
                model.attributes[others[pull[place].argmax()]],
                int(counts[place]),
                float(scores[place]),
            )
            for place in top(scores, _CHECKED)
        ]
    return found


class _Substitutes:
    """The corpus's own vote: "hot sauce" is about taste, since there is "spicy sauce" too."""

    def __init__(self, model: Model, words: list[str], nouns: list[str]) -> None:
        adjectives = vocabulary("adjective")
        known = adjectives.vectors(adjectives.words[:_KNOWN])
        cosines = adjectives.vectors(words) @ known.T
        # The nearest of all is the word itself.
        self._near = np.argsort(-cosines, axis=1, kind="stable")[:, 1 : _SUBSTITUTES + 1]
        self._say = np.exp(np.take_along_axis(cosines, self._near, axis=1) / _NEARNESS)
        self._reading = (
            Model(model.store, model.settings.under("smoothed")).vectors(
                "adjective", adjectives.words[:_KNOWN]
            )
            / 10
        )
        self._usage = pair_counts(model, adjectives.words[:_KNOWN], nouns).log1p()

    def votes(self, number: int, columns: list[int]) -> Vectors:
        """Noun by attribute: how much it is used with one word's substitutes for that reading."""
        near = self._near[number]
        say = self._reading[np.ix_(near, columns)] ** 2 * self._say[number][:, None]
        votes = self._usage[near].T @ (say / np.maximum(say.sum(axis=0), 1e-9)) + 0.05
        # A reading without close substitutes has little say: no color word is like warm.
        return votes * np.clip(say.sum(axis=0) / _CLOSE, 1e-6, 1)
