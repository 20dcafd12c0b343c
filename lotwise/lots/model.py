"""What a split lot leaves for later parts: each group's rule, and the limits that its own parts kept to."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lotwise.conditions import Condition, Rule
from lotwise.errors import InputError
from lotwise.lots.limits import Statistics
from lotwise.options import described
from lotwise.tables.table import Column


@dataclass(frozen=True)
class StoredLimits:
    lower: float
    upper: float


@dataclass(frozen=True)
class ModelGroup:
    name: str
    rule: Rule
    limits: dict[str, StoredLimits] = described("By test: the PAT limits, or without them, the range that was seen.")


@dataclass(frozen=True, kw_only=True)
class SubgroupsModel:
    kind: Literal["subgroups"] = "subgroups"
    format: Literal[1] = 1
    units: dict[str, str] = described("Of the columns in the rules and limits, where known.")
    groups: list[ModelGroup]

    def __post_init__(self) -> None:
        if not 0 < len(self.groups) == len({group.name for group in self.groups}):
            raise InputError("it needs at least one group, and a different name for each", field="model")
        if any(each.op != "=" and isinstance(each.value, str | bool) for each in self.conditions()):
            raise InputError("a rule uses >= or < without a number", field="model")
        if not all(limits.lower <= limits.upper for group in self.groups for limits in group.limits.values()):
            raise InputError("a lower limit lies above its upper limit", field="model")

    def conditions(self) -> list[Condition]:
        return conditions_in([group.rule for group in self.groups])

    def limited_tests(self) -> list[str]:
        return list(dict.fromkeys(name for group in self.groups for name in group.limits))


def stored_limits(tests: list[Column], statistics: Statistics) -> dict[str, StoredLimits]:
    has_limits = ~np.isnan(statistics.pat_lower)
    lower = np.where(has_limits, statistics.pat_lower, statistics.minimum).tolist()
    upper = np.where(has_limits, statistics.pat_upper, statistics.maximum).tolist()
    limits = zip(tests, lower, upper, statistics.count.tolist(), strict=True)
    return {test.name: StoredLimits(low, high) for test, low, high, count in limits if count}


def conditions_in(rules: list[Rule]) -> list[Condition]:
    """Each distinct condition, in the order of first use."""
    return list(dict.fromkeys(condition for rule in rules for conditions in rule for condition in conditions))


def columns_in(rules: list[Rule]) -> list[str]:
    return list(dict.fromkeys(condition.column for condition in conditions_in(rules)))
