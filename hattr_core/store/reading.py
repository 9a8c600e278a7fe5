"""Read-only access to a store. Tables load on first use, and one Store serves many threads."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property, wraps
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from hattr_core.errors import StoreError
from hattr_core.home import bundled
from hattr_core.patterns import PAPER_LABELS, SIDES, Side
from hattr_core.store.indexed_table import IndexedTable
from hattr_core.store.layout import SCHEMAS
from hattr_core.store.manifest import damaged
from hattr_core.store.phrase_counts import Phrases
from hattr_core.store.snapshot import Snapshot, StoreChangedError
from hattr_core.store.sums import summed

if TYPE_CHECKING:
    import pandas as pd

SHIPPED = bundled("precomputed")
_MOST_FREQUENT = 80_000  # rarer words are mostly misspellings, and would cost memory
_OPENING = RLock()

Method = TypeVar("Method", bound=Callable[..., Any])


def _cached(method: Method) -> Method:
    """Cache a method's results on its store. Concurrent calls compute a result only once."""

    @wraps(method)
    def cached(store: "Store", *arguments: Any) -> Any:
        key = (method, *arguments)
        if key not in store._cache:
            with store._lock:
                if key not in store._cache:
                    store._cache[key] = method(store, *arguments)
                    pa.default_memory_pool().release_unused()
        return store._cache[key]

    return cast(Method, cached)


