"""The pinned sources, and the record of which of their files are read."""

import json
import lzma
import tomllib
from dataclasses import dataclass
from pathlib import Path

TABLE = Path(__file__).with_name("sources.toml")
FILES = Path(__file__).with_name("files.json.xz")


@dataclass(frozen=True)
class Source:
    name: str
    subcorpus: str
    kind: str
    licence: str
    repository: str
    commit: str
    paths: list[str]
    catalogue: str | None = None  # A table of titles, where the files carry none.


def pinned() -> list[Source]:
    table = tomllib.loads(TABLE.read_text(encoding="utf-8"))
    return [Source(name, **fields) for name, fields in table.items()]


def recorded_files() -> dict[str, list[str]]:
    return json.loads(lzma.decompress(FILES.read_bytes()))


def record_files(files: dict[str, list[str]]) -> None:
    FILES.write_bytes(lzma.compress(json.dumps(files, indent=0).encode()))
