"""As many concepts as a search can afford: all of them, or else the most frequent."""

import math
from typing import NamedTuple

from lotwise.contexts.context import Context
from lotwise.mining.miner import Concepts, mine
from lotwise.run import Run

_CLOSE_ENOUGH = 1.1  # the ratio of supports at which the bisection ends
_MAX_ITEMS = 100_000_000  # concepts × the mean length of a row


class Frequent(NamedTuple):
    concepts: Concepts
    min_support: int


def frequent_concepts(context: Context, min_support: int, most: int, run: Run) -> Frequent:
    """All the concepts of some support: `min_support`, or about the lowest that leaves no more than `most`."""
    rows = context.rows
    most = min(most, _MAX_ITEMS * len(rows) // max(len(rows.members), 1))

    def attempt(support: int) -> Frequent:
        return Frequent(mine(context, min_support=support, max_concepts=most, run=run), support)

    best = attempt(min_support)
    if best.concepts.complete or run.time_is_up():
        return best
    too_low, best = min_support, attempt(len(rows))
    while best.min_support > max(too_low + 1, too_low * _CLOSE_ENOUGH) and not run.time_is_up():
        found = attempt(max(too_low + 1, math.isqrt(too_low * best.min_support)))
        too_low, best = (too_low, found) if found.concepts.complete else (found.min_support, best)
    return best
