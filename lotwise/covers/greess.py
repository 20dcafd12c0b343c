"""GreEss (Belohlavek and Trnecka, 2015).

It first covers the essential cells with rectangles of them. A rectangle lies in a whole interval of concepts, and
one concept from each interval covers the context. GreConD's growth, kept within the interval, picks that concept.
"""

from collections.abc import Iterator

import numpy as np

from lotwise.arrays import Indices, Words
from lotwise.covers.grecond import grow
from lotwise.covers.greedy import Choice, best_first, choose
from lotwise.covers.grid import (
    Extent,
    Grid,
    columns_met,
    extent_of,
    first_row,
    intent_of,
    lies_in,
    narrowed,
    packed,
    row_of,
    strike,
    weight_of,
)
from lotwise.covers.meter import Meter, spent
from lotwise.kernels import kernel, step


def greess(grid: Grid, essential: Words, meter: Meter) -> Iterator[Choice]:
    intervals = dict(enumerate(_intervals(grid, essential, meter)))
    bare = grid.columns.copy()

    def gain(index: int) -> int:
        return grow(grid, bare, *intervals[index], meter)[1] if index in intervals else 0

    for index in best_first(len(intervals), gain, meter):
        extent, _ = grow(grid, bare, *intervals.pop(index), meter)
        yield choose(grid, bare, extent)


def _intervals(grid: Grid, essential: Words, meter: Meter) -> Iterator[tuple[Extent, Indices]]:
    """Each interval's largest extent and largest intent."""
    bare = essential.copy()
    for column in best_first(len(bare), lambda column: _column_gain(grid, essential, bare, column, meter), meter):
        rows = extent_of(essential, np.array([column], np.int32))
        rows = _grow_rectangle(grid, essential, bare, rows, columns_met(grid, rows, meter), meter)
        extent = extent_of(grid.columns, intent_of(grid, essential, rows))
        intent = intent_of(grid, grid.columns, rows)
        strike(grid, bare, extent_of(grid.columns, intent), intent_of(grid, grid.columns, extent))
        yield extent, intent


@step
def _sure_gain(grid: Grid, essential: Words, bare: Words, rows: Extent, meter: Meter) -> int:
    """The bare cells that lie in every concept around the rectangle of essential cells on these rows."""
    if not len(rows):
        return 0
    largest_intent, columns = intent_of(grid, grid.columns, rows), intent_of(grid, essential, rows)
    smallest_extent = extent_of(grid.columns, largest_intent)
    gain = 0
    for column in intent_of(grid, grid.columns, extent_of(grid.columns, columns)):
        gain += weight_of(grid, smallest_extent, bare, column)
    meter.left[0] -= 300 + 2 * grid.columns.shape[1] + 12 * len(row_of(grid, first_row(rows)))
    meter.left[0] -= (len(largest_intent) + len(columns)) * (40 + len(rows))
    return gain


@kernel
def _column_gain(grid: Grid, essential: Words, bare: Words, column: int, meter: Meter) -> int:
    return _sure_gain(grid, essential, bare, packed(essential[column]), meter)


@kernel
def _grow_rectangle(
    grid: Grid, essential: Words, bare: Words, rows: Extent, candidates: Indices, meter: Meter
) -> Extent:
    best, gain, before = rows, _sure_gain(grid, essential, bare, rows, meter), 0
    while gain > before:
        rows, before = best, gain
        for column in candidates:
            if not lies_in(rows, essential, column) and not spent(meter):
                trial = narrowed(rows, essential, column)
                meter.left[0] -= 40 + len(rows)
                trial_gain = _sure_gain(grid, essential, bare, trial, meter)
                if trial_gain > gain:
                    best, gain = trial, trial_gain
    return best
