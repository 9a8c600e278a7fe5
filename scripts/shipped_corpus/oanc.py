"""The Open American National Corpus, whose text files do not mark paragraphs."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePosixPath

from scripts.shipped_corpus.documents import Document, as_text, document, strip_html

_COLLECTIONS = {
    "911report": "9/11 Commission Report",
    "biomed": "BioMed Central",
    "plos": "PLOS",
    "government": "US government documents",
    "travel_guides": "Berlitz travel guide",
}
# Not after a title or an initial ("Mr.", "J.").
_SENTENCE_END = re.compile(r"(?<![A-Z])(?<![A-Z][a-z])(?<!Mrs)[.?!][\"”’)]?$")
_CITATION = re.compile(r"\s?\[\s*\d[\d\s,–-]*\]")


def read(path: str, data: bytes) -> Iterator[Document]:
    """Read a file, inferring its paragraphs from line lengths and punctuation."""
    # Normalising spells out the typesetters' ligatures.
    lines = unicodedata.normalize("NFKC", strip_html(as_text(data))).split("\n")
    lengths = sorted(len(line) for line in lines if line.strip()) or [0]
    width = lengths[len(lengths) * 9 // 10]
    text = "".join(
        line + ("\n" if _ends_paragraph(line, following.strip(), width) else " ")
        for line, following in pairwise([*lines, ""])
    )
    yield document(_title(PurePosixPath(path)), _CITATION.sub("", text).split("\n"))


def _ends_paragraph(line: str, following: str, width: int) -> bool:
    if not following:
        return True
    # A trailing space marks a line that was broken for a word in italics.
    if line.endswith(" ") or not (following[0].isupper() or following[0] in '"“•'):
        return False
    room_left = len(line) + len(following.split()[0]) < 0.8 * width
    return room_left or bool(_SENTENCE_END.search(line[-8:]))


def _title(file: PurePosixPath) -> str:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", file.stem)
    return f"{_COLLECTIONS.get(file.parts[1], file.parent.name)}: {name} (OANC)"
