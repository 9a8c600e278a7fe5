"""Phrases to start from."""

from hattr_core.model.lookup import common_words
from hattr_core.model.space import Model

EXAMPLES = [
    "enormous ball", "hot soup", "hot chili", "long winter", "long rope",
    "heavy perfume", "red balloon", "oval table", "fast car", "hot debate",
]  # fmt: skip


def complete(model: Model, adjective: str, noun: str) -> tuple[str, str]:
    """Fill in a missing word with one that is attested with the other, or both with an example."""
    store = model.store
    first = EXAMPLES[0].split()
    if not adjective and not noun:
        if first[0] in store.hits("adjective").index and first[1] in store.hits("noun").index:
            return first[0], first[1]
        adjective = [*common_words(store, "adjective", 1), first[0]][0]
    if not noun:
        nouns = store.attested_with("adjective", model.look_up("adjective", adjective).word)
        noun = [*nouns, *common_words(store, "noun", 1), first[1]][0]
    if not adjective:
        adjective = [*store.attested_with("noun", model.look_up("noun", noun).word), first[0]][0]
    return adjective, noun
