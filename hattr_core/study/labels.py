"""People's labels, which overrule the model's for one line or for every line of a phrase."""

from collections.abc import Collection
from typing import TypeAlias

import numpy as np
import pandas as pd

from hattr_core.attributes import EVERYDAY, wide
from hattr_core.errors import InputError
from hattr_core.lexicon import american
from hattr_core.model import Model
from hattr_core.store import Store
from hattr_core.store.phrase_counts import phrase_keys
from hattr_core.study.answers import OUTSIDE, kept, to_ask, under
from hattr_core.tables import Columns, FileOrPath, open_file
from hattr_core.tables.gold import Gold, known_attributes, read_gold
from hattr_core.uses import Use

Labels: TypeAlias = Gold | pd.DataFrame | FileOrPath | None


def read_labels(labels: Labels, columns: Columns = None) -> Gold | None:
    """Read people's labels. Raises InputError unless they are a gold set of phrases."""
    if labels is None or (isinstance(labels, pd.DataFrame) and labels.empty):
        return None
    gold = (
        labels if isinstance(labels, Gold) else read_gold(open_file(labels, columns, "The labels"))
    )
    if not (gold.kind == "phrases" and gold.has_attributes):
        raise InputError(f"{gold.name} needs the columns adjective, noun and attributes.")
    return gold


def allowed(attributes: Collection[str]) -> Collection[str]:
    """Name the labels that count. Under a whole set, everyday or wide, those of the other do."""
    is_whole = set(attributes) >= set(EVERYDAY) or set(attributes) >= set(wide())
    return known_attributes() if is_whole else attributes


def labelled(
    rows: pd.DataFrame, model: Model, gold: Gold | None, store: Store | None
) -> pd.DataFrame:
    """Overrule lines with people's labels, and add the columns source and checked.

    A line's own label comes before its phrase's. It replaces the attributes, and the reading and
    source if it has them. Sentences come from `store` or, without one, from a column sentence.
    """
    rows = rows.assign(checked=False)
    if gold and len(items := _items(rows, model, gold, store)):
        old, names = rows.loc[items.index], allowed(model.attributes)
        joined = {use: "|".join(sorted(gold.labels[use] & set(names))) for use in set(items)}
        readings = list(map(gold.readings.get, items, old["reading"]))
        causes = [
            OUTSIDE if gold.labels[item] else "idiom" if reading == "idiom" else "none applies"
            for item, reading in zip(items, readings, strict=True)
        ]
        basic = [
            gold.sources.get(item) or (reading == "literal" and _basic(gold.labels[item])) or models
            for item, reading, models in zip(items, readings, old["basic"], strict=True)
        ]
        rows.loc[items.index] = old.assign(
            attributes=[joined[item] for item in items],
            reading=readings,
            basic=basic,
            cause=causes,
            confidence=np.nan,
            checked=True,
        )
    return rows.assign(
        source=rows["basic"].mask(rows["reading"] == "literal", ""),
        cause=rows["cause"].where(rows["attributes"] == "", ""),
    )


def label_phrases(phrases: pd.DataFrame, model: Model, gold: Gold | None) -> pd.DataFrame:
    """Answer and overrule adjectives and nouns that have no sentences."""
    return labelled(under(phrases.join(kept(Store.shipped(), phrases)), model), model, gold, None)


def _basic(labels: frozenset[str]) -> str:
    """Name the basic sense of a literal use, which is its own attribute."""
    return next((name for name in EVERYDAY if name in labels), "")


def _items(rows: pd.DataFrame, model: Model, gold: Gold, store: Store | None) -> pd.Series:
    """Find the gold item of each line that has one."""
    phrases: dict[str, Use] = {}
    lines = {}
    for use in gold.labels:  # a label holds for other inflections, unless they have their own
        lemmas = model.look_up("adjective", use.adjective), model.look_up("noun", use.noun)
        key = " ".join(american(each.word) for each in lemmas)
        exact = " ".join(map(american, use.words))
        if use.sentence:
            lines.update({(each, use.context): use for each in (key, exact)})
        else:
            phrases.setdefault(key, use)
            phrases[exact] = use
    keys = phrase_keys(rows)
    found = {row: phrases[key] for row, key in keys[keys.isin(list(phrases))].items()}
    some = rows[keys.isin([key for key, _ in lines])]
    if store and store.phrases.has_lines:
        uses = to_ask(store, some)
    else:
        uses = [] if "sentence" not in some else list(map(Use, *some[list(Use._fields)].T.values))
    for row, use in zip(some.index, uses, strict=False):
        if item := lines.get((keys[row], use.context)):
            found[row] = item
    return pd.Series(found, dtype=object)
