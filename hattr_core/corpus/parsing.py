"""Hand each piece to the reader of its format, and merge what comes back."""

from collections.abc import Iterable, Iterator

from hattr_core.corpus.columns import read_conllu, read_vertical
from hattr_core.corpus.encoding import decode
from hattr_core.corpus.joined import read_joined
from hattr_core.corpus.layout import Piece
from hattr_core.corpus.passages import Passage, Raw, Tagged
from hattr_core.corpus.records import Document, read_csv, read_json
from hattr_core.corpus.tokens import merge
from hattr_core.corpus.web import read_html, read_markdown
from hattr_core.corpus.xml import read_xml_text, read_xml_tokens

_TEXT_READERS = {
    "jsonl": read_json,
    "csv": read_csv,
    "html": read_html,
    "markdown": read_markdown,
    "xml": read_xml_text,
}


def parse(pieces: Iterable[Piece]) -> Iterator[Passage]:
    raw: list[Document] = []
    tagged: list[Tagged] = []
    for piece in pieces:
        if piece.layout.tagset:
            tagged.extend(passage for passage in _tagged(piece) if len(passage.classes))
        else:
            raw.extend(documents(piece))
    if raw:
        yield Raw([title for title, _ in raw], [text for _, text in raw])
    if tagged:
        yield merge(tagged)


def documents(piece: Piece) -> Iterator[Document]:
    """The running text of a piece, leaving out documents that have none."""
    reader = _TEXT_READERS.get(piece.layout.format)
    for title, text in reader(piece) if reader else [(piece.name, decode(piece.data))]:
        if text and not text.isspace():
            yield title, text


def _tagged(piece: Piece) -> Iterator[Tagged]:
    layout = piece.layout
    if layout.joiner:
        # Lines of a text are lines of the file only where no markup has been taken out.
        exact = layout.format not in _TEXT_READERS
        for title, text in documents(piece):
            yield read_joined(text, title, layout, lambda n, why: piece.error(n * exact, why))
    elif layout.format == "conllu":
        yield read_conllu(piece)
    elif layout.format == "vertical":
        yield read_vertical(piece)
    else:
        yield read_xml_tokens(piece)
