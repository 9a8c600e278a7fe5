"""The lists of Discover as tables. Phrases are cells of two words, and attributes lower case."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from hattr_core.model import Item, Model
from hattr_core.patterns import Side
from hattr_core.study import ambiguity, overturning, profiles
from hattr_core.study.illustration import illustrate
from hattr_core.study.survey import BATCH


def ambiguous(model: Model) -> pd.DataFrame:
    found = ambiguity.ambiguous(model)
    wanted = [(row.adjective, reading) for row in found for reading in (row.first, row.second)]
    examples = _examples(model, "adjective", wanted)
    columns = ["adjective", "first reading", "first example", "second reading", "second example"]
    rows = [
        (row.adjective, row.first, first, row.second, second, row.score)
        for row, first, second in zip(found, examples[::2], examples[1::2], strict=True)
    ]
    return pd.DataFrame(rows, columns=[*columns, "ambiguity"]).round(4)


def overturned(model: Model) -> pd.DataFrame:
    rows = [
        (f"{adjective} {noun}", *rest) for adjective, noun, *rest in overturning.overturned(model)
    ]
    columns = ["phrase", "adjective alone", "with the noun", "pairs", "score"]
    return pd.DataFrame(rows, columns=columns).round(4)


def typical(model: Model, side: Side, attribute: str) -> pd.DataFrame:
    found = profiles.typical(model, side, attribute)
    words = [row.word for row in found]
    hits = model.counts.hits(side, words)[:, model.attributes.index(attribute)]
    return pd.DataFrame(
        {
            side: words,
            "example": _examples(model, side, [(word, attribute) for word in words]),
            "hits": hits.astype(int),
            "typicality": [row.score for row in found],
        }
    ).round(4)


def nearest(model: Model, side: Side, word: str) -> pd.DataFrame:
    found = profiles.nearest(model, side, word)
    words = [row.word for row in found]
    leading = profiles.leading_attributes(model, side, words)
    wanted = [(near, names[0]) for near, names in zip(words, leading, strict=True)]
    return pd.DataFrame(
        {
            side: words,
            "leading attributes": ["|".join(names) for names in leading],
            "example": _examples(model, side, wanted),
            "cosine": [row.score for row in found],
        }
    ).round(4)


def predictions(
    model: Model, phrases: Sequence[Item], contexts: Sequence[str] = ()
) -> pd.DataFrame:
    """Each distinct phrase once, in order, with its count and, if given, its first context."""
    counts = Counter(phrases)
    distinct, rows = list(counts), []
    for start in range(0, len(distinct), BATCH):
        batch = distinct[start : start + BATCH]
        scores, selected = model.predict(batch)
        chosen, ranked = (
            model.names(scores, selected),
            model.names(scores, ~selected & (scores > 0)),
        )
        rows += [
            (*item, "|".join(names), "|".join(rest[:2]), _unknown(model, item), counts[item])
            for item, names, rest in zip(batch, chosen, ranked, strict=True)
        ]
    columns = ["adjective", "noun", "selected", "next best", "unknown", "count"]
    table = pd.DataFrame(rows, columns=columns)
    if contexts:
        first = dict(zip(reversed(phrases), reversed(contexts), strict=True))
        table["context"] = [first[phrase] for phrase in distinct]
    return table


def _examples(model: Model, side: Side, wanted: list[tuple[str, str]]) -> list[str]:
    return [" ".join(phrase or ()) for phrase in illustrate(model, side, wanted)]


def _unknown(model: Model, phrase: Item) -> str:
    words = model.look_up("adjective", phrase.adjective), model.look_up("noun", phrase.noun)
    return "|".join(word.typed for word in words if word.typed and not word.known)
