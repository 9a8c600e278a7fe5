"""The caption that lets a reader of a figure or table reproduce it."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from hattr_core.attributes import TEN, wide
from hattr_core.model import Explanation, Model
from hattr_core.model.settings import METHODS
from hattr_core.store.reading import SHIPPED

if TYPE_CHECKING:
    import pandas as pd

_COMPOSITIONS = {
    "multiply": "product (⊙)",
    "add": "sum (⊕)",
    "adjective": "adjective alone (BL-Adj)",
    "noun": "noun alone (BL-N)",
    "pattern": "both words in one pattern (BL-P)",
}
_MODELS = {
    "paper": "paper (raw counts, after Hartung & Frank 2010)",
    "smoothed": "smoothed (a word’s hits, with estimates from similar words)",
}


def caption(subject: str, *sources: Model | Explanation, varied: Collection[str] = ()) -> str:
    """`subject`, then the corpus, model and settings of each source.

    What the sources share is said once. Where they differ, they are numbered in order.
    `varied` leaves out what the figure itself varies: "compose", "select" or "patterns".
    """
    facts: dict[str, Callable[[Model | Explanation], str]] = {
        "Corpus": corpus,
        "Model": _model,
        "Settings": lambda source: _settings(source, varied),
    }
    stated = [f"{name}: {_each([*map(describe, sources)])}." for name, describe in facts.items()]
    return " ".join([subject.strip().removesuffix(".") + ".", *stated * bool(sources)])


def corpus(source: Model | Explanation) -> str:
    """The store's name, size and date, and the subcorpus if only one is in use."""
    store, part = source.store, source.settings.subcorpus
    manifest, path = store.manifest, store.path.resolve()
    name = "hattr’s shipped store" if path == SHIPPED.resolve() else f"the store “{path.name}”"
    chosen = f"subcorpus “{part}” of " if part else ""
    return f"{chosen}{name} ({manifest.words_in(part):,} words, built {manifest.built})"


def with_caption(table: "pd.DataFrame", text: str) -> "pd.DataFrame":
    """A table for CSV, which has no captions: one more column, filled in the first row.

    A line above or below the table would break the programs that read it.
    """
    cells = [text, *[""] * (len(table) - 1)][: len(table)]
    captioned = table.copy()
    captioned.insert(len(table.columns), "caption", cells, allow_duplicates=True)
    return captioned


def _each(facts: list[str]) -> str:
    """
    >>> _each(["a", "a"]), _each(["a", "b", "a"])
    ('a', '(1, 3) a. (2) b')
    """
    numbers: dict[str, list[str]] = {}
    for number, fact in enumerate(facts, 1):
        numbers.setdefault(fact, []).append(str(number))
    if len(numbers) == 1:
        return facts[0]
    return ". ".join(f"({', '.join(each)}) {fact}" for fact, each in numbers.items())


def _model(source: Model | Explanation) -> str:
    return _MODELS[source.settings.model]


def _settings(source: Model | Explanation, varied: Collection[str]) -> str:
    settings, names = source.settings, source.attributes
    inventory = {TEN: "the ten attributes", wide(): f"the wide inventory ({len(names)} attributes)"}
    weighted = (label + f"×{w:g}" * (w != 1) for label, w in settings.weighted.items())
    threshold = f" with threshold {settings.threshold:g}" * (settings.method == "tsel")
    parts = {
        "attributes": inventory.get(names, f"attributes {', '.join(names)}"),
        "compose": _COMPOSITIONS[settings.compose],
        "select": f"selection {METHODS[settings.method]}{threshold}",
        "patterns": f"patterns {', '.join(weighted)}",
        "filter": f"filter {settings.filter}" * bool(settings.filter),
    }
    return "; ".join(text for name, text in parts.items() if text and name not in varied)
