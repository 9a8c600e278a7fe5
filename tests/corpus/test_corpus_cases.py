"""Files as people bring them give their hits through a real build."""

from pathlib import Path

import pytest

from hattr_core.patterns import PAPER_LABELS
from hattr_core.store.building.build import build

CASES = Path(__file__).parent / "cases"
# Every other file holds the three sentences of control.txt.
OTHER_HITS = {
    "title-tag.md": ("A1", 3),
    "document-column.csv": ("A1", 2),
    "short-turns.txt": ("A2", 2),
}
REPEATS = {"one-stray-line.txt": 2, "tei-untagged-note.xml": 10}
ODD_RECORDS = {"missing-field.jsonl": 1, "one-stray-line.txt": 1, "tei-untagged-note.xml": 1}


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_hits(name, tmp_path):
    manifest = build([CASES / name], tmp_path / "store", pair_sample=0).manifest
    hits = {pattern: manifest.hits[pattern] for pattern in PAPER_LABELS}
    if name in OTHER_HITS:
        pattern, count = OTHER_HITS[name]
        assert hits[pattern] == count
    else:
        assert sum(hits.values()) == 6 * REPEATS.get(name, 1)
    assert manifest.odd_records.get(name) == ODD_RECORDS.get(name)
