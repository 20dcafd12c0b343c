"""A context as the covering algorithms see it: equal rows and equal columns merged, and each column a bitset.

An extent is held as its non-zero words only, in an array of (place, bits) pairs. So the work on a rare attribute
follows the rows that have it, and not the height of the context.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lotwise.arrays import Indices, Ints, Words
from lotwise.covers.meter import Meter
from lotwise.kernels import kernel, lean_step, lowest_bit, popcount, step
from lotwise.sets import Sets

Extent = Words


class Grid(NamedTuple):
    """A cell stands for its row's weight times its column's weight in cells of the context."""

    columns: Words  # (columns, words)
    offsets: Ints  # with `members`, the columns of each row
    members: Indices
    column_weights: Ints
    row_weights: Ints
    planes: Words  # (words, binary digits): the rows whose weight has that digit set


def grid_of(rows: Sets, row_weights: Ints, column_weights: Ints) -> Grid:
    digits = np.arange(int(row_weights.max(initial=1)).bit_length())
    planes = Sets.from_dense((row_weights >> digits[:, None]) & 1 == 1).bitsets().T.copy()
    return Grid(rows.transposed().bitsets(), rows.offsets, rows.members, column_weights, row_weights, planes)


def unweighted(rows: Sets) -> Grid:
    return grid_of(rows, np.ones(len(rows), np.int64), np.ones(rows.universe, np.int64))


def rows_of(grid: Grid) -> Sets:
    return Sets(grid.offsets, grid.members, len(grid.columns))


def sets_of(ascending: Sequence[NDArray[np.integer[Any]]], universe: int) -> Sets:
    offsets = np.cumsum([0, *map(len, ascending)], dtype=np.int64)
    return Sets(offsets, np.concatenate([np.empty(0, np.int32), *ascending], dtype=np.int32), universe)


def submatrix(sets: Sets, rows: Ints | Indices, columns: Ints | Indices) -> Sets:
    return Sets.from_sparse(sets.sparse()[rows][:, columns])


@lean_step
def widened(number: np.integer[Any]) -> int:
    """As a signed 64-bit number. In a kernel, `int` alone keeps the type."""
    return int(np.int64(number))


@lean_step
def bit(row: int) -> np.uint64:
    """A row's bit within its word, which is word `row >> 6`."""
    return np.uint64(1) << np.uint64(row & 63)


@step
def row_of(grid: Grid, row: int) -> Indices:
    return grid.members[grid.offsets[row] : grid.offsets[row + 1]]


@step
def packed(bits: Words) -> Extent:
    extent, size = np.empty((len(bits), 2), np.uint64), 0
    for place in range(len(bits)):
        extent[size, 0], extent[size, 1] = place, bits[place]
        size += bits[place] != 0
    return extent[:size]


@step
def narrowed(extent: Extent, bitsets: Words, column: int) -> Extent:
    """The rows of the extent that are set in one column of `bitsets`."""
    narrow, size = np.empty((len(extent), 2), np.uint64), 0
    for word in range(len(extent)):
        bits = extent[word, 1] & bitsets[column, extent[word, 0]]
        narrow[size, 0], narrow[size, 1] = extent[word, 0], bits
        size += bits != 0
    return narrow[:size]


@lean_step
def lies_in(extent: Extent, bitsets: Words, column: int) -> bool:
    word = 0
    while word < len(extent) and not extent[word, 1] & ~bitsets[column, extent[word, 0]]:
        word += 1
    return word == len(extent)


@lean_step
def first_row(extent: Extent) -> int:
    return 64 * widened(extent[0, 0]) + lowest_bit(extent[0, 1])


@lean_step
def weight_of(grid: Grid, extent: Extent, cells: Words, column: int) -> int:
    """How many cells of the context are set in one column of `cells`, within the extent."""
    rows = 0
    for word in range(len(extent)):
        place = extent[word, 0]
        bits = extent[word, 1] & cells[column, place]
        if bits:
            for digit in range(grid.planes.shape[1]):
                rows += popcount(bits & grid.planes[place, digit]) << digit
    return rows * int(grid.column_weights[column])


@kernel
def extent_of(bitsets: Words, intent: Indices) -> Extent:
    """The rows that are set in all of these columns, of which there is at least one."""
    extent = packed(bitsets[intent[0]])
    for position in range(1, len(intent)):
        extent = narrowed(extent, bitsets, intent[position])
    return extent


@kernel
def intent_of(grid: Grid, bitsets: Words, extent: Extent) -> Indices:
    """The columns of `bitsets`, some or all of the grid's cells, that hold every row of a non-empty extent."""
    row = row_of(grid, first_row(extent))
    intent, size = np.empty(len(row), np.int32), 0
    for column in row:
        intent[size] = column
        size += lies_in(extent, bitsets, column)
    return intent[:size]


@kernel
def strike(grid: Grid, bare: Words, extent: Extent, intent: Indices) -> int:
    """Clear a rectangle from the cells that are still bare. Returns how many cells of the context that covers."""
    gain = 0
    for column in intent:
        gain += weight_of(grid, extent, bare, column)
        for word in range(len(extent)):
            bare[column, extent[word, 0]] &= ~extent[word, 1]
    return gain


@kernel
def overlaps_with(grid: Grid, extent: Extent, meter: Meter) -> Ints:
    """For each column, how many of the context's rows it shares with the extent."""
    overlaps, work = np.zeros(len(grid.columns), np.int64), len(grid.columns)
    for word in range(len(extent)):
        bits = extent[word, 1]
        while bits:
            row = 64 * widened(extent[word, 0]) + lowest_bit(bits)
            for position in range(grid.offsets[row], grid.offsets[row + 1]):
                overlaps[grid.members[position]] += grid.row_weights[row]
            work += grid.offsets[row + 1] - grid.offsets[row]
            bits &= bits - np.uint64(1)
    meter.left[0] -= work
    return overlaps


def columns_met(grid: Grid, extent: Extent, meter: Meter) -> Indices:
    """The columns that some row of the extent has: any other would narrow it to nothing."""
    return np.flatnonzero(overlaps_with(grid, extent, meter) > 0).astype(np.int32)
