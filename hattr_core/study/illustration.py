"""An attested phrase that shows a word in one of its readings."""

from collections.abc import Sequence

import numpy as np

from hattr_core.model.space import Item, Model
from hattr_core.patterns import Side
from hattr_core.study.attested import OTHER, answers, habitual, pair_counts, phrase_of
from hattr_core.study.survey import survey, top

_CHECKED = 4  # partners of each word that are put to the model


def illustrate(model: Model, side: Side, wanted: Sequence[tuple[str, str]]) -> list[Item | None]:
    """For each lemma and attribute, a phrase that the model reads so; None if there is none."""
    others, words = survey(model, OTHER[side]), [word for word, _ in wanted]
    if side == "adjective":
        pairs = pair_counts(model, words, others.words)
    else:
        distinct = list(dict.fromkeys(words))
        by_noun = pair_counts(model, others.words, distinct).T.tocsr()
        pairs = by_noun[[distinct.index(word) for word in words]]
    strengths = others.strengths.toarray()
    strengths[np.isin(others.words, model.attributes)] = 0
    own = model.vectors(side, words)
    own /= np.maximum(own.max(axis=1, keepdims=True), 1e-9)
    by_chance = model.store.shares(OTHER[side], others.words)
    tried: list[tuple[int, Item]] = []
    for number, (word, attribute) in enumerate(wanted):
        row = slice(*pairs.indptr[number : number + 2])
        places, column = pairs.indices[row], model.attributes.index(attribute)
        products = strengths[places] * own[number]
        share = products[:, column] / np.maximum(products.sum(axis=1), 1e-9)
        scores = habitual(pairs.data[row], by_chance[places]) * others.familiarity[places]
        scores *= strengths[places, column] * share**2 * others.specificity[places]
        partners = (others.words[places[place]] for place in top(scores, _CHECKED))
        tried += [(number, phrase_of(side, word, partner)) for partner in partners]
    found: list[Item | None] = [None] * len(wanted)
    for (number, phrase), answer in zip(tried, answers(model, [p for _, p in tried]), strict=True):
        if found[number] is None and answer[:1] == [wanted[number][1]]:
            found[number] = phrase
    return found
