"""Stores that earlier releases wrote open whole. Never rebuild them.

released/store has format 1: hattr 0.1.0 built it from released/corpus.
released/store-2 has format 2: hattr 0.2.0 (commit 9502e70) built it with

    hattr build corpus-2/recipes.jsonl corpus-2/outdoors.txt --out store-2 \\
        --attributes "ten, touch" --pattern "A20=[JJ] to the ATTR"
"""

from pathlib import Path

import pytest

from hattr_core import Study, explain
from hattr_core.attributes import TEN
from hattr_core.errors import InputError
from hattr_core.store import Store
from hattr_core.store.layout import SCHEMAS
from hattr_core.store.report import Report

FOLDER = Path(__file__).parent / "released" / "store"


@pytest.fixture(scope="module")
def released():
    return Store.open(FOLDER)


@pytest.fixture(scope="module")
def second():
    return Store.open(FOLDER.with_name("store-2"))


def rows(table):
    return table.to_numpy().tolist()


def test_its_manifest_and_report(released):
    released.verify()
    assert released.attributes == (*TEN, "age")
    assert released.subcorpora == ("kitchen", "outdoors")
    assert released.manifest.words == 23
    assert "kitchen: 16 words in 1 file; slash (" in Report.of(released).to_text()


def test_its_counts_pairs_and_frequencies(released):
    assert ["bitter", "taste", "A2", "kitchen", 1] in rows(released.counts)
    assert ["sky", "color", "blue", "A1", "outdoors", 1] in rows(released.triples)
    assert released.attested_with("adjective", "hot") == {"soup": 1}
    assert released.frequencies("noun")["soup"] == 2
    assert explain("blue", "sky", FOLDER).answer == ("color",)


def test_its_matches_and_concordance(released):
    (match,) = released.matches("adjective", "bitter", "taste").itertuples()
    assert (match.match, match.title) == ("a bitter taste", "kitchen.txt")
    (line,) = released.concordance("adjective", "bitter", "taste").itertuples()
    assert (line.left, line.match, line.right) == (
        "She liked tea with",
        "a bitter taste",
        "today .",
    )


def test_its_phrases_and_what_a_rebuild_would_add(released):
    found = released.phrases.frequency("hot", "soup")
    assert (found.count, found.documents, found.log_dice) == (1, None, 14)
    assert released.phrases.sources("hot", "soup").empty
    table = released.phrases.table("hot")
    assert released.phrases.count_documents(table, ["adjective"]).to_dict() == {"hot": 1}
    report = Report.of(released).to_text()
    assert "no sentences or documents" in report and "the records’ fields" in report
    assert (released.phrases.has_uses, released.manifest.fields) == (False, [])


def test_its_tables_have_the_current_columns_and_can_be_studied(released):
    for name in [*released.manifest.sizes, "phrase_documents"]:
        assert released.table(name).schema == SCHEMAS[name]
    assert ["soup", "noun", "kitchen", 2, 1] in rows(released.table("words").to_pandas())
    assert [released.phrases.words(name) for name in released.subcorpora] == [16, 7]
    study = Study("hot", store=released)
    assert study.phrases["log_dice"].tolist() == [14]
    assert study.contrast("kitchen", "outdoors")["documents_1"].isna().all()


def test_format_2_has_its_manifest_and_every_row(second):
    second.verify()
    assert (second.manifest.format_version, second.manifest.words) == (2, 48)
    assert (second.attributes, second.subcorpora) == ((*TEN, "touch"), ("recipes", "outdoors"))
    assert second.manifest.own_patterns == {"A20": "[JJ] to the ATTR"}
    assert {name: len(second.table(name)) for name in second.manifest.sizes} == {
        **{"counts": 8, "triples": 2, "matches": 5, "concordance": 5, "documents": 3},
        **{"pairs": 5, "words": 16, "phrase_documents": 6, "phrase_lines": 7},
    }
    report = Report.of(second).to_text()
    assert "recipes: 29 words in 1 file; jsonl, text from “text”" in report
    assert "about half of its uses" in report and "before a common noun" in second.phrases.note
    assert second.phrases.limited("attributive").frequency("hot", "soup").count == 3
    with pytest.raises(InputError, match="predicative uses were not counted"):
        second.phrases.limited("predicative")


def test_format_2_has_its_hits_and_their_sentences(second):
    assert ["cold", "touch", "A20", "outdoors", 1] in rows(second.counts)
    assert ["tea", "taste", "bitter", "N1", "recipes", 1] in rows(second.triples)
    assert explain("blue", "sky", second.path).answer == ("color",)
    assert rows(second.matches("noun", "sky", "color")[["match", "title"]]) == [
        ["the colour of the sky", "outdoors.txt"]
    ]
    assert rows(second.concordance("adjective", "bitter", "taste")) == [
        ["A2", "recipes", "She liked tea with", "a bitter taste", ".", "Soup"]
    ]


def test_format_2_has_its_phrases_with_sentences_and_sources(second):
    soup = second.phrases.frequency("hot", "soup")
    assert (soup.count, soup.documents, soup.per_million) == (3, 2, 62_500)
    assert soup.log_dice == pytest.approx(13.778, abs=0.001)  # 14 + log2(2 × 3 / (3 + 4))
    assert second.phrases.frequency("grey", "bowl").by_subcorpus["count"].tolist() == [1, 1]
    assert second.frequencies("adjective")["hot"] == 4
    lines = second.phrases.concordance("hot", "soup")
    assert lines["match"].tolist() == ["hot, thick soup", "hot soup", "hot soup"]
    assert rows(second.phrases.sources("hot", "soup")[["title", "link"]]) == [
        ["Soup", "https://example.org/soup#:~:text=hot%20soup"],
        ["Stew", ""],
    ]
