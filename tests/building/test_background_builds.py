"""Jobs: builds in a process of their own, as the Corpora page starts them."""

import io
import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hattr_core.errors import InputError, StoreError
from hattr_core.home import home
from hattr_core.store import Store, library
from hattr_core.store.building import jobs, launching, uploads

TEXT = b"a/DT hot/JJ taste/NN ./.\nthe/DT size/NN of/IN the/DT ball/NN ./.\n"
MORE_THAN_STRAY_HITS = [("a.txt", io.BytesIO(TEXT * 3))]
SERVER = """
import sys, time
from hattr_core.store.building import launching

launching.start("mine", [(path, open(path, "rb")) for path in sys.argv[1:]], separate=True)
print("started", flush=True)
time.sleep(600)
"""


def upload(*file_names):
    return [(name, io.BytesIO(TEXT + b"%d/CD ./.\n" % n)) for n, name in enumerate(file_names)]


@pytest.fixture
def outcome(until):
    return lambda job: until(lambda: (status := job.status()).state != "running" and status)


@pytest.fixture
def holding(rig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", rig.env["PYTHONPATH"])
    rig.switch("hold", True)
    yield rig
    rig.switch("hold", False)


@pytest.mark.skipif(os.name == "nt", reason="signals a process group")
@pytest.mark.slow
def test_a_job_outlives_its_server_and_resumes_after_a_crash(sample, reference, holding, outcome):
    command = [sys.executable, "-c", SERVER, *sample.paths]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as server:
        server.stdout.readline()
        os.killpg(server.pid, signal.SIGKILL)
    runner = psutil.Process(holding.held())
    (job,) = jobs.jobs()
    assert job.status().state == "running"
    assert 0 < job.status().share < 1
    with pytest.raises(InputError, match="still being built"):
        launching.start("MINE", upload("a.txt"))

    runner.kill()
    assert outcome(job).state == "interrupted"
    assert "mine" not in library.stores()
    with pytest.raises(InputError, match="unfinished"):
        launching.start("mine", upload("a.txt"))

    holding.switch("hold", False)
    job.resume()
    assert outcome(job).state == "done"
    assert Store.open(library.stores()["mine"]).counts.equals(reference.counts)
    assert not (job.folder / jobs.UPLOADS).exists()


@pytest.mark.slow
def test_a_store_survives_a_replacement_that_is_cancelled_and_discarded(store, holding, contents):
    old = shutil.copytree(store.path, library.own_folder() / "Mine")
    with pytest.raises(InputError, match="already a store named “Mine”"):
        launching.start("mine", upload("a.txt"))
    job = launching.start("mine", MORE_THAN_STRAY_HITS, replace=True)
    holding.held()
    job.cancel()
    assert job.status().state == "cancelled"
    job.discard()
    assert contents(old) == contents(store.path)
    assert sorted(home().glob("*/*")) == [old]


@pytest.mark.slow
def test_a_store_that_appears_meanwhile_is_not_replaced(store, holding, outcome, contents):
    job = launching.start("mine", upload("a.txt"))
    holding.held()
    shutil.copytree(store.path, job.out)
    holding.switch("hold", False)
    assert "has appeared" in outcome(job).message
    assert contents(job.out) == contents(store.path)


@pytest.mark.slow
def test_every_upload_is_read_and_stays_in_the_data_folder(tmp_path, outcome):
    odd = ["../../../../x.txt", str(tmp_path / "x.txt"), "X.TXT", ".hidden", "nul", "é" * 300]
    job = launching.start("-Brontë's $novels [1]", upload(*odd), "Size,taste")
    assert outcome(job).state == "done"
    manifest = Store.open(job.out).manifest
    assert [(each.subcorpus, each.files) for each in manifest.sources] == [(job.name, 6)]
    assert (manifest.attributes, manifest.hits["A2"]) == (["size", "taste"], 6)
    assert list(tmp_path.iterdir()) == [home()]
    launching.delete_store(job.out)
    assert not list(home().glob("*/*"))


@pytest.mark.parametrize(
    "name",
    ["", " ", "..", "../x", "/x", "a\\b", "C:x", ".x", "x.", "Nul", "a\0", "x" * 51, "Shipped"],
)
def test_an_unfit_name_is_refused_before_anything_is_written(name):
    with pytest.raises(InputError, match="name"):
        launching.start(name, upload("a.txt"))
    assert not home().exists()


@given(st.lists(st.text(st.sampled_from("aA./\\: ") | st.characters(), max_size=200), max_size=6))
def test_file_names_are_plain_and_distinct(uploaded):
    plain = uploads.file_names(uploaded)
    assert len({name.casefold() for name in plain}) == len(uploaded)
    for name in plain:
        assert 0 < len(name.encode()) < 255
        assert name == name.strip(". ")
        assert not set(name) & set("/\\:\0")


def test_an_old_card_does_not_act_on_a_later_build_of_the_same_name(monkeypatch):
    monkeypatch.setattr(jobs.Job, "launch", lambda job: None)
    old = launching.start("mine", upload("a.txt"))
    (old.folder / jobs.DONE).touch()
    later = launching.start("mine", upload("a.txt"))
    old.discard()
    assert [job.id for job in jobs.jobs()] == [later.id]
    assert (later.folder / jobs.UPLOADS / "mine" / "a.txt").exists()
    later.discard()
    assert not jobs.jobs()


def test_only_a_users_own_store_can_be_deleted(store, tmp_path):
    other = shutil.copytree(store.path, tmp_path / "elsewhere")
    with pytest.raises(InputError, match="not among your own"):
        launching.delete_store(other)
    assert Store.open(other).manifest == store.manifest


@pytest.mark.parametrize("record", ["", "null", "7", '"text"', "[]", "{}"])
def test_a_damaged_request_is_called_damaged(tmp_path, record):
    (tmp_path / jobs.REQUEST).write_text(record)
    with pytest.raises(StoreError, match="damaged"):
        jobs.Job(tmp_path).request()
