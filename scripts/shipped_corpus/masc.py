"""The Manually Annotated Sub-Corpus (MASC), from NLTK's archive of word_TAG files."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath

from scripts.shipped_corpus.documents import Document, as_text, document

_SPACE_FROM_TOKENISING = re.compile(r" (?=[.,;:?!)]|(?:n['’]t|['’](?:s|re|ve|ll|d|m))\b)|(?<=\() ")


def read(part: str, path: str, data: bytes) -> Iterator[Document]:
    """Read the "spoken" or the "written" part as untagged text, one sentence a paragraph."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for file in sorted(map(PurePosixPath, archive.namelist())):
            if file.parent.name == part and file.suffix == ".txt":
                lines = as_text(archive.read(str(file))).split("\n")
                yield document(f"MASC: {file.stem}", map(_untagged, lines))


def _untagged(line: str) -> str:
    words = " ".join(token.rsplit("_", 1)[0] for token in line.split())
    return _SPACE_FROM_TOKENISING.sub("", words)
