"""The layout of a store, and the manifest that describes one. docs/store.md is the reference."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import pyarrow as pa

from hattr_core.errors import StoreError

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
    format_version: int = FORMAT_VERSION

    def write(self, folder: Path) -> None:
        text = json.dumps({"kind": KIND, **asdict(self)}, indent=1)
        (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        if not (folder / MANIFEST).is_file():
            raise StoreError(
                f"There is no store at {folder}: it has no {MANIFEST}. Name the folder that "
                "`hattr build --out` made."
            )
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            if fields["format_version"] > FORMAT_VERSION:
                raise StoreError(
                    f"The store at {folder} has format {fields['format_version']}, newer than "
                    f"this hattr reads ({FORMAT_VERSION}). Upgrade hattr to open it."
                )
            del fields["kind"]
            return cls(**fields | {"sources": [Source(**each) for each in fields["sources"]]})
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise StoreError(
                f"The store at {folder} is damaged: {MANIFEST} cannot be read ({error}). {REMEDY}"
            ) from None


def table_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.parquet"
