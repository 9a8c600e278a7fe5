"""A corpus as a repeatable stream of self-contained shards."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hattr_core.corpus.cutting import cut
from hattr_core.corpus.layout import FORMATS, NotACorpusError, Piece
from hattr_core.corpus.parsing import parse
from hattr_core.corpus.passages import Passage
from hattr_core.corpus.recognition import recognise
from hattr_core.corpus.sources import (
    Skipped,
    Source,
    list_files,
    plain_name,
    reading,
    unpack,
)
from hattr_core.errors import InputError


@dataclass(frozen=True)
class CorpusFile:
    """A file that was read. Its name is relative to the path that it was found under."""

    subcorpus: str
    name: str
    format: str
    tagset: str | None
    text_field: str | None = None  # the column or JSON field that was read


@dataclass(frozen=True)
class Shard:
    """A worker's unit of work. It carries its bytes, so the worker needs no shared disk."""

    subcorpus: str
    pieces: tuple[Piece, ...]
    disk_bytes: int

    @property
    def raw(self) -> bool:
        """Whether any of it needs the tagger."""
        return any(piece.layout.tagset is None for piece in self.pieces)

    def digest(self) -> bytes:
        """A hash of everything that determines the passages."""
        digest = hashlib.sha256(ascii(self.subcorpus).encode())
        for piece in self.pieces:
            about = (piece.name, piece.layout, piece.line, piece.number, piece.heading)
            digest.update(ascii((about, len(piece.data))).encode())
            digest.update(piece.data)
        return digest.digest()

    def passages(self) -> Iterator[Passage]:
        """At most one Raw and one Tagged passage."""
        return parse(self.pieces)


class Corpus:
    """Files and folders, each of which is one subcorpus."""

    def __init__(
        self,
        paths: Sequence[Path],
        format: str | None = None,
        shard_bytes: int = 4_000_000,
        text_field: str | None = None,
        keep_copies: bool = False,
    ) -> None:
        self._text_field, self._keep_copies = text_field, keep_copies
        self.copies: Counter[str] = Counter()  # documents dropped, by subcorpus
        self.odd_records: Counter[str] = Counter()  # records skipped, by file name
        self._format = format.lower() if format else None
        if self._format and self._format not in FORMATS:
            raise InputError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
        if not paths:
            raise InputError("No corpus was given. Name at least one file or folder.")
        self._paths = [Path(path) for path in paths]
        self._shard_bytes = max(shard_bytes, 1)
        seen: set[object] = set()
        self._entries = [_entries(path, seen) for path in self._paths]
        self.subcorpora = _subcorpus_names(self._paths)
        self.size = sum(entry.size for entries in self._entries for entry in entries)
        self.files: list[CorpusFile] = []
        self.skipped: list[tuple[str, str]] = []

    def shards(self) -> Iterator[Shard]:
        """The same shards in the same order on every call. Fills `files` and `skipped`."""
        self.files, self.skipped = [], []
        for path, name, entries in zip(self._paths, self.subcorpora, self._entries, strict=True):
            if entries:
                yield from self._bundle(path, name, entries)

    def _bundle(self, path: Path, subcorpus: str, entries: list["_Entry"]) -> Iterator[Shard]:
        skipped_before = len(self.skipped)
        bundle: list[Piece] = []
        size = reached = reported = 0
        for piece, position in self._pieces(subcorpus, entries):
            if bundle and size + len(piece.data) > self._shard_bytes:
                yield Shard(subcorpus, tuple(bundle), reached - reported)
                bundle, size, reported = [], 0, reached
            bundle.append(piece)
            size += len(piece.data)
            reached = max(reached, position)
        if not bundle:
            reasons = [f"{name}: {why}" for name, why in self.skipped[skipped_before:][:3]]
            raise _nothing_to_read(path, "; ".join(reasons))
        yield Shard(subcorpus, tuple(bundle), sum(entry.size for entry in entries) - reported)

    def _pieces(self, subcorpus: str, entries: list["_Entry"]) -> Iterator[tuple[Piece, int]]:
        """Each piece, with the bytes of the subcorpus that have been taken from disk so far."""
        done = 0
        for entry in entries:
            with reading(entry.name):
                file = entry.path.open("rb")
            with file:
                for source in unpack(file, entry.name, entry.named):
                    for piece in self._read(subcorpus, source):
                        yield piece, done + min(file.tell(), entry.size)
            done += entry.size

    def _read(self, subcorpus: str, source: Source | Skipped) -> Iterator[Piece]:
        try:
            if isinstance(source, Skipped):
                raise NotACorpusError(source.reason)
            layout = recognise(source.name, source.head, self._format)
        except NotACorpusError as reason:
            if source.named:
                raise InputError(
                    f"{source.name} cannot be read as a corpus: {reason}. "
                    f"Give a file in one of these formats: {', '.join(FORMATS)}."
                ) from None
            self.skipped.append((source.name, str(reason)))
            return
        self.files.append(CorpusFile(subcorpus, source.name, layout.format, layout.tagset))
        yield from cut(source, layout, self._shard_bytes)


@dataclass(frozen=True, slots=True)
class _Entry:
    path: Path
    name: str
    size: int
    named: bool


def _entries(path: Path, seen: set[object]) -> list[_Entry]:
    """The files under a path that no earlier path has reached."""
    with reading(str(path)):
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the name of the file or folder.")
        files = list(list_files(path))
    if not files:
        raise _nothing_to_read(path, "")
    entries = []
    for file, name in files:
        with reading(str(file)):
            status = file.stat()
        if not file.is_file():
            raise InputError(f"{file} is a pipe or device. Save its text to a file first.")
        identity = (status.st_dev, status.st_ino) if status.st_ino else file.resolve()
        if identity not in seen:
            seen.add(identity)
            entries.append(_Entry(file, name, status.st_size, named=file == path))
    return entries


def _subcorpus_names(paths: list[Path]) -> list[str]:
    names: list[str] = []
    for path in paths:
        stem = path.resolve().name if path.name in ("", "..") else path.name
        if not path.is_dir():
            stem = plain_name(stem)
            suffix = Path(stem).suffix
            if re.fullmatch(r"\.[A-Za-z]+", suffix):
                stem = stem.removesuffix(suffix)
        name = stem = stem.encode(errors="replace").decode() or "corpus"
        number = 1
        while name in names:
            number += 1
            name = f"{stem}-{number}"
        names.append(name)
    return names


def _nothing_to_read(path: Path, reasons: str) -> InputError:
    detail = f" ({reasons})" if reasons else ""
    return InputError(
        f"{path} holds no corpus file{detail}. "
        f"Give files in one of these formats: {', '.join(FORMATS)}."
    )
