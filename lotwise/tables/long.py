"""Long tables, with a row for each reading, turned into a row for each part."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.tables.fields import assemble, categories_of, counted, listed, unique_names
from lotwise.tables.keys import firsts, numbered, occurrences
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Categories, Table
from lotwise.tables.text.cells import fields_of_texts
from lotwise.tables.text.headings import Heading
from lotwise.tables.text.quantities import quantity
from lotwise.tables.vocabulary import Meaning, meaning

Texts = Callable[[int], pa.Array]  # a column's cells, by its index
_MOST_COLUMNS = 200  # a table wider than this is not taken for a long one


class LongColumns(NamedTuple):
    """Indices of the columns that make a table long."""

    value: int
    test: list[int]  # its name, its number, or both in that order
    part: list[int]
    legends: dict[Meaning, int]  # unit, lower and upper


def long_columns(headings: Sequence[Heading], texts: Texts, options: TableOptions) -> LongColumns | None:
    """The columns of a long table, or None for a wide one."""
    told = bool(options.layout == "long" or options.test_name_column or options.value_column)
    if options.layout == "wide" or (not told and len(headings) > _MOST_COLUMNS):
        return None
    names = [heading.name for heading in headings]
    meanings = [meaning(name) for name in names]

    def find(wanted: Sequence[Meaning], option: str | None = None) -> list[int]:
        given = getattr(options, option) if option else None
        if given is not None and given not in names:
            raise InputError(f"the data has no column {given!r}", field=option, column=given)
        if given is not None:
            return [names.index(given)]
        return [index for each in wanted for index, found in enumerate(meanings) if found == each]

    test = find(["test"], "test_name_column")[:1] + find(["test_number"])[:1]
    # A column called `result` beside one called `value` is a verdict, and `measurement` beside `test` a reading.
    values = sorted(find(["value"], "value_column"), key=lambda index: names[index].lower() == "result")
    value = [index for index in values + find(["test"]) if index not in test][:1]
    if not test or not value:
        if told:
            raise InputError(
                "name the columns of this long table with test_name_column and value_column", field="layout"
            )
        return None
    ids = [names.index(options.id_column)] if options.id_column in names else find(["serial", "id", "unit"])[:1]
    if ids and meanings[ids[0]] == "unit" and find(["x", "place"]):
        ids = []
    part = ids + find(["lot"] if ids else ["lot", "place", "x", "y", "counter"])
    legends = {each: found[0] for each in _LEGENDS if (found := [i for i in find([each]) if i not in part])}
    part = part or [index for index in range(len(names)) if index not in (*test, *value, *legends.values())][:1]
    if not part:
        if told:
            raise InputError("a long table needs a column that names the part; set id_column", field="id_column")
        return None
    long = LongColumns(value[0], list(dict.fromkeys(test)), part, legends)
    return long if told or _parts_have_several_tests(texts, long) else None


_LEGENDS: tuple[Meaning, ...] = ("unit", "lower", "upper")


def _key(texts: Texts, columns: Sequence[int]) -> Ints:
    return numbered([texts(index).fill_null("").dictionary_encode().indices.to_numpy() for index in columns])


def _parts_have_several_tests(texts: Texts, long: LongColumns) -> bool:
    part = _key(texts, long.part)
    return bool(numbered([part, _key(texts, long.test)]).max() + 1 >= 1.5 * (part.max() + 1))


def pivot(
    headings: Sequence[Heading], texts: Texts, long: LongColumns, options: TableOptions, capacity: Capacity
) -> Table:
    """A part's second reading of a test starts a new row for it, which keeps the readings that were not repeated."""
    part, test = _key(texts, long.part), _key(texts, long.test)
    attempt = occurrences(numbered([part, test]))
    row = numbered([part, attempt])
    row_starts, test_starts = firsts(row), firsts(test)
    capacity.check_shape(len(row_starts), len(test_starts) + len(headings))
    lines = np.full((len(test_starts), len(row_starts)), -1, np.int32)
    lines[test, row] = np.arange(len(row))
    notes = [f"The table is long: {counted(len(row), 'reading')} of {counted(len(test_starts), 'test')}."]
    if _carry_over(lines, part[row_starts], attempt[row_starts]):
        notes.append("A retest that repeats only some tests keeps the part's earlier readings of the others.")

    numbers, names = (
        [text or "" for text in texts(i).take(test_starts).to_pylist()] for i in (long.test[-1], long.test[0])
    )
    test_names = name_tests(numbers, names, notes)
    legends = {each: categories_of(texts(index)) for each, index in long.legends.items()}
    stated = {each: _first_stated(legend, test) for each, legend in legends.items()}
    for each in set(_LEGENDS[1:]) & set(legends):
        if len(
            varying := np.unique(test[(legends[each].codes >= 0) & (legends[each].codes != stated[each].codes[test])])
        ):
            notes.append(f"The {each} limit of {listed([test_names[i] for i in varying])} varies; the first was kept.")
    values = texts(long.value)
    if "unit" in legends:
        values = _with_other_units(values, legends["unit"], stated["unit"].codes[test])

    others = [index for index in range(len(headings)) if index not in (long.value, *long.test, *long.legends.values())]
    names, renamed = unique_names([headings[index].name for index in others] + test_names)
    columns, varying_columns = [], []
    for index in others:
        text = categories_of(texts(index))
        first = _first_stated(text, row)
        columns.append(pa.array(first.tolist(), pa.string()))
        varying_columns.append(bool(np.any((text.codes >= 0) & (text.codes != first.codes[row]))))
    columns += [values.take(pa.array(found, mask=found < 0)) for found in lines]
    said = [
        [text or "" for text in stated[each].tolist()] if each in stated else [""] * len(lines) for each in _LEGENDS
    ]
    new = [Heading(name) for name in names[: len(others)]]
    new += [Heading(*parts, is_test=True) for parts in zip(names[len(others) :], *said, strict=True)]
    fields = fields_of_texts(columns, new, options)
    for field, varies in zip(fields, varying_columns, strict=False):
        if varies and meaning(field.column.name) not in ("time", "place"):
            field.column = replace(field.column, role="ignored", reason="it varies among the readings of one part")
    table = assemble(fields, len(row_starts))
    return replace(table, notes=[*notes, *renamed, *table.notes])


