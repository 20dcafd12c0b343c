"""The formal context: which rows have which attributes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from lotwise.conditions import Condition
from lotwise.sets import Sets


@dataclass(frozen=True, eq=False)
class Context:
    """Attribute `a` is `conditions[a]`, so every intent reads as a rule in the table's own columns.

    >>> context = Context.from_transactions(["ab", "b", ""])
    >>> context.attributes, context.rows.tolist(), context.columns.tolist()
    (['a', 'b'], [[0, 1], [1], []], [[0], [0, 1]])
    """

    conditions: list[Condition]
    rows: Sets

    @classmethod
    def from_transactions(cls, transactions: Iterable[Iterable[object]]) -> "Context":
        rows = [[str(item) for item in row] for row in transactions]
        index = {name: i for i, name in enumerate(sorted({item for row in rows for item in row}))}
        sets = Sets.from_lists(([index[item] for item in row] for row in rows), len(index))
        return cls([Condition(name, "=", True) for name in index], sets)

    @cached_property
    def attributes(self) -> list[str]:
        return [condition.name for condition in self.conditions]

    @cached_property
    def columns(self) -> Sets:
        """For each attribute, the rows that have it."""
        return self.rows.transposed()