class Store:
    """The counts that the patterns found in one corpus, with the evidence for them.

    Get one from `Store.open`. It is read-only, and threads may share it.

    Attributes:
        path: The store's folder.
        manifest: How it was built: words, sources, hits per pattern.
        attributes: The names of the attributes that were counted, in order.
        subcorpora: The names of its subcorpora.
        patterns: The built-in patterns and then the store's own, by label.
        phrases: Its adjective-noun phrases: frequencies, sentences and source documents.
        is_shipped: Whether it is the store that comes with hattr.
        has_sentences: Whether `concordance` can be used.
        rebuild_advice: What building a store from an earlier hattr again would add, or "".

    >>> store = Store.open()
    >>> "temperature" in store.attributes, "soup" in store.attested_with("adjective", "hot")
    (True, True)
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.path, self.manifest = snapshot.path, snapshot.manifest
        self.attributes = tuple(self.manifest.attributes)
        self.subcorpora = tuple(source.subcorpus for source in self.manifest.sources)
        self.is_shipped = self.path == SHIPPED
        self.has_sentences = "concordance" in self.manifest.sizes
        self.patterns = self.manifest.patterns
        self.rebuild_advice = snapshot.rebuild_advice
        self._snapshot = snapshot
        self._cache: dict[tuple[Any, ...], Any] = {}
        self._lock = RLock()

    @classmethod
    def open(cls, path: Path | str | None = None) -> "Store":
        """Open a store. Its tables are read when they are first needed.

        Args:
            path: The folder that a build made. By default, the store that comes with hattr.

        Raises:
            StoreError: The folder holds no store, a damaged one, or one from a newer hattr.
        """
        path = Path(path).expanduser() if path else SHIPPED
        if path.resolve() == SHIPPED.resolve():
            return cls.shipped()
        try:
            return cls(Snapshot(path))
        except StoreChangedError:  # a build finished at this very moment
            return cls(Snapshot(path))

    @classmethod
    def shipped(cls) -> "Store":
        """Return the store that comes with hattr, as one object for the whole process."""
        with _OPENING:
            return _shipped()

    @property
    def phrases(self) -> Phrases:
        """The store's adjective-noun phrases."""
        return Phrases(self)

    @cached_property
    def counts(self) -> "pd.DataFrame":
        """The counts by word, attribute, pattern and subcorpus. P1's rows have no attribute."""
        return self.table("counts").to_pandas()

    @cached_property
    def triples(self) -> "pd.DataFrame":
        """The counts by noun, attribute, adjective, pattern and subcorpus."""
        return self.table("triples").to_pandas()

    @cached_property
    def pairs(self) -> "pd.DataFrame":
        """The counts of attributive phrases by adjective and noun, summed over subcorpora."""
        return summed(self._attributive([]), [*SIDES]).to_pandas()

    @_cached
    def frequencies(self, side: Side) -> dict[str, int]:
        """Map the commonest adjectives or nouns to their frequencies, the highest first."""
        filters = [("side", "=", side), ("count", ">", 0)]
        table = summed(self.table("words", filters, columns=["word", "count"]), ["word"])
        table = table.sort_by([("count", "descending")]).slice(0, _MOST_FREQUENT)
        words, counts = (column.to_numpy().tolist() for column in table.columns)
        return dict(zip(words, counts, strict=True))

    @_cached
    def hits(self, side: Side) -> IndexedTable:
        """Index one side's counts by word, with attribute, pattern and subcorpus as numbers."""
        table = self.table("counts", [("pattern", "in", self._labels(side))], coded=True)
        codes = {
            "attribute": self.attributes,
            "pattern": self.patterns,
            "subcorpus": self.subcorpora,
        }
        return IndexedTable(table, "word", codes)

    def attested_with(self, side: Side, word: str) -> dict[str, int]:
        """Count the nouns after an adjective, or the adjectives before a noun, commonest first."""
        other = "noun" if side == "adjective" else "adjective"
        pairs = self._attributive([(side, "=", word)]).drop_columns(side)
        totals = summed(pairs, [other]).sort_by([("count", "descending"), (other, "ascending")])
        return dict(zip(totals[other].to_pylist(), totals["count"].to_pylist(), strict=True))

    def matches(self, side: Side, word: str, attribute: str) -> "pd.DataFrame":
        """List the distinct wordings of a word's hits for an attribute.

        The arguments are those of `concordance`. The table has the columns pattern, subcorpus,
        match, count and title, which is that of the first document with the wording.
        """
        return self._evidence("matches", side, word, attribute)

    def concordance(self, side: Side, word: str, attribute: str) -> "pd.DataFrame":
        """List every hit of a word for an attribute, with its sentence.

        Args:
            side: "adjective" or "noun".
            word: The word's lemma, in lower case.
            attribute: One of `attributes`.

        Returns:
            A table with the columns pattern, subcorpus, left, match, right and title.

        Raises:
            StoreError: The store keeps no sentences, or their file is damaged.
        """
        if not self.has_sentences:
            raise StoreError("This store keeps no sentences. Build your own to read them.")
        return self._evidence("concordance", side, word, attribute)

    def coverage(self, least: int = 5) -> dict[Side, int]:
        """Count the adjectives and nouns with `least` or more hits of the paper's patterns."""
        paper = [list(self.patterns).index(label) for label in PAPER_LABELS]
        found: dict[Side, int] = {}
        for side in SIDES:
            hits = self.hits(side)
            totals = np.bincount(hits["word"], hits["count"] * np.isin(hits["pattern"], paper))
            found[side] = int((totals >= least).sum())
        return found

    def table(
        self,
        name: str,
        filters: list[Any] | None = None,
        coded: bool = False,
        columns: Sequence[str] | None = None,
    ) -> pa.Table:
        """Read one of the tables that docs/store.md lists.

        Args:
            name: The table's file name, without `.parquet`.
            filters: The rows to keep, as `pyarrow.parquet.read_table` takes them.
            coded: Whether to dictionary-encode the text columns, which saves memory.
            columns: The columns to read. By default, all.

        Raises:
            StoreError: The store has no such table, or its file is damaged.
        """
        if name not in self._snapshot.tables:
            names = ", ".join(self._snapshot.tables)
            raise StoreError(f"This store has no table {name!r}. It has {names}.")
        schema = SCHEMAS[name]
        wanted = list(columns or schema.names)
        table = pq.read_table(
            self._snapshot.file(name),
            columns=wanted,
            schema=None if coded else schema,
            filters=filters,
            read_dictionary=[f.name for f in schema if coded and f.type == pa.string()],
            use_threads=False,
        )
        for column, known in [
            ("attribute", ("", *self.attributes)),
            ("subcorpus", self.subcorpora),
        ]:
            if column in wanted and set(table[column].unique().to_pylist()) - {*known, None}:
                raise damaged(self.path, f"{name}.parquet does not agree with the manifest")
        return table

    def documents(self, numbers: Sequence[int]) -> pa.Table:
        """Return a table with the title and the URL, or "", for each document number."""
        return self.take("documents", numbers, ["title", "url"])

    def take(self, name: str, numbers: Sequence[int], columns: Sequence[str]) -> pa.Table:
        """Read some rows of a table by their numbers, and only the parts of it that hold them."""
        file, rows = pq.ParquetFile(self._snapshot.file(name)), np.asarray(numbers, np.int64)
        sizes = [file.metadata.row_group(n).num_rows for n in range(file.num_row_groups)]
        starts, order = np.cumsum([0, *sizes]), np.argsort(rows)
        wanted = np.split(rows[order], np.searchsorted(rows[order], starts[1:-1]))
        parts = [
            file.read_row_group(group, columns, use_threads=False).take(some - starts[group])
            for group, some in enumerate(wanted)
            if len(some)
        ]
        empty = SCHEMAS[name].empty_table().select(columns)
        return pa.concat_tables([empty, *parts]).take(np.argsort(order))

    def verify(self) -> None:
        """Check every table against its checksum. Raises StoreError for a damaged one."""
        for name in self.manifest.sizes:
            self._snapshot.file(name)

    def _attributive(self, filters: list[Any]) -> pa.Table:
        filters = [*filters, ("noun", "!=", ""), *self.phrases.limited("attributive").limits]
        return self.table("pairs", filters, columns=[*SIDES, "count"])

    def _evidence(self, name: str, side: Side, word: str, attribute: str) -> "pd.DataFrame":
        wanted = [("word", "=", word), ("attribute", "=", attribute)]
        table = self.table(name, [*wanted, ("pattern", "in", self._labels(side))])
        table = table.append_column("title", self.documents(table["document"].to_numpy())["title"])
        return table.drop_columns(["word", "attribute", "document"]).to_pandas()

    def _labels(self, side: Side) -> Collection[str]:
        return [label for label, pattern in self.patterns.items() if pattern.side == side]


@cache
def _shipped() -> Store:
    return Store(Snapshot(SHIPPED))
