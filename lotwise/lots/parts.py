"""The list that accounts for every submitted part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np

from lotwise.arrays import Bools, Indices, Ints
from lotwise.conditions import Rule
from lotwise.listings import named, named_sets, part_columns
from lotwise.lots.model import columns_in
from lotwise.options import described
from lotwise.sets import Sets
from lotwise.tables.table import Table

Status = Literal["grouped", "unassigned", "excluded"]


@dataclass(frozen=True, kw_only=True)
class PlacedPart:
    row: int
    id: str | None
    group: str | None
    status: Status
    flags: list[str] = described("Such as `outlier`, `novel` and `missing_reading`, and the reader's own.")


@dataclass(frozen=True, kw_only=True)
class LotPart(PlacedPart):
    outside_limits: list[str] = described("The tests on which it lies outside its group's PAT limits.")
    sampled: bool = described("It is in its group's destructive-test sample.")


def placement_columns(
    table: Table, membership: Indices | Ints, names: Sequence[str], flags: Mapping[str, Bools]
) -> dict[str, Any]:
    """`row`, `id`, `group`, `status` and `flags`. The membership of an excluded row is -1."""
    statuses = np.where(table.excluded(), 2, membership < 0)
    columns = part_columns(table, flags)
    placement = {"group": named(membership, names), "status": named(statuses, get_args(Status))}
    return {"row": columns["row"], "id": columns["id"], **placement, "flags": columns["flags"]}


def tests_by_part(marked: Bools, names: Sequence[str]) -> Any:
    """From a matrix of tests x parts, a column that lists each part's marked tests."""
    return named_sets(Sets.from_dense(marked).transposed(), names)


def lacks_reading(table: Table, rules: list[Rule]) -> Bools:
    """The parts with a gap, or only a bound, in a column that the rules read."""
    lacking = np.zeros(len(table), np.bool_)
    for name in columns_in(rules):
        is_text = table.column(name).type == "text"
        lacking |= table.categories(name).codes < 0 if is_text else np.isnan(table.values(name))
        if bounds := table.censored.get(name):
            lacking |= bounds.below | bounds.above
    return lacking
