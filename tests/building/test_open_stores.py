"""A store that is rebuilt or deleted while someone is reading it."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from hattr_core.store import Store, snapshot
from hattr_core.store.building import destination
from hattr_core.store.building.build import build

needs_held_files = pytest.mark.skipif(not snapshot.HOLD_OPEN, reason="not possible on Windows")


@pytest.fixture
def out(store, tmp_path):
    return shutil.copytree(store.path, tmp_path / "out")


@pytest.fixture(params=["rebuild", "delete"])
def change(request, sample, out):
    if request.param == "rebuild":
        return lambda: build(sample.paths, out)
    return lambda: destination.delete(out)


@needs_held_files
def test_it_goes_on_giving_what_it_had(store, out, change):
    opened = Store.open(out)
    change()
    opened.verify()
    cell = ("adjective", "hot", "taste")
    assert opened.concordance(*cell).equals(store.concordance(*cell))
    assert opened.counts.equals(store.counts)


def test_where_files_cannot_be_held_it_is_not_called_damaged(out, change, monkeypatch):
    monkeypatch.setattr(snapshot, "HOLD_OPEN", False)
    opened = Store.open(out)
    assert len(opened.concordance("adjective", "hot", "taste")) == 3
    change()
    with pytest.raises(snapshot.StoreChangedError, match="rebuilt or deleted"):
        opened.concordance("adjective", "hot", "taste")


def test_threads_share_its_open_files(out):
    opened, cell = Store.open(out), ("noun", "ball", "size")
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: len(opened.concordance(*cell)), range(24))) == {26}