def name_tests(numbers: Sequence[object], names: Sequence[str], notes: list[str]) -> list[str]:
    """A test goes by its name, with its number in front where two share a name.

    >>> name_tests([1, 2, 3, 4], ["VTH", "leak", "leak", ""], [])
    ['VTH', '2 leak', '3 leak', '4']
    """
    pairs = set(zip(numbers, names, strict=True))
    if shared := sorted(str(number) for number, count in Counter(number for number, _ in pairs).items() if count > 1):
        notes.append(f"Test number {listed(shared)} has more than one name, and each name is a column of its own.")
    uses = Counter(name for _, name in pairs)
    return [
        name if name and uses[name] == 1 else f"{number} {name}".strip() or "unnamed test"
        for number, name in zip(numbers, names, strict=True)
    ]


def _carry_over(lines: np.typing.NDArray[np.int32], part: Ints, attempt: Ints) -> bool:
    """Fill each retest's gaps from the part's previous row. Says whether there were any."""
    order = np.lexsort((attempt, part))
    carried = False
    for previous, row in zip(order[:-1][attempt[order[1:]] > 0], order[1:][attempt[order[1:]] > 0], strict=True):
        gaps = (lines[:, row] < 0) & (lines[:, previous] >= 0)
        lines[gaps, row] = lines[gaps, previous]
        carried |= bool(gaps.any())
    return carried


def _first_stated(text: Categories, group: Ints) -> Categories:
    """For each group, the first of its rows' texts that is not blank."""
    stated = np.flatnonzero(text.codes >= 0)
    groups, first = np.unique(group[stated], return_index=True)
    codes = np.full(group.max() + 1, -1, np.int32)
    codes[groups] = text.codes[stated[first]]
    return Categories(codes, text.levels)


def _with_other_units(values: pa.Array, units: Categories, usual: np.typing.NDArray[np.int32]) -> pa.Array:
    """Write its unit after each reading that is not in its test's usual one, so that it is converted or flagged."""
    other = (units.codes >= 0) & (units.codes != usual)
    if not other.any():
        return values
    written = values.filter(other).to_pylist()
    suffixes = [units.levels[code] for code in units.codes[other]]
    joined = [
        f"{text} {unit}" if text and quantity(text) else text for text, unit in zip(written, suffixes, strict=True)
    ]
    return pc.replace_with_mask(values, pa.array(other), pa.array(joined, pa.string()))
