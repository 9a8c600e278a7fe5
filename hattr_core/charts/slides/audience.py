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

from hattr_core.attributes import TEN
from hattr_core.charts.slides import phrase_slides
from hattr_core.model import Explanation, Item, Model, composition, reasons
from hattr_core.model.lookup import common_words
from hattr_core.model.selection import Vectors
from hattr_core.model.settings import COMPOSITIONS, METHODS
from hattr_core.patterns import SIDES, Side

_COMPONENTS = 16_000_000  # pairs times attributes, which sets the file's size and the wait for it
_MOST_ADJECTIVES = 900
_NOUNS_PER_ADJECTIVE = 2
_CANDIDATES = 8  # of this many frequent words, the one with the most hits is kept
_OPERATIONS = {"multiply": composition.multiply, "add": composition.add}
_ENDINGS = {"adjective": ("er", "est"), "noun": ("s", "es")}


def coverage(model: Model) -> str:
    """Say which phrases the file can take from the audience."""
    if model.settings.compose not in _OPERATIONS:
        return "Under a baseline it has only the talk’s own phrases."
    most = _most_adjectives(model)
    return (
        f"From the audience it takes the talk’s words, and up to {most:,} adjectives and "
        f"{most * _NOUNS_PER_ADJECTIVE:,} nouns that have many hits. Any other word needs the app."
    )


def vocabulary(model: Model, talk: Sequence[Item]) -> dict[str, Any] | None:
    """Pack the talk's own words and the best-attested ones. Return None under a baseline."""
    how = model.settings.compose
    if how not in _OPERATIONS:
        return None
    most = _most_adjectives(model)
    adjectives = _words(model, "adjective", [item.adjective for item in talk], most)
    nouns = _words(model, "noun", [item.noun for item in talk], most * _NOUNS_PER_ADJECTIVE)
    if not adjectives or not nouns:
        return None

    # One explanation describes two words, so the longer list sets how many are needed.
    both = islice(zip(cycle(adjectives), cycle(nouns)), max(len(adjectives), len(nouns)))
    results = [model.explain(*pair) for pair in both]
    about = dict(zip(SIDES, (results[: len(adjectives)], results[: len(nouns)]), strict=True))
    words = {side: [_entry(model, result, side) for result in about[side]] for side in SIDES}
    vectors = (np.array([result.vectors[side] for result in about[side]]) for side in SIDES)
    return {
        "attributes": model.attributes,
        "rows": phrase_slides.ROWS,
        "compose": how,
        "operator": COMPOSITIONS[how],
        "method": METHODS[model.settings.method],
        "note": reasons.origin(results[0], how),
        "source": phrase_slides.source(results[0]),
        "scales": {kind: results[0].full_scale(kind) for kind in (*SIDES, how)},
        "lemmas": [
            [(item[place], model.look_up(side, item[place]).word) for item in talk]
            for place, side in enumerate(SIDES)
        ],
        "words": _packed(json.dumps(words, separators=(",", ":")).encode()),
        "selections": _packed(b"".join(_selections(model, *vectors))),
    }


def _most_adjectives(model: Model) -> int:
    pairs = _COMPONENTS / len(model.attributes)
    return min(_MOST_ADJECTIVES, int((pairs / _NOUNS_PER_ADJECTIVE) ** 0.5))


def _words(model: Model, side: Side, own: Sequence[str], most: int) -> list[str]:
    listed = common_words(model.store, side, most * _CANDIDATES)
    hits = model.counts.hits(side, listed)
    # An audience thinks of concrete words, and abstract ones have most hits in a large inventory.
    concrete = np.isin(model.attributes, TEN)
    totals = (hits[:, concrete] if concrete.any() else hits).sum(axis=1)
    best = [listed[place] for place in np.argsort(-totals, kind="stable")[:most]]
    found = (model.look_up(side, typed) for typed in [*own, *best])
    return list(dict.fromkeys(each.word for each in found if each.known))


def _selections(model: Model, adjectives: Vectors, nouns: Vectors) -> Iterator[bytes]:
    """Yield each adjective's selections with every noun: a bit per attribute, in whole bytes."""
    how = model.settings.compose
    for adjective in adjectives:
        # Rounded as the model rounds, so that fractional weights leave a tie a tie.
        composed = np.round(_OPERATIONS[how](adjective, nouns), 9)
        yield np.packbits(model.select(composed, how), axis=1).tobytes()


def _inflections(model: Model, side: Side, lemma: str) -> list[str]:
    """List the regularly inflected forms that the app would look up as this lemma."""
    stems = [lemma, lemma[:-1], lemma + lemma[-1]]
    if lemma.endswith("y"):
        stems.append(lemma[:-1] + "i")
    if lemma.endswith(("f", "fe")):
        stems.append(lemma.removesuffix("e")[:-1] + "v")
    forms = dict.fromkeys(stem + ending for stem in stems for ending in _ENDINGS[side])
    return [form for form in forms if form != lemma and model.look_up(side, form).word == lemma]


def _entry(model: Model, result: Explanation, side: Side) -> dict[str, Any]:
    return {
        "word": result.words[side].word,
        "forms": _inflections(model, side, result.words[side].word),
        "note": reasons.origin(result, side),
        "values": _short(result.vectors[side]),
        "observed": _short(result.observed(side)),
        "selected": result.selected[side],
    }


def _short(vector: Vectors) -> list[float]:
    return [int(v) if v.is_integer() else float(f"{v:.6g}") for v in vector.tolist()]


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
