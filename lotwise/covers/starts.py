"""Covers for the search to start from."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from lotwise.arrays import Indices, Words
from lotwise.covers.cells import Core
from lotwise.covers.clarified import Clarified
from lotwise.covers.concise import concise
from lotwise.covers.grecond import grecond
from lotwise.covers.greedy import Choice, by_gain, until_covered
from lotwise.covers.greess import greess
from lotwise.covers.grid import Grid, rows_of, sets_of
from lotwise.covers.meter import Budget, Meter, running
from lotwise.covers.reduction import essential_cells
from lotwise.run import Run
from lotwise.sets import Sets

_METHOD_WORK = 6e9  # for each published method


def trimmed(grid: Grid, intents: list[Indices], needed: int, run: Run) -> list[Choice]:
    """The concepts by falling gain, without those that are not needed."""
    return list(until_covered(by_gain(grid, grid.columns, intents, run), needed))


def restricted(grid: Grid, intents: list[Indices], core: Core, run: Run) -> list[Indices]:
    """Those concepts of a full cover that the core's cells need, in the core's own columns."""
    inside = Sets.from_sparse(sets_of(intents, len(grid.columns)).sparse()[:, core.columns])
    return [choice.intent for choice in by_gain(core.grid, core.cells.bits, list(inside), run)]


class Starts:
    """`unfinished` names the methods that ran out of work."""

    def __init__(self, clarified: Clarified, budget: Budget) -> None:
        self._clarified, self._grid, self._budget = clarified, clarified.grid, budget
        self.unfinished: set[str] = set()

    @cached_property
    def essential(self) -> tuple[Words, bool]:
        """Cells that include the essential ones, and whether they are only those."""
        meter = self._budget.allow(_METHOD_WORK / 2)
        return essential_cells(self._grid, meter), running(meter)

    def plain(self, needed: int) -> list[Indices]:
        """From the columns' own concepts, or the rows' if those do better."""
        rows = rows_of(self._grid)
        offers = [list(np.arange(rows.universe, dtype=np.int32)[:, None])]
        if len(rows) < rows.universe:
            offers.append(list(rows))
        covers = [trimmed(self._grid, offer, needed, self._budget.run) for offer in offers]
        return [choice.intent for choice in min(covers, key=len)]

    def published(self, needed: int, known: list[Indices]) -> list[Indices]:
        """The smallest cover by a published method, or `known` if none has fewer concepts."""
        methods: dict[str, Callable[[Meter], Iterator[Choice]]] = {
            "concise": self._concise,
            "grecond": lambda meter: grecond(self._grid, meter),
            "greess": self._greess,
        }

        def attempt(name: str) -> list[Indices]:
            meter = self._budget.allow(_METHOD_WORK)
            choices = list(until_covered(islice(methods[name](meter), len(known) - 1), needed))
            if sum(choice.gain for choice in choices) >= needed:
                return [choice.intent for choice in choices]
            if meter.left[0] <= 0:
                self.unfinished.add(name)
            return known

        return min(self._budget.run.map(attempt, methods), key=len)

    def _concise(self, meter: Meter) -> Iterator[Choice]:
        for intent, gain in concise(self._clarified.context, meter):
            yield Choice(self._clarified.columns_of(intent), gain)

    def _greess(self, meter: Meter) -> Iterator[Choice]:
        essential, complete = self.essential
        if not complete:
            meter.left[0] = 0
        return greess(self._grid, essential, meter)
