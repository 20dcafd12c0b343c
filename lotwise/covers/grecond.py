"""GreConD (Belohlavek and Vychodil, 2010).

Each concept starts empty and takes, one at a time, the attribute that makes it cover the most bare cells, until no
attribute adds any.
"""

from collections.abc import Iterator

import numpy as np

from lotwise.arrays import Indices, Words
from lotwise.covers.greedy import Choice, bare_cells, best_first, choose, gain_of
from lotwise.covers.grid import Extent, Grid, columns_met, extent_of, lies_in, narrowed
from lotwise.covers.meter import Meter, spent
from lotwise.kernels import kernel


def grecond(grid: Grid, meter: Meter) -> Iterator[Choice]:
    bare = grid.columns.copy()

    def start(column: int) -> Extent:
        return extent_of(grid.columns, np.array([column], np.int32))

    for column in best_first(len(bare), lambda column: gain_of(grid, bare, start(column), meter), meter):
        extent, _ = grow(grid, bare, start(column), columns_met(grid, start(column), meter), meter)
        yield choose(grid, bare, extent)


@kernel
def grow(grid: Grid, bare: Words, extent: Extent, candidates: Indices, meter: Meter) -> tuple[Extent, int]:
    """Narrow an extent by the best of the candidate columns for as long as that gains. Returns it and its gain."""
    best, gain = extent, bare_cells(grid, bare, extent, meter)
    useful, count = candidates.copy(), len(candidates)
    while True:
        before, tried, count = gain, count, 0
        for column in useful[:tried]:
            if lies_in(extent, grid.columns, column) or spent(meter):
                continue
            trial = narrowed(extent, grid.columns, column)
            meter.left[0] -= 40 + len(extent)
            if len(trial):
                useful[count] = column
                count += 1
                trial_gain = bare_cells(grid, bare, trial, meter)
                if trial_gain > gain:
                    best, gain = trial, trial_gain
        if gain == before:
            return best, gain
        extent = best
