"""The summary and notes of a result. None of them claims proof that a lot is one population."""

from collections.abc import Iterator

from lotwise.lots.concepts import Ranking
from lotwise.lots.groups import LIMITS_IN_RESULT, Group
from lotwise.lots.options import SubgroupsOptions
from lotwise.lots.result import PartCounts
from lotwise.lots.sampling import SampleOptions
from lotwise.lots.verdict import Judgement
from lotwise.tables.wording import counted, listed


def summary_of(judgement: Judgement, groups: list[Group], options: SubgroupsOptions) -> str:
    parts = counted(len(judgement.grouping.membership), "part")
    sizes = _and([f"{len(group.members):,}" for group in groups])
    if options.groups is not None:
        split = f"{counted(len(groups), 'group')} of {sizes}"
        return f"As asked, the {parts} were forced into {split}. Left to itself, the verdict is {judgement.verdict}."
    if judgement.verdict == "mixed":
        return f"The lot is mixed: its {parts} fall into {len(groups)} groups of {sizes}."
    if judgement.verdict == "homogeneous":
        return f"No split was detected among the {parts}."
    return f"The evidence does not settle whether the lot of {parts} is one population, so it stays whole."


def notes_on(groups: list[Group], counts: PartCounts, ranking: Ranking, options: SubgroupsOptions) -> Iterator[str]:
    needed = (options.sample or SampleOptions()).parts_needed()
    if counts.unassigned:
        yield f"No rule holds for {counted(counts.unassigned, 'part')}: retest any that lack a reading the rules need."
    if used_up := [group.name for group in groups if len(group.members) <= needed]:
        yield f"The sample needs {counted(needed, 'part')} of each group, which would destroy all of {listed(used_up)}."
    if len(groups[0].outside) > (shown := LIMITS_IN_RESULT // len(groups)):
        yield f"Each group shows the limits of {shown:,} tests. The list `limits` has them all."
    if not ranking.complete:
        yield f"Only the first {ranking.count:,} concepts were scored: raise max_concepts, or lower max_cuts."


def _and(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
