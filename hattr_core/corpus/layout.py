"""What the driving process tells a worker: how a file is laid out, and one piece of it."""

from dataclasses import dataclass

from hattr_core.errors import InputError

FORMATS = (
    "text",
    "markdown",
    "jsonl",
    "csv",
    "html",
    "xml",
    "conllu",
    "vertical",
    "slash",
    "underscore",
)


class NotACorpusError(InputError):
    """A sound file of another kind: skipped in a folder, an error when it is named directly."""


@dataclass(frozen=True)
class Layout:
    """Everything that was learnt from the start of a file and that holds for all of it."""

    format: str
    tagset: str | None = None
    delimiter: str = "\t"  # between the columns of a CSV or vertical file
    text_column: int = 0
    tag_column: int = 0
    title_column: int | None = None
    width: int = 0  # the columns of a CSV file
    header_lines: int = 0
    field: str = ""  # the JSON field with the text, or the XML attribute with the tag
    joiner: str = ""  # between word and tag in running text
    lemma_follows: bool = False  # word/TAG/lemma
    marks_sentences: bool = False
    whole: bool = False  # one JSON value over many lines, which cannot be cut
    root: str = ""  # the XML element whose end tag shows that the file is complete


@dataclass(frozen=True)
class Piece:
    """Bytes of one file that can be parsed without the rest."""

    name: str
    layout: Layout
    data: bytes
    line: int = 1
    number: int = 0  # in its file, so that repeated text still has a digest of its own
    heading: bytes = b""  # the markup that opened the document in which the piece starts

    def error(self, lines_before: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {self.line + lines_before}: {problem}")
