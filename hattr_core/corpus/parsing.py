"""Hand each piece to the reader of its format, and merge what comes back."""

from collections.abc import Iterator, Sequence

from hattr_core.corpus.chat import read_chat
from hattr_core.corpus.cleaning import clean
from hattr_core.corpus.columns import read_conllu, read_untagged_vertical, read_vertical
from hattr_core.corpus.joined import read_joined
from hattr_core.corpus.layout import Document, Piece
from hattr_core.corpus.odd_records import RecordCount
from hattr_core.corpus.passages import Passage, Raw, Tagged
from hattr_core.corpus.records import read_csv, read_json
from hattr_core.corpus.token_tables import read_token_table
from hattr_core.corpus.tokens import merge
from hattr_core.corpus.web import read_html, read_markdown
from hattr_core.corpus.xml import read_xml_text, read_xml_tokens

_RECORD_READERS = {"jsonl": read_json, "csv": read_csv}
_TEXT_READERS = {
    "html": read_html,
    "markdown": read_markdown,
    "xml": read_xml_text,
    "chat": read_chat,
    "vertical": read_untagged_vertical,
}
_TOKEN_READERS = {
    "conllu": read_conllu,
    "vertical": read_vertical,
    "csv": read_token_table,
    "xml": read_xml_tokens,
}


def parse(pieces: Sequence[Piece]) -> tuple[list[Passage], list[RecordCount]]:
    """Read pieces into at most one Raw and one Tagged passage, and count each piece's records."""
    raw = Raw([], [])
    tagged: list[Tagged] = []
    counts = [RecordCount(piece.name) for piece in pieces]
    for piece, count in zip(pieces, counts, strict=True):
        if piece.layout.tagset:
            tagged.extend(passage for passage in _tagged(piece, count) if len(passage.classes))
        else:
            found = list(documents(piece, count))
            raw.titles.extend(document.title for document in found)
            raw.texts.extend(document.text for document in found)
        if piece.number == 0 and piece.last:
            count.check()
    passages: list[Passage] = [Raw(raw.titles, clean(raw.texts))] if raw.texts else []
    if tagged:
        passages.append(merge(tagged))
    return passages, counts


def documents(piece: Piece, count: RecordCount) -> Iterator[Document]:
    """Yield the running text of a piece, leaving out copies and documents that have none."""
    format = piece.layout.format
    if format in _RECORD_READERS:
        found = _RECORD_READERS[format](piece, count)
    elif format in _TEXT_READERS:
        found = _TEXT_READERS[format](piece)
    else:
        found = iter([Document(piece.name, piece.text)])
    copies = set(piece.copies)
    for document in found:
        if document.text and not document.text.isspace() and document.place not in copies:
            yield document


def _tagged(piece: Piece, count: RecordCount) -> Iterator[Tagged]:
    layout = piece.layout
    if not layout.joiner:
        yield _TOKEN_READERS[layout.format](piece, count)
        return
    # Lines of a text are lines of the file only where no markup has been taken out.
    is_plain = layout.format in ("slash", "underscore")
    for title, text, _ in documents(piece, count):
        yield read_joined(
            text, title, layout, lambda n, why: piece.error(n if is_plain else 0, why)
        )
