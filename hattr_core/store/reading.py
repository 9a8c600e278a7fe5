"""Read-only access to a store. Tables load on first use, and one Store serves many threads."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property, wraps
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from hattr_core.errors import StoreError
from hattr_core.home import bundled
from hattr_core.patterns import PAPER_LABELS, PATTERNS, Side
from hattr_core.store.manifest import REMEDY, SCHEMAS, Manifest, checksum, table_file
from hattr_core.store.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

SHIPPED = bundled("precomputed")
_COMMONEST = 80_000  # the long tail after these is slips, and would cost memory
_OPENING = RLock()

Method = TypeVar("Method", bound=Callable[..., Any])


def _kept(method: Method) -> Method:
    """Compute once per store and arguments, even when several threads ask together."""

    @wraps(method)
    def kept(store: "Store", *arguments: Any) -> Any:
        key = (method, *arguments)
        if key not in store._cache:
            with store._lock:
                if key not in store._cache:
                    store._cache[key] = method(store, *arguments)
                    pa.default_memory_pool().release_unused()
        return store._cache[key]

    return cast(Method, kept)


class Store:
    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path, self.manifest = path, manifest
        self.attributes = tuple(manifest.attributes)
        self.subcorpora = tuple(source.subcorpus for source in manifest.sources)
        self.is_shipped = path == SHIPPED
        self.has_sentences = "concordance" in manifest.sizes
        self._cache: dict[tuple[Any, ...], Any] = {}
        self._lock = RLock()

    @classmethod
    def open(cls, path: Path | str | None = None) -> "Store":
        """The store in a folder, by default the shipped one."""
        path = Path(path).expanduser() if path else SHIPPED
        return cls.shipped() if path.resolve() == SHIPPED.resolve() else cls._read(path)

    @classmethod
    def shipped(cls) -> "Store":
        """One object for the whole process, since smoothing any store consults this one."""
        with _OPENING:
            return _shipped()

    @classmethod
    def _read(cls, path: Path) -> "Store":
        store = cls(path, Manifest.read(path))
        for name in SCHEMAS:
            file = table_file(path, name)
            if name != "concordance" or store.has_sentences:
                if not file.is_file():
                    raise store._damaged(name, "is missing")
                if file.stat().st_size != store.manifest.sizes.get(name):
                    raise store._damaged(name, "has changed since the build")
        return store

    @cached_property
    def counts(self) -> "pd.DataFrame":
        """pattern, word, attribute, subcorpus, count. P1 has no attribute, and is capped."""
        return self.table("counts").to_pandas()

    @cached_property
    def triples(self) -> "pd.DataFrame":
        return self.table("triples").to_pandas()

    @cached_property
    def pairs(self) -> "pd.DataFrame":
        """adjective, noun, count: the pair sample's pairs over all subcorpora."""
        return _summed(self.table("pairs"), ["adjective", "noun"]).to_pandas()

    @_kept
    def frequencies(self, side: Side) -> dict[str, int]:
        """How often the pair sample has each of its commonest lemmas, the most frequent first."""
        table = _summed(self.table("words", [("side", "=", side)]), ["word"])
        table = table.sort_by([("count", "descending")]).slice(0, _COMMONEST)
        words, counts = (column.to_numpy().tolist() for column in table.columns)
        return dict(zip(words, counts, strict=True))

    def shares(self, side: Side, words: Sequence[str]) -> NDArray[np.float64]:
        """Each word's share of its side's occurrences, among the pair sample's and the hits."""
        hits, frequencies = self.hits(side), self.frequencies(side)
        owners, rows = hits.of(words)
        found = np.bincount(owners, hits["count"][rows], len(words))
        return (found + [frequencies.get(word, 0) for word in words]) / self._occurrences(side)

    @_kept
    def hits(self, side: Side) -> Rows:
        """The counts of one side's words, with attribute, pattern and subcorpus as numbers."""
        table = self.table("counts", [("pattern", "in", _labels(side))], coded=True)
        codes = {"attribute": self.attributes, "pattern": PATTERNS, "subcorpus": self.subcorpora}
        return Rows(table, "word", codes)

    @_kept
    def partners(self, side: Side) -> Rows:
        """The attested pairs of one side's words; the other side's column is named for it."""
        return Rows(self.table("pairs", coded=True), side, {"subcorpus": self.subcorpora})

    def attested_with(self, side: Side, word: str) -> dict[str, int]:
        """The nouns of an adjective, or the adjectives of a noun, the most frequent first."""
        pairs, other = self.partners(side), "noun" if side == "adjective" else "adjective"
        rows = pairs.of([word])[1]
        codes, places = np.unique(pairs[other][rows], return_inverse=True)
        totals = np.bincount(places, pairs["count"][rows]).astype(int)
        order = np.argsort(-totals, kind="stable")
        words = pairs.names[other].take(codes[order]).to_pylist()
        return dict(zip(words, totals[order].tolist(), strict=True))

    def matches(self, side: Side, word: str, attribute: str) -> "pd.DataFrame":
        """The matched words behind a count: pattern, subcorpus, match, count and one title."""
        return self._evidence("matches", side, word, attribute)

    def concordance(self, side: Side, word: str, attribute: str) -> "pd.DataFrame":
        """Every hit behind a count: pattern, subcorpus, left, match, right and title."""
        if not self.has_sentences:
            raise StoreError("This store keeps no sentences. Build your own to read them.")
        return self._evidence("concordance", side, word, attribute)

    def coverage(self, least: int = 5) -> dict[Side, int]:
        """How many adjectives and nouns have at least so many hits of the paper's patterns."""
        paper = [list(PATTERNS).index(label) for label in PAPER_LABELS]
        found: dict[Side, int] = {}
        for side in ("adjective", "noun"):
            hits = self.hits(side)
            totals = np.bincount(hits["word"], hits["count"] * np.isin(hits["pattern"], paper))
            found[side] = int((totals >= least).sum())
        return found

    def table(self, name: str, filters: list[Any] | None = None, coded: bool = False) -> pa.Table:
        """One of the store's tables. `coded` reads its text as dictionaries, which is smaller."""
        schema = SCHEMAS[name]
        table = pq.read_table(
            self._intact(name),
            columns=schema.names,
            filters=filters,
            read_dictionary=[f.name for f in schema if coded and f.type == pa.string()],
            use_threads=False,
        )
        for column, known in [
            ("attribute", ("", *self.attributes)),
            ("subcorpus", self.subcorpora),
        ]:
            if column in schema.names and set(table[column].unique().to_pylist()) - set(known):
                raise self._damaged(name, "does not agree with the manifest")
        return table

    def verify(self) -> None:
        """Check every table, so that damage shows now and not when a page needs it."""
        for name in self.manifest.sizes:
            self._intact(name)

    def _intact(self, name: str) -> Path:
        file = table_file(self.path, name)
        if not file.is_file():
            raise self._damaged(name, "is missing")
        if self._checksum(name, file.stat().st_mtime_ns) != self.manifest.checksums[name]:
            raise self._damaged(name, "has changed since the build")
        return file

    @_kept
    def _checksum(self, name: str, version: int) -> int:
        return checksum(table_file(self.path, name))

    @_kept
    def _occurrences(self, side: Side) -> int:
        return max(1, int(self.hits(side)["count"].sum()) + sum(self.frequencies(side).values()))

    def _evidence(self, name: str, side: Side, word: str, attribute: str) -> "pd.DataFrame":
        wanted = [("word", "=", word), ("attribute", "=", attribute)]
        table = self.table(name, [*wanted, ("pattern", "in", _labels(side))])
        table = table.append_column("title", pc.take(self._titles, table["document"]))
        return table.drop_columns(["word", "attribute", "document"]).to_pandas()

    @cached_property
    def _titles(self) -> pa.Array:
        return self.table("documents")["title"].combine_chunks()

    def _damaged(self, name: str, fault: str) -> StoreError:
        return StoreError(f"The store at {self.path} is damaged: {name}.parquet {fault}. {REMEDY}")


@cache
def _shipped() -> Store:
    return Store._read(SHIPPED)


def _labels(side: Side) -> Collection[str]:
    return [label for label, pattern in PATTERNS.items() if pattern.side == side]


def _summed(table: pa.Table, keys: list[str]) -> pa.Table:
    summed = table.group_by(keys, use_threads=False).aggregate([("count", "sum")])
    return summed.rename_columns([*keys, "count"])
