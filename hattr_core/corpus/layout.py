"""What the main process tells a worker: how a file is laid out, and one piece of it."""

from dataclasses import dataclass
from typing import NamedTuple

from hattr_core.errors import InputError

FORMATS = (
    "text", "markdown", "jsonl", "csv", "html", "xml", "chat", "conllu", "vertical", "slash",
    "underscore",
)  # fmt: skip

Place = tuple[int, int]  # a record's line within its piece, and its position on that line


class NotACorpusError(InputError):
    """An intact file of another kind: skipped in a folder, an error when it is named directly."""


class Document(NamedTuple):
    """Running text with its title. `place` tells the records of a piece apart."""

    title: str
    text: str
    place: Place = (0, 0)
    url: str = ""


@dataclass(frozen=True)
class Layout:
    """Everything that was learnt from the start of a file and that holds for all of it."""

    format: str
    tagset: str | None = None
    text_field: str | None = None  # the name of the JSON field or column that is read

    # Files in columns
    delimiter: str = "\t"
    width: int = 0
    header_lines: int = 0
    text_column: int = 0
    tag_column: int = 0
    title_column: int | None = None
    url_column: int | None = None
    upos_column: int | None = None
    features_column: int | None = None
    sentence_column: int | None = None  # changes where a sentence starts; may be `text_column`
    number_column: int | None = None  # a token's number in its sentence
    quoted: bool = True  # whether a quotation mark opens a cell, rather than being a token

    # Running text with tags
    joiner: str = ""  # between the fields of a token, of which `tag_column` is the tag
    joined_fields: int = 2  # 3 in word/lemma/TAG
    tag_attribute: str = ""  # of an XML word element
    root: str = ""  # the XML element whose end tag shows that the file is complete
    marks_sentences: bool = False
    whole: bool = False  # JSON values that span lines, so that the file cannot be cut

    @property
    def token_table(self) -> bool:
        """Whether this is a table with one tagged token in each row."""
        return self.format == "csv" and self.tagset is not None and not self.joiner


@dataclass(frozen=True)
class Piece:
    """Part of one file that can be parsed without the rest, as UTF-8 with line feeds."""

    name: str
    layout: Layout
    data: bytes
    line: int = 1
    number: int = 0  # in its file, so that repeated text still has a digest of its own
    heading: bytes = b""  # the markup that opened the document in which the piece starts
    last: bool = True  # in its file
    copies: tuple[Place, ...] = ()  # records to leave out, as they were met before

    @property
    def text(self) -> str:
        # A sample from the start of a file may end in the middle of a character.
        return self.data.decode(errors="ignore")

    def error(self, lines_before: int, problem: str) -> InputError:
        """Make an error that names the file and the line."""
        return InputError(f"{self.name}, line {self.line + lines_before}: {problem}")
