"""Each group as the result gives it: its rule, scores, limits and sample."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Bools, Ints
from lotwise.conditions import Rule, rule_text
from lotwise.lots.formulas import cells_of, formula_of
from lotwise.lots.limits import Statistics, numeric_tests, outside, specification, statistics_of
from lotwise.lots.model import columns_in
from lotwise.lots.options import SubgroupsOptions
from lotwise.lots.result import GroupLimits, GroupSample, LotGroup, PartReference
from lotwise.lots.sampling import SampleOptions, draw_sample
from lotwise.lots.verdict import Grouping
from lotwise.measures.scorer import Columns
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Column, Table

LIMITS_IN_RESULT = 1000  # over all groups
_LISTED_ROWS = 20


@dataclass(frozen=True, eq=False)
class Group:
    """Rows are those of the lot."""

    name: str
    rule: Rule
    members: Ints
    sample: Ints
    statistics: Statistics
    outside: Bools  # tests x members: beyond the PAT limits


def measure_groups(lot: Table, grouping: Grouping, options: SubgroupsOptions, run: Run) -> list[Group]:
    tests, sample_size = numeric_tests(lot), (options.sample or SampleOptions()).parts_needed()
    lower, upper = specification(tests)

    def measure(index: int) -> Group:
        members = np.flatnonzero(grouping.membership == index)
        parts = lot if len(members) == len(lot) else lot.take(members)
        statistics = statistics_of(parts.readings(tests), lower, upper, run)
        sample = draw_sample(members, sample_size, np.random.default_rng([options.seed, index]))
        beyond = outside(parts, tests, statistics.pat_lower, statistics.pat_upper)
        return Group(grouping.names[index], grouping.rules[index], members, sample, statistics, beyond)

    return [measure(index) for index in range(len(grouping.rules))]


def limits_batch(lot: Table, group: Group) -> pa.RecordBatch:
    """A `GroupLimits` for every test."""
    tests = numeric_tests(lot)
    numbers = {field.name: getattr(group.statistics, field.name) for field in fields(Statistics)}
    numbers["spec_lower"], numbers["spec_upper"] = specification(tests)
    positions = lot.positions[group.members]
    by_position = np.argsort(positions)
    rows = Sets.from_dense(group.outside[:, by_position])
    first_rows = pa.LargeListArray.from_arrays(rows.offsets, positions[by_position][rows.members])
    columns = {
        "group": pa.array([group.name] * len(tests), pa.string()),
        "column": pa.array([test.name for test in tests], pa.string()),
        "unit": pa.array([test.unit for test in tests], pa.string()),
        "reason": pa.array(group.statistics.reasons(), pa.string()),
        "outside": rows.sizes(),
        "outside_rows": pc.list_slice(first_rows, 0, _LISTED_ROWS),
        **{name: pa.array(values, mask=~np.isfinite(values)) for name, values in numbers.items()},
    }
    return pa.record_batch({field.name: columns[field.name] for field in fields(GroupLimits)})


def describe(
    lot: Table, groups: list[Group], limits: list[pa.RecordBatch], scores: Columns, outliers: Bools, plan: SampleOptions
) -> Iterator[LotGroup]:
    shown = _shown_tests(numeric_tests(lot), groups)
    for index, group in enumerate(groups):
        cells = cells_of(lot, group.rule)
        yield LotGroup(
            name=group.name,
            size=len(group.members),
            share=len(group.members) / len(lot),
            rule=group.rule,
            text=rule_text(group.rule),
            formula=formula_of(group.rule, cells, lot.over_range_codes),
            formula_cells=cells,
            silhouette=_defined(scores["silhouette"][index]),
            scatter=_defined(scores["scatter"][index]),
            homogeneity=_defined(scores["homogeneity"][index]),
            quality=_defined(scores["quality"][index]),
            outliers=int(outliers[group.members].sum()),
            sample=_sample(lot, group, plan),
            limits=[GroupLimits(**item) for item in limits[index].take(shown).to_pylist()],
        )


def _defined(score: float) -> float | None:
    return float(score) if math.isfinite(score) else None


def _shown_tests(tests: list[Column], groups: list[Group]) -> Ints:
    """Of too many tests, those in the rules and then those with the most parts outside their limits."""
    in_rules = set(columns_in([group.rule for group in groups]))
    others = [test.name not in in_rules for test in tests]
    beyond = np.sum([np.count_nonzero(group.outside, axis=1) for group in groups], axis=0)
    return np.sort(np.lexsort((-beyond, others))[: LIMITS_IN_RESULT // len(groups)])


def _sample(lot: Table, group: Group, plan: SampleOptions) -> GroupSample:
    drawn = lot.take(group.sample)
    ids = drawn.ids()
    names = [ids.levels[code] if code >= 0 else None for code in ids.codes] if ids else [None] * len(drawn)
    is_whole_group = len(drawn) == len(group.members)
    return GroupSample(
        size=len(drawn),
        defect_share=0.0 if is_whole_group else plan.share_ruled_out(len(drawn)),
        confidence=plan.confidence,
        parts=[PartReference(*part) for part in zip(drawn.positions.tolist(), names, strict=True)],
    )
