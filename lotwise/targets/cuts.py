"""Moving a subgroup's cuts off the search's grid: first to the best readings, then to short decimals between them."""

from dataclasses import dataclass, replace

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.conditions import Condition
from lotwise.contexts.decimals import short_decimal
from lotwise.tables.table import Table
from lotwise.targets.beam import Goal


@dataclass(frozen=True, eq=False)
class Tuner:
    """Judges conjunctions on all rows of a table."""

    table: Table
    target: Bools
    goal: Goal

    def score(self, conditions: list[Condition]) -> float:
        rows = self.table.selects([conditions])
        return float(self._scores(int(np.count_nonzero(rows & self.target)), int(np.count_nonzero(rows))))

    def tuned(self, conditions: list[Condition]) -> list[Condition]:
        """Move one cut at a time while that helps."""
        score, unmoved = self.score(conditions), 0
        while unmoved < len(conditions):
            first, *others = conditions
            cut, cut_score = self._best_cut(first, others)
            if cut_score > score:
                first, score, unmoved = replace(first, value=cut), cut_score, 0
            conditions, unmoved = [*others, first], unmoved + 1
        return self.pruned(conditions)

    def pruned(self, conditions: list[Condition]) -> list[Condition]:
        """Without the conditions that don't help."""
        score = self.score(conditions)
        for condition in conditions:
            others = [other for other in conditions if other is not condition]
            if others and (without := self.score(others)) >= score:
                conditions, score = others, without
        return conditions

    def _best_cut(self, condition: Condition, others: list[Condition]) -> tuple[float, float]:
        if condition.op == "=":
            return 0, 0
        rows, values = _open_readings(self.table, condition, others)
        order = np.argsort(values)
        values, hits = values[order], self.target[rows[order]].astype(np.int64).cumsum()
        below = np.flatnonzero(values[1:] > values[:-1]) + 1
        if not below.size:
            return 0, 0
        if condition.op == "<":
            scores = self._scores(hits[below - 1], below)
        else:
            scores = self._scores(hits[-1] - hits[below - 1], len(values) - below)
        return float(values[below[scores.argmax()]]), float(scores.max())

    def _scores(self, positives: Ints | int, sizes: Ints | int) -> Floats:
        """As in the beam: the squared quality times the size of the lot."""
        excess = np.maximum(positives - sizes * self.goal.rate, 0)
        return np.asarray((sizes >= self.goal.min_size) * excess**2 / np.maximum(sizes, 1))


def printable(table: Table, conditions: list[Condition]) -> list[Condition]:
    """The same rows, with each cut at a short decimal near the middle of its gap."""
    conditions = sorted(conditions, key=lambda condition: (condition.column, condition.op == "<"))
    for index, condition in enumerate(conditions):
        if condition.op != "=":
            _, values = _open_readings(table, condition, conditions[:index] + conditions[index + 1 :])
            below = values < float(condition.value)
            if 0 < np.count_nonzero(below) < len(values):
                conditions[index] = replace(condition, value=short_decimal(values[below].max(), values[~below].min()))
    return conditions


def _open_readings(table: Table, condition: Condition, others: list[Condition]) -> tuple[Ints, Floats]:
    """The rows that some cut in the place of `condition` would let in, and their readings."""
    widest = replace(condition, value=np.inf if condition.op == "<" else float(np.finfo(float).min))
    rows = np.flatnonzero(table.selects([[widest, *others]]))
    values = table.values(condition.column)[rows]
    if bounds := table.censored.get(condition.column):
        values = np.where(bounds.below[rows], np.nextafter(values, -np.inf), values)
    return rows, values
