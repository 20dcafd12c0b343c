"""Guessed roles, the caller's roles, and retests."""

import numpy as np
import pytest

from lotwise.packing import pack, unpack
from lotwise.tables.options import ColumnOptions, SpecificationLimits
from lotwise.tables.read import read_file
from lotwise.tables.roles import assign_roles
from lotwise.tables.table import Table
from tests.tables.reading import CLEAN, ROWS, flagged, read, refusal, roles, values, written

N = np.arange(40)
READINGS = np.random.default_rng(0).normal(size=40).round(4)


def lot(**columns):
    return written([[*columns, "VTH"], *zip(*columns.values(), READINGS, strict=True)])


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("Serial No.", N * 7, "id"),
        ("ID", N * 7, "id"),
        ("board_id", N * 7, "id"),
        ("anything", [f"K{number * 7}" for number in N], "id"),
        ("anything", [f"{number * 7:05}" for number in N], "id"),
        ("anything", N[::-1] + 500, "id"),
        ("SITE_NUM", N % 2, "context"),
        ("Hard Bin", N % 3 + 1, "context"),
        ("wafer", N // 9, "context"),
        ("die_x", N % 7 - 3, "context"),
        ("timestamp", 1.7e9 + N * 1.5, "context"),
        ("time", N * 1.5, "context"),
        ("anything", np.where(N % 9, "PASS", "FAIL"), "context"),
        ("result", np.where(N % 9, "P", "F"), "context"),
        ("passed", N % 9 > 0, "context"),
        ("device", ["BC547"] * 40, "context"),
        ("ID", READINGS, "test"),
        ("ID", [f"{number * 3}mA" for number in N], "test"),
        ("time", READINGS, "test"),
        ("charge", N * N % 17, "test"),
        ("cycles", N * N, "test"),
        ("x", N % 7, "test"),
        ("colour", np.where(N % 9, "p", "f"), "test"),
    ],
)
def test_a_role_follows_from_the_name_and_the_values(name, cells, role):
    table = read(lot(**{name: cells}))
    assert roles(table) == {name: role, "VTH": "test"}
    assert role == "test" or table.column(name).reason


