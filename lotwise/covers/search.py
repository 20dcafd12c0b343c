"""Close the gap between a cover and a lower bound, in rounds of growing length, until they meet."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices
from lotwise.covers.annealing import anneal
from lotwise.covers.cells import Core
from lotwise.covers.chance import dice_from
from lotwise.covers.fooling import FoolingSearch
from lotwise.covers.meter import meter_for
from lotwise.covers.program import program_of, solve
from lotwise.covers.repair import repair
from lotwise.covers.tiling import Descent
from lotwise.run import Run

_MOST_WORK = 3e9
_WORK_PER_CELL = 5e5
_SHORT_ROUNDS, _FULL_ROUNDS = 8, 10
_BOUND_SHARE = 0.5  # the work on a bound, for each unit of work on the cover
_NODES = 100


class Bracket(NamedTuple):
    """The smallest cover has at least `bound` concepts, and at most as many as these sets of columns generate."""

    intents: list[Indices]
    bound: int


@dataclass(frozen=True)
class Budget:
    effort: float
    random: np.random.Generator
    run: Run


def close_in(core: Core, start: Bracket, slack: int, budget: Budget, share: float) -> Bracket:
    """Cover all but `slack` of the core's cells. It uses a `share` of the budget."""
    run, (intents, bound) = budget.run, start
    work = share * budget.effort * min(_MOST_WORK, _WORK_PER_CELL * len(core.cells.rows))
    descent = Descent(core, intents, slack, anneal if slack else repair, dice_from(budget.random), meter_for(run))
    fooling = None if slack else FoolingSearch(core, dice_from(budget.random), meter_for(run, work))
    for number, part in enumerate(_rounds()):
        descent.advance(bound, meter_for(run, part * work))
        intents = min(intents, descent.best, key=len)
        if fooling:
            fooling.advance(len(intents), meter_for(run, _BOUND_SHARE * part * work))
            bound = max(bound, fooling.size)
        if number == _SHORT_ROUNDS - 1 and len(intents) > bound and (program := program_of(core, slack, run)):
            nodes = round(_NODES * budget.effort)
            smaller, proven = solve(program, len(intents), nodes, meter_for(run, _BOUND_SHARE * work))
            intents, bound = smaller or intents, max(bound, proven)
        run.progress = min(1, run.progress + share * part)
        if run.time_is_up() or len(intents) == bound:
            break
    return Bracket(intents, bound)


def _rounds() -> list[float]:
    """Shares of the work. Short rounds settle easy cases at once, and give the integer program a cover to beat."""
    return [0.5 ** (_SHORT_ROUNDS - number) / _FULL_ROUNDS for number in range(_SHORT_ROUNDS)] + [1 / _FULL_ROUNDS] * (
        _FULL_ROUNDS - 1
    )
