"""The one type that every reader ends in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from lotwise.arrays import Bools, Floats, Indices, Ints
from lotwise.conditions import Condition, Rule, value_text
from lotwise.errors import InputError
from lotwise.sets import Sets
from lotwise.tables.options import ColumnOptions

Role = Literal["test", "id", "label", "context", "ignored"]
ColumnType = Literal["number", "boolean", "text", "time", "item"]
_STORES = {"number": "numbers", "boolean": "numbers", "time": "numbers", "text": "texts", "item": "items"}


@dataclass(frozen=True)
class Column:
    """How one column was read. Only tests are features."""

    name: str
    type: ColumnType
    role: Role = "test"
    unit: str | None = None
    lower: float | None = None
    upper: float | None = None
    missing: int = 0
    reason: str | None = None  # why it has this role


@dataclass(frozen=True, eq=False)
class Categories:
    """Text by row: `levels[codes[row]]`, or code -1 where it is missing. Levels are sorted."""

    codes: Indices
    levels: list[str]

    def tolist(self) -> list[str | None]:
        levels = [*self.levels, None]
        return [levels[code] for code in self.codes.tolist()]


@dataclass(frozen=True, eq=False)
class Censored:
    """Where a column's number is only a bound: `below` marks readings like `<0.01`, `above` like `>5`."""

    below: Bools
    above: Bools


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """Rows are parts. Each column's values stand in the store for its type, in the order of `columns`."""

    columns: list[Column]
    positions: Ints  # each row's 0-based position among the data rows that were submitted
    numbers: Floats  # (number, boolean and time columns) x rows. NaN is missing or invalid; a time is in seconds
    texts: list[Categories] = field(default_factory=list)
    items: Sets | None = None  # for each row, which of the item columns it has
    censored: dict[str, Censored] = field(default_factory=dict)
    flags: dict[str, Bools] = field(default_factory=dict)  # such as `superseded`, `over_range`, `short_row`
    notes: list[str] = field(default_factory=list)  # what the reader skipped or assumed, in sentences
    spelled: dict[str, Categories] = field(default_factory=dict)  # as written, where a number loses that: 007, TRUE
    over_range_codes: list[float] = field(default_factory=list)  # the codes that were met, and are now NaN
    part_key: tuple[str, ...] = ()  # the columns that tell one part from another, where the id doesn't
    options: ColumnOptions = field(default_factory=ColumnOptions)  # what the caller said of the columns
    overridden: dict[str, Column] = field(default_factory=dict)  # the columns that `options` changed, as guessed

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def _places(self) -> dict[str, tuple[Column, int]]:
        counts = dict.fromkeys(_STORES.values(), 0)
        places = {}
        for column in self.columns:
            places[column.name] = column, counts[_STORES[column.type]]
            counts[_STORES[column.type]] += 1
        return places

    @cached_property
    def _item_rows(self) -> Sets:
        assert self.items is not None
        return self.items.transposed()

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def column(self, name: str) -> Column:
        if name not in self:
            raise InputError(f"the data has no column {name!r}", column=name)
        return self._places[name][0]

    def slot(self, name: str) -> int:
        """A column's index in the store for its type."""
        return self._places[self.column(name).name][1]

    def with_role(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def values(self, name: str) -> Floats:
        """A column as numbers by row. A censored reading stands at its bound."""
        kind = self.column(name).type
        if kind == "text":
            raise InputError(f"column {name!r} holds text, not numbers", column=name)
        if kind == "item":
            return np.bincount(self._item_rows[self.slot(name)], minlength=len(self)).astype(np.float64)
        values: Floats = self.numbers[self.slot(name)]
        return values

    def readings(self, columns: Sequence[Column]) -> Floats:
        """Number or boolean columns as a C-ordered matrix of shape (columns, rows). Don't write to it."""
        slots = [self._places[column.name][1] for column in columns]
        if slots and slots == list(range(slots[0], slots[-1] + 1)):
            return self.numbers[slots[0] : slots[-1] + 1]
        return self.numbers[np.array(slots, np.int64)]

    def categories(self, name: str) -> Categories:
        """Any column as text, with only the levels that occur."""
        kind = self.column(name).type
        if kind == "text":
            return self.texts[self.slot(name)]
        values = self.values(name)
        distinct = np.unique(values[~np.isnan(values)])
        texts = [value_text(bool(v) if kind in ("boolean", "item") else v) for v in distinct.tolist()]
        levels, rank = np.unique(np.array(texts, object), return_inverse=True)
        return Categories(np.append(rank, -1)[np.searchsorted(distinct, values)].astype(np.int32), list(levels))

    def labels(self) -> Categories | None:
        return next((self.categories(column.name) for column in self.with_role("label")), None)

    def ids(self) -> Categories | None:
        return next((self.categories(column.name) for column in self.with_role("id")), None)

    def excluded(self) -> Bools:
        """The rows that no analysis uses: retests that another row supersedes."""
        return self.flags.get("superseded", np.zeros(len(self), np.bool_))

    def included(self) -> "Table":
        excluded = self.excluded()
        return self.take(np.flatnonzero(~excluded)) if excluded.any() else self

    def take(self, rows: Ints) -> "Table":
        """These rows, in this order. They keep their `positions`, and text columns keep all their levels."""
        return replace(
            self,
            positions=self.positions[rows],
            numbers=np.take(self.numbers, rows, axis=1),
            texts=[Categories(text.codes[rows], text.levels) for text in self.texts],
            items=None if self.items is None else self.items.take(rows),
            censored={name: Censored(c.below[rows], c.above[rows]) for name, c in self.censored.items()},
            flags={name: flagged[rows] for name, flagged in self.flags.items()},
            spelled={name: Categories(text.codes[rows], text.levels) for name, text in self.spelled.items()},
        )

    def meets(self, condition: Condition) -> Bools:
        """The rows known to meet a condition. `<0.01` meets `< 0.05`, and neither side of 0.005."""
        name, value = condition.column, condition.value
        if condition.op == "=" and (isinstance(value, str) or self.column(name).type == "text"):
            text, wanted = self.categories(name), value_text(value)
            return np.isin(text.codes, [text.levels.index(wanted)] if wanted in text.levels else [])
        if isinstance(value, str):
            raise InputError(f"{condition.op} needs a number, not {value!r}", column=name)
        low = high = self.values(name)
        if bounds := self.censored.get(name):
            low = np.where(bounds.below, -np.inf, low)
            high = np.where(bounds.above, np.inf, np.where(bounds.below, np.nextafter(high, -np.inf), high))
        if condition.op == "=":
            return np.asarray((low == value) & (high == value))
        return low >= value if condition.op == ">=" else high < value

    def selects(self, rule: Rule) -> Bools:
        selected = np.zeros(len(self), np.bool_)
        for conditions in rule:
            selected |= np.logical_and.reduce([np.ones(len(self), np.bool_), *map(self.meets, conditions)])
        return selected
