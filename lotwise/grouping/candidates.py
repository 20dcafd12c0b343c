"""The splits that the evidence does not carry, each as a short rule with the reason for doubt."""

from collections.abc import Iterator

import numpy as np

from lotwise.conditions import Rule, rule_text
from lotwise.grouping import wording
from lotwise.grouping.division import Division
from lotwise.grouping.findings import CandidateSplit
from lotwise.grouping.groups import Groups, by_row
from lotwise.grouping.rules import describe_groups
from lotwise.grouping.splits import Split
from lotwise.tables.table import Table

_MAX_CANDIDATES = 10
_MAX_DEPTH = 2


def find_candidates(table: Table, division: Division, groups: Groups) -> list[CandidateSplit]:
    """The doubtful splits of the whole lot, then those within a group: one for each leading test."""
    candidates: list[CandidateSplit] = []
    shown: set[str] = set()
    for split, within in _doubtful(division, groups):
        leading = split.tests[0].column if split.visible else ""
        if leading not in shown and (candidate := _described(table, split, within)):
            candidates.append(candidate)
            shown.update([leading], split.shifted if split.lone else [])
        if len(candidates) == _MAX_CANDIDATES:
            break
    return candidates


def _doubtful(division: Division, groups: Groups) -> Iterator[tuple[Split, Rule]]:
    """Each split, with the rule for the parts that it divides."""
    for split in division.splits:
        if any(map(groups.gave_up, split.rows)):
            yield split, [[]]
    explained = {name for split in division.splits for name in split.shifted}
    for split in division.whole.splits:
        if not division.splits or (split.two_peaked and explained.isdisjoint(split.shifted)):
            yield split, [[]]
    for batch in division.batches if division.splits else []:
        for group in groups.holding(batch.readings.rows):
            yield from (
                (split, groups.rules[group]) for split in batch.splits if split.corroborated or split.beyond_chance
            )


def _described(table: Table, split: Split, within: Rule) -> CandidateSplit | None:
    tests = [test.column for test in split.tests] if split.visible else split.readings.names
    depth = _MAX_DEPTH
    if split.visible and not split.corroborated:
        tests, depth = tests[:1], 1
    larger, smaller = describe_groups(table, by_row(table, split.rows), tests, depth)
    rule = [outer + inner for outer in within for inner in smaller]
    size, others = (int(np.count_nonzero(table.selects(within) & table.selects(side))) for side in (smaller, larger))
    if not (size and others):
        return None
    evidence = wording.evidence_of(split, [others, size])
    return CandidateSplit(
        rule=rule, text=rule_text(rule), size=size, reason=wording.doubt_about(split), evidence=evidence
    )
