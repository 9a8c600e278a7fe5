"""The vector space of one store under some settings: vectors, then composition, then selection."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hattr_core.errors import InputError
from hattr_core.model import filters
from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.explanation import Explanation
from hattr_core.model.lookup import Lookup, look_up
from hattr_core.model.scorers import Judgement
from hattr_core.model.selection import METHODS, Selected, Vectors
from hattr_core.model.settings import Settings
from hattr_core.model.smoothing import Interpretation
from hattr_core.model.typed import use_in, with_nouns
from hattr_core.model.vectors import Counts
from hattr_core.patterns import SIDES, Side
from hattr_core.store import Store
from hattr_core.uses import Use


class Prediction(NamedTuple):
    """Two arrays with a row for each item and a column for each attribute."""

    scores: Vectors
    selected: Selected


def explain(
    adjective: str, noun: str | None = None, store: Path | str | None = None, **settings: Any
) -> Explanation:
    """Explain one use on the store in a folder, under any of the fields of Settings.

    Without `noun`, the first argument is a phrase or sentence, as `typed.use_in` reads it.
    """
    use = use_in(adjective) if noun is None else Use(adjective, noun)
    return Model(Store.open(store), Settings(**settings)).explain(*use)


class Model:
    """A store with settings: the object that predicts and explains.

    It is cheap to make, and remembers the words that it has seen.

    Args:
        store: The corpus counts.
        settings: By default, the store's own defaults.

    Raises:
        InputError: The settings name an attribute or a subcorpus that the store lacks, or
            something that only the other model has.

    >>> model = Model(Store.open(), Settings(model="paper"))
    >>> list(model.names(*model.predict([Use("red", "apples")])))
    [['color']]
    """

    def __init__(self, store: Store, settings: Settings | None = None) -> None:
        self.store, self.counts = store, Counts(store, settings or Settings())
        self.settings = replace(self.counts.settings, subcorpus=self.counts.subcorpus)
        self.attributes = self.counts.attributes
        self.scorer = self.settings.scorer(self.counts)
        self._lookups: dict[tuple[Side, str], Lookup] = {}

    def look_up(self, side: Side, typed: str) -> Lookup:
        """Find the lemma of an adjective or a noun as someone typed it."""
        if (side, typed) not in self._lookups:
            self._lookups[side, typed] = look_up(self.store, side, typed, self.scorer.knows)
        return self._lookups[side, typed]

    def vectors(self, side: Side, words: Sequence[str]) -> Vectors:
        """Give each lemma's vector: zeros for an uncounted word or a filtered adjective."""
        vectors = self._rounded(self.scorer.vectors(side, words))
        return vectors * self._usable(words)[:, None] if side == "adjective" else vectors

    def composed(self, how: str, adjectives: Sequence[str], nouns: Sequence[str]) -> Vectors:
        """Compose each pair of lemmas by one of COMPOSITIONS."""
        composition, words = COMPOSITIONS[how], {"adjective": adjectives, "noun": nouns}
        if composition.combine is None:
            passing = filters.passing(self.counts, adjectives)[:, None]
            return self._rounded(self.counts.triples(adjectives, nouns) * passing)
        vectors = (self.vectors(side, words[side]) for side in composition.sides)
        return self._rounded(composition.combine(*vectors))

    def select(self, vectors: Vectors, kind: str, method: str | None = None) -> Selected:
        """Apply a selection method, by default the settings', to vectors of one composition."""
        return METHODS[method or self.settings.method].select(vectors, self.settings.limits(kind))

    def predict(self, items: Sequence[Use]) -> Prediction:
        """Score and select attributes for phrases or single words, as they were typed.

        Under Auto and the product, a phrase's scores are the pair step's probabilities in per
        cent. Otherwise they are its composed vector, and a single word's are its own vector.

        Args:
            items: Uses, or pairs of an adjective and a noun. Only the pair step reads a
                sentence; otherwise it can supply a missing noun. An unknown word is no error.

        Returns:
            The scores and the selection, with columns in the order of `attributes`.

        Raises:
            InputError: A sentence lacks its adjective.
        """
        return self._predict(self._batch(items))

    def interpret(self, items: Sequence[Use]) -> list[Interpretation]:
        """Give each phrase's reading, and the confidence in what `predict` selects.

        Args:
            items: As for `predict`.

        Raises:
            InputError: The model gives no readings.

        >>> Model(Store.open()).interpret([Use("icy", "stare")])[0][1:3]
        ('figurative', 'temperature')
        """
        return self.predict_and_interpret(items)[1]

    def predict_and_interpret(
        self, items: Sequence[Use]
    ) -> tuple[Prediction, list[Interpretation]]:
        """Do both `predict` and `interpret` in the time of one."""
        batch = self._batch(items)
        if batch.judgement is None:
            raise InputError("The paper's model gives no readings. Choose the smoothed model.")
        prediction = self._predict(batch)
        return prediction, batch.judgement.interpret(prediction.selected)

    def names(self, scores: Vectors, shown: Selected) -> Iterator[list[str]]:
        """List the attributes that `shown` marks in each row: best first, ties alphabetical.

        Args:
            scores: A row of scores for each item, none of them negative.
            shown: A mask of the same shape, such as the selection that `predict` returns.
        """
        alphabet = np.argsort(self.attributes)
        order = alphabet[
            np.argsort(-np.where(shown, scores, -1)[:, alphabet], axis=1, kind="stable")
        ]
        counts = shown.sum(axis=1)
        ranked = np.array(self.attributes, dtype=object)[order[:, : counts.max(initial=0)]]
        return (row[:count] for row, count in zip(ranked.tolist(), counts.tolist(), strict=True))

    def explain(self, adjective: str, noun: str, sentence: str = "") -> Explanation:
        """Give the vectors and the answer for one use. Inflected words will do.

        Raises:
            InputError: The sentence lacks the adjective.

        >>> Model(Store.open(), Settings(model="paper")).explain("red", "apples").formula
        'COLOR(apple) = red'
        """
        use = Use(adjective, noun, sentence).marked()
        words = [self.look_up(*each) for each in zip(SIDES, use.words, strict=True)]
        batch, how = _Batch(self, [use]), self.settings.composition

        def answer(kind: str, method: str | None = None) -> tuple[str, ...]:
            return tuple(next(self.names(*batch.answer(kind, method))))

        vectors = {kind: batch.vectors(kind)[0] for kind in (*SIDES, "multiply", "add", how)}
        selected = {kind: answer(kind) for kind in vectors}
        judged: dict[str, Any] = {}
        is_overruled = False
        if judgement := batch.judgement:
            detail = judgement.detail(batch.answer(how).selected)
            judged = {
                "probabilities": judgement.probabilities[0],
                "interpretation": detail.interpretation,
            }
            if self.settings.takes_pair_step():
                judged |= detail._asdict()
                is_overruled = self._overrules(judgement, detail.interpretation, vectors[how])
        result = Explanation(
            adjective=words[0],
            noun=words[1],
            attributes=self.attributes,
            vectors=vectors,
            selected=selected,
            by_method={method: answer(how, method) for method in self.settings.methods},
            hits={s: self.counts.hits(s, [w.word])[0] for s, w in zip(SIDES, words, strict=True)},
            filtered_out=not filters.passing(self.counts, batch.adjectives)[0],
            settings=self.settings,
            store=self.store,
            sentence=use.sentence,
            **judged,
        )
        return result.with_pair_step() if is_overruled else result

    def _batch(self, items: Sequence[Use]) -> "_Batch":
        uses = [item if isinstance(item, Use) else Use(*item) for item in items]
        return _Batch(self, uses if self.settings.takes_pair_step() else with_nouns(uses))

    def _predict(self, batch: "_Batch") -> Prediction:
        """Answer each phrase by the settings' composition, and each single word by its vector."""
        how = self.settings.composition
        kinds = np.array(
            [how if use.kind == "phrase" or use.sentence else use.kind for use in batch.uses]
        )
        scores = np.zeros((len(kinds), len(self.attributes)))
        selected = np.zeros(scores.shape, dtype=bool)
        for kind in set(kinds.tolist()):
            rows = kinds == kind
            part = batch if rows.all() else _Batch(self, list(compress(batch.items, rows)))
            scores[rows], selected[rows] = part.answer(kind)
        return Prediction(scores, selected)

    def _overrules(self, judgement: Judgement, found: Interpretation, product: Vectors) -> bool:
        """Tell whether one phrase's pair step differs from what its product alone suggests."""
        if judgement.selected.any():
            return bool(judgement.probabilities.argmax() != product.argmax())
        return found.absence in ("idiom", "name") or bool(self.select(product, "multiply").any())

    def _usable(self, adjectives: Sequence[str]) -> NDArray[np.bool_]:
        """Mark the adjectives that are not empty and that pass the filter."""
        return filters.passing(self.counts, adjectives) & np.fromiter(map(bool, adjectives), bool)

    def _rounded(self, vectors: Vectors) -> Vectors:
        """Round, so that three hits under a weight of 0.1 tie with 0.3 and reach that threshold."""
        whole = all(weight == int(weight) for _, weight in self.settings.weights)
        return vectors if whole else np.round(vectors, 9)


