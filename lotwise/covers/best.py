"""The smallest cover that a budget of work can find, with a lower bound on any other.

It reduces the problem, starts from the smallest cover that the greedy methods give, and then closes the gap from
both sides: local search from above, and a fooling set or the integer program from below.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Words
from lotwise.covers.bounds import antichain_bound, area_bound
from lotwise.covers.cells import all_of, core_of
from lotwise.covers.chance import dice_from
from lotwise.covers.clarified import Clarified
from lotwise.covers.concise import concise
from lotwise.covers.fooling import FoolingSearch
from lotwise.covers.grecond import grecond
from lotwise.covers.greedy import Choice, by_gain, until_covered
from lotwise.covers.greess import greess
from lotwise.covers.grid import rows_of, unweighted
from lotwise.covers.meter import Meter, meter_for, running
from lotwise.covers.reduction import essential_cells, reduce
from lotwise.covers.search import Bracket, Budget, close_in
from lotwise.run import Run

MAX_SEARCHED_CELLS = 4_000_000
_SAMPLED_CELLS = 100_000
_METHOD_WORK = 8e9  # for each greedy method
_REDUCTION_WORK = 1e9
_BOUND_WORK = 5e8
_NEARLY_FULL = 0.95


class BestCover(NamedTuple):
    choices: list[Choice]
    lower_bound: int
    notes: list[str]


def best_cover(clarified: Clarified, needed: int, effort: float, seed: int, run: Run) -> BestCover:
    """At the time limit it returns what it has."""
    problem = _Problem(clarified, Budget(effort, np.random.default_rng(seed), run))
    found = problem.full() if needed == problem.ones else problem.partial(needed)
    return BestCover(problem.trimmed(found.intents, needed), found.bound, problem.notes())


class _Problem:
    def __init__(self, clarified: Clarified, budget: Budget) -> None:
        self.clarified, self.grid, self.budget = clarified, clarified.grid, budget
        self.ones = len(clarified.context.rows.members)
        self._unfinished: set[str] = set()
        self._searched = True

    def full(self, share: float = 1) -> Bracket:
        grid, essential = self.grid, self._essential[0]
        if np.bitwise_count(essential).sum() > MAX_SEARCHED_CELLS:
            self._searched = False
            start = self._smallest_greedy(self.ones)
            return Bracket(start, max(antichain_bound(grid), self._sampled_bound(len(start))))
        reduction = reduce(grid, essential, self._meter(_REDUCTION_WORK))
        if not len(reduction.left):
            return Bracket(reduction.lift([]), len(reduction.alone))
        core, alone = core_of(grid, reduction.cells, reduction.left), len(reduction.alone)
        start = core.restricted(self._smallest_greedy(self.ones))
        found = close_in(core, Bracket(start, max(1, antichain_bound(grid) - alone)), 0, self.budget, share)
        return Bracket(reduction.lift([core.columns[intent] for intent in found.intents]), found.bound + alone)

    def partial(self, needed: int) -> Bracket:
        grid, slack = self.grid, self.ones - needed
        start, bound = self._smallest_greedy(needed), area_bound(grid, needed, self._meter(_BOUND_WORK))
        share = 1.0
        if needed >= _NEARLY_FULL * self.ones and len(start) > bound:
            share /= 2
            full = self.full(share)
            start = min(start, [choice.intent for choice in self.trimmed(full.intents, needed)], key=len)
            bound = max(bound, full.bound - slack)  # one more concept for each bare cell would make it full
        self._searched = len(grid.members) <= MAX_SEARCHED_CELLS
        if len(start) == bound or not self._searched:
            return Bracket(start, bound)
        return close_in(all_of(grid), Bracket(start, bound), slack, self.budget, share)

    def trimmed(self, intents: list[Indices], needed: int) -> list[Choice]:
        """The concepts by falling gain, without those that are not needed. The clock does not stop it."""
        return list(until_covered(by_gain(self.grid, intents, meter_for(Run())), needed))

    def notes(self) -> list[str]:
        notes = [
            f"`{method}` needs more work on this context than it was allowed, so this cover was not compared with it."
            for method in sorted(self._unfinished)
        ]
        if not self._searched:
            notes.append(f"With more than {MAX_SEARCHED_CELLS:,} distinct cells to cover, local search was skipped.")
        return notes

    def _meter(self, work: float) -> Meter:
        """More effort buys more, but less effort only shortens the search."""
        return meter_for(self.budget.run, work * max(1, self.budget.effort))

    @cached_property
    def _essential(self) -> tuple[Words, bool]:
        """Cells that include the essential ones, and whether they are only those."""
        meter = self._meter(_METHOD_WORK)
        return essential_cells(self.grid, meter), running(meter)

    def _smallest_greedy(self, needed: int) -> list[Indices]:
        """The smallest cover among the published methods, the attributes' concepts, and the rows' if they are fewer."""
        grid, rows = self.grid, rows_of(self.grid)
        plain = [list(np.arange(rows.universe, dtype=np.int32)[:, None])]
        plain += [list(rows)] if len(rows) < rows.universe else []
        smallest = min(([choice.intent for choice in self.trimmed(intents, needed)] for intents in plain), key=len)
        for name, method in {
            "concise": self._concise,
            "grecond": partial(grecond, grid),
            "greess": self._greess,
        }.items():
            meter = self._meter(_METHOD_WORK)
            choices = list(until_covered(islice(method(meter), len(smallest)), needed))
            if sum(choice.gain for choice in choices) >= needed:
                smallest = [choice.intent for choice in choices]
            elif not running(meter) and not self.budget.run.time_is_up():
                self._unfinished.add(name)
        return smallest

    def _concise(self, meter: Meter) -> Iterator[Choice]:
        for intent, gain in concise(self.clarified.context, meter):
            yield Choice(self.clarified.columns_of(intent), gain)

    def _greess(self, meter: Meter) -> Iterator[Choice]:
        essential, complete = self._essential
        meter.left[0] *= complete
        return greess(self.grid, essential, meter)

    def _sampled_bound(self, goal: int) -> int:
        """A fooling set among the shortest rows, whose cells fit fewest others."""
        rows = rows_of(self.grid)
        order = np.argsort(rows.sizes(), kind="stable")
        sample = order[: 1 + np.searchsorted(np.cumsum(rows.sizes()[order]), _SAMPLED_CELLS)]
        meter = self._meter(_BOUND_WORK)
        fooling = FoolingSearch(all_of(unweighted(rows.take(sample))), dice_from(self.budget.random), meter)
        fooling.advance(goal, meter)
        return fooling.size
