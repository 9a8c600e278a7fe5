"""Attributes and readings for phrases: the general-English model's, unless people gave some."""

import numpy as np
import pandas as pd

from hattr_core.attributes import EVERYDAY
from hattr_core.errors import InputError
from hattr_core.lexicon import american
from hattr_core.model import Item, Model, Settings
from hattr_core.patterns import SIDES
from hattr_core.store import Store
from hattr_core.tables import FileOrPath, UserFile
from hattr_core.tables.gold import Gold, read_gold
from hattr_core.tables.writing import to_csv

Labels = Gold | pd.DataFrame | FileOrPath | None

_BATCH = 5000  # phrases at a time, which bounds memory


def read_labels(labels: Labels) -> Gold | None:
    """Read people's labels. Raises InputError unless they are a gold set of phrases."""
    if isinstance(labels, pd.DataFrame):
        labels = None if labels.empty else UserFile("The labels", to_csv(labels))
    gold = labels if labels is None or isinstance(labels, Gold) else read_gold(labels)
    if gold and not (gold.kind == "phrases" and gold.has_attributes):
        raise InputError(f"{gold.name} needs the columns adjective, noun and attributes.")
    return gold


def label_phrases(phrases: pd.DataFrame, settings: Settings, gold: Gold | None) -> pd.DataFrame:
    """Add attributes, reading, source, confidence and checked to a table of adjectives and nouns.

    A label replaces the model's attributes, and its reading if it has one. The source is always
    the model's. A phrase with a word that the model does not know has no reading.
    """
    model = Model(Store.shipped(), settings)
    items = list(map(Item, phrases["adjective"].tolist(), phrases["noun"].tolist()))
    rows = []
    for start in range(0, len(items), _BATCH):
        prediction, readings = model.predict_and_interpret(items[start : start + _BATCH])
        for names, found in zip(model.names(*prediction), readings, strict=True):
            rows.append(("|".join(names), found.reading, found.source, found.confidence, False))
    if gold:
        # A label holds for other spellings and inflections, unless they have their own.
        labelled = {_lemmas(model, words): words for words in gold.labels}
        labelled |= {(american(a), american(n)): (a, n) for a, n in gold.labels}
        for place, item in enumerate(items):
            if words := labelled.get((american(item.adjective), american(item.noun))):
                names = [name for name in model.attributes if name in gold.labels[words]]
                reading = gold.readings.get(words) or rows[place][1]
                source = "" if reading in ("literal", "") else _source(model, item)
                rows[place] = "|".join(names), reading, source, np.nan, True
    types = {"attributes": str, "reading": str, "source": str, "confidence": float, "checked": bool}
    return phrases.join(pd.DataFrame(rows, phrases.index, list(types)).astype(types))


def _lemmas(model: Model, words: tuple[str, str]) -> tuple[str, ...]:
    return tuple(american(found.word) for found in map(model.look_up, SIDES, words))


def _source(model: Model, item: Item) -> str:
    """Name the attribute that a figurative use would draw on, whatever the model's reading is."""
    step = model.pair_step([item.adjective], [item.noun])
    place = step.sources[0].argmax()
    return EVERYDAY[place] if place < len(EVERYDAY) and step.sources.any() else ""
