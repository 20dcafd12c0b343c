"""Decides whether a lot is one population, and if not, describes its batches by rules."""

import math

from lotwise.arrays import Indices
from lotwise.errors import InputError
from lotwise.grouping import wording
from lotwise.grouping.candidates import find_candidates
from lotwise.grouping.division import Division, divide, halved
from lotwise.grouping.findings import CandidateSplit, Populations, Verdict
from lotwise.grouping.groups import Groups, by_row, groups_of
from lotwise.grouping.outliers import find_outliers
from lotwise.grouping.readings import usable_readings
from lotwise.run import Run
from lotwise.tables.table import Table

_FEWEST_PARTS = 40  # with fewer, even a wide gap can pass for chance
_NEARLY_ALL = 0.95
_FEWEST_IN_BATCH = 5  # among the parts that are searched


def find_populations(table: Table, *, min_size: int, forced: int | None, seed: int, run: Run) -> Populations:
    """The verdict on a table's numeric tests. `forced` sets the number of groups, but not the verdict."""
    readings = usable_readings(table, seed)
    least = max(math.floor(min_size * readings.share), _FEWEST_IN_BATCH)
    natural = divide(readings, least, None, run)
    groups = groups_of(table, natural, min_size)
    run.check()

    sizes = {split: [groups.size_of(rows) for rows in split.rows] for split in natural.splits}
    splits = [wording.evidence_of(split, sides) for split, sides in sizes.items() if all(sides)]
    candidates = find_candidates(table, natural, groups)
    verdict: Verdict
    if splits:
        verdict, text = "mixed", wording.mixed_text(splits, cut_short=natural.cut_short)
    else:
        verdict, text = _unsplit_verdict(natural, candidates, min_size)
        groups = Groups.whole(table)
    if readings.names and readings.parts < _NEARLY_ALL * len(table):
        text += " " + wording.unmeasured_text(readings.parts / len(table))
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


def _forced_groups(table: Table, division: Division, min_size: int, forced: int) -> Groups:
    groups = groups_of(table, division, min_size)
    if len(groups.rules) < forced:
        message = f"rules on the numeric tests could not form {forced} groups of at least {min_size} parts"
        raise InputError(f"{message}; ask for fewer or smaller groups", field="groups")
    return groups


def _unsplit_verdict(division: Division, candidates: list[CandidateSplit], min_size: int) -> tuple[Verdict, str]:
    readings = division.whole.readings
    parts, needed = readings.parts, max(_FEWEST_PARTS, 2 * min_size)
    if candidates:
        return "inconclusive", wording.inconclusive_text(candidates[0])
    if any(split.clear for split in division.whole.splits):
        return "inconclusive", wording.NO_RULE_TEXT
    if not readings.names:
        return "inconclusive", wording.NO_TESTS_TEXT
    if parts < needed:
        return "inconclusive", wording.too_few_text(parts, needed)
    return "homogeneous", wording.homogeneous_text(parts, readings.offered)


def _tentative(table: Table, division: Division, min_size: int) -> Indices:
    whole = division.whole
    if whole.splits:
        return by_row(table, whole.splits[0].rows)
    halves = halved([whole], min_size)
    return by_row(table, [whole.readings.rows[side] for side in halves[1]] if halves else [whole.readings.rows])
