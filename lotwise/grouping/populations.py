"""Decides whether a lot is one population, and if not, describes its batches by rules."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.conditions import Rule, rule_text
from lotwise.errors import InputError
from lotwise.grouping import wording
from lotwise.grouping.division import Division, divide, halved
from lotwise.grouping.findings import CandidateSplit, Populations, SplitEvidence, Verdict
from lotwise.grouping.outliers import find_outliers
from lotwise.grouping.readings import Readings, usable_readings
from lotwise.grouping.rules import assign, describe_groups
from lotwise.grouping.splits import Split
from lotwise.run import Run
from lotwise.tables.table import Table

_FEWEST_PARTS = 40  # with fewer, even a wide gap can pass for chance
_FEWEST_IN_BATCH = 5  # among the parts that are searched
_MAX_CANDIDATES = 10


@dataclass(frozen=True, eq=False)
class _Groups:
    rules: list[Rule]
    membership: Indices  # what the rules select
    intended: Indices  # what the search found, which the rules approximate

    def holding(self, rows: Ints) -> Ints:
        """The groups that were made from these rows."""
        return np.setdiff1d(self.intended[rows], [-1])

    def size_of(self, rows: Ints) -> int:
        return int(np.isin(self.membership, self.holding(rows)).sum())


def find_populations(table: Table, *, min_size: int, forced: int | None, seed: int, run: Run) -> Populations:
    """The verdict on a table's numeric tests. `forced` sets the number of groups, but not the verdict."""
    readings = usable_readings(table, seed)
    least = max(math.floor(min_size * readings.share), _FEWEST_IN_BATCH)
    natural = divide(readings, least, None, run)
    groups = _groups(table, natural, min_size)
    run.check()

    sizes = {split: [groups.size_of(rows) for rows in split.rows] for split in natural.splits}
    splits = [wording.evidence_of(split, sides) for split, sides in sizes.items() if all(sides)]
    undescribed = [split for split, sides in sizes.items() if not all(sides)]
    candidates = list(_candidates(table, natural, undescribed, groups))
    verdict, text = _verdict(readings, min_size, splits, candidates)
    if forced and forced != len(groups.rules):
        groups = _forced_groups(table, divide(readings, least, forced, run), min_size, forced)
    return Populations(
        verdict=verdict,
        text=text,
        rules=groups.rules,
        membership=groups.membership,
        tentative=groups.membership if len(groups.rules) > 1 else _tentative(table, natural, least),
        splits=splits,
        candidates=candidates,
        outliers=find_outliers(table, groups.membership, min_size),
    )


def _by_row(table: Table, groups: list[Ints]) -> Indices:
    membership = np.full(len(table), -1, np.int32)
    for group, rows in enumerate(groups):
        membership[rows] = group
    return membership


def _groups(table: Table, division: Division, min_size: int) -> _Groups:
    """Rules for the batches, largest first. A batch whose rule selects too few parts is given up."""
    batches = [batch.readings.rows for batch in division.batches]
    while len(batches) > 1:
        rules = describe_groups(table, _by_row(table, batches), division.whole.readings.names)
        sizes = np.array([np.count_nonzero(table.selects(rule)) for rule in rules])
        order = sorted(range(len(batches)), key=lambda batch: (-sizes[batch], rule_text(rules[batch])))
        rules, batches = [rules[batch] for batch in order], [batches[batch] for batch in order]
        if sizes.min() >= min_size:
            return _Groups(rules, assign(table, rules), _by_row(table, batches))
        batches.pop()
    return _Groups([[[]]], np.zeros(len(table), np.int32), _by_row(table, batches))


def _forced_groups(table: Table, division: Division, min_size: int, forced: int) -> _Groups:
    groups = _groups(table, division, min_size)
    if len(groups.rules) < forced:
        message = f"rules on the numeric tests could not form {forced} groups of at least {min_size} parts"
        raise InputError(f"{message}; ask for fewer or smaller groups", field="groups")
    return groups


def _candidates(
    table: Table, division: Division, undescribed: list[Split], groups: _Groups
) -> Iterator[CandidateSplit]:
    """The doubtful splits of the whole lot, then those within a group: one for each leading test."""
    doubtful: list[tuple[Split, Rule]] = [(split, [[]]) for split in undescribed]
    doubtful += [(split, [[]]) for split in division.whole.splits if not division.splits or split.lone]
    for batch in division.batches if division.splits else []:
        doubtful += [
            (split, groups.rules[group]) for group in groups.holding(batch.readings.rows) for split in batch.splits
        ]
    by_test: dict[str, tuple[Split, Rule]] = {}
    for split, within in doubtful:
        by_test.setdefault(split.tests[0].column if split.tests else "", (split, within))
    for split, within in list(by_test.values())[:_MAX_CANDIDATES]:
        tests = [test.column for test in split.tests] or split.readings.names
        larger, smaller = describe_groups(table, _by_row(table, split.rows), tests)
        rule = [outer + inner for outer in within for inner in smaller]
        size, parts = (int(np.count_nonzero(table.selects(each))) for each in (rule, within))
        if larger and size:
            evidence = wording.evidence_of(split, [parts - size, size])
            reason = wording.doubt_about(split)
            yield CandidateSplit(rule=rule, text=rule_text(rule), size=size, reason=reason, evidence=evidence)


def _verdict(
    readings: Readings, min_size: int, splits: list[SplitEvidence], candidates: list[CandidateSplit]
) -> tuple[Verdict, str]:
    parts, needed = round(len(readings.rows) / readings.share), max(_FEWEST_PARTS, 2 * min_size)
    if splits:
        return "mixed", wording.mixed_text(splits)
    if candidates:
        return "inconclusive", wording.inconclusive_text(candidates[0])
    if not readings.names:
        return "inconclusive", wording.NO_TESTS_TEXT
    if parts < needed:
        return "inconclusive", wording.too_few_text(parts, needed)
    return "homogeneous", wording.homogeneous_text(parts, readings.offered)


def _tentative(table: Table, division: Division, min_size: int) -> Indices:
    whole = division.whole
    if whole.splits:
        return _by_row(table, whole.splits[0].rows)
    halves = halved([whole], min_size)
    return _by_row(table, [whole.readings.rows[side] for side in halves[1]] if halves else [whole.readings.rows])
