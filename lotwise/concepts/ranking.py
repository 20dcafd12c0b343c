"""The best concepts, in memory that depends only on how many are wanted.

The support is lowered in rounds. Each round scores the concepts that it adds, and the search ends once no concept with
fewer rows could join the best.
"""

import numpy as np

from lotwise.arrays import Bools, Ints
from lotwise.concepts.sieve import Kept, Scored, Sieve
from lotwise.measures.scorer import Columns
from lotwise.mining.miner import Search

_FIRST_ROUND = 2000  # concepts
_ROUND_GROWTH = 8


class Leaders:
    """The best concepts so far, best first. Ties go to the larger support, and then to the first offered."""

    def __init__(self, sieve: Sieve, size: int) -> None:
        self._sieve, self._size = sieve, size
        self._parts = [sieve.nothing()]
        self._last = (-np.inf, -1)  # the merit and support to beat

    def offer(self, kept: Kept) -> None:
        scores = kept.scores
        merits, (merit, support) = self._sieve.merits(scores), self._last
        if len(merits) > self._size:
            merit, support = max((merit, support), (np.partition(merits, -self._size)[-self._size], -1))
        better = (merits > merit) | ((merits == merit) & (scores["support"] > support))
        if better.any():
            self._parts += self._sieve.spell_out(kept.where(better))
        if sum(len(part.intents) for part in self._parts) >= 2 * self._size:
            self.best()

    def best(self) -> Scored:
        offered = Scored.joined(self._parts)
        best = offered.take(self._order(offered.scores)[: self._size])
        if len(best.intents) == self._size:
            self._last = self._sieve.merits(best.scores)[-1], best.scores["support"][-1]
        self._parts = [best]
        return best

    def _order(self, scores: Columns) -> Ints:
        return np.lexsort((-scores["support"], -self._sieve.merits(scores)))

    def could_join(self, supports: Ints) -> Bools:
        bounds, (merit, support) = self._sieve.best_merits(supports), self._last
        return np.asarray((bounds > merit) | ((bounds == merit) & (supports > support)))


def top_concepts(sieve: Sieve, size: int, min_support: int) -> Scored:
    leaders, rows = Leaders(sieve, size), len(sieve.context.rows)
    searched, room = rows + 1, max(_FIRST_ROUND, 2 * size)
    while not sieve.timed_out:
        leaders.best()
        hopeful = min_support + np.flatnonzero(leaders.could_join(np.arange(min_support, searched)))
        if not len(hopeful):
            break
        support = _support_within(sieve, room, hopeful)
        search = Search(sieve.context, support, sieve.run)
        for kept in sieve.sift(search, by_support=lambda each, old=searched: (each < old) & leaders.could_join(each)):  # type: ignore[misc]
            leaders.offer(kept)
        searched, room = support, room * _ROUND_GROWTH
        sieve.run.progress = 1 - (support - hopeful[0]) / max(rows, 1)
    return leaders.best()


def _support_within(sieve: Sieve, room: int, supports: Ints) -> int:
    """One of the lowest of these rising supports that has at most `room` concepts, or else the highest."""
    while len(supports) > 1 and Search(sieve.context, int(supports[0]), sieve.run).count(room) > room:
        supports = supports[len(supports) // 2 :]
    return int(supports[0])
