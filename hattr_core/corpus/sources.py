"""Find the files under a path, and open them through archives and compression."""

import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

from hattr_core.corpus.streams import BLOCK_BYTES, as_file, as_utf8, read_blocks, reading, unzstd
from hattr_core.decoding import encoding_of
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
    rb"\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18": lambda file: as_file(unzstd(file)),
}
# Kinds that are text or zip inside, so that their bytes would pass for a corpus.
_OTHER_KINDS = re.compile(
    r"\.(pdf|rtf|e?ps|svg|docx?|xlsx?|pptx?|od[tsp]|pages|jar|whl|npz|css|js|py|ipynb|sh|pl|r"
    r"|dtd|xsd|xslt?|rng|opf|ncx|ya?ml|toml|ini|cfg|bib|md5|sha256|sql|cdc)$",
    re.IGNORECASE,
)
_ABOUT_THE_CORPUS = re.compile(
    r"(?i:readme|licen[cs]e)(\.\w+)?|(COPYING|CONTENTS|CONTRIBUTING|CITATION|SOURCES?)(\.\w+)?"
    r"|mimetype|(metadata|dataset_infos?)\.json"
)
_NOT_CONTROL = bytes([9, 10, 11, 12, 13, 21, 26, 27, *range(32, 256)])  # 21 marks CHAT's times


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
        rewound = as_file(chain([head], read_blocks(file)))
        codec = next((c for magic, c in _CODECS.items() if re.match(magic, head)), None)
        if codec:
            yield from unpack(codec(rewound), name, named, depth + 1)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            if depth == 0:
                yield from _zip_members(file, name, depth)
                return
            with tempfile.TemporaryFile() as copy:  # zip's index is at its end
                shutil.copyfileobj(rewound, copy)
                yield from _zip_members(copy, name, depth)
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
    blocks: Iterator[bytes]
    encoding = encoding_of(head[:4])
    if encoding in ("utf_16", "utf_32"):  # only the file's start has the byte-order mark
        wide = io.TextIOWrapper(file, encoding)
        blocks = (text.encode() for text in iter(partial(wide.read, BLOCK_BYTES), ""))
    elif head.startswith(b"%PDF-") or _binary(head):
        return _not_text(name, named)
    else:
        blocks = read_blocks(file)
    stream = as_file(as_utf8(blocks, name))
    head = stream.read(HEAD_BYTES)
    if not head.strip() and len(head) < HEAD_BYTES:
        return Skipped(name, "empty", named)
    return Source(name, head, read_blocks(stream), named)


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