def test_a_count_or_a_pair_of_coordinates_is_a_test_if_nothing_else_is():
    assert roles(read(written([["v", "label"], *zip(N, N % 2, strict=True)])))["v"] == "test"
    assert set(roles(read(written([["x", "y"], *zip(N % 7, N // 7, strict=True)]))).values()) == {"test"}


def test_a_pair_of_coordinates_and_a_second_counter_are_context():
    table = read(lot(no=N + 1, serial=N * 3, X=N % 7, Y=N // 7))
    assert roles(table) == {"no": "context", "serial": "id", "X": "context", "Y": "context", "VTH": "test"}


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("genes_golub", {}),
        ("steel_plates", {}),
        ("wine", {}),
        ("htp", {}),
        ("mushroom", {}),
        ("wdbc", {"id": "id"}),
        ("secom_431", {"time": "context", "label": "context"}),
    ],
)
def test_real_measurements_stay_tests(reference_data, name, others):
    table = read_file(reference_data / "tables" / f"{name}.csv")
    assert {name: role for name, role in roles(table).items() if role != "test"} == others
    assert not table.flags


def test_ids_stay_as_written():
    ids = ["007", "7", "1.10", "12345678901234567891", "1e5"]
    assert read(written([["serial", "a"], *((each, 1.5) for each in ids)])).ids().tolist() == ids


def test_zeros_and_ones_are_boolean_as_tests_and_keep_their_spelling_as_a_label():
    table = read("head,time,ok,class\n0,1,TRUE,0\n1,1,false,1\n", label="class")
    assert [(column.type, column.role) for column in table.columns[:3]] == [("boolean", "test")] * 3
    assert table.labels().tolist() == ["0", "1"]


MIXED = lot(
    serial=[f"{n % 38:03}" for n in N], site=N % 4, code=[f"{n % 5:02}" for n in N], b=N % 2, c=1 - N % 2, d=N * N
)
CHOICES = [
    {},
    {"label": "code"},
    {"label": "b"},
    {"label_items": ("b", "c")},
    {"id_column": "d"},
    {"test_columns": ("serial", "site")},
    {"context_columns": ("b",), "ignore": ("d",)},
    {"limits": {"VTH": SpecificationLimits(upper=3)}},
    {"retest": "first"},
]


def summary(table):
    cells = [table.categories(column.name).tolist() for column in table.columns]
    return table.columns, cells, flagged(table, "superseded"), table.notes


@pytest.mark.parametrize("options", CHOICES)
def test_options_on_a_stored_dataset_equal_uploading_with_them(options):
    stored = unpack(pack(read(MIXED)), Table)
    assert summary(assign_roles(stored, ColumnOptions(**options))) == summary(read(MIXED, **options))


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ({"label": "code", "retest": "first"}, {}, {"label": "code", "retest": "first"}),
        ({"label": "code", "ignore": ("d",)}, {"label": "b"}, {"label": "b", "ignore": ("d",)}),
        ({"label_items": ("b", "c")}, {"label": "code"}, {"label": "code"}),
        ({"context_columns": ("d",)}, {"id_column": "d"}, {"id_column": "d"}),
        ({"ignore": ("b", "d")}, {"label": "b"}, {"ignore": ("d",), "label": "b"}),
        ({"test_columns": ("serial",)}, {"test_columns": ("site",)}, {"test_columns": ("site",)}),
    ],
)
def test_what_a_job_leaves_unset_stays_as_uploaded(first, second, together):
    stored = unpack(pack(read(MIXED, **first)), Table)
    assert summary(assign_roles(stored, ColumnOptions(**second))) == summary(read(MIXED, **together))


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"label": "vth"}, "label", "did you mean 'VTH'"),
        ({"label": "b", "ignore": ("b",)}, "ignore", "only one role"),
        ({"limits": {"serial": SpecificationLimits(lower=1)}}, "limits", "no numbers"),
        ({"limits": {"b": SpecificationLimits(lower=2, upper=1)}}, "limits", "lower at most upper"),
        ({"label_items": ("b", "d")}, "label_items", "no item or 0/1 column"),
        ({"retest": "refuse"}, "retest", "000, 001"),
        ({"sheet": "Lot"}, "sheet", "is for xlsx"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(options, field, words):
    error = refusal(MIXED, **options)
    assert error.field == field
    assert words in str(error)


@pytest.mark.parametrize(("policy", "rows"), [(None, [0, 1]), ("last", [0, 1]), ("first", [38, 39]), ("keep", [])])
def test_the_retest_policy_says_which_rows_are_superseded(policy, rows):
    table = read(MIXED, retest=policy)
    assert (len(table), flagged(table, "superseded")) == (40, rows)


def test_a_numbering_that_starts_again_drops_no_part():
    again = lot(serial=N % 20)
    assert not read(again).excluded().any()
    assert "each kept as a part" in read(again).notes[0]
    assert read(again, retest="last").excluded().sum() == 20
    assert not read(lot(name=[f"animal {number % 39}" for number in N])).excluded().any()
    assert not read(lot(serial=N % 35, wafer=N // 35)).excluded().any()
    assert not read(lot(serial=[number if number > 3 else "" for number in N])).excluded().any()


def test_stacked_files_that_share_serials_hold_different_parts():
    table = read(CLEAN, written(ROWS[:11]))
    assert (len(table.included()), roles(table)["source"]) == (130, "context")
    assert "different parts" in table.notes[-1]
    assert len(read(CLEAN, CLEAN, retest="last").included()) == 120


def test_a_stacked_file_of_retests_supersedes_the_first_tests():
    assert flagged(read(CLEAN, written([ROWS[0], ROWS[6], ROWS[30]])), "superseded") == [5, 29]


def test_stacked_columns_are_matched_by_name_and_unit():
    table = read("serial,a,b\nUnit,V,\n1,0.04,<2.5\n", "a,serial\nmV,Unit\n40.48,2\n")
    assert (values(table, "a"), values(table, "b")) == ([0.04, 0.04048], [2.5, None])
    assert table.censored["b"].below.tolist() == [True, False]
    assert table.categories("source").tolist() == ["file 1", "file 2"]
    assert "no column in common" in str(refusal("a\n1.5\n", "b\n1.5\n"))
    assert str(refusal(CLEAN, "")).startswith("file 2: ")


@pytest.mark.parametrize(
    "limits_file",
    ["test,low,high,unit\nvth,2000,3500,mV\nother,1,2,\n", "Name;LSL;USL\nVTH;2,0V;3,5V\n", ",VTH\nmin,2\nmax,3.5\n"],
)
def test_limits_come_from_a_file_of_their_own(limits_file):
    column = read("serial,VTH\nUnit,V\nUSL,9\n1,2.5\n", limits_file=limits_file).column("VTH")
    assert (column.lower, column.upper) == (2, 3.5)


def test_a_limits_file_that_fits_nothing_is_refused():
    assert "none of the data's tests" in str(refusal(CLEAN, limits_file="test,min,max\nother,1,2\n"))
