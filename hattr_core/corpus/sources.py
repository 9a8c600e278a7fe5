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
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pyarrow as pa

from hattr_core.corpus.encoding import wide_encoding
from hattr_core.errors import InputError

HEAD_BYTES = 1 << 20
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
    rb"\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18": lambda file: pa.CompressedInputStream(file, "zstd"),
}
_DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, pa.ArrowException),
)
# Kinds that are text or zip inside, so that their bytes would pass for a corpus.
_OTHER_KINDS = re.compile(
    r"\.(pdf|rtf|e?ps|svg|docx?|xlsx?|pptx?|od[tsp]|pages|jar|whl|npz|css|js|py|ipynb|sh|pl|r"
    r"|dtd|xsd|xslt?|rng|opf|ncx|ya?ml|toml|ini|cfg|bib|md5|sha256)$",
    re.IGNORECASE,
)
_ABOUT_THE_CORPUS = re.compile(
    r"(?i:readme|licen[cs]e)(\.\w+)?|(COPYING|CONTENTS|CONTRIBUTING|CITATION|SOURCES?)(\.\w+)?"
    r"|mimetype"
)
_NOT_CONTROL = bytes([9, 10, 11, 12, 13, 26, 27, *range(32, 256)])


@dataclass(frozen=True)
class Source:
    """An open text file. Line breaks and markup in its bytes are those of ASCII."""

    name: str
    head: bytes
    read: Callable[[int], bytes]  # goes on after the head
    named: bool  # by the user, rather than met in a folder or archive


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str
    named: bool


def list_files(path: Path) -> Iterator[tuple[Path, str]]:
    """Each file under a path with its relative name, in an order that is the same everywhere."""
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
    """The text files in a file. Each must be read before the next is asked for."""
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
        rewound = io.BufferedReader(_Rewound(head, file))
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
    """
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


class _Rewound(io.RawIOBase):
    """A stream with its head put back, since decompressors cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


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
    read: Callable[[int], bytes] = file.read
    # UTF-16 is turned into UTF-8 here, so that it can be cut like any other file.
    if _binary(head) and (encoding := _wide(head)):
        read = _transcoder(io.TextIOWrapper(file, encoding))
    elif b"\r" in head and b"\n" not in head:
        read = _transcoder(io.TextIOWrapper(file, "latin_1"), "latin_1")
    if head.startswith(b"%PDF-") or (_binary(head) and b"\0" not in head):
        return _not_text(name, named)
    head = read(HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    if _binary(head):
        return _not_text(name, named)
    if not head.strip() and len(head) < HEAD_BYTES // 2:
        return Skipped(name, "empty", named)

    def read_on(size: int) -> bytes:
        with reading(name):
            return read(size)

    return Source(name, head, read_on, named)


def _wide(head: bytes) -> str | None:
    # One of the two samples ends between characters, even if an emoji straddles the other's end.
    return wide_encoding(head[:4096]) or wide_encoding(head[:4094])


def _not_text(name: str, named: bool) -> Skipped:
    if PurePosixPath(plain_name(name)).suffix.lower() in _TEXT_SUFFIXES:
        raise ValueError("it holds binary data, not text")
    return Skipped(name, "not text", named)


def _transcoder(text: IO[str], encoding: str = "utf_8") -> Callable[[int], bytes]:
    return lambda size: text.read(size).encode(encoding)


def _binary(head: bytes) -> bool:
    start = head[:4096]
    return len(start.translate(None, _NOT_CONTROL)) > len(start) / 50


def _hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts)


def _member_name(archive: str, member: str) -> str:
    return f"{archive}/{_printable(member).removeprefix('./').lstrip('/')}"


def _printable(name: str) -> str:
    """File names need not be valid Unicode, but names in a store must."""
    return name.encode(errors="replace").decode()


def _raise(error: OSError) -> None:
    raise error
