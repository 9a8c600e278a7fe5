import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hattr_core.model import composition
from hattr_core.model.selection import esel, mpc, msel, tsel

METHODS = [mpc, tsel, esel, msel]
vectors = st.lists(st.sampled_from([0, 0, 1, 2, 3, 10, 45, 1000]), min_size=1, max_size=12)


def esel_by_definition(vector):
    def entropy(values):
        return -sum(v / sum(values) * math.log(v / sum(values)) for v in values if v)

    if np.count_nonzero(vector) == 1:
        return [v > 0 for v in vector]
    for cut in sorted(set(vector), reverse=True):
        if entropy([v for v in vector if v < cut]) > entropy(vector) + 1e-12:
            return [v >= cut for v in vector]
    return [False] * len(vector)


@given(vectors)
def test_esel_follows_its_definition(vector):
    assert esel(vector).tolist() == esel_by_definition(vector)


@pytest.mark.parametrize("method", METHODS)
@given(vectors)
def test_no_method_selects_a_zero_or_minds_the_order(method, vector):
    selected = method(vector)
    assert not selected[np.array(vector) == 0].any()
    assert method(vector[::-1]).tolist() == selected[::-1].tolist()
    assert method([vector, vector[::-1]])[0].tolist() == selected.tolist()


def test_esel_selects_nothing_from_two_components_and_falls_back_on_one():
    assert not esel([1000, 1, 0]).any()
    assert esel([0, 3, 0]).tolist() == [False, True, False]


def test_mpc_keeps_a_tie_and_tsel_its_threshold():
    assert mpc([4, 1, 4]).tolist() == [True, False, True]
    assert tsel([9, 10, 0], 10).tolist() == [False, True, False]


def test_products_of_large_counts_do_not_overflow():
    assert composition.multiply(np.array([2**40]), np.array([2**40]))[0] == 2**80
