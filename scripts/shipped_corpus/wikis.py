"""Wikipedia and Wikinews as WikiExtractor writes them: one paragraph a line."""

import json
import re
from collections.abc import Iterator

from scripts.shipped_corpus.documents import Document, as_text, document, strip_html

_OPENING = re.compile(r'<doc [^\n]*?url="([^"\n]*)" title="(.*)">\n')
_REFERENCES = re.compile(
    r"\n(?:References|External links|Further reading|See also|Bibliography|Sources?|Notes"
    r"|Footnotes|Citations|Related news)\.? *(?=\n|\Z)"
)
# What WikiExtractor leaves behind. One pattern each is much faster than their union.
_LEFTOVERS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<(ref|math|score)\b[^<>\n]*(?<!/)>[^\n]*?</\1>", ""),
        (r"<!--.*?-->", ""),
        (r"\[\[(?:Category|File|Image):.*", ""),
        (r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]", r"\1"),
        (r"\{\{[^{}\n]*\}\}", ""),
        (r"\[\[|\]\]|\{\{|\}\}|'''?", ""),
        (r"formula_\d+", "…"),
        (r"codice_\d+", "…"),
        (r"__[A-Z]+__", ""),
        (r"\[https?://\S+", ""),
        (r"\([ ,;\]]*\)", ""),
        (r"\([,;][ ,;]*", "("),
        (r'\n(?:[!|]|\{\||[">\d ]*em;|(?:col|row)span=|style=).*', ""),
        (r"\|\|", "\n"),
    ]
]


def read_tagged(path: str, data: bytes) -> Iterator[Document]:
    """Read articles that stand between <doc> tags."""
    parts = _OPENING.split(as_text(data))
    for url, title, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        # The first line repeats the title.
        yield _article(title, body.partition("\n")[2].partition("</doc>")[0], url)


def read_json(path: str, data: bytes) -> Iterator[Document]:
    """Read articles in JSON Lines."""
    for line in data.splitlines():
        article = json.loads(line)
        yield _article(article["title"], article["text"], article["url"])


def _article(title: str, text: str, url: str) -> Document:
    text = "\n" + text.replace("&lt;", "<").replace("&gt;", ">")
    for heading in _REFERENCES.finditer(text):
        # Higher up, "Sources" or "Notes" heads a section of the article proper.
        if len(text) - heading.end() < max(len(text) // 5, 1000):
            text = text[: heading.start()]
            break
    for pattern, replacement in _LEFTOVERS:
        text = pattern.sub(replacement, text)
    url = url.replace("http://", "https://")
    return document(strip_html(title), strip_html(text).split("\n"), url=url)
