"""Find the files under a path, and open them through archives and compression."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

import zstandard

from hattr_core.decoding import decode, encoding_of
from hattr_core.errors import InputError

HEAD_BYTES = 1 << 20
BLOCK_BYTES = 1 << 16
MAX_NESTING = 6
_PACKING_SUFFIXES = {".gz", ".bz2", ".xz", ".zst", ".zstd", ".zip", ".tar", ".tgz"}
_TEXT_SUFFIXES = {
    *(".txt", ".text", ".md", ".markdown", ".jsonl", ".ndjson", ".json", ".csv", ".tsv"),
    *(".html", ".htm", ".xhtml", ".xml", ".tei", ".conllu", ".conll", ".vert", ".vrt", ".pos"),
}

_CODECS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](?:1AY|\x17rE)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18": lambda file: io.BufferedReader(_Stream(_unzstd(file))),
}
_DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, zstandard.ZstdError),
)
# Kinds that are text or zip inside, so that their bytes would pass for a corpus.
_OTHER_KINDS = re.compile(
    r"\.(pdf|rtf|e?ps|svg|docx?|xlsx?|pptx?|od[tsp]|pages|jar|whl|npz|css|js|py|ipynb|sh|pl|r"
    r"|dtd|xsd|xslt?|rng|opf|ncx|ya?ml|toml|ini|cfg|bib|md5|sha256|sql|cdc)$",
    re.IGNORECASE,
)
_ABOUT_THE_CORPUS = re.compile(
    r"(?i:readme|licen[cs]e)(\.\w+)?|(COPYING|CONTENTS|CONTRIBUTING|CITATION|SOURCES?)(\.\w+)?"
    r"|mimetype"
)
_NOT_CONTROL = bytes([9, 10, 11, 12, 13, 21, 26, 27, *range(32, 256)])  # 21 marks CHAT's times
_UNFINISHED = re.compile(rb"(?:[\xc0-\xff][\x80-\xbf]{0,3}|\r)\Z")


@dataclass(frozen=True)
class Source:
    """An open text file, as UTF-8 with line feeds."""

    name: str
    head: bytes
    rest: Iterator[bytes]  # in blocks
    named: bool  # by the user, rather than met in a folder or archive

    @property
    def complete(self) -> bool:
        """Whether the head is the whole file."""
        return len(self.head) < HEAD_BYTES


@dataclass(frozen=True)
class Skipped:
    """A file that holds no corpus text."""

    name: str
    reason: str
    named: bool


def list_files(path: Path) -> Iterator[tuple[Path, str]]:
    """Yield each file under a path with its relative name, in the same order on any system."""
    if not path.is_dir():
        yield path, _printable(path.name)
        return
    visited = set()
    for folder, folders, names in os.walk(path, onerror=_raise, followlinks=True):
        here = Path(folder)
        is_store = "manifest.json" in names and any(n.endswith(".parquet") for n in names)
        if is_store or here.resolve() in visited:
            folders.clear()
            continue
        visited.add(here.resolve())
        folders[:] = sorted(name for name in folders if not _hidden(name))
        for name in sorted(name for name in names if not _hidden(name)):
            yield here / name, _printable((here / name).relative_to(path).as_posix())


def unpack(file: IO[bytes], name: str, named: bool, depth: int = 0) -> Iterator[Source | Skipped]:
    """Yield the text files in a file. Each must be read before the next is asked for."""
    if depth > MAX_NESTING:
        raise InputError(f"{name} is packed more than {MAX_NESTING} times over. Unpack it first.")
    plain = PurePosixPath(plain_name(name)).name
    if kind := _OTHER_KINDS.search(plain):
        yield Skipped(name, f"{kind[0]} files are not read", named)
        return
    if not named and _ABOUT_THE_CORPUS.fullmatch(plain):
        yield Skipped(name, "describes the corpus", named)
        return
    with reading(name):
        head = file.read(HEAD_BYTES)
        rewound = io.BufferedReader(_Stream(chain([head], _blocks(file))))
        codec = next((c for magic, c in _CODECS.items() if re.match(magic, head)), None)
        if codec:
            yield from unpack(codec(rewound), name, named, depth + 1)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from _zip_members(file, name, depth)
        elif head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]:
            yield from _tar_members(rewound, name, depth)
        elif head and depth == 0 and plain != PurePosixPath(name).name and _binary(head):
            raise ValueError("it does not start as its extension says")
        else:
            yield _text(head, rewound, name, named)


def plain_name(name: str) -> str:
    """Remove the extensions of compression and archives.

    >>> plain_name("news.jsonl.zst")
    'news.jsonl'
    """
    while (suffix := PurePosixPath(name).suffix).lower() in _PACKING_SUFFIXES:
        name = name.removesuffix(suffix)
    return name


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the many exceptions of files, archives and codecs into one that names the file."""
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"{name} cannot be read ({cause}). Replace it with a sound copy, or leave it out."
        ) from error


