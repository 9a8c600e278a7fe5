"""The layout of a store, and the manifest that describes one. docs/store.md is the reference."""

import json
import zlib
from dataclasses import asdict, dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, get_args, get_origin

import pyarrow as pa

from hattr_core.errors import StoreError
from hattr_core.patterns import PAPER_LABELS, PATTERNS

FORMAT_VERSION = 1
KIND = "hattr store"
MANIFEST = "manifest.json"
REMEDY = "Restore it from a copy, or delete it and build it again with `hattr build`."


def _schema(names: str) -> pa.Schema:
    numbers = ("count", "document")
    return pa.schema([(n, pa.int64() if n in numbers else pa.string()) for n in names.split()])


SCHEMAS = {
    "counts": _schema("word attribute pattern subcorpus count"),
    "triples": _schema("noun attribute adjective pattern subcorpus count"),
    "matches": _schema("word attribute pattern subcorpus match count document"),
    "concordance": _schema("word attribute pattern subcorpus left match right document"),
    "documents": _schema("title"),
    "pairs": _schema("adjective noun subcorpus count"),
    "words": _schema("word side subcorpus count"),
}
FILES = frozenset([MANIFEST, *(f"{name}.parquet" for name in SCHEMAS)])


@dataclass(frozen=True)
class Source:
    """One PATH of the build."""

    subcorpus: str
    words: int
    files: int
    formats: list[str]  # with the tagset, where the files brought their own tags


@dataclass(frozen=True)
class Manifest:
    built: str
    attributes: list[str]
    words: int
    sources: list[Source]
    skipped: list[str]  # files met in the sources that hold no text
    tagger: str | None
    hits: dict[str, int]
    p1_cap: int
    pair_sample: int  # words
    sizes: dict[str, int]  # of each table's file, in bytes
    checksums: dict[str, int]  # and its CRC-32
    format_version: int = FORMAT_VERSION

    def words_in(self, subcorpus: str | None) -> int:
        """The size of a subcorpus, or with None of the whole."""
        return next(
            (each.words for each in self.sources if each.subcorpus == subcorpus), self.words
        )

    def write(self, folder: Path) -> None:
        text = json.dumps({"kind": KIND, **asdict(self)}, indent=1)
        (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        if not any((folder / name).is_file() for name in FILES):
            raise StoreError(
                f"There is no store at {folder}: it has no {MANIFEST}. Name the folder that "
                "`hattr build --out` made."
            )
        try:
            given = json.loads((folder / MANIFEST).read_bytes())
            if given["kind"] != KIND:
                raise ValueError("it is not hattr's")
            if given["format_version"] > FORMAT_VERSION:
                raise StoreError(
                    f"The store at {folder} has format {given['format_version']}, newer than "
                    f"this hattr reads ({FORMAT_VERSION}). Upgrade hattr to open it."
                )
            del given["kind"]
            manifest = cls(**given | {"sources": [Source(**each) for each in given["sources"]]})
            if not (_is_a(manifest, cls) and manifest._is_whole()):
                raise ValueError("a value is missing or wrong")
            # A pattern that is younger than the store has no hits in it.
            return replace(manifest, hits=dict.fromkeys(PATTERNS, 0) | manifest.hits)
        except FileNotFoundError:
            fault = "is missing"
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            fault = f"cannot be read ({error})"
        raise StoreError(f"The store at {folder} is damaged: {MANIFEST} {fault}. {REMEDY}")

    def _is_whole(self) -> bool:
        return (
            bool(self.attributes and self.sources)
            and self.hits.keys() >= {*PAPER_LABELS, "P1"}
            and self.sizes.keys() == self.checksums.keys() <= SCHEMAS.keys()
            and self.words == sum(source.words for source in self.sources)
        )


def table_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.parquet"


def checksum(file: Path) -> int:
    total = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 22):
            total = zlib.crc32(block, total)
    return total


def _is_a(value: Any, kind: Any) -> bool:
    """Whether a value from JSON has the type that its field declares, all the way down."""
    if is_dataclass(kind):
        return all(_is_a(getattr(value, field.name), field.type) for field in fields(kind))
    if container := {list: list, dict: dict}.get(get_origin(kind)):
        if not isinstance(value, container):
            return False
        items = value.values() if isinstance(value, dict) else value
        return all(_is_a(item, get_args(kind)[-1]) for item in items)
    return isinstance(value, kind)
