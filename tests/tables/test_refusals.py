"""Bad and oversized files get an error that names the cause, and nothing else goes wrong."""

import gzip
import io
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from lotwise.errors import InputError, TooLargeError
from lotwise.kernels import KERNELS
from lotwise.packing import pack
from lotwise.tables.options import Capacity
from lotwise.tables.read import warm_readers
from tests.tables.reading import CLEAN, INPUTS, LOT, lot_of, read, refusal
from tests.tables.stdf_writer import example
from tests.tables.test_sample_lot import RESAVED

BAD = {
    "nothing": (b"", "empty"),
    "blank lines": (" \r\n\n", "empty"),
    "separators": (",,\n,,\n", "empty"),
    "only a header": ("serial,VTH\n", "no data rows"),
    "arbitrary bytes": (random.Random(0).randbytes(3000), "not a workbook, Parquet, STDF, or text"),
    "zeros": (bytes(100), "not a workbook"),
    "html": ("<html><table></table></html>", "HTML"),
    "open quote": ('a,b\n1,"x\n2,y\n', "line 2 opens a quote"),
    "json without rows": ('{"columns": ["a"], "rows": []}', "empty"),
    "json of another form": ('{"a": 1}', "a list of records"),
    "json with a long row": ('{"columns": ["a"], "rows": [[1], [1, 2]]}', "row 1 has 2 values"),
    "nested json": ('[{"a": [1]}]', "single value"),
    "json with NaN": ('[{"a": 1},\n {"a": NaN}]', "line 2, column 8"),
    "bad json line": ('{"a": 1}\n{"a": 2}\n{"a": }\n', "line 3"),
    "fractional item": ('{"transactions": [[1.5]]}', "whole number"),
    "short cxt": ("B\n\n2\n1\n\na\nb\nm\nX\n", "cut short"),
    **{
        f"half a {way} file": (RESAVED[way][: len(RESAVED[way]) // 2], "cut short")
        for way in ("gzip", "workbook", "parquet")
    },
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_cause(case):
    data, cause = BAD[case]
    assert cause in str(refusal(data))


@pytest.mark.parametrize("way", ["tabs", "workbook", "parquet", "json records", "json lines", "gzip"])
@pytest.mark.parametrize("limit", [{"bytes": 3000}, {"cells": 719}, {"columns": 5}])
def test_every_format_keeps_to_the_limits(way, limit):
    assert isinstance(refusal(RESAVED[way], capacity=Capacity(**limit)), TooLargeError)


def test_data_just_at_the_limits_is_read():
    assert lot_of(read(CLEAN, capacity=Capacity(bytes=len(CLEAN), cells=720, columns=6))) == LOT


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(bytes(2**20)) * 520,
        ",".join(f"c{number}" for number in range(20_000)) + "\n1" * 20_000,
        "a," * 100_001 + "\n1\n",
        "[" * 100_000,
        "B\n\n999999\n99999\n\na\n",
    ],
    ids=["gzip bomb", "short rows under a wide header", "columns", "json depth", "cxt counts"],
)
def test_a_small_file_that_claims_much_is_refused_in_little_memory(data):
    warm_readers()
    tracemalloc.start()
    error = refusal(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert isinstance(error, TooLargeError)
    assert peak < 100e6


def test_a_workbook_with_a_cell_in_the_far_corner_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "a", 1
    book.save(file := io.BytesIO())
    assert isinstance(refusal(file.getvalue()), TooLargeError)


def test_threads_read_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        assert all(lot_of(table) == LOT for table in pool.map(read, [CLEAN, RESAVED["parquet"]] * 10))


def test_warming_leaves_no_kernel_to_compile():
    warm_readers()
    for data in (example(">"), RESAVED["json of text"], RESAVED["long parquet"], RESAVED["aligned"]):
        read(data)
    assert {len(kernel.signatures) for kernel in KERNELS if ".tables." in kernel.__module__} == {1}


SEEDS = [
    *(b"".join(path.read_bytes().splitlines(keepends=True)[:14]) for path in sorted(INPUTS.iterdir())),
    example(),
    b"1 2 3\n\n2 3\n",
    b"B\n\n2\n2\n\na\nb\nm\nn\nX.\n.X\n",
    b'[{"id": 1, "a": 1.5, "t": "2026-01-02 10:00", "b": true}, {"id": 2, "a": "<1", "b": null}]',
    b'{"columns": ["serial", "test", "value"], "rows": [[1, "a", 1.5], [1, "b", 2], [2, "a"]]}',
    b'{"transactions": [[1, "a"], []]}',
    b"a,b\n1,2\n",
]
PIECES = [
    b"",
    b",",
    b";",
    b'"',
    b"\n",
    b"\r",
    b" ",
    b"\t",
    b"-",
    b"e999",
    b"<",
    b"NA",
    b"\0",
    b"\xb5",
    b"9" * 30,
    b"Max",
]


def mutated(draw):
    data = bytearray(draw.choice(SEEDS))
    for _ in range(draw.randint(1, 6)):
        at, other = draw.randint(0, len(data)), draw.randint(0, len(data))
        piece = draw.choice([draw.choice(PIECES), draw.randbytes(1), data[other : other + 20]])
        data[at : at + draw.choice([0, 1, 1, 1, 8, 500])] = piece
    return bytes(data)


def test_mutated_files_are_read_or_refused_and_never_crash():
    draw, outcomes = random.Random(0), set()
    for _ in range(1500):
        try:
            table = read(*(mutated(draw) for _ in range(draw.choice([1, 1, 1, 2]))))
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert pack(table)
            assert all(len(table.categories(column.name).codes) == len(table) for column in table.columns)
    assert outcomes == {"read", "refused"}
