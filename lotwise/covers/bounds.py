"""Lower bounds that need no search."""

import math

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.covers.grecond import columns_met
from lotwise.covers.grid import Extent, Grid, extent_of, weight_of
from lotwise.covers.meter import Meter, running
from lotwise.kernels import kernel


def antichain_bound(grid: Grid) -> int:
    """For a full cover. Distinct rows of one length lie in sets of concepts of which none contains another.

    By Sperner's theorem, k concepts have at most C(k, k // 2) such sets. The same holds for columns.
    """
    lengths = np.diff(grid.offsets), np.bincount(grid.members)
    widest = max(np.bincount(each).max() for each in lengths)
    return next(k for k in range(1, 64) if math.comb(k, k // 2) >= widest)


def least_cost(costs: Floats, weights: Ints, needed: int) -> float:
    """The least that `needed` of the weight can cost, when any share of an item may be bought.

    >>> least_cost(np.array([6.0, 1.0]), np.array([3, 2]), needed=3)
    3.0
    """
    order = np.argsort(costs / weights)
    return float(np.interp(needed, np.cumsum(np.append(0, weights[order])), np.cumsum(np.append(0, costs[order]))))


def rounded_up(bound: float) -> int:
    """With room for rounding errors, so that the bound stays valid."""
    return math.ceil(bound * (1 - 1e-9) - 1e-6)


def area_bound(grid: Grid, needed: int, meter: Meter) -> int:
    """Charge each cell one over the largest area that a concept in its column could have.

    Then no concept is worth more than 1, so a cover has at least as many concepts as its cells cost.
    """
    ones, areas = np.ones(len(grid.columns), np.int64), np.full(len(grid.columns), np.inf)
    for column in range(len(ones)):
        extent = extent_of(grid.columns, np.array([column], np.int32))
        ones[column] = _overlaps(grid, extent, np.array([column], np.int32), meter)[0]
        if running(meter):
            # A concept's height is at most the least overlap of its columns with this one.
            others = columns_met(grid, extent)
            widths = grid.column_weights[others]
            heights = _overlaps(grid, extent, others, meter) // widths
            order = np.argsort(-heights)
            areas[column] = (heights[order] * np.cumsum(widths[order])).max()
    return max(1, rounded_up(least_cost(ones / areas, ones, needed)))


@kernel
def _overlaps(grid: Grid, extent: Extent, columns: Indices, meter: Meter) -> Ints:
    cells = np.empty(len(columns), np.int64)
    for position in range(len(columns)):
        cells[position] = weight_of(grid, extent, grid.columns, columns[position])
    meter.left[0] -= len(columns) * (20 + len(extent))
    return cells
