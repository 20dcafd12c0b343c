"""The verdict and the groups: from the labels where rules tell them apart, else from gaps in the readings."""

from dataclasses import dataclass, field, replace

import numpy as np

from lotwise.arrays import Bools, Indices
from lotwise.conditions import Rule, rule_text
from lotwise.grouping.findings import CandidateSplit, Populations, SplitEvidence, Verdict
from lotwise.grouping.outliers import find_outliers
from lotwise.grouping.populations import find_populations
from lotwise.lots.context_links import confoundings, follows_row_position
from lotwise.lots.labels import GOOD_F1, check_held_out, groups_of_labels, large_classes, tells_apart
from lotwise.lots.options import SubgroupsOptions
from lotwise.lots.result import HeldOutCheck
from lotwise.run import Run
from lotwise.tables.table import Categories, Table


@dataclass(frozen=True, eq=False)
class Grouping:
    """Groups from the largest. Arrays go by row of the lot, and a membership of -1 is none."""

    names: list[str]
    rules: list[Rule]
    membership: Indices
    outliers: Bools


@dataclass(frozen=True, kw_only=True, eq=False)
class Judgement:
    verdict: Verdict
    text: str
    grouping: Grouping
    classes: Indices  # what the support set is to tell apart
    by_labels: bool = False
    held_out: HeldOutCheck | None = None
    splits: list[SplitEvidence] = field(default_factory=list)
    candidates: list[CandidateSplit] = field(default_factory=list)


def judge(lot: Table, options: SubgroupsOptions, run: Run) -> Judgement:
    """`lot` holds the included parts, in canonical order."""
    labels = lot.labels()
    judgement = _by_labels(lot, labels, options, run) if labels else _by_readings(lot, options, run)
    if options.groups in (None, len(judgement.grouping.rules)):
        return judgement
    forced = find_populations(
        lot, min_size=options.min_size(len(lot)), forced=options.groups, seed=options.seed, run=run
    )
    classes = judgement.classes if labels or len(forced.rules) == 1 else forced.membership
    return replace(judgement, grouping=_numbered(forced), classes=classes)


def split_in_question(lot: Table, judgement: Judgement) -> Indices | None:
    """The groups, or for a lot that stays whole, the two sides of its first candidate."""
    if len(judgement.grouping.rules) > 1:
        return judgement.grouping.membership
    return _sides(lot, judgement.candidates[0]) if judgement.candidates else None


def cautions(lot: Table, judgement: Judgement) -> list[str]:
    """Notes on what may have made the split, other than the parts themselves."""
    split, names = split_in_question(lot, judgement), judgement.grouping.names
    if split is None:
        return []
    notes = [
        f"{', '.join(f'{names[one]} and {names[other]}' for one, other in found.pairs[:3])} differ in {found.column} "
        "as well, so the tester may be what sets them apart. Retest a few parts of each together."
        for found in (confoundings(lot, split) if len(names) > 1 else [])
    ]
    if follows_row_position(lot, split):
        notes.append(
            "The split follows the order of the rows. That is expected if the file is sorted, or if batches were "
            "tested in turn; otherwise the tester may have shifted."
        )
    return notes


def _by_readings(lot: Table, options: SubgroupsOptions, run: Run) -> Judgement:
    found = find_populations(lot, min_size=options.min_size(len(lot)), forced=None, seed=options.seed, run=run)
    judgement = Judgement(
        verdict=found.verdict,
        text=found.text,
        grouping=_numbered(found),
        classes=found.tentative,
        splits=found.splits,
        candidates=[_with_tester_doubt(lot, candidate) for candidate in found.candidates],
    )
    suspect = _tester_column(lot, found.membership) if len(found.rules) > 1 else None
    return _doubted(judgement, suspect) if suspect else judgement


def _by_labels(lot: Table, labels: Categories, options: SubgroupsOptions, run: Run) -> Judgement:
    min_size, name = options.min_size(len(lot)), lot.with_role("label")[0].name
    classes = large_classes(labels, min_size)
    check = check_held_out(lot, classes, options.seed, run) if len(classes.levels) > 1 else None
    groups = groups_of_labels(lot, classes, min_size) if check and tells_apart(check) else None
    if check and groups:
        text = (
            f"Short rules tell the classes of {name} apart: they place {check.accuracy:.0%} of held-out parts right, "
            f"with a mean F1 of {check.f1:.2f}."
        )
        too_rare = (labels.codes >= 0) & (classes.codes < 0)
        outliers = too_rare | find_outliers(lot, groups.membership, min_size)
        grouping = Grouping(groups.names, groups.rules, groups.membership, outliers)
        return Judgement(
            verdict="mixed", text=text, grouping=grouping, classes=labels.codes, by_labels=True, held_out=check
        )
    judgement = _by_readings(lot, options, run)
    text = f"{judgement.text} The label {name} did not decide: {_shortfall(check, min_size)}."
    return replace(judgement, text=text, classes=labels.codes, held_out=check)


def _shortfall(check: HeldOutCheck | None, min_size: int) -> str:
    if check is None:
        return f"it has no two classes of {min_size:,} parts or more"
    if check.f1 < GOOD_F1:
        return f"short rules for it reach a mean F1 of {check.f1:.2f} on held-out parts, short of {GOOD_F1}"
    return "too few parts bear out the rules for it"


def _numbered(found: Populations) -> Grouping:
    names = [f"G{number}" for number in range(1, len(found.rules) + 1)]
    return Grouping(names, found.rules, found.membership, found.outliers)


def _sides(lot: Table, candidate: CandidateSplit) -> Indices:
    return lot.selects(candidate.rule).astype(np.int32)


def _tester_column(lot: Table, membership: Indices) -> str | None:
    """A site or time column that accounts for the whole of a split."""
    return next((found.column for found in confoundings(lot, membership) if found.is_total), None)


def _tester_doubt(column: str) -> str:
    return f"The gap follows {column}, so the tester may be its cause."


def _with_tester_doubt(lot: Table, candidate: CandidateSplit) -> CandidateSplit:
    suspect = _tester_column(lot, _sides(lot, candidate))
    return replace(candidate, reason=f"{candidate.reason} {_tester_doubt(suspect)}") if suspect else candidate


def _doubted(judgement: Judgement, suspect: str) -> Judgement:
    """The lot stays whole, and each group but the largest becomes a candidate."""
    groups, doubt = judgement.grouping, _tester_doubt(suspect)
    evidence = judgement.splits[0] if len(judgement.splits) == 1 else None
    candidates = [
        CandidateSplit(
            rule=rule,
            text=rule_text(rule),
            size=int((groups.membership == index).sum()),
            reason=doubt,
            evidence=evidence,
        )
        for index, rule in enumerate(groups.rules[1:], 1)
    ]
    return replace(
        judgement,
        verdict="inconclusive",
        text=f"{judgement.splits[0].text} {doubt}",
        grouping=Grouping(groups.names[:1], [[[]]], np.zeros_like(groups.membership), groups.outliers),
        candidates=candidates + judgement.candidates,
    )
