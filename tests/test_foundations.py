import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from lotwise.conditions import Condition
from lotwise.errors import InputError, StoppedError
from lotwise.examples import example_lot, example_transactions
from lotwise.kernels import lowest_bit, must_stop, popcount, step
from lotwise.listings import listing, part_columns
from lotwise.options import AnalysisOptions
from lotwise.packing import pack, unpack
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table
from tests.contract import items


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=70)))
def test_sets_agree_with_a_dense_matrix(matrix):
    sets = Sets.from_dense(matrix)
    assert (sets.dense() == matrix).all()
    assert (sets.transposed().dense() == matrix.T).all()
    bits = np.unpackbits(sets.bitsets().view(np.uint8), axis=1, bitorder="little")
    assert (bits[:, : matrix.shape[1]] == matrix).all()


@pytest.mark.parametrize("table", [example_lot(labelled=True), example_transactions()])
def test_a_packed_table_comes_back_whole(table):
    again = unpack(pack(table), Table)
    assert again.columns == table.columns
    for column in table.columns:
        assert again.categories(column.name).tolist() == table.categories(column.name).tolist()


def test_a_missing_reading_is_on_neither_side_of_a_cut():
    table = example_lot()
    assert not table.selects([[Condition("T3", "<", 0)], [Condition("T3", ">=", 0)]])[1]
    assert table.selects([[]]).all()


def test_parts_are_listed_with_their_ids_and_flags():
    table = example_lot().take(np.array([5, 7]))
    assert items(listing(**part_columns(table, {"outlier": np.array([False, True])}))) == [
        {"row": 5, "id": "0005", "flags": []},
        {"row": 7, "id": "0007", "flags": ["outlier"]},
    ]


def test_an_option_out_of_range_is_named():
    with pytest.raises(InputError, match="time_limit must be above 0") as raised:
        AnalysisOptions(time_limit=0)
    assert raised.value.field == "time_limit"


@pytest.mark.parametrize("threads", [1, 3])
def test_map_keeps_the_order_of_its_items(threads):
    assert list(Run(threads).map(lambda n: time.sleep(n % 3 / 1000) or n, range(40))) == list(range(40))


def test_the_time_limit_reaches_into_a_compiled_loop():
    import numba

    @step
    def bit_facts(word):
        return popcount(word), lowest_bit(word)

    @numba.njit(nogil=True)
    def spin(flag):
        while not must_stop(flag):
            pass
        return bit_facts(np.uint64(0b101100))

    run = Run()
    with run.limited_to(1):
        assert spin(run.flag) == (3, 2)
    with pytest.raises(StoppedError, match="time_limit"):
        run.check()
