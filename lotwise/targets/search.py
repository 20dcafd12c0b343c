"""The few subgroups that are richest in a target class, each with a permutation test.

Quality is equation 9 of the subgroup paper, with alpha 0.5. After each subgroup, its positives count as negatives, so
the next one must explain other parts.

The best of many subgroups looks good on any labels, so the test is of the search: a narrow beam runs on the real
labels and on shuffled ones, and the p-value is how often shuffling does as well. Shuffling ends early once the answer
is plainly "often" (Besag and Clifford 1991).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.conditions import Condition, Rule, rule_text
from lotwise.grouping.order import canonical_order
from lotwise.options import described
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.targets.beam import Beam, Goal, beam_search
from lotwise.targets.cuts import Tuner, printable
from lotwise.targets.grid import Grid, grid_of, packed

MAX_ROWS = 16_384  # that the beam sees; the cuts are tuned on all rows
SHUFFLES = 199
_ENOUGH_AS_GOOD = 20


class _Effort(NamedTuple):
    """How many subgroups a step keeps: what its budget of work affords, within bounds."""

    work: int
    fewest: int
    most: int

    def width(self, cost: int) -> int:
        return min(max(self.work // max(cost, 1), self.fewest), self.most)


_TESTING = _Effort(1_200_000, 1, 4)  # in words of the grid
_SEARCHING = _Effort(8_000_000, 6, 64)
_TUNING = _Effort(50_000, 1, 6)  # in rows


@dataclass(frozen=True)
class TargetSubgroup:
    """Parts among which the positive class is more common than in the lot."""

    rule: Rule
    text: str
    size: int
    positives: int
    share: float = described("The positives' share of the subgroup.")
    quality: float = described("The root of the subgroup's share of the lot, times its gain in the positives' share.")
    p_value: float = described("How often the search finds as much in shuffled labels as this adds.")


@dataclass(frozen=True, eq=False)
class _Search:
    """The search on the rows `sample` of a table."""

    sample: Ints
    grid: Grid
    goal: Goal
    run: Run

    def beam(self, sampled_target: Bools, effort: _Effort, swaps: int) -> Beam:
        width = effort.width(self.grid.bits.size)
        beam = beam_search(self.grid, packed(sampled_target), self.goal, width=width, swaps=swaps, flag=self.run.flag)
        self.run.check()
        return beam

    def statistic(self, sampled_target: Bools) -> float:
        return float(self.beam(sampled_target, _TESTING, swaps=0).scores[0])

    def finalists(self, target: Bools) -> Iterator[list[Condition]]:
        beam = self.beam(target[self.sample], _SEARCHING, swaps=2)
        for indices in beam.conditions[beam.scores > 0][: _TUNING.width(len(target))].tolist():
            yield [self.grid.condition(index) for index in indices if index >= 0]


def best_subgroups(
    table: Table, positive: Bools, *, min_size: int, count: int = 5, seed: int = 0, run: Run | None = None
) -> list[TargetSubgroup]:
    """At most `count` subgroups of up to three conditions, best first. `positive` marks rows of `table`."""
    if positive.all() or not positive.any():
        return []
    random = np.random.default_rng(seed)
    search = _search_of(table, positive, min_size, random, run or Run())
    found = list(_explain_in_turn(table, positive, search, count))
    if not found:
        return []
    # No subgroup is more credible than one that was found before it.
    statistics = np.minimum.accumulate([statistic for _, statistic in found])
    p_values = _p_values(search, positive[search.sample], statistics, random)
    subgroups = [
        _described(table, positive, [conditions], p_value)
        for (conditions, _), p_value in zip(found, p_values.tolist(), strict=True)
    ]
    return sorted(subgroups, key=lambda subgroup: -subgroup.quality)


def _search_of(table: Table, positive: Bools, min_size: int, random: np.random.Generator, run: Run) -> _Search:
    """A large lot is sampled by class, so that a rare class keeps all its parts."""
    order = canonical_order(table)
    classes = [order[positive[order]], order[~positive[order]]]
    kept = [
        random.permutation(rows)[: MAX_ROWS - min(len(others), MAX_ROWS // 2)]
        for rows, others in zip(classes, classes[::-1], strict=True)
    ]
    weights = [len(rows) / len(sampled) for rows, sampled in zip(classes, kept, strict=True)]
    sample = np.concatenate(kept)
    grid = grid_of(table.take(sample), max(int(min_size / max(weights)), 1))
    return _Search(sample, grid, Goal(weights[0], weights[1], float(positive.mean()), float(min_size)), run)


def _explain_in_turn(
    table: Table, positive: Bools, search: _Search, count: int
) -> Iterator[tuple[list[Condition], float]]:
    """Each subgroup, with the test's statistic on the positives that were unexplained before it."""
    unexplained = positive
    for _ in range(count):
        tuner = Tuner(table, unexplained, search.goal)
        best = max(map(tuner.tuned, search.finalists(unexplained)), key=tuner.score, default=[])
        if not best or not tuner.score(best):
            return
        # A condition that only keeps out explained positives is better left out, if most positives are still new.
        for conditions in Tuner(table, positive, search.goal).pruned(best), best:
            rows = table.selects([conditions])
            if 2 * np.count_nonzero(rows & unexplained) > np.count_nonzero(rows & positive):
                yield printable(table, conditions), search.statistic(unexplained[search.sample])
                break
        unexplained = unexplained & ~rows


def _p_values(search: _Search, sampled_target: Bools, statistics: Floats, random: np.random.Generator) -> Floats:
    shuffled = (random.permutation(sampled_target) for _ in range(SHUFFLES))
    # The real labels count as one of the shuffles.
    as_good, tried = np.ones(len(statistics)), 1
    for statistic in search.run.map(search.statistic, shuffled):
        as_good, tried = as_good + (statistic >= statistics), tried + 1
        if as_good[0] > _ENOUGH_AS_GOOD:
            break
    return as_good / tried


def _described(table: Table, positive: Bools, rule: Rule, p_value: float) -> TargetSubgroup:
    inside = positive[table.selects(rule)]
    share = float(inside.mean())
    quality = (len(inside) / len(table)) ** 0.5 * (share - float(positive.mean()))
    return TargetSubgroup(rule, rule_text(rule), len(inside), int(inside.sum()), share, quality, p_value)
