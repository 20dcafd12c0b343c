"""The smallest cover that a budget of work can find, with a lower bound on any other.

It reduces the problem, and closes the gap that remains from both sides: local search from above, and a fooling set
or the integer program from below. Unless it has a proof by then, it also tries each published method, so as never to
do worse than they do.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices
from lotwise.covers.bounds import antichain_bound, area_bound
from lotwise.covers.cells import all_of, core_of
from lotwise.covers.chance import dice_from
from lotwise.covers.clarified import Clarified
from lotwise.covers.fooling import FoolingSearch
from lotwise.covers.greedy import Choice
from lotwise.covers.grid import rows_of, unweighted
from lotwise.covers.meter import Budget
from lotwise.covers.reduction import reduce
from lotwise.covers.search import Bracket, close_in
from lotwise.covers.starts import Starts, restricted, trimmed

MAX_SEARCHED_CELLS = 4_000_000
_SAMPLED_CELLS = 100_000
_REDUCTION_WORK = 1e9
_BOUND_WORK = 5e8
_NEARLY_FULL = 0.95  # from this coverage on, a full cover with its last concepts left out is hard to beat


class BestCover(NamedTuple):
    choices: list[Choice]
    lower_bound: int
    notes: list[str]


def best_cover(clarified: Clarified, needed: int, budget: Budget) -> BestCover:
    """At the time limit it returns what it has."""
    problem = _Problem(clarified, budget)
    intents, bound = problem.full(share=1) if needed == problem.ones else problem.partial(needed)
    choices, notes = trimmed(clarified.grid, intents, needed, budget.run), []
    if len(choices) > bound:
        notes += [
            f"{method} needs more work on this context than it was allowed, so this cover was not compared with it."
            for method in sorted(problem.starts.unfinished)
        ]
        if not problem.searched:
            notes.append(f"With more than {MAX_SEARCHED_CELLS:,} distinct cells to cover, local search was skipped.")
    return BestCover(choices, bound, notes)


class _Problem:
    def __init__(self, clarified: Clarified, budget: Budget) -> None:
        self.grid, self.budget, self.starts = clarified.grid, budget, Starts(clarified, budget)
        self.ones = len(clarified.context.rows.members)
        self.searched = True

    def full(self, share: float) -> Bracket:
        grid, starts, (essential, _) = self.grid, self.starts, self.starts.essential
        if np.bitwise_count(essential).sum() > MAX_SEARCHED_CELLS:
            plain = starts.plain(self.ones)
            return self._unsearched(self.ones, plain, max(antichain_bound(grid), self._sampled_bound(len(plain))))
        reduction = reduce(grid, essential, self.budget.allow(_REDUCTION_WORK))
        alone = len(reduction.alone)
        if not len(reduction.left):
            return Bracket(reduction.lift([]), alone)
        plain = starts.plain(self.ones)
        if self.budget.run.time_is_up():
            return Bracket(plain, max(alone, 1))
        core = core_of(grid, reduction.cells, reduction.left)

        def published(_known: list[Indices]) -> list[Indices]:
            return restricted(grid, starts.published(self.ones, plain), core, self.budget.run)

        start = Bracket(restricted(grid, plain, core, self.budget.run), max(1, antichain_bound(grid) - alone))
        intents, bound = close_in(core, 0, start, published, self.budget, share)
        return Bracket(reduction.lift([core.columns[intent] for intent in intents]), bound + alone)

    def partial(self, needed: int) -> Bracket:
        grid, slack, share = self.grid, self.ones - needed, 1.0
        start, bound = self.starts.plain(needed), area_bound(grid, needed, self.budget.allow(_BOUND_WORK))
        if needed >= _NEARLY_FULL * self.ones and len(start) > bound:
            share = 0.5
            full = self.full(share)
            shortened = trimmed(grid, full.intents, needed, self.budget.run)
            start = min(start, [choice.intent for choice in shortened], key=len)
            bound = max(bound, full.bound - slack)  # one more concept for each bare cell would make a full cover
        if len(grid.members) > MAX_SEARCHED_CELLS or len(start) == bound:
            return self._unsearched(needed, start, bound)
        published = partial(self.starts.published, needed)
        return close_in(all_of(grid), slack, Bracket(start, bound), published, self.budget, share)

    def _unsearched(self, needed: int, start: list[Indices], bound: int) -> Bracket:
        self.searched = False
        return Bracket(start if len(start) == bound else self.starts.published(needed, start), bound)

    def _sampled_bound(self, goal: int) -> int:
        """A fooling set among the shortest rows, whose cells fit fewest others."""
        rows = rows_of(self.grid)
        order = np.argsort(rows.sizes(), kind="stable")
        sample = order[: 1 + np.searchsorted(np.cumsum(rows.sizes()[order]), _SAMPLED_CELLS)]
        meter = self.budget.allow(_BOUND_WORK)
        fooling = FoolingSearch(all_of(unweighted(rows.take(sample))), dice_from(self.budget.random), meter)
        fooling.advance(goal, meter)
        return fooling.size
