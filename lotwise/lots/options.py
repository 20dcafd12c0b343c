"""The options of `subgroups`."""

import math
from dataclasses import dataclass

from lotwise.errors import InputError
from lotwise.lots.sampling import SampleOptions
from lotwise.options import AnalysisOptions, option

SMALLEST_GROUP = 10
SMALLEST_SHARE = 0.02


@dataclass(frozen=True, kw_only=True)
class SubgroupsOptions(AnalysisOptions):
    positive: str | None = option(None, "A class of the label, such as `fail`: finds the subgroups richest in it.")
    groups: int | None = option(None, "Force this many groups, whatever the verdict.", at_least=1, at_most=50)
    min_group_size: int | None = option(
        None,
        f"The fewest parts in a group or a concept. By default {SMALLEST_GROUP}, or {SMALLEST_SHARE:.0%} of the lot "
        "if that is more.",
        at_least=2,
    )
    sample: SampleOptions | None = option(
        None,
        "The destructive-test sample of each group: a `size`, or a `defect_share` to rule out at a `confidence`. "
        "By default 10% at 90%, which takes 22 parts.",
    )
    max_cuts: int = option(
        8, "The most cuts in the support set, which the concepts are made of.", at_least=1, at_most=32
    )
    max_concepts: int = option(20_000, "The most concepts that are scored.", at_least=1, at_most=1_000_000)
    top_k: int = option(200, "How many of the best concepts are listed.", at_least=1, at_most=10_000)

    def min_size(self, parts: int) -> int:
        """
        >>> [SubgroupsOptions().min_size(parts) for parts in (120, 2000, 2001)]
        [10, 40, 41]
        """
        return self.min_group_size or max(SMALLEST_GROUP, math.ceil(round(SMALLEST_SHARE * parts, 9)))

    def check_room(self, parts: int) -> None:
        if self.groups and self.groups > 1 and self.groups * self.min_size(parts) > parts:
            message = (
                f"{parts:,} parts can't make {self.groups} groups of at least {self.min_size(parts):,}; "
                "ask for fewer groups, or lower min_group_size"
            )
            raise InputError(message, field="groups")
