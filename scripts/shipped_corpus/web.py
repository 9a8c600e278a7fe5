"""Present-day prose from the web: transcripts, travel guides, questions, posts and stories."""

import csv
import html
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import quote

from markdown_it import MarkdownIt

from scripts.shipped_corpus.documents import Document, as_text, document, strip_html

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_SPEAKER = re.compile(r"^\*\*[^*\n]{1,80}:\*\*", re.MULTILINE)
_TRANSCRIBERS_NOTE = re.compile(r"\\\[[^\]\n]*\]")
_FRONT_MATTER = re.compile(r"\A\s*---\s*\n(.*?)\n---\s*\n", re.DOTALL)
_CODE = re.compile(r"(?is)<!--.*?-->|<(pre|script|style|svg)\b.*?</\1>|\{\{.*?\}\}")
_QUOTATION = re.compile(r"(?is)<blockquote\b.*?</blockquote>")
_ADDRESS = re.compile(r"https?://[^\s)]+")
_SHORTEST_GUIDE_LINE = 8  # In words. Shorter lines are headings, addresses and prices.


def read_transcript(path: str, data: bytes) -> Iterator[Document]:
    """Read a Changelog podcast, without speakers' names, times and transcribers' notes."""
    speech = _TRANSCRIBERS_NOTE.sub("", _SPEAKER.sub("", as_text(data)))
    episode = PurePosixPath(path).stem.replace("-", " ")
    paragraphs = _paragraphs(_MARKDOWN.render(speech.replace("\\*", "")))
    yield document(f"Changelog podcasts: {episode}", paragraphs)


def read_travel_guide(path: str, data: bytes) -> Iterator[Document]:
    """Read a Wikivoyage article from a file that bears the article's name."""
    # The repository's file names are UTF-8 that was once taken for GBK.
    name = unicodedata.normalize("NFC", PurePosixPath(path).stem.encode("gbk").decode())
    lines = _ADDRESS.sub("", as_text(data).replace(" dead link", "")).split("\n")
    prose = [line for line in lines if len(line.split()) >= _SHORTEST_GUIDE_LINE]
    if "_" in name:  # It stands for some kind of apostrophe, so the article's name is not known.
        yield document("Wikivoyage: " + name.replace("_", "'"), prose)
    else:
        url = "https://en.wikivoyage.org/wiki/" + quote(name.replace(" ", "_"))
        yield document(f"Wikivoyage: {name}", prose, url=url)


def read_cooking_questions(path: str, data: bytes) -> Iterator[Document]:
    """Read a table of Cooking Stack Exchange questions, one document a row."""
    for row in csv.DictReader(io.StringIO(as_text(data))):
        url = f"https://cooking.stackexchange.com/questions/{row['id']}"
        yield document(row["title"], [row["title"], *_paragraphs(row["content"])], url=url)


def read_post(path: str, data: bytes) -> Iterator[Document]:
    """Read a blog post or recipe, without its quotations, which the licence does not cover."""
    file, body = PurePosixPath(path), as_text(data)
    title = file.stem
    if front_matter := _FRONT_MATTER.match(body):
        body = body[front_matter.end() :]
        if field := re.search(r"(?m)^title: *(['\"]?)(.+?)\1 *$", front_matter[1]):
            title = html.unescape(field[2]).replace('\\"', '"')
    if file.suffix != ".html":
        body = _MARKDOWN.render(body)
    yield document(title, _paragraphs(_QUOTATION.sub("<p>", body)))


def read_tales(path: str, data: bytes) -> Iterator[Document]:
    """Read stories of the SCP wiki, without the licence box that ends each."""
    for tale in json.loads(as_text(data)).values():
        story = tale["raw_content"].partition('<div class="licensebox"')[0]
        yield document(tale["title"], _paragraphs(story), url=tale["url"])


def _paragraphs(markup: str) -> list[str]:
    one_line = " ".join(_CODE.sub(" ", markup).split())
    # Attributes go first, as they may be longer or odder than `strip_html` takes for a tag.
    bare_tags = re.sub(r"<([A-Za-z]\w*)\s[^<>]*>", r"<\1>", one_line)
    return _ADDRESS.sub("", strip_html(bare_tags)).split("\n")
