"""Reductions that keep a smallest cover, and often leave nothing to search.

1. A cell is essential when no smaller row and no smaller column has it. Concepts that cover the essential cells
   cover all cells (Belohlavek and Trnecka, 2015).
2. A cell that fits everything that another one fits can follow that one into its concept. A cell that fits no other
   needs a concept of its own (Ene and others, 2008).

Stopping either of them early is safe: it only leaves more cells.
"""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.covers.cells import Cells, bits_of, cells_of, fewest_neighbours_first, lowest_cell
from lotwise.covers.grid import Extent, Grid, bit, extent_of, intent_of, narrowed, packed, row_of, widened
from lotwise.covers.meter import Meter, spent
from lotwise.kernels import kernel, popcount, step

_UNDECIDED = -1


def essential_cells(grid: Grid, meter: Meter) -> Words:
    essential = grid.columns.copy()
    _clear_implied(grid, np.argsort(np.diff(grid.offsets), kind="stable"), essential, meter)
    return essential


@kernel
def _clear_implied(grid: Grid, shortest_first: Ints, essential: Words, meter: Meter) -> None:
    for column in range(len(essential)):
        if spent(meter):
            return
        extent = packed(grid.columns[column])
        for larger in intent_of(grid, grid.columns, extent):
            if larger != column:
                for word in range(len(extent)):
                    essential[larger, extent[word, 0]] &= ~extent[word, 1]
    for row in shortest_first:
        if spent(meter):
            return
        intent = row_of(grid, row)
        supersets = extent_of(grid.columns, intent)
        for word in range(len(supersets)):
            place = supersets[word, 0]
            others = supersets[word, 1] & ~bit(row) if place == row >> 6 else supersets[word, 1]
            for column in intent:
                essential[column, place] &= ~others
        meter.left[0] -= len(intent) * (40 + len(supersets) + essential.shape[1] // 2)


@dataclass(frozen=True)
class Reduction:
    """Each of the grid's `cells` follows a leader: one that stands `alone`, or one that is `left` to be covered."""

    grid: Grid
    cells: Cells
    leaders: Indices
    alone: Ints
    left: Ints

    def lift(self, intents: list[Indices]) -> list[Indices]:
        """A cover of the grid, from a cover of the cells that are left."""
        homes = np.empty(len(self.leaders), np.int32)
        homes[self.alone] = len(intents) + np.arange(len(self.alone))
        homeless = bits_of(self.cells.rows[self.left], self.cells.columns[self.left], self.grid)
        for number, intent in enumerate(intents):
            extent = extent_of(self.grid.columns, intent)
            _enlist(self.cells, homeless, extent, intent_of(self.grid, self.grid.columns, extent), number, homes)
        width = np.int64(len(homeless))
        concepts, columns = np.divmod(np.unique(homes[self.leaders] * width + self.cells.columns), width)
        return np.split(columns.astype(np.int32), np.flatnonzero(np.diff(concepts)) + 1)


def reduce(grid: Grid, essential: Words, meter: Meter) -> Reduction:
    cells = cells_of(essential)
    leaders = np.full(len(cells.rows), _UNDECIDED, np.int32)
    _find_leaders(grid, cells, fewest_neighbours_first(grid, cells), leaders, meter)
    alone, left = np.flatnonzero(leaders == np.arange(len(leaders))), np.flatnonzero(leaders == _UNDECIDED)
    leaders[left] = left
    while (leaders[leaders] != leaders).any():
        leaders = leaders[leaders]
    return Reduction(grid, cells, leaders, alone, left)


@kernel
def _find_leaders(grid: Grid, cells: Cells, order: Ints, leaders: Indices, meter: Meter) -> None:
    live, changed = cells.bits.copy(), True
    while changed:
        changed = False
        for cell in order:
            if leaders[cell] != _UNDECIDED or spent(meter):
                continue
            row, column = cells.rows[cell], cells.columns[cell]
            live[column, row >> 6] &= ~bit(row)
            neighbours, rows, extent = _span(grid, live, row, column, meter)
            followers = _enlist(cells, live, extent, intent_of(grid, grid.columns, rows), cell, leaders)
            changed |= followers > 0
            if followers == neighbours:
                leaders[cell] = cell
            else:
                live[column, row >> 6] |= bit(row)


@step
def _span(grid: Grid, live: Words, row: int, column: int, meter: Meter) -> tuple[int, Extent, Extent]:
    """A cell's live neighbours: how many, the rows that they and it lie in, and the rows with all their columns."""
    own = packed(grid.columns[column])
    count, extent, rows = 0, own, np.zeros(live.shape[1], np.uint64)
    rows[row >> 6] = bit(row)
    for other in row_of(grid, row):
        before = count
        for word in range(len(own)):
            bits = own[word, 1] & live[other, own[word, 0]]
            rows[own[word, 0]] |= bits
            count += popcount(bits)
        if count > before:
            extent = narrowed(extent, grid.columns, other)
        meter.left[0] -= 40 + len(own) + len(extent)
    meter.left[0] -= 2 * len(rows)
    return count, packed(rows), extent


@kernel
def _enlist(cells: Cells, live: Words, extent: Extent, intent: Indices, leader: int, leaders: Indices) -> int:
    """Make the live cells in a rectangle follow the leader. Returns their number."""
    count = 0
    for column in intent:
        for word in range(len(extent)):
            place = widened(extent[word, 0])
            bits = extent[word, 1] & live[column, place]
            live[column, place] &= ~bits
            while bits:
                leaders[lowest_cell(cells, column, place, bits)] = leader
                count += 1
                bits &= bits - np.uint64(1)
    return count
