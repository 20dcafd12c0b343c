"""Each new part's group or class."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lotwise.arrays import Bools, Floats, Indices, Ints
from lotwise.classifiers.model import ClassifierModel, predict
from lotwise.conditions import rule_text
from lotwise.errors import InputError
from lotwise.listings import named_sets
from lotwise.lots.limits import outside
from lotwise.lots.model import ModelGroup, SubgroupsModel
from lotwise.lots.parts import lacks_reading, tests_by_part
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.over_range import codes_among
from lotwise.tables.table import Column, Table
from lotwise.tables.wording import listed


@dataclass(frozen=True, eq=False)
class Placement:
    """Arrays go by submitted row. A membership of -1 is none."""

    names: list[str]
    membership: Indices | Ints
    flags: dict[str, Bools]
    reasons: dict[str, Any]  # further columns of the list of parts
    notes: list[str] = field(default_factory=list)


def place_in_groups(model: SubgroupsModel, table: Table, run: Run) -> Placement:
    tests = [table.column(name) for name in model.limited_tests() if name in table]
    tests = [test for test in tests if test.type != "item"]
    table = _without_codes(table, model.groups, tests)
    membership = _membership(table, model.groups)
    beyond = np.zeros((len(tests), len(table)), np.bool_)
    for index, group in enumerate(model.groups):
        run.check()
        beyond |= outside(table, tests, *_limits(group, tests)) & (membership == index)
    unplaced = (membership < 0) & ~table.excluded()
    lacking = lacks_reading(table, [group.rule for group in model.groups])
    absent = [name for name in model.limited_tests() if name not in table]
    return Placement(
        names=[group.name for group in model.groups],
        membership=membership,
        flags={
            "novel": beyond.any(axis=0) | (unplaced & ~lacking),
            "missing_reading": unplaced & lacking,
            "over_range": table.flags["over_range"],
        },
        reasons={"outside_limits": tests_by_part(beyond, [test.name for test in tests])},
        notes=[f"The data lacks {listed(absent)}, so the limits there were not checked."] if absent else [],
    )


def classify(model: ClassifierModel, table: Table, run: Run) -> Placement:
    decisions, included = predict(model, table, run), ~table.excluded()
    reasons = decisions.reasons.sparse().multiply(included[:, None]).tocsr()
    reasons.eliminate_zeros()
    texts = [rule_text([pattern.conditions]) for pattern in model.patterns]
    lacking = lacks_reading(table, [[model.conditions()]])
    return Placement(
        names=model.classes,
        membership=np.where(included, decisions.classes, -1),
        flags={"abstained": included & (decisions.classes < 0), "missing_reading": included & lacking},
        reasons={"patterns": named_sets(Sets.from_sparse(reasons), texts)},
    )


def _membership(table: Table, groups: list[ModelGroup]) -> Ints:
    selected = np.array([table.selects(group.rule) for group in groups]) & ~table.excluded()
    for row in np.flatnonzero(selected.sum(axis=0) > 1)[:1]:
        names = listed([group.name for group, holds in zip(groups, selected[:, row], strict=True) if holds])
        message = f"the model's rules overlap: those of {names} hold for row {table.positions[row]}"
        raise InputError(message, field="model")
    return np.where(selected.any(axis=0), selected.argmax(axis=0), -1)


def _limits(group: ModelGroup, tests: list[Column]) -> Floats:
    """The lower and the upper limits, with NaN for a test that has none."""
    stored = (group.limits.get(test.name) for test in tests)
    return np.array([(each.lower, each.upper) if each else (np.nan, np.nan) for each in stored]).reshape(-1, 2).T


def _without_codes(table: Table, groups: list[ModelGroup], tests: list[Column]) -> Table:
    """A reader knows 999.9 for a code by its distance from other readings. For one part, the limits stand in."""
    usual = np.concatenate([_limits(group, tests) for group in groups])
    lowest, highest = np.fmin.reduce(usual), np.fmax.reduce(usual)
    numbers, flagged = table.numbers.copy(), table.flags.get("over_range", np.zeros(len(table), np.bool_))
    for index in np.flatnonzero(outside(table, tests, lowest, highest).any(axis=1)):
        values = numbers[table.slot(tests[index].name)]
        codes = codes_among(np.append(values, usual[:, index]))[: len(table)]
        values[codes] = np.nan
        flagged = flagged | codes
    return replace(table, numbers=numbers, flags=table.flags | {"over_range": flagged})
