"""Budgets that count work, so that a search gives the same answer on any machine."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.kernels import lean_step, must_stop
from lotwise.run import Run

UNLIMITED = 2**62


class Meter(NamedTuple):
    """Kernels subtract from `left[0]` as they go. A unit is about one pass over one machine word."""

    left: Ints
    flag: Indices


def meter_for(run: Run, work: float = UNLIMITED) -> Meter:
    return Meter(np.array([min(work, UNLIMITED)], np.int64), run.flag)


class Budget(NamedTuple):
    """What a search may use."""

    effort: float
    random: np.random.Generator
    run: Run

    def allow(self, work: float) -> Meter:
        """For a step around the search. More effort buys it more work, but less effort takes none away."""
        self.run.time_is_up()  # a canceled run begins no further step
        return meter_for(self.run, work * max(1, self.effort))


def running(meter: Meter) -> bool:
    """The opposite of `spent`, for Python."""
    return bool(meter.left[0] > 0 and not meter.flag[0])


@lean_step
def spent(meter: Meter) -> bool:
    return bool(meter.left[0] <= 0) or must_stop(meter.flag)