class _Stream(io.RawIOBase):
    """Blocks of bytes as a file. It lets a head be read again, since decompressors cannot seek."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._block.readinto(buffer)):
            if (block := next(self._blocks, None)) is None:
                return 0
            self._block = io.BytesIO(block)
        return size


def _blocks(file: IO[bytes], size: int = BLOCK_BYTES) -> Iterator[bytes]:
    return iter(partial(file.read, size), b"")


def _unzstd(file: IO[bytes]) -> Iterator[bytes]:
    """Decompress frame by frame, since the library's stream reader accepts a truncated file."""
    # The Reddit dumps are packed with the largest window there is.
    decompressor = zstandard.ZstdDecompressor(max_window_size=1 << 31)
    frame = None
    # Small blocks, as one may unpack to thousands of times its size.
    for block in _blocks(file, 2048):
        while block:
            frame = frame or decompressor.decompressobj()
            yield frame.decompress(block)
            block, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    if frame:
        raise EOFError("it ends too early")


def _zip_members(file: IO[bytes], name: str, depth: int) -> Iterator[Source | Skipped]:
    with zipfile.ZipFile(file) as archive:
        paths = [PurePosixPath(member) for member in archive.namelist()]
        stores = {p.parent for p in paths if p.name == "manifest.json"}
        stores &= {p.parent for p in paths if p.suffix == ".parquet"}
        for member, path in zip(archive.infolist(), paths, strict=True):
            if member.is_dir() or _hidden(member.filename) or stores.intersection(path.parents):
                continue
            inner_name = _member_name(name, member.filename)
            with reading(inner_name), archive.open(member) as inner:
                yield from unpack(inner, inner_name, False, depth + 1)


def _tar_members(file: IO[bytes], name: str, depth: int) -> Iterator[Source | Skipped]:
    with tarfile.open(fileobj=file, mode="r|") as archive:
        for member in archive:
            wanted = member.isfile() and not _hidden(member.name)
            if wanted and (inner := archive.extractfile(member)):
                yield from unpack(inner, _member_name(name, member.name), False, depth + 1)
    # The compressor's checksum comes after the archive's last member.
    while file.read(HEAD_BYTES):
        pass


def _text(head: bytes, file: IO[bytes], name: str, named: bool) -> Source | Skipped:
    encoding = encoding_of(head[:4])
    if encoding in ("utf_16", "utf_32"):  # only the file's start has the byte-order mark
        wide = io.TextIOWrapper(file, encoding)
        blocks = (text.encode() for text in iter(partial(wide.read, BLOCK_BYTES), ""))
    elif head.startswith(b"%PDF-") or _binary(head):
        return _not_text(name, named)
    else:
        blocks = _blocks(file)
    stream = io.BufferedReader(_Stream(_as_utf8(blocks, name)))
    head = stream.read(HEAD_BYTES)
    if not head.strip() and len(head) < HEAD_BYTES:
        return Skipped(name, "empty", named)
    return Source(name, head, _blocks(stream), named)


def _as_utf8(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Decode block by block, as a large file may hold its first accent anywhere."""
    carried = b""
    with reading(name):
        for block in chain(blocks, [b""]):
            data, carried = carried + block.replace(b"\0", b" "), b""
            # A character or a line end may go on in the next block.
            if len(block) >= BLOCK_BYTES and (
                unfinished := _UNFINISHED.search(data, max(len(data) - 4, 0))
            ):
                data, carried = data[: unfinished.start()], unfinished[0]
            if not data.isascii():
                # With a space first, no two letters can pass for a byte-order mark.
                data = (decode(b" " + data) or "")[1:].replace("\ufeff", "").encode()
            yield data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _not_text(name: str, named: bool) -> Skipped:
    if PurePosixPath(plain_name(name)).suffix.lower() in _TEXT_SUFFIXES:
        raise ValueError("it holds binary data, or UTF-16 without a byte-order mark")
    return Skipped(name, "not text", named)


def _binary(head: bytes) -> bool:
    start = head[:4096]
    return len(start.translate(None, _NOT_CONTROL)) > len(start) / 50


def _hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts)


def _member_name(archive: str, member: str) -> str:
    return f"{archive}/{_printable(member).removeprefix('./').lstrip('/')}"


def _printable(name: str) -> str:
    """Make a file name valid Unicode, as names in a store must be."""
    return name.encode(errors="replace").decode()


def _raise(error: OSError) -> None:
    raise error
