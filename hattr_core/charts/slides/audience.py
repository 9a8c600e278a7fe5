"""What an exported talk needs to answer the audience with no server.

The file gets the model's own inputs: the store's counts, the word lists and, for a learned model,
the encoder. ui/present/offline/ computes from them.
"""

import gzip
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from hattr_core.attributes import EVERYDAY, wide
from hattr_core.charts.panels import panel
from hattr_core.charts.slides import phrase_slides
from hattr_core.lexicon import ENGLISH_WORDS, UNCHANGING, american, lexicon
from hattr_core.model import Model, filters, reasons
from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.scorers import Learned
from hattr_core.model.selection import Vectors
from hattr_core.model.smoothing import Smoothed, encoder, interpretation, pieces, smoothed
from hattr_core.model.wording import sentences
from hattr_core.patterns import SIDES, Side
from hattr_core.uses import Use

MOST_WORDS = 50_000  # adjectives with counts, and likewise nouns. It bounds the file's size

_BATCH = 5000  # words at a time, which bounds the working memory

Json = dict[str, Any]


class Pack(NamedTuple):
    """Gzipped JSON, and the encoder's arrays, which that lists. A model of counts has none."""

    tables: bytes
    weights: bytes


def pack(model: Model, talk: Sequence[Use]) -> Pack:
    """Pack the model. Of a very large store it keeps the talk's words and those with most hits."""
    tables = {
        "settings": _settings(model),
        "lexicon": vars(lexicon()) | {"unchanging": UNCHANGING},
        "triples": _triples(model),
        "words": {
            side: _words(model, side, [use[index] for use in talk])
            for index, side in enumerate(SIDES)
        },
    }
    weights = b""
    if isinstance(model.scorer, Learned):
        arrays, weights = _arrays(model.scorer.smoothed)
        tables["learned"] = _learned(model.scorer.smoothed) | {"arrays": arrays}
        tables["english"] = gzip.decompress(ENGLISH_WORDS.read_bytes()).decode().split()
    text = json.dumps(tables, separators=(",", ":"), default=sorted)
    return Pack(gzip.compress(text.encode(), compresslevel=3, mtime=0), weights)


def _settings(model: Model) -> Json:
    """Give the settings, the table of sentences, and the parts that all slides share."""
    settings, how = model.settings, model.settings.composition
    composition, kinds = COMPOSITIONS[how], (*SIDES, how)
    example = model.explain("hot", "soup")
    examples = {"phrase": example, "sentence": replace(example, sentence="[hot] soup")}
    return {
        "attributes": model.attributes,
        "compose": how,
        "sides": composition.sides,
        "sign": composition.sign,
        "isJoint": composition.combine is None,
        "method": settings.method,
        "limits": {kind: settings.limits(kind)._asdict() for kind in kinds},
        "takesPairStep": settings.takes_pair_step(),
        "hasFilter": settings.filter is not None,
        "sentences": sentences(),
        "arguments": reasons.setting_arguments(settings),
        "headings": {kind: COMPOSITIONS[kind].heading for kind in kinds},
        "scales": {kind: example.full_scale(kind) for kind in (*kinds, "pair")},
        "wordNote": panel(example, "noun").subtitle,
        "stepNote": phrase_slides.step_note(how),
        "layouts": {
            name: {"rows": phrase_slides.rows(each), "source": phrase_slides.source(each)}
            for name, each in examples.items()
        },
    }


def _words(model: Model, side: Side, own: Sequence[str]) -> Json:
    """Give the words with counts, and those that the store has seen without any.

    A word with counts has its hits under any settings, its hits under these, whether it passes the
    filter, and its vector of counts.
    """
    table, counts = model.store.hits(side), model.counts
    words = list(table.index)
    owners, rows = table.find(words)
    totals = dict(zip(words, np.bincount(owners, table["count"][rows]).tolist(), strict=True))
    kept = sorted(words, key=totals.__getitem__, reverse=True)[:MOST_WORDS]
    kept += totals.keys() & {model.look_up(side, word).word for word in own}
    counted: list[tuple[str, Any]] = []
    for start in range(0, len(kept), _BATCH):
        batch = kept[start : start + _BATCH]
        columns = (
            map(totals.get, batch),
            counts.hits(side, batch).sum(axis=1).tolist(),
            filters.passing(counts, batch).tolist(),
            _sparse(counts.vectors(side, batch)),
        )
        counted += zip(batch, zip(*columns, strict=True), strict=True)
    uncounted = [word for word in model.store.frequencies(side) if word not in totals]
    return {"counted": counted, "uncounted": uncounted}


def _triples(model: Model) -> dict[str, list[float]]:
    """Give BL-P's vector for each phrase that has one; nothing under another composition."""
    if COMPOSITIONS[model.settings.composition].combine:
        return {}
    table = model.store.triples
    table = table[table.attribute.isin(model.attributes)]
    pairs = sorted({*zip(map(american, table.adjective), map(american, table.noun), strict=True)})
    vectors = model.counts.triples([first for first, _ in pairs], [second for _, second in pairs])
    return dict(zip(map(" ".join, pairs), _sparse(vectors), strict=True))


def _arrays(learned: Smoothed) -> tuple[Json, bytes]:
    """Give the encoder's index and arrays, with the encoded names of attributes added to both."""
    index = json.loads(_metadata()["arrays"])
    weights = encoder.WEIGHTS.read_bytes()
    for name in ("meaning", "outcome"):
        array = getattr(learned.names, name).astype("<f4")
        index[f"names.{name}"] = len(weights), "float32", array.shape
        weights += array.tobytes()
    return index, weights


def _learned(learned: Smoothed) -> Json:
    """Give the learned model's lists and constants, so that the scripts need no copies of them."""
    constants = {
        pieces: "WINDOW LONGEST_WORD ADJECTIVE NOUN",
        encoder: "NONE IDIOM NO_PROPERTY SHARPNESS NO_NAME",
        smoothed: "SCALE BOTH SECOND LIKELY FLOOR FIT TRACE NEUTRAL UNINFORMATIVE",
        interpretation: "FIGURATIVE LIVE TOGETHER SURE_SOURCE UNKNOWN",
        reasons: "WEAK NOTABLE DECISIVE MOST_SENSES",
    }
    return {
        "pieces": list(pieces.vocabulary()),
        "heads": int(_metadata()["heads"]),
        "everyday": EVERYDAY,
        "wide": wide(),
        "own": learned.own,
        "columns": learned.columns.tolist(),
        **{
            name: getattr(each, name) for each, names in constants.items() for name in names.split()
        },
    }


def _metadata() -> dict[str, str]:
    return dict(encoder.session().get_modelmeta().custom_metadata_map)


def _sparse(vectors: Vectors) -> list[list[float]]:
    """Write each row as the index and the value of each component that is not zero, in turn.

    >>> _sparse(np.array([[0, 2, 0.5], [0, 0, 0]]))
    [[1, 2.0, 2, 0.5], []]
    """
    rows: list[list[float]] = [[] for _ in vectors]
    values = vectors[vectors != 0].round(9).tolist()
    for (row, index), value in zip(np.argwhere(vectors).tolist(), values, strict=True):
        rows[row] += index, value
    return rows
