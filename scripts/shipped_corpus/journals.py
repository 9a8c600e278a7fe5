"""Research articles: JATS XML (eLife, ZooKeys) and Markdown (Philosophical Transactions)."""

import re
from collections.abc import Iterator

from lxml import etree

from scripts.shipped_corpus.documents import (
    Document,
    as_text,
    document,
    english_document,
    shorten,
    strip_html,
)

_BREAK = "\u2029"
_BLOCKS = ("p", "title", "label", "td", "th", "list-item", "term", "break", "{*}nomenclature")
_NOT_PROSE = (
    "ref-list",
    "object-id",
    "disp-formula",
    "inline-formula",
    "{*}math",
    "{*}nomenclature-citation-list",
)
_ADDRESS = re.compile(r"(?:DOI:\s*)?https?://[^\s)]+")
_FORMULA = re.compile(r"(?s)\$\$.{0,2000}?\$\$|\\\[.{0,2000}?\\\]|\\\(.{0,500}?\\\)|\$[^$\n]+\$")


def read_jats(path: str, data: bytes) -> Iterator[Document]:
    """Read the abstract and body, without the reviews and replies that follow an article."""
    root = etree.fromstring(data, etree.XMLParser(recover=True, resolve_entities=False))
    etree.strip_elements(root, *_NOT_PROSE, with_tail=False)
    for block in root.iter(*_BLOCKS):
        block.text = _BREAK + (block.text or "")
        block.tail = _BREAK + (block.tail or "")
    for part in root.iter("{*}taxon-name-part"):  # Genus and species come without a space.
        if part.getnext() is not None and not part.tail:
            part.tail = " "
    parts = root.xpath("front/article-meta/abstract | body")
    text = _BREAK.join(part.xpath("string()") for part in parts)
    title = root.xpath("string(front/article-meta/title-group/article-title)")
    doi = root.xpath("string(front/article-meta/article-id[@pub-id-type='doi'])").strip()
    url = f"https://doi.org/{doi}" if doi.startswith("10.") else None
    yield document(title or path, _ADDRESS.sub("", strip_html(text)).split(_BREAK), url=url)


def read_transactions(path: str, data: bytes) -> Iterator[Document]:
    """Read a paper of the Philosophical Transactions, without formulas and figures."""
    header, _, text = as_text(data).partition("\n---\n")
    title = shorten(header.partition("\n")[0].lstrip("# "), 100)
    if year := re.search(r"Year:\W*(\d{4})", header):
        title += f" ({year[1]})"
    text = strip_html(_FORMULA.sub("…", text))
    text = re.sub(
        r"(?s)\\begin\{(\w+\*?)\}.{0,5000}?\\end\{\1\}|!\[[^\]\n]*\]\([^)\n]*\)", "", text
    )
    text = re.sub(r"\n(?:#+ (.*)|[-*] |[-|: ]{3,}(?=\n))", r"\n\n\1\n\n", text)
    text = text.replace("|", "\n\n").replace("*", "").replace("_", "").replace("ſ", "s")
    address = re.search(r"https://www\.jstor\.org/stable/\d+", header)
    yield english_document(title, re.split(r"\n\s*\n", text), url=address[0] if address else None)
