"""Splitting text into cells, and reading what is in them."""

import csv
import io
import math
import random
import re
import struct
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotwise.conditions import Condition
from lotwise.tables.options import Capacity
from lotwise.tables.text.decimals import WORD, parse_cells
from lotwise.tables.text.grid import Grid
from tests.tables.reading import flagged, limits, read, refusal, values, written


@given(
    st.lists(st.lists(st.text('a1é,;"\n\r ', max_size=30), min_size=1, max_size=6), max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_cells_are_those_that_the_csv_module_wrote(rows, delimiter, quoting):
    csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
    grid = Grid.split(text.getvalue().encode(), delimiter.encode(), Capacity())
    assert grid.lengths.tolist() == [len(row) for row in rows]
    cells = grid.texts(np.arange(grid.firsts[-1], dtype=np.int32)).to_pylist()
    assert cells == [cell.strip() for row in rows for cell in row]


def test_numbers_are_rounded_as_python_rounds_them():
    draw = random.Random(0)
    texts = ["0", "-0.0", "5e-324", "1.7976931348623157e308", "9007199254740993", "1e23", "0." + "0" * 300 + "7"]
    for _ in range(5000):
        anywhere = struct.unpack("d", struct.pack("Q", draw.getrandbits(62)))[0]
        usual = draw.uniform(-1, 1) * 10 ** draw.randint(-12, 12)
        tie = (Decimal(usual) + Decimal(math.nextafter(usual, math.inf))) / 2
        texts += [repr(anywhere), repr(usual), f"{usual:.{draw.randint(0, 9)}f}", f"{usual:+.3E}", f"{tie:.25e}"]
    assert values(read(written([["x"], *zip(texts)]), over_range_codes=()), "x") == list(map(float, texts))


def test_the_kernel_takes_for_a_number_just_what_is_one():
    draw = random.Random(0)
    texts = [
        "".join(draw.choices("0123456789.,-+e/:é", [3] * 10 + [2] * 8, k=draw.randint(1, 12))) for _ in range(20_000)
    ]
    grid = Grid.split(written(zip(texts)).encode(), b";", Capacity())
    (numbers,), (kinds,) = parse_cells(grid, np.arange(len(texts)), 1, frozenset())
    for text, number, kind in zip(texts, numbers, kinds, strict=True):
        assert (kind != WORD) == bool(re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", text)), text
        assert kind >= WORD or number == float(text.replace(",", ".")), text


def test_a_censored_reading_keeps_its_column_numeric():
    table = read("leak\n<0.01\n0.02\n>= 5\n")
    assert values(table, "leak") == [0.01, 0.02, 5]
    assert table.meets(Condition("leak", "<", 0.05)).tolist() == [True, True, False]
    assert not table.meets(Condition("leak", "<", 0.005))[0]
    assert not table.meets(Condition("leak", ">=", 0.005))[0]


@pytest.mark.parametrize("blank", ["", '""', "NA", "n/a", "NaN", "-", "#DIV/0!", "?"])
def test_a_blank_is_a_missing_reading_even_as_a_whole_line(blank):
    table = read(f"x\n1\n2\n{blank}\n8\n9\n\n")
    assert (values(table, "x"), table.column("x").missing) == ([1, 2, None, 8, 9], 1)


def test_given_markers_replace_the_usual_ones():
    table = read("x,region\n-999,NA\n2,EU\nabsent here,NA\n", missing_values=("-999", "absent here"))
    assert values(table, "x") == [None, 2, None]
    assert table.categories("region").tolist() == ["NA", "EU", "NA"]


@pytest.mark.parametrize("text", ['x,y\n"1,234",1\n"2,345",2\n', "x;y\n1,234;1\n", "x;y\n2.79;1\n2,806;2\n2.81;3\n"])
def test_a_comma_that_could_be_either_mark_is_refused(text):
    error = refusal(text)
    assert (error.column, error.field) == ("x", "decimal")
    assert "option decimal" in str(error)


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        ("1,234;1", {"decimal": ","}, 1.234),
        ("1,234;1", {"decimal": "."}, 1234),
        ("1,234;0,5", {}, 1.234),
        ("1,234;0.5", {}, 1234),
        ("1.234;0,5", {}, 1234),
        ("1.234;1", {}, 1.234),
        ("1.234,5;1", {}, 1234.5),
        ("1,234,567;1", {}, 1234567),
        ("1 234,5;1", {}, 1234.5),
        ("−2.5;1", {}, -2.5),
        ("2.5-;1", {}, -2.5),
        ("2.5*;1", {}, 2.5),
        ("4.7 µA;1", {}, 4.7e-6),
    ],
)
def test_a_number_is_read_as_its_file_writes_them(cells, options, expected):
    assert values(read(f"a;b\n{cells}\n", **options), "a") == [expected]


def test_a_stray_word_is_flagged_and_leaves_its_column_numeric():
    table = read("a,b\n1,OPEN\n2,2.5\n3,2.6\n4,2.7 A\n5,2.8 V\n6,2.9 V\n")
    assert values(table, "b") == [None, 2.5, 2.6, None, 2.8, 2.9]
    assert flagged(table, "unreadable") == [0, 3]
    assert "'OPEN'" in table.notes[0]


@pytest.mark.parametrize("classes", [["2", "3", "4", "more"], ["<=50K", ">50K"], ["+", "-"], ["low", "high", "none"]])
def test_classes_stay_text(classes):
    table = read(written([["class", "a"], *((each, 1.5) for each in classes * 2)]))
    assert table.categories("class").tolist() == classes * 2


def test_bare_numbers_take_the_prefix_that_fits_them():
    assert values(read("r\n40.1\n40.2 mOhm\n40.3\n"), "r") == [40.1, 40.2, 40.3]
    assert limits(read("serial,r\nLSL,30mOhm\nUSL,50mOhm\n1,40.1\n2,40.2\n")) == {"r": ("mOhm", 30, 50)}
    assert limits(read("serial,r\nUnit,mV\nUSL,3.5V\n1,2800\n")) == {"r": ("mV", None, 3500)}


@pytest.mark.parametrize("code", ["999.9", "-9999", "9.9E37", "9.91e+37", "inf", "OVER"])
def test_an_over_range_code_is_no_reading(code):
    table = read(f"a,b\n2.8,1.5\n{code},1.6\n2.9,1.7\n")
    assert (values(table, "a"), flagged(table, "over_range")) == ([2.8, None, 2.9], [1])


def test_nines_amid_like_readings_are_readings():
    assert values(read("r\n998.7\n999.9\n998.8\n"), "r") == [998.7, 999.9, 998.8]


def test_given_codes_replace_the_guessed_ones():
    assert values(read("r\n1.5\n999.9\n777\n", over_range_codes=(777,)), "r") == [1.5, 999.9, None]


@pytest.mark.parametrize(
    "cells",
    [
        ["2026-01-02T00:00:00Z", "2026-01-13T01:00:00+01:00"],
        ["02.01.2026", "13.01.2026"],
        ["1/2/26 12:00 AM", "1/13/26 12:00 AM"],
    ],
)
def test_times_are_context_in_seconds(cells):
    table = read(written([["when", "a"], *((cell, 1.5) for cell in cells)]))
    assert (table.column("when").role, values(table, "when")) == ("context", [1767312000, 1768262400])


def test_dates_that_fit_either_order_stay_text():
    column = read("when,a\n01/02/2024,1.5\n02/03/2024,1.6\n").column("when")
    assert (column.role, column.type) == ("context", "text")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_usual_encodings_keep_their_symbols(encoding):
    assert limits(read("I (µA),b\n1.5,2\n".encode(encoding)))["I (µA)"][0] == "µA"


def test_another_encoding_is_named():
    assert read("電圧,b\n1.5,2\n".encode("shift_jis"), encoding="shift_jis").columns[0].name == "電圧"
