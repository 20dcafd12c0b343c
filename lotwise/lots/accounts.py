"""Where each submitted part ended up, and what is odd about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lotwise.arrays import Bools, Indices, Ints
from lotwise.listings import Listing, listing
from lotwise.lots.groups import Group
from lotwise.lots.limits import numeric_tests, outside, specification
from lotwise.lots.parts import lacks_reading, placement_columns, tests_by_part
from lotwise.lots.result import PartCounts
from lotwise.lots.verdict import Judgement
from lotwise.tables.table import Table
from lotwise.tables.wording import listed

_LISTED_PARTS = 20


@dataclass(frozen=True)
class FlaggedPart:
    name: str
    group: str | None
    reason: str


@dataclass(frozen=True, eq=False)
class Accounts:
    """Arrays go by submitted row."""

    table: Table
    names: list[str]
    membership: Indices
    flags: dict[str, Bools]
    outside: Bools  # tests x rows: beyond the group's PAT limits
    sampled: Bools

    @property
    def counts(self) -> PartCounts:
        grouped, excluded = int((self.membership >= 0).sum()), int(self.table.excluded().sum())
        return PartCounts(
            submitted=len(self.table),
            grouped=grouped,
            unassigned=len(self.table) - grouped - excluded,
            excluded=excluded,
            superseded=excluded,
            outliers=int(self.flags["outlier"].sum()),
            outside_limits=int(self.flags["outside_limits"].sum()),
        )

    def listing(self) -> Listing:
        return listing(
            **placement_columns(self.table, self.membership, self.names, self.flags),
            outside_limits=tests_by_part(self.outside, [test.name for test in numeric_tests(self.table)]),
            sampled=self.sampled,
        )

    def flagged(self) -> list[FlaggedPart]:
        """The first few parts that call for a look: the unassigned, the outliers, then those outside limits."""
        unassigned = (self.membership < 0) & ~self.table.excluded()
        urgency = 4 * unassigned + 2 * self.flags["outlier"] + self.flags["outside_limits"]
        rows = np.flatnonzero(urgency)
        return [self._flagged(row) for row in rows[np.argsort(-urgency[rows], kind="stable")[:_LISTED_PARTS]]]

    def _flagged(self, row: int) -> FlaggedPart:
        ids, group, tests = self.table.ids(), self.membership[row], numeric_tests(self.table)
        beyond = [tests[index].name for index in np.flatnonzero(self.outside[:, row])]
        reasons = {
            "lacks a reading that the rules need": self.flags["missing_reading"][row],
            "meets no rule": group < 0 and not self.flags["missing_reading"][row],
            "outlier": self.flags["outlier"][row],
            f"outside PAT limits on {listed(beyond)}": beyond,
            "out of specification": self.flags["out_of_spec"][row],
        }
        return FlaggedPart(
            name=ids.levels[ids.codes[row]] if ids and ids.codes[row] >= 0 else f"row {self.table.positions[row]}",
            group=self.names[group] if group >= 0 else None,
            reason="; ".join(reason for reason, applies in reasons.items() if applies),
        )


def account_for(table: Table, rows: Ints, judgement: Judgement, groups: list[Group]) -> Accounts:
    """`rows` gives the submitted row of each part of the lot."""
    grouping, tests = judgement.grouping, numeric_tests(table)
    membership = np.full(len(table), -1, np.int32)
    outliers, sampled = np.zeros((2, len(table)), np.bool_)
    beyond = np.zeros((len(tests), len(table)), np.bool_)
    membership[rows], outliers[rows] = grouping.membership, grouping.outliers
    for group in groups:
        sampled[rows[group.sample]] = True
        test, member = np.nonzero(group.outside)
        beyond[test, rows[group.members[member]]] = True
    flags: dict[str, Any] = {
        "outlier": outliers,
        "outside_limits": beyond.any(axis=0),
        "out_of_spec": outside(table, tests, *specification(tests)).any(axis=0),
        "missing_reading": (membership < 0) & ~table.excluded() & lacks_reading(table, grouping.rules),
    }
    if (labels := table.labels()) and set(grouping.names) <= set(labels.levels) and judgement.by_labels:
        codes = np.array([labels.levels.index(name) for name in grouping.names])
        flags["label_differs"] = (membership >= 0) & (labels.codes >= 0) & (labels.codes != codes[membership])
    return Accounts(table, grouping.names, membership, flags, beyond, sampled)
