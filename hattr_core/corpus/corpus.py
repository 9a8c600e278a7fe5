"""A corpus as a repeatable stream of self-contained shards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from hattr_core.corpus.copies import CopyFilter
from hattr_core.corpus.cutting import cut
from hattr_core.corpus.layout import FORMATS, NotACorpusError, Piece
from hattr_core.corpus.listing import Entry, list_entries, nothing_to_read, subcorpus_names
from hattr_core.corpus.odd_records import RecordCount
from hattr_core.corpus.recognition import recognise
from hattr_core.corpus.shards import Shard
from hattr_core.corpus.sources import Skipped, Source, unpack
from hattr_core.corpus.streams import reading
from hattr_core.errors import InputError


@dataclass(frozen=True)
class CorpusFile:
    """A file that was read. Its name is relative to the path that it was found under."""

    subcorpus: str
    name: str
    format: str
    tagset: str | None
    text_field: str | None = None  # the column or JSON field that was read


class Corpus:
    """Files and folders, each of which is one subcorpus.

    Args:
        paths: The files, folders and archives.
        format: One of `FORMATS` for all files. By default each file's own is recognised.
        shard_bytes: The size of a shard.
        text_field: The column or JSON field to read. A dot leads into a nested object.
        keep_copies: Whether exact copies of a document count again.

    Attributes:
        files: The files read in the latest pass over `shards()`.
        skipped: The name of each file that was left out in that pass, with the reason.
        copies: For each subcorpus, the documents that it dropped as exact copies.
        odd_records: For each file, the records that were skipped; see `count_records`.

    Raises:
        InputError: A path is missing or empty, or the format is unknown.

    Example::

        corpus = Corpus([Path("reviews.csv")], text_field="review")
        for shard in corpus.shards():
            passages, counts = shard.read()
            corpus.count_records(shard, counts)
    """

    def __init__(
        self,
        paths: Sequence[Path],
        format: str | None = None,
        shard_bytes: int = 4_000_000,
        text_field: str | None = None,
        keep_copies: bool = False,
    ) -> None:
        self._format = format.lower() if format else None
        if self._format and self._format not in FORMATS:
            raise InputError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
        if not paths:
            raise InputError("No corpus was given. Name at least one file or folder.")
        self._paths = [Path(path) for path in paths]
        self._shard_bytes = max(shard_bytes, 1)
        self._text_field = (text_field or "").strip() or None
        self._keep_copies = keep_copies
        self.subcorpora = subcorpus_names(self._paths)
        seen: dict[object, str] = {}
        self._entries = [
            list_entries(path, name, seen)
            for path, name in zip(self._paths, self.subcorpora, strict=True)
        ]
        self.size = sum(entry.size for entries in self._entries for entry in entries)
        self.files: list[CorpusFile] = []
        self.skipped: list[tuple[str, str]] = []
        self.copies: Counter[str] = Counter()
        self.odd_records: Counter[str] = Counter()
        self._open_count = RecordCount("")

    def shards(self) -> Iterator[Shard]:
        """Yield the same shards in the same order on every call.

        Raises InputError for a damaged file, or a path that holds no corpus file.
        """
        self.files, self.skipped, self.copies = [], [], Counter()
        with closing(CopyFilter()) as seen:
            for path, name, entries in zip(
                self._paths, self.subcorpora, self._entries, strict=True
            ):
                seen.dropped = 0
                yield from self._bundle(path, name, entries, seen)
                if seen.dropped:
                    self.copies[name] = seen.dropped

    def count_records(self, shard: Shard, counts: Sequence[RecordCount]) -> None:
        """Add what `shard.read()` counted to `odd_records`. Call it once a shard, in order.

        Raises InputError at the end of a file that has too many odd records.
        """
        for piece, count in zip(shard.pieces, counts, strict=True):
            if piece.number == 0:
                self._open_count = RecordCount(piece.name)
            self._open_count.add(count)
            if count.odd:
                self.odd_records[piece.name] += count.odd
            if piece.last:
                self._open_count.check()

    def _bundle(
        self, path: Path, subcorpus: str, entries: list[Entry], seen: CopyFilter
    ) -> Iterator[Shard]:
        skipped_before = len(self.skipped)
        bundle: list[Piece] = []
        size = reached = reported = 0
        for piece, position in self._pieces(subcorpus, entries, seen):
            if bundle and size + len(piece.data) > self._shard_bytes:
                yield Shard(subcorpus, tuple(bundle), reached - reported)
                bundle, size, reported = [], 0, reached
            bundle.append(piece)
            size += len(piece.data)
            reached = max(reached, position)
        if not bundle and not seen.dropped:
            reasons = [f"{name}: {why}" for name, why in self.skipped[skipped_before:][:3]]
            raise nothing_to_read(path, "; ".join(reasons))
        if bundle:
            yield Shard(subcorpus, tuple(bundle), sum(entry.size for entry in entries) - reported)

    def _pieces(
        self, subcorpus: str, entries: list[Entry], seen: CopyFilter
    ) -> Iterator[tuple[Piece, int]]:
        """Yield each piece, with the bytes of the subcorpus that were taken from disk so far."""
        done = 0
        for entry in entries:
            if entry.read_in:
                seen.dropped += 1
                self.skipped.append((entry.name, f"given twice, and read in {entry.read_in}"))
                continue
            with reading(entry.name):
                file = entry.path.open("rb")
            with file:
                for source in unpack(file, entry.name, entry.named):
                    for piece in self._read(subcorpus, source, seen):
                        yield piece, done + min(file.tell(), entry.size)
            done += entry.size

    def _read(self, subcorpus: str, source: Source | Skipped, seen: CopyFilter) -> Iterator[Piece]:
        try:
            if isinstance(source, Skipped):
                raise NotACorpusError(source.reason)
            layout = recognise(source.name, source.head, self._format, self._text_field)
        except NotACorpusError as reason:
            if source.named:
                raise InputError(
                    f"{source.name} cannot be read as a corpus: {reason}. "
                    f"Give a file in one of these formats: {', '.join(FORMATS)}."
                ) from None
            self.skipped.append((source.name, str(reason)))
            return
        if not self._keep_copies:
            with reading(source.name):
                original = seen.file(source, f"{source.name} in {subcorpus}")
            if isinstance(original, str):
                self.skipped.append((source.name, f"an exact copy of {original}"))
                return
            source = seen.marked_documents(original, layout)
        self.files.append(
            CorpusFile(subcorpus, source.name, layout.format, layout.tagset, layout.text_field)
        )
        for piece in cut(source, layout, self._shard_bytes):
            yield piece if self._keep_copies else seen.records(piece)
