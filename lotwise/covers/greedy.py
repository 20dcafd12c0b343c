"""What the greedy methods share: each takes the best concept on offer, until enough cells are covered."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from lotwise.arrays import Indices, Words
from lotwise.covers.grid import Extent, Grid, extent_of, first_row, intent_of, lies_in, strike, weight_of
from lotwise.covers.meter import Meter, meter_for, running
from lotwise.kernels import kernel, lean_step
from lotwise.run import Run


class Choice(NamedTuple):
    intent: Indices
    gain: int  # cells of the context that no earlier choice covers


def best_first(count: int, score: Callable[[int], float], meter: Meter) -> Iterator[int]:
    """Again and again, the first of `range(count)` with the highest score, while that is above zero.

    The caller covers cells in between, which lowers scores. So an old score is a ceiling, and only the leader's
    needs to be refreshed (Minoux, 1978).
    """
    heap = [(-score(item), item) for item in range(count) if running(meter)]
    heapq.heapify(heap)
    while heap and running(meter):
        negated, item = heap[0]
        fresh = score(item)
        if fresh <= 0:
            heapq.heappop(heap)
        elif fresh >= -negated:
            yield item
        else:
            heapq.heapreplace(heap, (-fresh, item))


def until_covered(choices: Iterable[Choice], needed: int) -> Iterator[Choice]:
    """The first choices that cover this many cells."""
    for choice in choices:
        yield choice
        needed -= choice.gain
        if needed <= 0:
            return


def by_gain(grid: Grid, cells: Words, intents: list[Indices], run: Run) -> Iterator[Choice]:
    """The concepts that these sets of columns generate, the one that adds most of the cells first, while any does.

    A search needs this to put its answer in order, so a cancel stops it but the clock does not.
    """
    bare, endless = cells.copy(), meter_for(Run())
    extents = [extent for intent in intents if len(intent) and len(extent := extent_of(grid.columns, intent))]

    def gain(index: int) -> int:
        run.time_is_up()
        return gain_of(grid, bare, extents[index], endless)

    for index in best_first(len(extents), gain, endless):
        yield choose(grid, bare, extents[index])


def choose(grid: Grid, bare: Words, extent: Extent) -> Choice:
    """Take the concept with this extent: its cells are no longer bare."""
    intent = intent_of(grid, grid.columns, extent)
    return Choice(intent, strike(grid, bare, extent, intent))


@kernel
def gain_of(grid: Grid, bare: Words, extent: Extent, meter: Meter) -> int:
    return bare_cells(grid, bare, extent, meter)


@lean_step
def bare_cells(grid: Grid, bare: Words, extent: Extent, meter: Meter) -> int:
    """How many bare cells the concept with this extent has."""
    gain, work, row = 0, 0, first_row(extent)
    for position in range(grid.offsets[row], grid.offsets[row + 1]):
        work += 3
        if lies_in(extent, grid.columns, grid.members[position]):
            gain += weight_of(grid, extent, bare, grid.members[position])
            work += len(extent) * (1 + grid.planes.shape[1])
    meter.left[0] -= work
    return gain
