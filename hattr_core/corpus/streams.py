"""Streams of bytes in blocks: decompressing, decoding, and naming the file that is damaged."""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import IO, Any

import zstandard

from hattr_core.decoding import decode
from hattr_core.errors import InputError

BLOCK_BYTES = 1 << 18
_UNFINISHED = re.compile(rb"(?:[\xc0-\xff][\x80-\xbf]{0,3}|\r)\Z")
_DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, zstandard.ZstdError),
)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the many exceptions of files, archives and codecs into one that names the file."""
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"{name} cannot be read ({cause}). Replace it with an intact copy, or leave it out."
        ) from error


def as_file(blocks: Iterator[bytes]) -> IO[bytes]:
    """Make blocks readable as a file, to put a head back where a stream cannot seek."""
    return io.BufferedReader(_Stream(blocks))


def read_blocks(file: IO[bytes], size: int = BLOCK_BYTES) -> Iterator[bytes]:
    """Yield a file's bytes in blocks."""
    return iter(partial(file.read, size), b"")


def unzstd(file: IO[bytes]) -> Iterator[bytes]:
    """Decompress frame by frame, since the library's stream reader accepts a truncated file."""
    # The Reddit dumps are packed with the largest window there is.
    decompressor = zstandard.ZstdDecompressor(max_window_size=1 << 31)
    frame = None
    # Small blocks, as one may unpack to thousands of times its size.
    for block in read_blocks(file, 2048):
        while block:
            frame = frame or decompressor.decompressobj()
            yield frame.decompress(block)
            block, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    if frame:
        raise EOFError("it ends too early")


def as_utf8(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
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


class _Stream(io.RawIOBase):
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
