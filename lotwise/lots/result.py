"""What `subgroups` returns."""

from dataclasses import dataclass
from typing import Literal

from lotwise.analysis import Result
from lotwise.conditions import Rule
from lotwise.contexts.support_set import Cut
from lotwise.grouping.findings import CandidateSplit, SplitEvidence, Verdict
from lotwise.lots.association import Source
from lotwise.options import described
from lotwise.targets.search import TargetSubgroup


@dataclass(frozen=True, kw_only=True)
class HeldOutCheck:
    """How well short rules tell the labels of parts that they were not fitted to."""

    classes: list[str] = described("The labels with enough parts to be a group.")
    accuracy: float
    balanced_accuracy: float = described("The mean over classes of the share of their parts placed right.")
    f1: float = described("The mean over classes of the F1 score. The verdict rests on this.")
    p_value: float = described("The chance of such agreement if the labels had nothing to do with the readings.")


@dataclass(frozen=True, kw_only=True)
class Evidence:
    text: str = described("The grounds for the verdict, in a sentence or two.")
    basis: Literal["readings", "labels"] = described("Whether gaps in the readings or the given labels decided.")
    parts: int = described("The parts that were judged.")
    tests: int
    min_group_size: int
    splits: list[SplitEvidence] = described("The gaps that divide the groups.")
    held_out: HeldOutCheck | None = described("Null unless two labels have enough parts to be groups.")


@dataclass(frozen=True, kw_only=True)
class ContextLink:
    """How closely the groups, or else the first candidate, follow a context column."""

    column: str
    source: Source = described("What the column tells of a part, going by its name and type.")
    strength: float = described("From 0, no more than chance, to 1, where the column settles a part's group.")
    p_value: float
    effect: Literal["supports", "suggests_tester", "follows", "none"]


@dataclass(frozen=True)
class PartReference:
    row: int
    id: str | None


@dataclass(frozen=True, kw_only=True)
class GroupLimits:
    """One test within one group."""

    group: str
    column: str
    unit: str | None
    count: int = described("Readings, without the missing ones.")
    median: float | None
    robust_sigma: float | None = described("IQR / 1.35, with quartiles as in a spreadsheet's QUARTILE.INC.")
    mean: float | None
    standard_deviation: float | None
    minimum: float | None
    maximum: float | None
    spec_lower: float | None
    spec_upper: float | None
    pat_lower: float | None = described("The median less 6 robust sigmas, or the specification limit if higher.")
    pat_upper: float | None = described("The median plus 6 robust sigmas, or the specification limit if lower.")
    reason: str | None = described("Why there are no PAT limits.")
    outside: int = described("Parts outside the PAT limits. The list `parts` names them all.")
    outside_rows: list[int] = described("The first 20 of them.")
    pp: float | None = described("Needs both specification limits.")
    ppk: float | None = described("Needs one specification limit.")


@dataclass(frozen=True, kw_only=True)
class GroupSample:
    """The parts to destroy."""

    size: int
    defect_share: float = described("If none of them fails, the group's share of defective parts is below this.")
    confidence: float
    parts: list[PartReference] = described("In the order drawn.")


@dataclass(frozen=True, kw_only=True)
class LotGroup:
    name: str
    size: int
    share: float = described("Of the parts that are not excluded.")
    rule: Rule = described("Among the parts that are not excluded, it selects exactly this group.")
    text: str = described("The rule in words.")
    formula: str = described("The rule as a spreadsheet formula, to put in row 2 and fill down.")
    formula_cells: dict[str, str] = described("Where the formula expects each reading.")
    silhouette: float | None
    scatter: float | None
    homogeneity: float | None = described("Needs a label.")
    quality: float | None = described("Needs a label.")
    outliers: int
    sample: GroupSample
    limits: list[GroupLimits] = described("Up to 1,000 over all groups. The list `limits` has them all.")


@dataclass(frozen=True, kw_only=True)
class PartCounts:
    """Grouped, unassigned and excluded parts add up to those submitted."""

    submitted: int
    grouped: int
    unassigned: int = described("No rule holds, mostly since a reading that it needs is missing or invalid.")
    excluded: int
    superseded: int = described("Rows that a retest replaced. They are the excluded ones.")
    outliers: int = described("Far from the rest of their group, which they keep.")
    outside_limits: int = described("Outside their group's PAT limits on some test.")


@dataclass(frozen=True, kw_only=True)
class SubgroupsResult(Result):
    verdict: Verdict
    evidence: Evidence
    forced: bool = described("The option `groups` set the number of groups. The verdict is the unforced one.")
    counts: PartCounts
    groups: list[LotGroup] = described("From the largest. There is one unless the lot is mixed or `forced`.")
    candidates: list[CandidateSplit]
    context: list[ContextLink] = described("The strongest first. Empty with neither a split nor a candidate.")
    support_set: list[Cut] = described("The cuts that the concepts are made of.")
    concept_count: int = described("The concepts that were scored. The list `concepts` has the best.")
    ranked_by: Literal["silhouette", "quality"]
    best_for_positive: list[TargetSubgroup] | None = described("Null without the option `positive`.")
