"""The manual as the Help link serves it."""

from urllib.parse import unquote, urldefrag, urljoin
from urllib.request import urlopen

import pytest
from lxml import html

from hattr_core.home import bundled
from hattr_core.ui import manual


def test_headings_get_githubs_anchors():
    page = html.fromstring(manual.render("# A <b> & c\n## `hattr build` PATH...\n## Use\n## Use"))
    assert page.xpath("//h2/@id") == ["hattr-build-path", "use", "use-1"]


def test_a_link_out_of_the_manual_is_plain_text():
    text = "[licence](../LICENSE), [web](https://example.org/) and [next](next.md#top)"
    main = html.fromstring(manual.render(text)).find(".//main")
    assert main.xpath(".//a/@href") == ["https://example.org/", "next.md#top"]
    assert main.text_content().strip() == "licence, web and next"
    assert "../index.md" in manual.render("[up](../index.md)", folder="guides")


@pytest.mark.slow
def test_every_page_picture_and_anchor_is_reached_from_the_contents(serve):
    root = f"{serve()}/help/"
    with urlopen(root.rstrip("/")) as response:
        waiting, pages, anchors = [response.url], {}, []
    while waiting:
        url, anchor = urldefrag(waiting.pop())
        if not url.startswith(root):
            continue
        if anchor:
            anchors.append((url, unquote(anchor)))
        if url not in pages:
            with urlopen(url) as response:
                is_page = response.headers.get_content_type() == "text/html"
                pages[url] = html.fromstring(response.read()) if is_page else None
            if is_page:
                waiting += [urljoin(url, link) for link in pages[url].xpath("//a/@href | //@src")]
    docs = bundled("docs")
    assert {root + page.relative_to(docs).as_posix() for page in docs.rglob("*.md")} <= set(pages)
    assert [each for each in anchors if each[1] not in pages[each[0]].xpath("//@id")] == []