class _Batch:
    """Some typed uses under one model. Their vectors and judgement are computed once."""

    def __init__(self, model: Model, items: Sequence[Use]) -> None:
        self.model, self.items = model, items
        self.adjectives = [model.look_up("adjective", item[0]).word for item in items]
        self.nouns = [model.look_up("noun", item[1]).word for item in items]
        is_read = model.settings.takes_pair_step()
        sentences = (item.sentence if is_read and item.adjective else "" for item in self.items)
        self.uses = list(map(Use, self.adjectives, self.nouns, sentences))
        self._vectors: dict[str, Vectors] = {}

    @cached_property
    def judgement(self) -> Judgement | None:
        if not self.model.scorer.has_readings:
            return None
        has_capitals = np.array([item.has_capitals for item in self.items], dtype=bool)
        return self.model.scorer.judge(self.uses, has_capitals, self.model._usable(self.adjectives))

    def vectors(self, kind: str) -> Vectors:
        if kind not in self._vectors:
            self._vectors[kind] = self.model.composed(kind, self.adjectives, self.nouns)
        return self._vectors[kind]

    def answer(self, kind: str, method: str | None = None) -> Prediction:
        """Choose the answer under one composition. Both `explain` and `predict` get it here."""
        if self.model.settings.takes_pair_step(kind, method) and self.judgement:
            return Prediction(self.judgement.probabilities, self.judgement.selected)
        return Prediction(self.vectors(kind), self.model.select(self.vectors(kind), kind, method))
