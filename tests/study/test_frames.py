from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

from hattr_core import predict, vectors
from hattr_core.errors import InputError


@pytest.mark.parametrize(
    "phrases",
    [
        "hot soup, hot chili",
        ["hot soup", "hot chili"],
        [("hot", "soups"), ("hot", "chili")],
        pd.DataFrame({"noun": ["soup", "chili"], "id": [7, 8], "adjective": "hot"}),
        pd.DataFrame({"phrase": ["hot soup", "hot chili"]}),
        pd.DataFrame({"adjective": "hot", "noun": ["soup", "chili"]}).set_index("noun"),
    ],
)
def test_predict_takes_texts_pairs_and_frames(store, phrases):
    assert predict(phrases, store)["selected"].tolist() == ["temperature", "taste"]


def test_predictions_keep_a_frames_index(store):
    frame = pd.DataFrame({"phrase": ["hot soup", "hot soup"]}, index=["b", "a"])
    assert predict(frame, store).index.tolist() == ["b", "a"]
    assert predict(frame["phrase"], store).index.tolist() == ["b", "a"]
    assert predict([], store).empty
    with pytest.raises(InputError, match="every row"):
        predict(frame.reindex(["b", "gap", "a"]), store)


def test_vectors_are_labelled(store):
    assert vectors("Balls", "noun", store).loc["Balls", ["speed", "size"]].tolist() == [45, 26]


def test_own_functions_compose_and_select(store):
    def answer(**functions):
        return predict("enormous ball", store, **functions).loc[0, "selected"]

    assert answer(compose=np.add, select="msel") == answer(compose="add", select="msel")
    assert answer(compose=lambda adjective, noun: noun - adjective) == "speed"
    assert answer(select=lambda vector: vector > 400) == "size|weight"
    assert answer(compose=np.subtract, select=lambda vector: vector < -30) == "direction|speed"
    for wrong in [{"compose": np.dot}, {"select": np.argsort}]:
        with pytest.raises(InputError, match="must return 10"):
            answer(**wrong)


@pytest.mark.slow
def test_the_example_notebook_runs_in_a_kernel(tmp_path, monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.setenv("PYTHONPATH", str(root))
    notebook = nbformat.read(root / "examples" / "study.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 4
    assert (tmp_path / "genres.pdf").read_bytes().startswith(b"%PDF")
