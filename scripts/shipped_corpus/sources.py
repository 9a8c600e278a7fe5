"""The pinned sources, and the record of which of their files are read."""

import json
import lzma
import tomllib
from dataclasses import dataclass
from pathlib import Path

TABLE = Path(__file__).with_name("sources.toml")
FILES = Path(__file__).with_name("files.json.xz")


@dataclass(frozen=True)
class PinnedSource:
    """One entry of sources.toml."""

    name: str
    subcorpus: str
    kind: str
    licence: str
    repository: str
    commit: str
    paths: list[str]
    catalogue: str | None = None  # A table of titles, where the files carry none.


def pinned() -> list[PinnedSource]:
    """Read sources.toml, in its order."""
    table = tomllib.loads(TABLE.read_text(encoding="utf-8"))
    return [PinnedSource(name, **fields) for name, fields in table.items()]


def recorded_files() -> dict[str, list[str]]:
    """Read which files of each source are cleaned."""
    return json.loads(lzma.decompress(FILES.read_bytes()))


def record_files(files: dict[str, list[str]]) -> None:
    """Write which files of each source are cleaned."""
    FILES.write_bytes(lzma.compress(json.dumps(files, indent=0).encode()))
