"""From a word as someone typed it to the lemma that a store counts."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import islice

from hattr_core.lexicon import fold, lexicon, positive, singular, spellings
from hattr_core.patterns import Side
from hattr_core.store import Store

# A dictionary word stands for itself ("opera", not the plural of opus) unless it is this much
# rarer than the lemma, as "men" is.
_SLIP = 50


@dataclass(frozen=True)
class Lookup:
    typed: str
    word: str  # the lemma that was looked up
    known: bool


def look_up(store: Store, side: Side, typed: str, also_known: Container[str] = ()) -> Lookup:
    """Undo case, inflection and, where the store has only the other one, the spelling."""
    word = "-".join(fold(typed).split())  # the patterns see one token: ice-cream
    lemma = positive(word) if side == "adjective" else singular(word)
    forms = [word]
    if lemma != word:
        listed = word in (lexicon().adjectives if side == "adjective" else lexicon().nouns)
        stands = _evidence(store, side, word) * (_SLIP if listed else 1)
        forms = [word, lemma] if stands > _evidence(store, side, lemma) else [lemma, word]
    candidates = [spelling for form in forms for spelling in spellings(form)]
    counted = store.hits(side).index
    found = next((form for form in candidates if form in counted or form in also_known), None)
    found = found or next((form for form in candidates if form in store.frequencies(side)), None)
    return Lookup(typed.strip(), found or fold(typed), known=found is not None)


def suggestions(store: Store, side: Side, typed: str, most: int = 5) -> list[str]:
    """Well-attested words that are spelled like an unknown one, the nearest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    words = common_words(store, side, 20_000)
    near = process.extract(
        fold(typed), words, scorer=OSA.normalized_similarity, limit=most, score_cutoff=0.5
    )
    return [word for word, _, _ in near]


def common_words(store: Store, side: Side, most: int) -> list[str]:
    """The words with pattern hits, the most frequent first."""
    hits = store.hits(side)
    sampled = list(islice((word for word in store.frequencies(side) if word in hits.index), most))
    return sampled if len(sampled) == most else list(dict.fromkeys([*sampled, *hits.index]))[:most]


def _evidence(store: Store, side: Side, word: str) -> int:
    hits = store.hits(side)
    return int(hits["count"][hits.of([word])[1]].sum())
