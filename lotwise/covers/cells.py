"""A numbered set of a grid's cells: the vertices of a graph that is never built.

Two cells fit one concept when their two opposite corners are ones too. A cover is a partition of this graph into
cliques, and cells of which no two fit bound it from below.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.covers.grid import Grid, rows_of, submatrix, unweighted
from lotwise.kernels import kernel, lean_step, lowest_bit, popcount


class Cells(NamedTuple):
    """Numbered column by column."""

    bits: Words  # (columns, words)
    before: Indices  # (columns, words): the number of the first cell in each word
    rows: Indices
    columns: Indices


def cells_of(bits: Words) -> Cells:
    count = int(np.bitwise_count(bits).sum())
    cells = Cells(bits, np.empty(bits.shape, np.int32), np.empty(count, np.int32), np.empty(count, np.int32))
    _number(cells)
    return cells


def bits_of(rows: Ints | Indices, columns: Ints | Indices, grid: Grid) -> Words:
    """These cells, in the layout of the grid's columns."""
    bits = np.zeros(grid.columns.shape, np.uint64)
    np.bitwise_or.at(bits, (columns, rows >> 6), np.uint64(1) << (rows & 63).astype(np.uint64))
    return bits


def fewest_neighbours_first(grid: Grid, cells: Cells) -> Ints:
    """Judged by the area that a cell's row and column span, which is quick to find."""
    heights = np.bincount(grid.members, minlength=len(grid.columns))
    return np.argsort(np.diff(grid.offsets)[cells.rows] * heights[cells.columns], kind="stable")


class Core(NamedTuple):
    """Some cells in a grid of their own rows and columns, which is all that decides whether they fit."""

    grid: Grid
    cells: Cells
    columns: Indices  # the numbers that its columns have in the whole grid


def core_of(grid: Grid, cells: Cells, chosen: Ints) -> Core:
    rows, new_rows = np.unique(cells.rows[chosen], return_inverse=True)
    columns, new_columns = np.unique(cells.columns[chosen], return_inverse=True)
    small = unweighted(submatrix(rows_of(grid), rows, columns))
    return Core(small, cells_of(bits_of(new_rows, new_columns, small)), columns)


def all_of(grid: Grid) -> Core:
    return Core(grid, cells_of(grid.columns), np.arange(len(grid.columns), dtype=np.int32))


@kernel
def _number(cells: Cells) -> None:
    cell = 0
    for column in range(cells.bits.shape[0]):
        for place in range(cells.bits.shape[1]):
            cells.before[column, place] = cell
            bits = cells.bits[column, place]
            while bits:
                cells.rows[cell], cells.columns[cell] = 64 * place + lowest_bit(bits), column
                cell += 1
                bits &= bits - np.uint64(1)


@lean_step
def lowest_cell(cells: Cells, column: int, place: int, bits: np.uint64) -> int:
    """The number of the cell at the lowest of these bits."""
    return int(cells.before[column, place]) + popcount(cells.bits[column, place] & ~bits & (bits - np.uint64(1)))


@lean_step
def list_neighbours(grid: Grid, cells: Cells, cell: int, among: Words, found: Indices) -> int:
    """Write to `found` the cells of `among` that fit one concept with `cell`, and return their number."""
    count, row, own = 0, cells.rows[cell], cells.columns[cell]
    for position in range(grid.offsets[row], grid.offsets[row + 1]):
        column = grid.members[position]
        for place in range(among.shape[1]):
            bits = among[column, place] & grid.columns[own, place]
            while bits:
                found[count] = lowest_cell(cells, column, place, bits)
                count += 1
                bits &= bits - np.uint64(1)
    return count


@lean_step
def scan_work(grid: Grid, row: int) -> int:
    """The work of one pass over the columns of a row."""
    return int((grid.offsets[row + 1] - grid.offsets[row]) * (4 + grid.columns.shape[1]))
