"""What the search for batches reports. These stand in the result of `subgroups` as they are."""

from dataclasses import dataclass
from typing import Literal

from lotwise.arrays import Bools, Indices
from lotwise.conditions import Rule
from lotwise.options import described

Verdict = Literal["mixed", "inconclusive", "homogeneous"]


@dataclass(frozen=True, kw_only=True)
class SupportingTest:
    """A test on which the two sides of a split differ."""

    column: str
    shift: float = described("The smaller side's median less the larger side's, in the test's own unit.")
    sigmas: float = described("The size of the shift, in standard deviations within the sides.")


@dataclass(frozen=True, kw_only=True)
class SplitEvidence:
    """Why some parts were divided in two."""

    sizes: list[int] = described("The parts on the larger and on the smaller side.")
    tests: list[SupportingTest] = described("The clearest first. No two are one quantity logged twice.")
    separation: float = described("Standard deviations between the sides, along the best combination of tests.")
    p_value: float = described("The chance of so empty a gap in one population, allowing for the search.")
    text: str


@dataclass(frozen=True, kw_only=True)
class CandidateSplit:
    """A possible split that the evidence does not carry."""

    rule: Rule = described("Selects the smaller side.")
    text: str = described("The rule in words.")
    size: int = described("The parts that the rule selects.")
    reason: str = described("Why the split is in doubt.")
    evidence: SplitEvidence | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Populations:
    """Groups are numbered from the largest. Unless the lot is mixed or a split is forced, there is one."""

    verdict: Verdict
    text: str  # the evidence for the verdict, in a sentence or two
    rules: list[Rule]
    membership: Indices  # by row: the rule that selects it, or -1 where a reading that the rules need is missing
    tentative: Indices  # by row: the groups, or with one group the sides of the likeliest split; -1 is unknown
    splits: list[SplitEvidence]
    candidates: list[CandidateSplit]
    outliers: Bools  # by row: far from the rest of its group
