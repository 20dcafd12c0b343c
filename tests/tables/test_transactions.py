"""FIMI, .cxt and JSON transactions."""

import json

import pytest

from lotwise.tables.json_data import table_from_json
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.read import read_file
from tests.tables.reading import read, refusal, values

CELLS = {"0": [1, 0, 0], "2": [1, 0, 1], "10": [0, 0, 1]}


@pytest.mark.parametrize(
    "text",
    [
        "2 0 2\n\n10 2\n",
        " 0\t2 \r\n \r\n2  10",
        "0,2,10\n1,1,0\n0,0,0\n0,1,1\n",
        '{"transactions": [[0, "2"], [], [2, 10]]}',
        "[0, 2]\n[]\n[2, 10]\n",
        "B\n\n3\n3\n\na\nb\na\n0\n2\n10\nXx.\n...\n.XX\n",
    ],
)
def test_every_form_of_a_context_gives_the_same_cells(text):
    table = read(text).included()
    assert [(column.name, values(table, column.name)) for column in table.with_role("test")] == list(CELLS.items())


def test_transactions_may_all_be_empty():
    table = read('{"transactions": [[], []]}')
    assert (len(table), table.columns) == (2, [])


def test_items_may_be_words():
    assert values(read("scratch dent\ndent\nvoid scratch\n"), "scratch") == [1, 0, 1]


def test_a_table_named_dat_is_still_a_table():
    assert values(read("serial VTH\n1 2.5\n2 2.6\n", name="lot.dat"), "VTH") == [2.5, 2.6]


def test_label_items_become_a_label():
    table = read("1 17\n2 18\n1\n", label_items=("17", "18"))
    assert table.labels().tolist() == ["17", "18", None]
    assert [column.name for column in table.with_role("test")] == ["1", "2"]
    assert "more than one" in str(refusal("1 17 18\n", label_items=("17", "18")))


def test_a_no_break_space_parts_items_too():
    assert values(read("1 3\n2\N{NO-BREAK SPACE}3\n"), "3") == [1, 1]


def test_stacked_transactions_share_their_items():
    assert values(read("1 3\n", "2 3\n\n"), "3") == [1, 1, 0]


def test_a_sparse_context_is_limited_by_its_ones():
    data = {"transactions": [[number] for number in range(1000)]}
    capacity = Capacity(cells=1000)
    assert len(table_from_json(data, TableOptions(), capacity)) == 1000
    assert "over the limit" in str(refusal(json.dumps(data), capacity=Capacity(cells=999)))


@pytest.mark.parametrize(
    ("name", "rows", "items"),
    [("contexts/retail.dat", 88_162, 16_470), ("contexts/dna.dat", 4590, 391), ("cxt/tealady.cxt", 18, 14)],
)
def test_public_contexts_have_their_published_shape(reference_data, name, rows, items):
    table = read_file(reference_data / name)
    assert (len(table), len(table.with_role("test"))) == (rows, items)
