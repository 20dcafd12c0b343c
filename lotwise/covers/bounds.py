"""Lower bounds that need no search."""

import math

import numpy as np

from lotwise.arrays import Floats, Ints
from lotwise.covers.grid import Grid, extent_of, overlaps_with, rows_of
from lotwise.covers.meter import Meter, running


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
    rows = rows_of(grid).sparse()
    ones = grid.column_weights * (grid.row_weights @ rows)
    areas = (grid.row_weights * (rows @ grid.column_weights)) @ rows  # all the ones in a column's rows
    for column in np.argsort(-areas, kind="stable"):
        if not running(meter):
            break
        # A concept is no higher than the least overlap of its columns with this one.
        overlaps = overlaps_with(grid, extent_of(grid.columns, np.array([column], np.int32)), meter)
        others = np.flatnonzero(overlaps > 0)
        others = others[np.argsort(-overlaps[others])]
        areas[column] = (overlaps[others] * np.cumsum(grid.column_weights[others])).max()
    return max(1, rounded_up(least_cost(ones / areas, ones, needed)))
