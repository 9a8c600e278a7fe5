"""What an exported talk needs to take a phrase from the audience with no server.

The model selects for every pair of the best-attested words here, so the file holds the app's own
answers, a bit for each attribute, and none of the rules of selection.
"""

import base64
import gzip
import json
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np

from hattr_core.charts import slides, vectors
from hattr_core.model import Explanation, Item, Model, reasons
from hattr_core.model.lookup import common_words
from hattr_core.model.settings import COMPOSITIONS, METHODS
from hattr_core.patterns import Side

_COMPONENTS = 16_000_000  # pairs times attributes, which sets the file's size and the wait for it
_MOST_ADJECTIVES = 900
_NOUNS_PER_ADJECTIVE = 2
_CANDIDATES = 8  # of this many frequent words, the one with the most hits is kept
_BATCH = 1_000_000  # components at a time
_SIDES: tuple[Side, Side] = ("adjective", "noun")


def vocabulary(model: Model, talk: Sequence[Item]) -> dict[str, Any] | None:
    """The talk's own words and the best-attested ones. None under a baseline."""
    how = model.settings.compose
    if how not in ("multiply", "add"):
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
    words = {
        side: [_entry(result, side) for result in results[: len(listed)]]
        for side, listed in zip(_SIDES, (adjectives, nouns), strict=True)
    }
    return {
        "attributes": model.attributes,
        "rows": slides.ROWS,
        "compose": how,
        "operator": COMPOSITIONS[how],
        "method": METHODS[model.settings.method],
        "note": reasons.origin(results[0], how),
        "source": slides.source(results[0]),
        "scales": {kind: results[0].full_scale(kind) for kind in (*_SIDES, how)},
        "words": _packed(json.dumps(words, separators=(",", ":")).encode()),
        "selections": _packed(b"".join(_selections(model, adjectives, nouns))),
    }


def _words(model: Model, side: Side, own: Sequence[str], most: int) -> list[str]:
    listed = common_words(model.store, side, most * _CANDIDATES)
    totals = model.counts.hits(side, listed).sum(axis=1)
    best = [listed[place] for place in np.argsort(-totals, kind="stable")[:most]]
    found = (model.look_up(side, typed) for typed in [*own, *best])
    return list(dict.fromkeys(each.word for each in found if each.known))


def _selections(model: Model, adjectives: list[str], nouns: list[str]) -> Iterator[bytes]:
    """Adjective by adjective and noun by noun, a bit for each attribute, padded to whole bytes."""
    how = model.settings.compose
    step = max(1, _BATCH // (len(nouns) * len(model.attributes)))
    for start in range(0, len(adjectives), step):
        some = adjectives[start : start + step]
        composed = model.composed(how, [word for word in some for _ in nouns], nouns * len(some))
        yield np.packbits(model.select(composed, how), axis=1).tobytes()


def _entry(result: Explanation, side: Side) -> dict[str, Any]:
    rows = vectors.rows(result, side, result.attributes)
    return {
        "word": result.words[side].word,
        "note": reasons.origin(result, side),
        "values": _short(result.vectors[side]),
        "observed": _short(result.observed(side)),
        "labels": [row["label"] for row in rows],
        "selected": result.selected[side],
    }


def _short(vector: np.ndarray) -> list[float]:
    return [int(v) if v.is_integer() else float(f"{v:.6g}") for v in vector.tolist()]


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
