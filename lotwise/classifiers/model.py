"""A classifier as plain JSON in the user's own columns, and its use on new parts."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from lotwise.classifiers.ensemble import Decision, Decisions, Ensemble, decide
from lotwise.conditions import Condition
from lotwise.contexts.scaling import context_of
from lotwise.errors import InputError
from lotwise.options import described, option
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Column, Table

Method = Literal["mdl", "concepts", "rules", "tree"]
MAX_CLASSES = 100


@dataclass(frozen=True, kw_only=True)
class ModelPattern:
    conditions: list[Condition] = described("All must hold.")
    predicts: str = described("The class that it votes for, or whose code table it is in.")
    bits: float | None = option(None, "For `shortest_code`: the length of its code.")


@dataclass(frozen=True, kw_only=True)
class ClassifierModel:
    kind: Literal["classifier"]
    format: Literal[1]
    method: Method = described("How it was learnt.")
    label: str = described("The column that it predicts.")
    classes: list[str] = described("By falling priority.")
    decision: Decision = described("How the patterns decide.")
    class_bits: list[float] | None = option(None, "For `shortest_code`: the length of each class's own code.")
    units: dict[str, str] = field(default_factory=dict, metadata={"description": "By column, where known."})
    patterns: list[ModelPattern] = described("Best first. Code tables stand class by class, each in cover order.")

    def __post_init__(self) -> None:
        if len(set(self.classes)) != len(self.classes) or not 2 <= len(self.classes) <= MAX_CLASSES:
            raise _fault(f"needs 2 to {MAX_CLASSES} classes, all different")
        for index, pattern in enumerate(self.patterns):
            if pattern.predicts not in self.classes:
                raise _fault(f"has a pattern ({index}) that predicts {pattern.predicts!r}, which is not a class of it")
            if any(each.op != "=" and isinstance(each.value, str | bool) for each in pattern.conditions):
                raise _fault(f"has a pattern ({index}) that uses >= or < without a number")
        if self.decision == "shortest_code":
            self._check_code_tables()
        elif self.class_bits is not None or any(pattern.bits is not None for pattern in self.patterns):
            raise _fault(f"decides by {self.decision}, so it can't have bits or class_bits")

    def _check_code_tables(self) -> None:
        lengths = [*(self.class_bits or []), *(pattern.bits for pattern in self.patterns)]
        if len(self.class_bits or []) != len(self.classes) or not all(
            bits is not None and 0 <= bits < math.inf for bits in lengths
        ):
            raise _fault("decides by shortest_code, so each class needs class_bits and each pattern bits, of 0 or more")
        if not self.patterns or not all(pattern.conditions for pattern in self.patterns):
            raise _fault("decides by shortest_code, so it needs patterns, each with a condition")
        singles = {(each.conditions[0], each.predicts) for each in self.patterns if len(each.conditions) == 1}
        tables = Counter(condition for condition, _ in singles)
        for condition in self.conditions():
            if tables[condition] < len(self.classes):
                raise _fault(f"needs `{condition.text}` as a pattern by itself in each class's code table")

    def conditions(self) -> list[Condition]:
        return list(dict.fromkeys(condition for pattern in self.patterns for condition in pattern.conditions))


def _fault(words: str) -> InputError:
    return InputError(f"the classifier {words}; send the model as it was exported", field="model")


def export(ensemble: Ensemble, method: Method, table: Table, classes: list[str]) -> ClassifierModel:
    columns = [table.column(ensemble.conditions[each].column) for each in np.unique(ensemble.patterns.members)]
    coded = ensemble.decision == "shortest_code"
    patterns = [
        ModelPattern(
            conditions=[ensemble.conditions[attribute] for attribute in attributes],
            predicts=classes[ensemble.predicts[index]],
            bits=ensemble.bits.item(index) if coded else None,
        )
        for index, attributes in enumerate(ensemble.patterns.tolist())
    ]
    return ClassifierModel(
        kind="classifier",
        format=1,
        method=method,
        label=table.with_role("label")[0].name,
        classes=classes,
        decision=ensemble.decision,
        class_bits=ensemble.class_bits.tolist() if coded else None,
        units={column.name: column.unit for column in columns if column.unit},
        patterns=patterns,
    )


def predict(model: ClassifierModel, table: Table, run: Run | None = None) -> Decisions:
    """For each row, an index into `model.classes` or -1 for an abstention, and indices into `model.patterns`."""
    index = {condition: attribute for attribute, condition in enumerate(model.conditions())}
    ensemble = Ensemble(
        conditions=list(index),
        patterns=Sets.from_lists(([index[each] for each in p.conditions] for p in model.patterns), len(index)),
        predicts=np.array([model.classes.index(pattern.predicts) for pattern in model.patterns], np.int64),
        classes=len(model.classes),
        decision=model.decision,
        bits=np.array([pattern.bits or 0.0 for pattern in model.patterns]),
        class_bits=np.array(model.class_bits or []),
    )
    rows = context_of(with_absent_items(table, ensemble.conditions), ensemble.conditions).rows
    return decide(ensemble, rows, run or Run())


def with_absent_items(table: Table, conditions: list[Condition]) -> Table:
    """Transactions have no column for an item that none of them holds."""
    if table.items is None:
        return table
    absent = dict.fromkeys(c.column for c in conditions if isinstance(c.value, bool) and c.column not in table)
    columns = [*table.columns, *(Column(name, "item") for name in absent)]
    return replace(table, columns=columns, items=replace(table.items, universe=table.items.universe + len(absent)))
