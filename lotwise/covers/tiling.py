"""What the local searches change: some concepts in numbered slots, and how often each cell is covered."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Indices, Ints, Words
from lotwise.covers.cells import Cells, Core, lowest_cell
from lotwise.covers.chance import Dice, Pool, pool_of, put, remove
from lotwise.covers.grid import Extent, Grid, extent_of, intent_of
from lotwise.covers.meter import Meter, running
from lotwise.kernels import kernel, lean_step, lowest_bit
from lotwise.sets import Sets

_NO_ROWS = np.empty((0, 2), np.uint64)


class Tiling(NamedTuple):
    # For each slot
    extents: Words
    intents: Bools
    used: Bools
    private: Ints  # the weight of the cells that no other concept covers
    # For each cell
    weights: Ints
    counts: Indices
    holders: Indices  # the XOR of the slots that cover it: the slot itself, when there is only one
    # Cells by their count
    sole: Words
    bare: Words
    bare_pool: Pool
    bare_weight: Ints


def tiling_of(grid: Grid, cells: Cells, intents: list[Indices], meter: Meter) -> Tiling:
    slots, (width, words), count = len(intents), grid.columns.shape, len(cells.rows)
    weights = grid.row_weights[cells.rows] * grid.column_weights[cells.columns]
    tiling = Tiling(
        extents=np.zeros((slots, words), np.uint64),
        intents=np.zeros((slots, width), np.bool_),
        used=np.zeros(slots, np.bool_),
        private=np.zeros(slots, np.int64),
        weights=weights,
        counts=np.zeros(count, np.int32),
        holders=np.zeros(count, np.int32),
        sole=np.zeros((width, words), np.uint64),
        bare=cells.bits.copy(),
        bare_pool=pool_of(count, full=True),
        bare_weight=weights.sum(keepdims=True),
    )
    for slot, intent in enumerate(intents):
        if running(meter):
            assign(grid, cells, tiling, slot, extent_of(grid.columns, intent), meter)
    return tiling


Moves = Callable[[Grid, Cells, Tiling, int, Dice, Meter], None]


class Descent:
    """Whenever the concepts leave at most `slack` cells bare, drop the weakest, and let `moves` make up for it."""

    def __init__(self, core: Core, start: list[Indices], slack: int, moves: Moves, dice: Dice, meter: Meter) -> None:
        self.best = start
        self._grid, self._cells, self._slack, self._moves, self._dice = core.grid, core.cells, slack, moves, dice
        self._tiling = tiling_of(core.grid, core.cells, start, meter)

    def advance(self, goal: int, meter: Meter) -> None:
        """Search until `best` has only `goal` concepts, which is at least one, or the work is spent."""
        tiling = self._tiling
        while len(self.best) > goal and running(meter):
            if tiling.bare_weight[0] > self._slack:
                self._moves(self._grid, self._cells, tiling, self._slack, self._dice, meter)
                continue
            slots = np.flatnonzero(tiling.used)
            weakest = int(slots[tiling.private[slots].argmin()])
            if tiling.bare_weight[0] + tiling.private[weakest] > self._slack:
                self.best = list(Sets.from_dense(tiling.intents[slots]))
                meter.left[0] -= tiling.intents.size
            assign(self._grid, self._cells, tiling, weakest, _NO_ROWS, meter)


@kernel
def assign(grid: Grid, cells: Cells, tiling: Tiling, slot: int, extent: Extent, meter: Meter) -> None:
    """Put the concept with this extent in a slot, or empty the slot. Only cells that change are touched."""
    width, words = grid.columns.shape
    rows, columns = np.zeros(words, np.uint64), np.zeros(width, np.bool_)
    for word in range(len(extent)):
        rows[extent[word, 0]] = extent[word, 1]
    if len(extent):
        for column in intent_of(grid, grid.columns, extent):
            columns[column] = True
    work, none = 100 + width, np.uint64(0)
    for column in range(width):
        was, now = tiling.intents[slot, column], columns[column]
        if was or now:
            tiling.intents[slot, column] = now
            work += 2 * words
            for place in range(words):
                old, new = tiling.extents[slot, place] if was else none, rows[place] if now else none
                changed = (old ^ new) & cells.bits[column, place]
                while changed:
                    lowest = np.uint64(1) << np.uint64(lowest_bit(changed))
                    cell = lowest_cell(cells, column, place, changed)
                    _count(tiling, slot, cell, 1 if new & lowest else -1, column, place, lowest)
                    changed ^= lowest
                    work += 6
    for place in range(words):
        tiling.extents[slot, place] = rows[place]
    tiling.used[slot] = len(extent) > 0
    meter.left[0] -= work


@lean_step
def _count(tiling: Tiling, slot: int, cell: int, change: int, column: int, place: int, bit: np.uint64) -> None:
    """The slot now covers the cell (+1), or no longer does (-1)."""
    others = tiling.counts[cell] - (change < 0)
    other_holders = tiling.holders[cell] ^ (slot if change < 0 else 0)
    tiling.counts[cell] += change
    tiling.holders[cell] ^= slot
    weight = change * tiling.weights[cell]
    tiling.sole[column, place] ^= bit if others <= 1 else np.uint64(0)
    tiling.bare[column, place] ^= bit if others == 0 else np.uint64(0)
    tiling.private[slot if others != 1 else other_holders] += weight * ((others == 0) - (others == 1))
    tiling.bare_weight[0] -= weight * (others == 0)
    if others == 0:
        if change > 0:
            remove(tiling.bare_pool, cell)
        else:
            put(tiling.bare_pool, cell)
