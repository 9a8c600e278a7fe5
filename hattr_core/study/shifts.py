"""One word with each of its attested partners: how the partner shifts the reading."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from hattr_core.attributes import SYNONYMS
from hattr_core.lexicon import american, lexicon
from hattr_core.model.examples import EXAMPLES
from hattr_core.model.selection import Selected, Vectors
from hattr_core.model.space import Item, Model
from hattr_core.patterns import Side
from hattr_core.study.attested import OTHER, answers, habitual, partners, phrase_of
from hattr_core.study.survey import beyond_chance, specificity

MOST_COLUMNS = 12

_PARTNERS = 400  # the commonest are considered
_REPEAT = 0.75  # what is left of a phrase's score for each better one with the same answer


@dataclass(frozen=True, eq=False)
class Shifts:
    """One row per phrase, grouped by answer, and one column per attribute of the model."""

    phrases: list[Item]
    pairs: list[int]
    attributes: tuple[str, ...]
    vectors: Vectors
    selected: Selected

    @property
    def shares(self) -> Vectors:
        return self.vectors / np.maximum(self.vectors.sum(axis=1, keepdims=True), 1e-12)

    @property
    def columns(self) -> list[int]:
        """The attributes to draw: the most selected first, then the largest."""
        order = np.lexsort([-self.shares.sum(axis=0), -self.selected.sum(axis=0)])
        return order[:MOST_COLUMNS].tolist()


def shifts(model: Model, side: Side, word: str, most: int, varied: bool = True) -> Shifts:
    """A lemma's commonest phrases or, if `varied`, clear and common ones of every answer."""
    attested = partners(model, side, word, _PARTNERS if varied else most)
    phrases = [phrase_of(side, word, partner) for partner in attested]
    pairs, how = np.array(list(attested.values()), dtype=int), model.settings.compose
    vectors = model.composed(how, [a for a, _ in phrases], [n for _, n in phrases])
    selected = model.select(vectors, how)
    best = np.where(selected.any(axis=1), (vectors * selected).argmax(axis=1), -1)
    rows = list(range(len(phrases)))
    if varied:
        usual = habitual(pairs.astype(float), model.store.shares(OTHER[side], list(attested)))
        rows = _varied(_telling(model, side, list(attested), vectors) * usual, best)[:most]
    sizes = Counter(best[rows].tolist())
    rows.sort(key=lambda row: (best[row] < 0, -sizes[best[row]], best[row], -pairs[row]))
    return Shifts(
        [phrases[row] for row in rows],
        pairs[rows].tolist(),
        model.attributes,
        vectors[rows],
        selected[rows],
    )


def contrasts(model: Model, phrase: Item, most: int) -> list[Item]:
    """The same adjective with other nouns: first one for each other answer, then any."""
    result = model.explain(*phrase)
    adjective = result.adjective.word
    offered = [Item(*text.split()) for text in EXAMPLES if text.startswith(f"{adjective} ")]
    offered += shifts(model, "adjective", adjective, 10).phrases
    offered = [other for other in offered if other.noun != result.noun.word]
    by_answer: dict[str, Item] = {}
    for other, answer in zip(offered, answers(model, offered), strict=True):
        if answer and answer[0] not in result.answer:
            by_answer.setdefault(answer[0], other)
    known = [other for other in offered if model.look_up("noun", other.noun).known]
    return list(dict.fromkeys([*by_answer.values(), *known]))[:most]


def _telling(model: Model, side: Side, words: list[str], vectors: Vectors) -> Vectors:
    """High for a phrase with one clear reading, which its other word neither names nor blurs."""
    largest = vectors.max(axis=1)
    clear = largest / np.maximum(vectors.sum(axis=1), 1e-12)
    strong = largest if model.settings.model == "smoothed" else np.log1p(largest)
    named = {*model.attributes, *(word for others in SYNONYMS.values() for word in others)}
    hidden = np.array([0.01 if american(word) in named else 1 for word in words])
    if side == "adjective":
        # In "light brown" the second word is hardly a noun.
        hidden = hidden * [0.01 if word in lexicon().mostly_adjectives else 1 for word in words]
        hidden = hidden * beyond_chance(model, words)[np.arange(len(words)), vectors.argmax(axis=1)]
    return clear**2 * strong * hidden * specificity(OTHER[side], words)


def _varied(scores: Vectors, best: np.ndarray) -> list[int]:
    seen = Counter[int]()
    for row in np.argsort(-scores, kind="stable").tolist():
        scores[row] *= _REPEAT ** seen[best[row]]
        seen[best[row]] += 1
    return np.lexsort([-scores, best < 0]).tolist()
