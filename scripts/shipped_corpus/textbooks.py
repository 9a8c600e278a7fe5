"""OpenStax textbooks in CNXML, one section a file."""

from collections.abc import Iterator

from lxml import etree

from scripts.shipped_corpus.documents import Document, document

_BREAK = "\u2029"


def read(path: str, data: bytes) -> Iterator[Document]:
    """Read the paragraphs of a section. Prefaces are left out, as the books share their wording."""
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    if root.get("class") == "preface":
        return
    etree.strip_elements(root, "{*}footnote", "{*}figure", "{*}table", "{*}math", with_tail=False)
    for block in root.iter("{*}title", "{*}item", "{*}newline"):
        block.tail = _BREAK + (block.tail or "")
    paragraphs = root.xpath("//*[name()='para'][not(ancestor::*[name()='para'])]")
    text = _BREAK.join(paragraph.xpath("string()") for paragraph in paragraphs)
    title = root.xpath("string(*[name()='title'])")
    # Empty brackets are what remains of a link to a figure.
    yield document(f"OpenStax: {title}", text.replace(" ()", "").split(_BREAK))
