"""What an exported talk needs to take a phrase from the audience with no server.

The model selects for every pair of the best-attested words here, so the file holds the app's own
answers, a bit for each attribute, and none of the rules of selection.
"""

import base64
import gzip
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from hattr_core.charts.slides import phrase_slides
from hattr_core.model import Explanation, Item, Model, composition, reasons
from hattr_core.model.lookup import common_words
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import COMPOSITIONS, METHODS
from hattr_core.patterns import Side

_COMPONENTS = 16_000_000  # pairs times attributes, which sets the file's size and the wait for it
_MOST_ADJECTIVES = 900
_NOUNS_PER_ADJECTIVE = 2
_CANDIDATES = 8  # of this many frequent words, the one with the most hits is kept
_OPERATIONS = {"multiply": composition.multiply, "add": composition.add}
_SIDES: tuple[Side, Side] = ("adjective", "noun")


def vocabulary(model: Model, talk: Sequence[Item]) -> dict[str, Any] | None:
    """The talk's own words and the best-attested ones. None under a baseline."""
    how = model.settings.compose
    if how not in _OPERATIONS:
        return None
    pairs = _COMPONENTS / len(model.attributes)
    most = min(_MOST_ADJECTIVES, int((pairs / _NOUNS_PER_ADJECTIVE) ** 0.5))
    adjectives = _words(model, "adjective", [item.adjective for item in talk], most)
    nouns = _words(model, "noun", [item.noun for item in talk], most * _NOUNS_PER_ADJECTIVE)
    if not adjectives or not nouns:
        return None

    # One explanation describes two words, so the longer list sets how many are needed.
    both = islice(zip(cycle(adjectives), cycle(nouns)), max(len(adjectives), len(nouns)))
    results = [model.explain(*pair) for pair in both]
    about = dict(zip(_SIDES, (results[: len(adjectives)], results[: len(nouns)]), strict=True))
    words = {side: [_entry(result, side) for result in about[side]] for side in _SIDES}
    vectors = (np.array([result.vectors[side] for result in about[side]]) for side in _SIDES)
    return {
        "attributes": model.attributes,
        "rows": phrase_slides.ROWS,
        "compose": how,
        "operator": COMPOSITIONS[how],
        "method": METHODS[model.settings.method],
        "note": reasons.origin(results[0], how),
        "source": phrase_slides.source(results[0]),
        "scales": {kind: results[0].full_scale(kind) for kind in (*_SIDES, how)},
        "lemmas": [
            [(item[place], model.look_up(side, item[place]).word) for item in talk]
            for place, side in enumerate(_SIDES)
        ],
        "words": _packed(json.dumps(words, separators=(",", ":")).encode()),
        "selections": _packed(b"".join(_selections(model, *vectors))),
    }


def _words(model: Model, side: Side, own: Sequence[str], most: int) -> list[str]:
    listed = common_words(model.store, side, most * _CANDIDATES)
    totals = model.counts.hits(side, listed).sum(axis=1)
    best = [listed[place] for place in np.argsort(-totals, kind="stable")[:most]]
    found = (model.look_up(side, typed) for typed in [*own, *best])
    return list(dict.fromkeys(each.word for each in found if each.known))


def _selections(model: Model, adjectives: Vectors, nouns: Vectors) -> Iterator[bytes]:
    """Adjective by adjective and noun by noun, a bit for each attribute, padded to whole bytes."""
    how = model.settings.compose
    for adjective in adjectives:
        # Rounded as the model rounds, so that fractional weights leave a tie a tie.
        composed = np.round(_OPERATIONS[how](adjective, nouns), 9)
        yield np.packbits(model.select(composed, how), axis=1).tobytes()


def _entry(result: Explanation, side: Side) -> dict[str, Any]:
    return {
        "word": result.words[side].word,
        # The neighbours that are named depend on the other word, so only the hits are given.
        "note": reasons.origin(replace(result, estimates={}), side),
        "values": _short(result.vectors[side]),
        "observed": _short(result.observed(side)),
        "selected": result.selected[side],
    }


def _short(vector: Vectors) -> list[float]:
    return [int(v) if v.is_integer() else float(f"{v:.6g}") for v in vector.tolist()]


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
