"""A store of format 1, which hattr 0.1.0 built from released/corpus, opens whole.

Never rebuild released/store: its use is that an earlier release wrote it.
"""

from pathlib import Path

import pytest

from hattr_core import explain
from hattr_core.attributes import TEN
from hattr_core.store import Store
from hattr_core.store.report import Report

FOLDER = Path(__file__).parent / "released" / "store"


@pytest.fixture(scope="module")
def released():
    return Store.open(FOLDER)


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
    assert "Building it again would add" in Report.of(released).to_text()
