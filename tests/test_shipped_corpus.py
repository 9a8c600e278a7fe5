import bz2
import gzip
import io
import json
import random
import subprocess
import textwrap
import zipfile

import pyarrow as pa
import pytest

from hattr_core.errors import InputError
from scripts.shipped_corpus import (
    books,
    clones,
    journals,
    masc,
    oanc,
    sources,
    textbooks,
    web,
    wikis,
)
from scripts.shipped_corpus.build import READERS, build
from scripts.shipped_corpus.documents import Document, unpack
from scripts.shipped_corpus.repeats import Seen, fingerprint

SENTENCE = "The soup in the café was hot, and he ate it with the bread that she had brought."


def book(body, header="Language: English"):
    return (
        f"The Project Gutenberg EBook\n\nTitle: Soup\n\nAuthor: A. Cook\n\n{header}\n\n"
        f"*** START OF THIS PROJECT GUTENBERG EBOOK SOUP ***\n\nProduced by volunteers\n\n{body}"
        "\n\nEnd of the Project Gutenberg EBook of Soup\n\nThe licence."
    )


def prose(seed, length=2000):
    choose = random.Random(seed)
    return " ".join(f"w{choose.randrange(5000)}" for _ in range(length))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n", "\n\n"])
def test_a_book_reads_the_same_however_it_was_saved(encoding, line_end):
    wrapped = textwrap.fill(SENTENCE.replace("hot", "_hot_"), 30)
    text = book(f"[Illustration: A bowl]\n\n{wrapped}\n\n{wrapped}\n\n{wrapped}")
    (read,) = books.read_text("books/1.txt", text.replace("\n", line_end).encode(encoding))
    assert read == Document("Soup, by A. Cook", "\n\n".join([SENTENCE] * 3))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (book(SENTENCE, "Language: French"), "not English"),
        (book("Die Suppe war heiß, und er aß sie mit Brot.", ""), "not English"),
        (book(SENTENCE, "This is a COPYRIGHTED Project Gutenberg eBook"), "copyrighted"),
        (book(f"Copyright (C) 2002 by the translator\n\n{SENTENCE}"), "copyrighted"),
        (book(f"Copyright, 1909\n\n{SENTENCE}", "Copyright laws are changing"), None),
    ],
)
def test_foreign_and_copyrighted_books_are_marked(text, fault):
    assert next(books.read_text("books/1.txt", text.encode())).fault == fault


@pytest.mark.parametrize("mark", ["*END*THE SMALL PRINT! *END*", "**END THE SMALL PRINT! *END**"])
def test_an_old_header_is_removed_even_inside_a_new_one(mark):
    body = "\n\n".join([SENTENCE] * 10)
    old = f"An old licence.\n{mark}\n\n{body}"
    for text in (old, book(old)):
        assert next(books.read_text("books/1.txt", text.encode())).text == body


def test_archives_are_opened():
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("1.txt", "soup")
    for data in (b"soup", gzip.compress(b"soup"), bz2.compress(b"soup"), zipped.getvalue()):
        assert unpack(data) == b"soup"


def test_wikipedia_lines_become_paragraphs_without_markup_or_references():
    data = (
        b'<doc id="1" url="http://w" title="Fish &amp; chips">\nFish & chips\n\n'
        b"A [[Heat|hot]] () dish.<ref>A book</ref>\nOne<br>Two\nReferences.\nA book\n</doc>\n"
    )
    assert list(wikis.read_tagged("", data)) == [
        ("Fish & chips", "A hot dish.\n\nOne\n\nTwo", None, "https://w")
    ]


def test_article_blocks_are_separated_and_inline_markup_is_not():
    data = (
        b"<article><front><article-meta><title-group><article-title>On <italic>soup</italic>"
        b"</article-title></title-group><article-id pub-id-type='doi'>10.1/a</article-id>"
        b"</article-meta></front><body><title>Results</title>"
        b"<p>A <bold>hot</bold>\nsoup.</p><tr><td>red</td><td>car</td></tr>"
        b"<ref-list>A book</ref-list></body></article>"
    )
    assert list(journals.read_jats("", data)) == [
        ("On soup", "Results\n\nA hot soup.\n\nred\n\ncar", None, "https://doi.org/10.1/a")
    ]


def test_oanc_headings_are_told_from_wrapped_lines():
    data = b"Method\nWe warmed the soup in a very large and old\nDutch oven [ 1 2 ].\n"
    assert next(oanc.read("technical/plos/a.txt", data)).text == (
        "Method\n\nWe warmed the soup in a very large and old Dutch oven."
    )


