"""From columns to attributes, and from attributes to a context."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.conditions import Condition, value_text
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import joined
from lotwise.errors import TooLargeError
from lotwise.kernels import kernel
from lotwise.sets import Sets
from lotwise.tables.table import Column, Table

MAX_CROSSES = 200_000_000  # rows × cuts


def number_tests(table: Table) -> list[Column]:
    """The tests that are scaled by cuts."""
    return [column for column in table.with_role("test") if column.type in ("number", "time")]


def both_sides(column: str, value: float) -> list[Condition]:
    return [Condition(column, ">=", value), Condition(column, "<", value)]


def nominal_conditions(table: Table) -> list[Condition]:
    """The attributes that need no cut, and that some row has: items, true/false tests, and each value of a text.

    They are sorted by name, so that neither the order of the columns nor the form of the data matters.
    """
    tests = table.with_role("test")
    flags = [test for test in tests if test.type == "boolean"]
    raised = (table.readings(flags) == 1).any(axis=1)
    names = [test.name for test, occurs in zip(flags, raised.tolist(), strict=True) if occurs]
    if table.items is not None:
        counts = np.bincount(table.items.members, minlength=table.items.universe).tolist()
        items = [column for column in table.columns if column.type == "item"]
        names += [item.name for item, count in zip(items, counts, strict=True) if count and item.role == "test"]
    conditions = [Condition(name, "=", True) for name in names]
    for test in tests:
        if test.type == "text":
            text = table.categories(test.name)
            codes = np.unique(text.codes[text.codes >= 0]).tolist()
            conditions += [Condition(test.name, "=", text.levels[code]) for code in codes]
    return sorted(conditions, key=_numbers_first)


def _numbers_first(condition: Condition) -> tuple[float, str]:
    """Items such as 2 and 10 keep their numeric order."""
    name = condition.name
    return len(name) if name.isdecimal() else np.inf, name


def check_size(table: Table, cuts: int, field: str) -> None:
    if cuts * len(table) > MAX_CROSSES:
        message = (
            f"{cuts:,} cuts on {len(table):,} rows make a context of more than {MAX_CROSSES:,} crosses; "
            "use fewer cuts, such as a support set or fewer bins, or ignore some columns"
        )
        raise TooLargeError(message, field=field)


def context_of(table: Table, conditions: Sequence[Condition]) -> Context:
    """The context whose attributes are these conditions, in this order."""
    stores: dict[str, list[int]] = defaultdict(list)
    for attribute, condition in enumerate(conditions):
        stores[_store_of(table, condition)].append(attribute)
    builders = {"numbers": _compare_numbers, "items": _select_items, "texts": _match_texts, "other": _meet_each}
    parts = [builders[store](table, [conditions[a] for a in attributes]) for store, attributes in stores.items()]
    if len(parts) == 1:
        return Context(list(conditions), parts[0])
    order = np.argsort([attribute for attributes in stores.values() for attribute in attributes])
    columns = joined([part.transposed() for part in parts], len(table))
    return Context(list(conditions), columns.take(order).transposed())


def _store_of(table: Table, condition: Condition) -> str:
    kind, value = table.column(condition.column).type, condition.value
    if kind == "item":
        return "items" if condition.op == "=" and value is True else "other"
    if kind == "text":
        return "texts" if condition.op == "=" else "other"
    return "other" if isinstance(value, str) or condition.column in table.censored else "numbers"


def _meet_each(table: Table, conditions: list[Condition]) -> Sets:
    return Sets.from_dense(np.array([table.meets(condition) for condition in conditions])).transposed()


def _select_items(table: Table, conditions: list[Condition]) -> Sets:
    assert table.items is not None
    slots = [table.slot(condition.column) for condition in conditions]
    if slots == list(range(table.items.universe)):
        return table.items
    return table.items.transposed().take(np.array(slots)).transposed()


def _match_texts(table: Table, conditions: list[Condition]) -> Sets:
    """Group each column's rows by value once, however many of its values are asked for."""
    groups: list[Sets] = []
    places: dict[tuple[str, str], int] = {}
    for name in dict.fromkeys(condition.column for condition in conditions):
        text = table.categories(name)
        offsets = np.concatenate([[0], np.cumsum(text.codes >= 0)])
        groups.append(Sets(offsets, text.codes[text.codes >= 0], len(text.levels)).transposed())
        places |= {(name, level): place for place, level in enumerate(text.levels, len(places))}
    wanted = [places.get((condition.column, value_text(condition.value)), len(places)) for condition in conditions]
    nobody = Sets.from_lists([[]], len(table))
    return joined([*groups, nobody], len(table)).take(np.array(wanted)).transposed()


def _compare_numbers(table: Table, conditions: list[Condition]) -> Sets:
    slots = np.array([table.slot(condition.column) for condition in conditions], np.int64)
    values = np.array([condition.value for condition in conditions], np.float64)
    ops = np.array([condition.op for condition in conditions])
    lows = np.where(ops == "<", -np.inf, values)
    highs = np.where(ops == "<", np.nextafter(values, -np.inf), np.where(ops == "=", values, np.inf))
    numbers = np.ascontiguousarray(table.numbers)
    offsets = np.zeros(len(table) + 1, np.int64)
    _count_within(numbers, slots, lows, highs, offsets[1:])
    np.cumsum(offsets, out=offsets)
    members = np.empty(offsets[-1], np.int32)
    _list_within(numbers, slots, lows, highs, offsets, members)
    return Sets(offsets, members, len(conditions))


@kernel
def _count_within(numbers: Floats, slots: Ints, lows: Floats, highs: Floats, counts: Ints) -> None:
    for attribute in range(len(slots)):
        values, low, high = numbers[slots[attribute]], lows[attribute], highs[attribute]
        for row in range(len(counts)):
            counts[row] += (low <= values[row]) & (values[row] <= high)


@kernel
def _list_within(numbers: Floats, slots: Ints, lows: Floats, highs: Floats, offsets: Ints, members: Indices) -> None:
    """Rows go eight at a time, which is what one cache line of a column holds."""
    found, counts = np.empty((8, len(slots) + 1), np.int32), np.zeros(8, np.int64)
    for start in range(0, len(offsets) - 1, 8):
        lanes = min(8, len(offsets) - 1 - start)
        for attribute in range(len(slots)):
            slot, low, high = slots[attribute], lows[attribute], highs[attribute]
            for lane in range(lanes):
                found[lane, counts[lane]] = attribute
                counts[lane] += (low <= numbers[slot, start + lane]) & (numbers[slot, start + lane] <= high)
        for lane in range(lanes):
            for position in range(counts[lane]):
                members[offsets[start + lane] + position] = found[lane, position]
            counts[lane] = 0
