"""Local search for a partial cover: simulated annealing on the cells that a fixed number of concepts cover.

A move frees the private cells of a weak concept, grows another concept over a random cell as GreConD would, and
swaps the two if that loses little enough.
"""

import math

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.covers.cells import Cells
from lotwise.covers.chance import Dice, below, draw, uniform
from lotwise.covers.grecond import grow
from lotwise.covers.grid import Grid, packed, row_of, widened
from lotwise.covers.meter import Meter, spent
from lotwise.covers.tiling import Tiling, assign
from lotwise.kernels import kernel, lean_step, step

_HEAT = 0.2  # the first temperature, as a share of the weakest concept's private cells
_BARE_SHARE = 0.3  # of the moves that start from a bare cell; the rest start from any
_TOURNAMENT = 4


@kernel
def anneal(grid: Grid, cells: Cells, tiling: Tiling, slack: int, dice: Dice, meter: Meter) -> None:
    """Move until at most `slack` cells of the context are bare. It cools as the meter runs down."""
    slots = _used_slots(tiling)
    weakest = tiling.private[slots[0]]
    for slot in slots:
        weakest = min(weakest, tiling.private[slot])
    cooling = _HEAT * weakest / meter.left[0]
    while tiling.bare_weight[0] > slack and not spent(meter):
        cell = draw(tiling.bare_pool, dice) if uniform(dice) < _BARE_SHARE else below(dice, len(cells.rows))
        slot = widened(tiling.holders[cell]) if tiling.counts[cell] == 1 else _weak_slot(tiling, slots, dice)
        start, candidates = packed(grid.columns[cells.columns[cell]]), _some(row_of(grid, cells.rows[cell]), dice)
        _flip_private(tiling, slot, meter)
        extent, gain = grow(grid, tiling.bare, start, candidates, meter)
        _flip_private(tiling, slot, meter)
        if gain - tiling.private[slot] >= cooling * max(meter.left[0], 0) * math.log(1 - uniform(dice)):
            assign(grid, cells, tiling, slot, extent, meter)
        meter.left[0] -= 600 + 2 * grid.columns.shape[1]


@step
def _used_slots(tiling: Tiling) -> Ints:
    slots, count = np.empty(len(tiling.used), np.int64), 0
    for slot in range(len(slots)):
        slots[count] = slot
        count += tiling.used[slot]
    return slots[:count]


@lean_step
def _weak_slot(tiling: Tiling, slots: Ints, dice: Dice) -> int:
    """The weakest of a few."""
    weakest = slots[below(dice, len(slots))]
    for _ in range(_TOURNAMENT - 1):
        slot = slots[below(dice, len(slots))]
        if tiling.private[slot] < tiling.private[weakest]:
            weakest = slot
    return int(weakest)


@step
def _some(columns: Indices, dice: Dice) -> Indices:
    """A random share of them, mostly small: growth is then quick, and ends in a different concept each time."""
    some, count, share = np.empty(len(columns), np.int32), 0, uniform(dice) * uniform(dice)
    for column in columns:
        some[count] = column
        count += uniform(dice) < share
    return some[:count]


@lean_step
def _flip_private(tiling: Tiling, slot: int, meter: Meter) -> None:
    """Show a slot's private cells as bare, or no longer."""
    meter.left[0] -= tiling.intents.shape[1]
    for column in range(tiling.intents.shape[1]):
        if tiling.intents[slot, column]:
            meter.left[0] -= tiling.extents.shape[1]
            for place in range(tiling.extents.shape[1]):
                tiling.bare[column, place] ^= tiling.sole[column, place] & tiling.extents[slot, place]