@pytest.mark.parametrize(
    ("path", "header", "url"),
    [
        ("Soup.txt", "Release Date: 2005 [EBook #12]", "https://www.gutenberg.org/ebooks/12"),
        ("13.txt", "Release Date: 2005 [EBook #12]", None),
        ("12.txt", "", None),
    ],
)
def test_a_book_is_linked_only_when_its_number_is_certain(path, header, url):
    assert next(books.read_text(path, book(SENTENCE, header).encode())).url == url


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("Sa虄o Paulo", "https://en.wikivoyage.org/wiki/S%C3%A3o_Paulo"),
        ("Xi_an", None),
    ],
)
def test_a_travel_guide_is_linked_by_its_mended_name(name, url):
    (guide,) = web.read_travel_guide(f"{name}.txt", f"Eat\n{SENTENCE}".encode())
    assert (guide.text, guide.url) == (SENTENCE, url)


@pytest.mark.parametrize(
    ("kind", "path", "content"),
    [
        (
            "transcript",
            "a.md",
            "**Ann Lee:** \\[01:05\\] A *hot* soup. \\[laughs\\]\n\n\\* \\* \\*",
        ),
        ("post", "a.md", "---\ntitle: Soup\n---\nA [hot](/h)\nsoup.\n\n> Quoted.\n\n    code"),
        ("post", "a.html", "<p>A <b>hot</b>\nsoup.</p><blockquote><p>Quoted.</p></blockquote>"),
        ("cooking-questions", "a.csv", 'id,title,content\n1,,"<p>A hot\nsoup.</p>"'),
    ],
)
def test_only_the_authors_prose_is_kept_of_a_web_page(kind, path, content):
    assert [read.text for read in READERS[kind](path, content.encode())] == ["A hot soup."]


def test_a_textbook_paragraph_is_read_once_and_without_its_footnotes():
    data = (
        b'<document xmlns="http://cnx.rice.edu/cnxml"><title>Soup</title><para>A <term>hot</term> '
        b"<quote><para>soup.</para></quote><footnote>A book</footnote></para></document>"
    )
    assert list(textbooks.read("", data)) == [Document("OpenStax: Soup", "A hot soup.")]


def test_masc_loses_its_tags_and_the_spaces_of_its_tokeniser():
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("masc/spoken/a.txt", "The_DT soup_NN 's_POS taste_NN ._.")
        archive.writestr("masc/written/b.txt", "Other_JJ")
    assert list(masc.read("spoken", "", zipped.getvalue())) == [
        Document("MASC: a", "The soup's taste.")
    ]


def test_a_repeat_is_found_despite_wrapping_case_and_quotation_marks():
    seen = Seen()
    assert seen.admit(fingerprint(prose(1).replace("7 ", "7's \"")))
    copy = textwrap.fill(prose(1).upper().replace("7 ", "7’s “"))
    assert not seen.admit(fingerprint(f"A new preface. {copy}"))
    assert seen.admit(fingerprint("Hot soup."))
    assert seen.admit(fingerprint("Cold soup."))
    assert not seen.admit(fingerprint("hot soup"))


@pytest.mark.parametrize(("new_words", "kept"), [(1300, False), (3000, True)])
def test_a_text_is_a_repeat_when_over_half_is_known(new_words, kept):
    seen = Seen()
    seen.admit(fingerprint(prose(1)))
    assert seen.admit(fingerprint(f"{prose(1)} {prose(2, new_words)}")) == kept


def test_every_pinned_source_has_a_reader_and_recorded_files():
    files = sources.recorded_files()
    assert list(files) == [source.name for source in sources.pinned()]
    assert all(source.kind in READERS and files[source.name] for source in sources.pinned())


@pytest.mark.slow
def test_a_build_fetches_the_pinned_commit_and_reads_only_recorded_files(tmp_path, monkeypatch):
    origin = tmp_path / "host/owner/wiki"
    origin.mkdir(parents=True)

    def git(*arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *settings, *arguments], cwd=origin, text=True)

    git("init")
    for name, title, seed in [("a", "A", 1), ("b", "A", 2), ("c", "C", 1), ("d", "D", 3)]:
        opening = f'<doc id="1" url="https://w/{name}" title="{title}">'
        (origin / name).write_text(f"{opening}\n{title}\n{prose(seed)}\n</doc>")
    git("add", ".")
    git("commit", "-m", "Pinned")
    commit = git("rev-parse", "HEAD").strip()
    (origin / "a").write_text("Changed")
    git("commit", "-am", "Later")
    monkeypatch.setattr(clones, "HOST", (tmp_path / "host").as_uri())
    source = sources.PinnedSource(
        "wiki", "encyclopaedia", "wikipedia", "", "owner/wiki", commit, ["*"]
    )

    report = build([source], {"wiki": ["a", "b", "c"]}, tmp_path / "clones", tmp_path / "out")

    with pa.input_stream(tmp_path / "out/encyclopaedia/wiki.jsonl.zst") as stream:
        assert json.loads(stream.read()) == {"title": "A", "url": "https://w/a", "text": prose(1)}
    one = {"documents": 1, "words": 2000}
    assert report["sources"]["wiki"] == {
        "files": 3,
        "kept": one,
        "dropped": {"repeated title": one, "repeated text": one},
    }
    with pytest.raises(InputError, match="--record"):
        build([source], {"wiki": ["z"]}, tmp_path / "clones", tmp_path / "out")
