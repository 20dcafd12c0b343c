"""What a split lot leaves for later parts: each group's rule, and the limits that its own parts kept to."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lotwise.conditions import Condition, Rule
from lotwise.lots.limits import Statistics
from lotwise.tables.table import Column, ColumnType


@dataclass(frozen=True)
class ModelColumn:
    name: str
    type: ColumnType
    unit: str | None = None


@dataclass(frozen=True)
class StoredLimits:
    lower: float
    upper: float


@dataclass(frozen=True)
class ModelGroup:
    name: str
    rule: Rule
    limits: dict[str, StoredLimits]


@dataclass(frozen=True, kw_only=True)
class SubgroupsModel:
    kind: Literal["subgroups"] = "subgroups"
    format: Literal[1] = 1
    columns: list[ModelColumn]
    groups: list[ModelGroup]


def stored_limits(tests: list[Column], statistics: Statistics) -> dict[str, StoredLimits]:
    """The PAT limits, or for a test without them, the range that was seen."""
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
