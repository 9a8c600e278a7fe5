"""A store seen through some settings: the model that everything else asks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hattr_core.model import composition, selection
from hattr_core.model.counts import Counts
from hattr_core.model.explanation import Explanation
from hattr_core.model.lookup import Lookup, look_up
from hattr_core.model.selection import Selected, Vectors
from hattr_core.model.settings import Settings, default_model
from hattr_core.model.smoothing.estimates import Smoothing, auto_rule
from hattr_core.model.smoothing.vocabulary import vocabulary
from hattr_core.patterns import Side
from hattr_core.store import Store

_BATCH = 2500  # words at a time, which bounds the smoothed model's working memory


class Item(NamedTuple):
    """A phrase, or a single word with "" for the other."""

    adjective: str
    noun: str


class Prediction(NamedTuple):
    """One row per item, one column per attribute."""

    scores: Vectors
    selected: Selected


def explain(
    adjective: str, noun: str, store: Path | str | None = None, **settings: Any
) -> Explanation:
    """One phrase, under any of the fields of Settings."""
    return Model(Store.open(store), Settings(**settings)).explain(adjective, noun)


class Model:
    """Cheap to make. It remembers the words that it has seen, so keep one only for a job."""

    def __init__(self, store: Store, settings: Settings | None = None) -> None:
        self.store = store
        settings = settings or Settings()
        model = settings.model or default_model(store, settings.subcorpus)
        self.counts = Counts(store, replace(settings, model=model))
        self.settings = replace(self.counts.settings, subcorpus=self.counts.subcorpus)
        self.attributes = self.counts.attributes
        self._smoothing = Smoothing(self.counts) if self.settings.model == "smoothed" else None
        self._vectors: dict[Side, dict[str, Vectors]] = {"adjective": {}, "noun": {}}
        self._lemmas: dict[tuple[Side, str], Lookup] = {}

    @classmethod
    def general_english(cls, settings: Settings) -> "Model":
        """The smoothed model on the whole shipped store, with other settings as given."""
        return cls(Store.shipped(), replace(settings, model="smoothed", subcorpus=None))

    def look_up(self, side: Side, typed: str) -> Lookup:
        if (side, typed) not in self._lemmas:
            estimable = vocabulary(side).index if self._smoothing else ()
            self._lemmas[side, typed] = look_up(self.store, side, typed, estimable)
        return self._lemmas[side, typed]

    def vectors(self, side: Side, words: Sequence[str]) -> Vectors:
        """One row per lemma; zeros for an unknown word, or an adjective that is filtered out."""
        known = self._vectors[side]
        new = [word for word in dict.fromkeys(words) if word not in known]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            vectors = (self._smoothing or self.counts).vectors(side, batch)
            if side == "adjective":
                vectors *= self.counts.passing(batch)[:, None]
            known.update(zip(batch, self._rounded(vectors), strict=True))
        return np.array([known[word] for word in words]).reshape(len(words), len(self.attributes))

    def composed(self, how: str, adjectives: Sequence[str], nouns: Sequence[str]) -> Vectors:
        """One row per pair of lemmas, by one of COMPOSITIONS."""
        if how == "adjective":
            return self.vectors("adjective", adjectives)
        if how == "noun":
            return self.vectors("noun", nouns)
        if how == "pattern":
            passing = self.counts.passing(adjectives)[:, None]
            return self._rounded(self.counts.triples(adjectives, nouns) * passing)
        return self._compose(
            how, self.vectors("adjective", adjectives), self.vectors("noun", nouns)
        )

    def select(self, vectors: Vectors, kind: str, method: str | None = None) -> Selected:
        """Apply a selection method, by default the settings', to vectors of one of COMPOSITIONS."""
        method = method or self.settings.method
        if method == "auto":
            return selection.auto(vectors, *auto_rule(kind, self.attributes))
        if method == "tsel":
            return selection.tsel(vectors, self.settings.threshold)
        return {"mpc": selection.mpc, "esel": selection.esel, "msel": selection.msel}[method](
            vectors
        )

    def predict(self, items: Sequence[Item]) -> Prediction:
        """Scores and selections for words as they were typed. A single word has its own vector."""
        adjectives = np.array([self.look_up("adjective", a).word for a, _ in items], dtype=object)
        nouns = np.array([self.look_up("noun", n).word for _, n in items], dtype=object)
        kinds = np.where(
            nouns == "", "adjective", np.where(adjectives == "", "noun", self.settings.compose)
        )
        scores = np.zeros((len(items), len(self.attributes)))
        selected = np.zeros(scores.shape, dtype=bool)
        for kind in set(kinds.tolist()):
            rows = kinds == kind
            vectors = self.composed(kind, adjectives[rows].tolist(), nouns[rows].tolist())
            scores[rows], selected[rows] = vectors, self.select(vectors, kind)
        return Prediction(scores, selected)

    def names(self, scores: Vectors, shown: Selected) -> Iterator[list[str]]:
        """Row by row, the names of the shown attributes: best first, ties alphabetical."""
        alphabet = np.argsort(self.attributes)
        order = alphabet[
            np.argsort(-np.where(shown, scores, -1)[:, alphabet], axis=1, kind="stable")
        ]
        counts = shown.sum(axis=1)
        ranked = np.array(self.attributes, dtype=object)[order[:, : counts.max(initial=0)]]
        return (row[:count] for row, count in zip(ranked.tolist(), counts.tolist(), strict=True))

    def explain(self, adjective: str, noun: str) -> Explanation:
        words: dict[Side, Lookup] = {
            "adjective": self.look_up("adjective", adjective),
            "noun": self.look_up("noun", noun),
        }
        vectors: dict[str, Vectors] = {s: self.vectors(s, [w.word])[0] for s, w in words.items()}
        for how in ("multiply", "add"):
            vectors[how] = self._compose(how, vectors["adjective"], vectors["noun"])
        if self.settings.compose == "pattern":
            lemmas = ([word.word] for word in words.values())
            vectors["pattern"] = self.composed("pattern", *lemmas)[0]

        def chosen(kind: str, method: str | None = None) -> tuple[str, ...]:
            vector = vectors[kind][None]
            return tuple(next(self.names(vector, self.select(vector, kind, method))))

        answer = [self.attributes.index(name) for name in chosen(self.settings.compose)[:2]]
        estimates = {
            side: self._smoothing.estimate(side, word.word, answer)
            for side, word in words.items()
            if self._smoothing
        }
        return Explanation(
            adjective=words["adjective"],
            noun=words["noun"],
            attributes=self.attributes,
            vectors=vectors,
            selected={kind: chosen(kind) for kind in vectors},
            by_method={m: chosen(self.settings.compose, m) for m in self.settings.methods},
            hits={side: self.counts.hits(side, [word.word])[0] for side, word in words.items()},
            filtered_out=not self.counts.passing([words["adjective"].word])[0],
            settings=self.settings,
            store=self.store,
            estimates=estimates,
        )

    def lenders(self, side: Side, word: str, attribute: str) -> tuple[str, ...]:
        """The similar words behind an estimate, the one that did most for the attribute first."""
        if self._smoothing is None:
            return ()
        return self._smoothing.estimate(side, word, [self.attributes.index(attribute)]).neighbours

    def _compose(self, how: str, adjectives: Vectors, nouns: Vectors) -> Vectors:
        operation = composition.multiply if how == "multiply" else composition.add
        return self._rounded(operation(adjectives, nouns))

    def _rounded(self, vectors: Vectors) -> Vectors:
        """Under a weight of 0.1, three hits must still tie with 0.3 and reach that threshold."""
        whole = all(weight == int(weight) for _, weight in self.settings.weights)
        return vectors if whole else np.round(vectors, 9)
