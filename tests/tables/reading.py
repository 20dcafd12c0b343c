"""What the tests of reading share."""

from pathlib import Path

import numpy as np
import pytest

from lotwise.errors import InputError
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.read import Source, read_table

INPUTS = Path(__file__).parent.parent / "inputs"
CLEAN = (INPUTS / "clean.csv").read_text()
ROWS = [line.split(",") for line in CLEAN.splitlines()]
TESTS = ROWS[0][2:]
LOT = {row[0]: [float(cell) for cell in row[2:]] for row in ROWS[1:]}


def source(data, name=None):
    return Source(data.encode() if isinstance(data, str) else data, name)


def read(*files, name=None, limits_file=None, capacity=None, **options):
    return read_table(
        [source(file, name) for file in files],
        TableOptions(**options),
        limits_file=limits_file and source(limits_file),
        capacity=capacity or Capacity(),
    )


def refusal(*files, **options):
    with pytest.raises(InputError) as caught:
        read(*files, **options)
    return caught.value


def written(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


def values(table, name):
    return [None if np.isnan(value) else value for value in table.values(name).tolist()]


def roles(table):
    return {column.name: column.role for column in table.columns}


def limits(table):
    return {column.name: (column.unit, column.lower, column.upper) for column in table.with_role("test")}


def flagged(table, flag):
    return np.flatnonzero(table.flags.get(flag, False)).tolist()


def lot_of(table):
    """The readings by serial, of the parts that count."""
    table = table.included()
    assert sorted(column.name for column in table.with_role("test")) == sorted(TESTS)
    return dict(zip(table.ids().tolist(), np.array([table.values(name) for name in TESTS]).T.tolist(), strict=True))
