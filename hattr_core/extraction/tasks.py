"""What a worker does with one shard. Results depend on nothing but the arguments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa
from threadpoolctl import ThreadpoolController

from hattr_core.corpus import Shard
from hattr_core.corpus.passages import Raw
from hattr_core.extraction import hits, pairs
from hattr_core.extraction.matcher import Matcher
from hattr_core.extraction.tagging.tagger import Tagger
from hattr_core.extraction.tokens import from_tagged, is_word
from hattr_core.extraction.windows import Text
from hattr_core.lexicon import positive
from hattr_core.patterns import P1_CAP

HITS = pa.schema(
    [(name, pa.int64() if name == "document" else pa.string()) for name in hits.Hit._fields]
)
_TALLY = pa.schema([("first", pa.string()), ("second", pa.string()), ("count", pa.int64())])

_tagger = cache(Tagger)
_matcher = lru_cache(maxsize=2)(Matcher)
_threads = cache(ThreadpoolController)
_busy = Lock()


@dataclass(frozen=True)
class Result:
    tables: dict[str, pa.Table]
    facts: dict[str, Any]


def match_shard(
    shard: Shard, attributes: tuple[str, ...], sentences: bool, settled: Sequence[str]
) -> Result:
    """Find the hits. P1 may pass over the `settled` adjectives, which have reached its cap."""
    rows: list[hits.Hit] = []
    titles: list[str] = []
    predicative: Counter[str] = Counter()
    words = 0
    with _one_core():
        matcher = _matcher(attributes)
        for passage in shard.passages():
            if isinstance(passage, Raw):
                text = Text(passage)
                # Such a word as "lower" may yet count for another lemma.
                keep = text.windows(matcher, [word for word in settled if positive(word) == word])
                tokens = text.tokens(keep, _tagger(), matcher)
                words += int(text.is_word.sum())
            else:
                tokens = from_tagged(passage)
                words += int(is_word(tokens.classes).sum())
            found, filtered = hits.find(tokens, matcher, sentences)
            cited = sorted({hit.document for hit in found})
            place = {document: len(titles) + n for n, document in enumerate(cited)}
            rows += (hit._replace(document=place[hit.document]) for hit in found)
            titles += (passage.titles[document] for document in cited)
            predicative += filtered
    capped = {word: min(count, P1_CAP) for word, count in predicative.items()}
    return Result({"hits": _table(rows, HITS)}, {"words": words, "titles": titles, "P1": capped})


def sample_shard(shard: Shard, share: float, phase: float) -> Result:
    """Count pairs and words in a share of the shard."""
    attested: Counter[tuple[str, str]] = Counter()
    frequencies: Counter[tuple[str, str]] = Counter()
    words = 0
    with _one_core():
        for passage in shard.passages():
            if isinstance(passage, Raw):
                text = Text(passage)
                keep = pairs.spread(len(text.is_word), share, phase)
                tokens = text.tokens(keep, _tagger())
                sampled = np.ones(len(tokens.ids), dtype=bool)
                words += int((keep & text.is_word).sum())
            else:
                tokens = from_tagged(passage)
                sampled = pairs.spread(len(tokens.ids), share, phase)
                words += int((sampled & is_word(tokens.classes)).sum())
            attested.update(pairs.attested(tokens, sampled))
            frequencies.update(pairs.frequencies(tokens, sampled))
    tallies = {"pairs": attested, "words": frequencies}
    return Result(
        {
            name: _table([(*k, n) for k, n in each.items()], _TALLY)
            for name, each in tallies.items()
        },
        {"words": words},
    )


@contextmanager
def _one_core() -> Iterator[None]:
    """Parallelism comes from processes; threads of one would share the tagger's memory."""
    with _busy, _threads().limit(limits=1):
        yield


def _table(rows: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    if not rows:
        return schema.empty_table()
    return pa.table([list(column) for column in zip(*rows, strict=True)], schema=schema)
