import doctest
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_examples_run():
    guide = Path(__file__).parents[2] / "docs" / "python.md"
    failed, tried = doctest.testfile(str(guide), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)
