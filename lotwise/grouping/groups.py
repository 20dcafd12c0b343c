"""Turns the batches that the search found into groups, which are exactly what their rules select."""

from dataclasses import dataclass, replace

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.conditions import Rule, rule_text
from lotwise.grouping.division import Division
from lotwise.grouping.rules import assign, describe_groups
from lotwise.tables.table import Table


@dataclass(frozen=True, eq=False)
class Groups:
    rules: list[Rule]
    membership: Indices  # what the rules select
    intended: Indices  # what the search found, which the rules approximate

    @staticmethod
    def whole(table: Table) -> "Groups":
        everyone = np.zeros(len(table), np.int32)
        return Groups([[[]]], everyone, everyone)

    def holding(self, rows: Ints) -> Ints:
        """The groups that were mostly made from these rows."""
        among, anywhere = (
            np.bincount(groups + 1, minlength=len(self.rules) + 1)[1:]
            for groups in (self.intended[rows], self.intended)
        )
        return np.flatnonzero(2 * among > anywhere)

    def size_of(self, rows: Ints) -> int:
        return int(np.isin(self.membership, self.holding(rows)).sum())

    def gave_up(self, rows: Ints) -> bool:
        """Whether these rows were a batch for which no rule selects enough parts."""
        return bool(np.median(self.intended[rows]) < 0)


def groups_of(table: Table, division: Division, min_size: int) -> Groups:
    """Rules for the batches, largest first. A batch whose rule selects too few parts is given up."""
    batches = division.members
    while len(batches) > 1:
        rules = describe_groups(table, by_row(table, batches), division.whole.readings.names)
        sizes = np.array([np.count_nonzero(table.selects(rule)) for rule in rules])
        order = sorted(range(len(batches)), key=lambda batch: (-sizes[batch], rule_text(rules[batch])))
        rules, batches = [rules[batch] for batch in order], [batches[batch] for batch in order]
        if sizes.min() >= min_size:
            return Groups(rules, assign(table, rules), by_row(table, batches))
        batches.pop()
    return replace(Groups.whole(table), intended=by_row(table, batches))


def by_row(table: Table, groups: list[Ints]) -> Indices:
    """Each row's place among these lists of rows, or -1."""
    membership = np.full(len(table), -1, np.int32)
    for group, rows in enumerate(groups):
        membership[rows] = group
    return membership
