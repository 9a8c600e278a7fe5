"""The running text of HTML and Markdown."""

import re
from collections.abc import Iterator

from hattr_core.corpus.encoding import decode
from hattr_core.corpus.layout import Piece
from hattr_core.corpus.records import Document
from hattr_core.corpus.titles import tidy, title_of

_HIDDEN = {"script", "style", "template", "title", "svg", "math", "rt"}
_INLINE = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn"),
    *("em", "font", "i", "img", "ins", "kbd", "mark", "nobr", "q", "ruby", "s", "samp", "small"),
    *("span", "strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_FRONT_MATTER = re.compile(r"---\n(?=\w+:)(.{0,10000}?)\n(?:---|\.\.\.)\n", re.DOTALL)


def read_html(piece: Piece) -> Iterator[Document]:
    page = _Page.of(decode(piece.data), _HIDDEN)
    yield title_of(decode(piece.heading)) or page.title or piece.name, page.text()


def read_markdown(piece: Piece) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    text = decode(piece.data)
    if piece.line == 1 and (front_matter := _FRONT_MATTER.match(text)):
        text = text[front_matter.end() :]
    # An indented paragraph in a corpus is prose more often than code.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    yield piece.name, _Page.of(parser.render(text), {*_HIDDEN, "pre"}).text()


class _Page:
    """Collects text from the events of lxml's HTML parser."""

    def __init__(self, hidden: set[str]) -> None:
        self.title = ""
        self._hidden = hidden
        self._open_hidden: list[str] = []
        self._preformatted = 0
        self._parts: list[str] = []

    @classmethod
    def of(cls, markup: str, hidden: set[str]) -> "_Page":
        from lxml import etree

        page = cls(hidden)
        # Some versions of libxml2 drop whatever follows the end of the page.
        markup = re.sub(r"(?i)</(?:body|html)\s*>", "<p>", markup.replace("\0", " "))
        parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True, no_network=True)
        etree.fromstring(f"{markup}<p>".encode(), parser)
        return page

    def text(self) -> str:
        # NUL stands for the edge of a block, and U+0001 for <br>.
        blocks = re.split(r"\0|\x01 *\x01", "".join(self._parts))
        lines = (" ".join(block.replace("\x01", " ").split()) for block in blocks)
        return "\n\n".join(filter(None, lines))

    def start(self, tag: str, attributes: object) -> None:
        self._preformatted += tag == "pre"
        if tag in self._hidden:
            self._open_hidden.append(tag)
        self._parts.append("\x01" if tag == "br" else self._edge(tag))

    def end(self, tag: str) -> None:
        self._preformatted -= tag == "pre"
        if self._open_hidden[-1:] == [tag]:
            self._open_hidden.pop()
        self._parts.append("" if tag == "br" else self._edge(tag))

    def data(self, text: str) -> None:
        if self._open_hidden == ["title"]:
            self.title = (self.title + text)[:1000]
        elif not self._open_hidden:
            self._parts.append(text.replace("\n", "\x01" if self._preformatted else " "))

    def close(self) -> None:
        self.title = tidy(self.title)

    def _edge(self, tag: str) -> str:
        return "" if tag in _INLINE or tag in _HIDDEN else "\0"
