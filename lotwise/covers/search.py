"""Close the gap between a cover and a lower bound, in rounds of growing length, until they meet."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lotwise.arrays import Indices
from lotwise.covers.annealing import anneal
from lotwise.covers.cells import Core
from lotwise.covers.chance import dice_from
from lotwise.covers.fooling import FoolingSearch
from lotwise.covers.meter import Budget, Meter, meter_for
from lotwise.covers.program import program_of, solve
from lotwise.covers.repair import repair
from lotwise.covers.tiling import Descent

_MOST_WORK = 7e9
_WORK_PER_CELL = 5e5
_BOUND_SHARE = 0.5  # the work on a bound, for each unit of work on the cover
_NODES = 100  # of the integer program
# Shares of the work. The first rounds settle easy cases at once, and give the integer program a cover to beat.
_FIRST_ROUNDS = [2.0**-power for power in range(12, 5, -1)]
_LATER_ROUNDS = [1 / 32, 1 / 16] + [1 / 8] * 7


class Bracket(NamedTuple):
    """The smallest cover has at least `bound` concepts, and at most as many as these sets of columns generate."""

    intents: list[Indices]
    bound: int


def close_in(
    core: Core,
    slack: int,
    start: Bracket,
    challenge: Callable[[list[Indices]], list[Indices]],
    budget: Budget,
    share: float,
) -> Bracket:
    """Cover all but `slack` of the core's cells, with a `share` of the budget.

    `challenge` offers another cover, given the best so far. It is costly, so it is asked only when the first rounds
    have left a gap.
    """
    search = _Search(core, slack, start, budget, share)
    search.run_rounds(_FIRST_ROUNDS)
    if search.is_open():
        search.solve_program()
    if search.is_open():
        search.offer(challenge(search.intents))
    search.run_rounds(_LATER_ROUNDS)
    return Bracket(search.intents, search.bound)


class _Search:
    def __init__(self, core: Core, slack: int, start: Bracket, budget: Budget, share: float) -> None:
        self.intents, self.bound = start
        self._core, self._slack, self._budget, self._share, self._run = core, slack, budget, share, budget.run
        self._work = share * budget.effort * min(_MOST_WORK, _WORK_PER_CELL * len(core.cells.rows))
        self._descent = self._descend(start.intents)
        self._fooling = None if slack else FoolingSearch(core, dice_from(budget.random), budget.allow(_MOST_WORK / 4))

    def is_open(self) -> bool:
        return not self._run.time_is_up() and len(self.intents) > self.bound

    def run_rounds(self, parts: list[float]) -> None:
        """The two sides of a round know only the last round's results, so threads change nothing."""
        for part in parts:
            if not self.is_open():
                return
            sides = [partial(self._descent.advance, self.bound, self._meter(part))]
            if self._fooling:
                sides.append(partial(self._fooling.advance, len(self.intents), self._meter(_BOUND_SHARE * part)))
            list(self._run.map(lambda side: side(), sides))
            self.intents = self._descent.best
            self.bound = max(self.bound, self._fooling.size if self._fooling else 0)
            self._run.progress = min(1, self._run.progress + self._share * part)

    def solve_program(self) -> None:
        if program := program_of(self._core, self._slack, self._run):
            nodes = round(_NODES * self._budget.effort)
            smaller, bound = solve(program, len(self.intents), nodes, self._meter(_BOUND_SHARE))
            self.bound = max(self.bound, bound)
            self.offer(smaller or self.intents)

    def offer(self, intents: list[Indices]) -> None:
        if len(intents) < len(self.intents):
            self.intents, self._descent = intents, self._descend(intents)

    def _descend(self, intents: list[Indices]) -> Descent:
        moves, dice = anneal if self._slack else repair, dice_from(self._budget.random)
        return Descent(self._core, intents, self._slack, moves, dice, meter_for(self._run))

    def _meter(self, part: float) -> Meter:
        return meter_for(self._run, part * self._work)
