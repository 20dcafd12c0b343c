"""Local search for a full cover: drop a concept, then bend the others until its cells are covered again.

A move takes a bare cell and stretches over it the concept that loses least by that. Cells that stay bare grow
heavier, which drives the search out of local optima, as in weighting searches for set cover (Gao and others, 2015).
"""

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.covers.cells import Cells, list_neighbours, scan_work
from lotwise.covers.chance import Dice, below, draw, shuffle, uniform
from lotwise.covers.grid import Extent, Grid, bit, intent_of, packed
from lotwise.covers.meter import Meter, spent
from lotwise.covers.tiling import Tiling, assign
from lotwise.kernels import kernel, lean_step, step

_LONGEST_REST = 3  # moves for which a concept is left alone after it has changed
_RESTING = 1e15


@kernel
def repair(grid: Grid, cells: Cells, tiling: Tiling, slack: int, dice: Dice, meter: Meter) -> None:
    """Move until the bare cells weigh at most `slack`, or the work is spent."""
    found = np.empty(len(cells.rows), np.int32)
    free_at = np.zeros(len(tiling.used), np.int64)
    pool, move = tiling.bare_pool, 0
    while tiling.bare_weight[0] > slack and not spent(meter):
        move += 1
        cell = draw(pool, dice)
        count = list_neighbours(grid, cells, cell, tiling.sole, found)
        slot = _least_loss(tiling, found[:count], free_at, move, dice)
        free_at[slot] = move + 1 + below(dice, _LONGEST_REST)
        assign(grid, cells, tiling, slot, _stretched(grid, cells, tiling, slot, cell, dice), meter)
        for position in range(pool.size[0]):
            tiling.weights[pool.members[position]] += 1
        tiling.bare_weight[0] += pool.size[0]
        meter.left[0] -= 600 + 3 * (count + pool.size[0] + len(free_at)) + 3 * scan_work(grid, cells.rows[cell])


@step
def _least_loss(tiling: Tiling, fitting: Indices, free_at: Ints, move: int, dice: Dice) -> int:
    """The slot with the least private weight outside the fitting cells. Slots that moved lately come last."""
    losses = tiling.private.copy()
    for cell in fitting:
        losses[tiling.holders[cell]] -= tiling.weights[cell]
    best, least = -1, np.inf
    for slot in range(len(losses)):
        if tiling.used[slot] and losses[slot] < least:
            loss = losses[slot] + uniform(dice) + (_RESTING if free_at[slot] > move else 0.0)
            if loss < least:
                best, least = slot, loss
    return best


@step
def _stretched(grid: Grid, cells: Cells, tiling: Tiling, slot: int, cell: int, dice: Dice) -> Extent:
    """A concept over the cell, the slot's private cells that fit it, and as many other bare cells as will fit.

    The cells taken so far lie in the `needed` rows, and their columns all have the `allowed` rows.
    """
    row, own = cells.rows[cell], cells.columns[cell]
    needed, allowed = np.zeros(grid.columns.shape[1], np.uint64), grid.columns[own].copy()
    needed[row >> 6] = bit(row)
    for position in range(grid.offsets[row], grid.offsets[row + 1]):
        column = grid.members[position]
        if tiling.intents[slot, column]:
            kept = np.uint64(0)
            for place in range(len(needed)):
                bits = tiling.sole[column, place] & tiling.extents[slot, place] & grid.columns[own, place]
                needed[place] |= bits
                kept |= bits
            if kept:
                _keep_rows(allowed, grid.columns, column)
    columns = intent_of(grid, grid.columns, packed(needed))
    shuffle(columns, dice)
    for column in columns:
        _take_bare_cells(grid, tiling.bare, column, needed, allowed)
    return packed(allowed)


@lean_step
def _take_bare_cells(grid: Grid, bare: Words, column: int, needed: Words, allowed: Words) -> None:
    missing = gained = np.uint64(0)
    for place in range(len(needed)):
        missing |= needed[place] & ~grid.columns[column, place]
        gained |= allowed[place] & bare[column, place]
    if gained and not missing:
        for place in range(len(needed)):
            needed[place] |= allowed[place] & bare[column, place]
        _keep_rows(allowed, grid.columns, column)


@lean_step
def _keep_rows(rows: Words, bitsets: Words, column: int) -> None:
    for place in range(len(rows)):
        rows[place] &= bitsets[column, place]
