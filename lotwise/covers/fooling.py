"""A lower bound: cells of which no two fit one concept, known as a fooling set, need a concept each.

It is an independent set in the graph of cells, found by plateau search: add a cell that clashes with no member,
else swap in one that clashes with exactly one, and now and then force in any cell.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.covers.cells import Cells, Core, fewest_neighbours_first, list_neighbours, scan_work
from lotwise.covers.chance import Dice, Pool, below, draw, holds, pool_of, put, remove, uniform
from lotwise.covers.grid import Grid, widened
from lotwise.covers.meter import Meter, spent
from lotwise.kernels import kernel, lean_step

_JOLT = 0.0005  # the share of moves that force in a cell
_TOURNAMENT = 8


class FoolingSet(NamedTuple):
    members: Pool
    clashes: Indices  # for each cell, how many members fit it. A member fits itself
    tries: Ints  # for each cell, how often a move chose it
    free: Pool  # cells with no clash
    swappable: Pool  # cells with one, members included


class FoolingSearch:
    """`size` is the largest that the set has been. It starts from a greedy choice of cells that fit few others."""

    def __init__(self, core: Core, dice: Dice, meter: Meter) -> None:
        count = len(core.cells.rows)
        self._core, self._dice = core, dice
        self._state = FoolingSet(
            members=pool_of(count, full=False),
            clashes=np.zeros(count, np.int32),
            tries=np.zeros(count, np.int64),
            free=pool_of(count, full=True),
            swappable=pool_of(count, full=False),
        )
        _fill(core.grid, core.cells, self._state, fewest_neighbours_first(core.grid, core.cells), meter)
        self.size = int(self._state.members.size[0])

    def advance(self, goal: int, meter: Meter) -> None:
        self.size = max(self.size, _enlarge(self._core.grid, self._core.cells, self._state, goal, self._dice, meter))


@kernel
def _fill(grid: Grid, cells: Cells, state: FoolingSet, order: Ints, meter: Meter) -> None:
    found = np.empty(len(cells.rows), np.int32)
    for cell in order:
        if not state.clashes[cell] and not spent(meter):
            _toggle(grid, cells, state, cell, found, meter)


@kernel
def _enlarge(grid: Grid, cells: Cells, state: FoolingSet, goal: int, dice: Dice, meter: Meter) -> int:
    """Search until the set has `goal` members or the work is spent. Returns the largest size that it had."""
    found = np.empty(len(cells.rows), np.int32)
    largest = state.members.size[0]
    while largest < goal and not spent(meter):
        cell, position = _next_cell(state, dice), 0
        if not holds(state.members, cell):
            while state.clashes[cell]:
                member = widened(state.members.members[position])
                if _fit(grid, cells, cell, member):
                    _toggle(grid, cells, state, member, found, meter)
                else:
                    position += 1
            _toggle(grid, cells, state, cell, found, meter)
            largest = max(largest, state.members.size[0])
        meter.left[0] -= 100 + 3 * position
    return int(largest)


@lean_step
def _next_cell(state: FoolingSet, dice: Dice) -> int:
    """Among swaps, the least tried of a few, so that the search keeps moving on."""
    if state.free.size[0]:
        return draw(state.free, dice)
    if uniform(dice) < _JOLT:
        return below(dice, len(state.clashes))
    cell = draw(state.swappable, dice)
    for _ in range(_TOURNAMENT - 1):
        other = draw(state.swappable, dice)
        if state.tries[other] < state.tries[cell]:
            cell = other
    state.tries[cell] += 1
    return cell


@lean_step
def _fit(grid: Grid, cells: Cells, cell: int, other: int) -> bool:
    row, other_row = cells.rows[cell], cells.rows[other]
    corner = grid.columns[cells.columns[other], row >> 6] >> np.uint64(row & 63)
    opposite = grid.columns[cells.columns[cell], other_row >> 6] >> np.uint64(other_row & 63)
    return bool(corner & opposite & np.uint64(1))


@lean_step
def _toggle(grid: Grid, cells: Cells, state: FoolingSet, cell: int, found: Indices, meter: Meter) -> None:
    """Add a cell to the set, or remove it."""
    change = -1 if holds(state.members, cell) else 1
    if change > 0:
        put(state.members, cell)
    else:
        remove(state.members, cell)
    count = list_neighbours(grid, cells, cell, cells.bits, found)
    for position in range(count):
        neighbour = found[position]
        before = state.clashes[neighbour]
        state.clashes[neighbour] = before + change
        if before == 0:
            remove(state.free, neighbour)
        if before == 1:
            remove(state.swappable, neighbour)
        if before + change == 0:
            put(state.free, neighbour)
        if before + change == 1:
            put(state.swappable, neighbour)
    meter.left[0] -= 50 + 4 * count + scan_work(grid, cells.rows[cell])
