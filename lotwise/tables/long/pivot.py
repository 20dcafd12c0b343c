"""The readings of a long table laid out by part and test, still as text, and then read as a wide table is."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Bools, Indices, Ints
from lotwise.tables.fields import assemble, categories_of
from lotwise.tables.keys import MOST_RETESTS, firsts, numbered
from lotwise.tables.long.columns import LEGENDS, LongColumns
from lotwise.tables.naming import name_tests, unique_names
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Categories, Table
from lotwise.tables.text.cells import fields_of_texts
from lotwise.tables.text.headings import Heading
from lotwise.tables.text.quantities import quantity
from lotwise.tables.vocabulary import MISSING_NUMBER, meaning
from lotwise.tables.wording import counted, listed


def pivot(long: LongColumns, options: TableOptions, capacity: Capacity) -> Table:
    """A part's second reading of a test starts a new row for it, which keeps the readings that were not repeated."""
    row = numbered([long.parts, long.attempts])
    starts, tests = firsts(row), int(long.tests.max()) + 1
    capacity.check_shape(len(starts), tests + len(long.others))
    lines = np.full((tests, len(starts)), -1, np.int32)
    lines[long.tests, row] = np.arange(len(row))
    notes = [f"The table is long: {counted(len(row), 'reading')} of {counted(tests, 'test')}."]
    if _carry_over(lines, long.parts[starts], long.attempts[starts]):
        notes.append("A retest that repeats only some tests keeps the part's earlier readings of the others.")

    headings = [Heading(long.names[index]) for index in long.others] + _test_headings(long, notes)
    names, renamed = unique_names([heading.name for heading in headings])
    described = [_first_stated(categories_of(long.texts(index)), row) for index in long.others]
    values = _values(long)
    columns = [pa.array(first.tolist(), pa.string()) for first, _ in described]
    columns += [values.take(pa.array(found, mask=found < 0)) for found in lines]
    fields = fields_of_texts(columns, [h._replace(name=name) for h, name in zip(headings, names, strict=True)], options)
    for field, (_, differs) in zip(fields, described, strict=False):
        if differs.any() and meaning(field.column.name) not in ("time", "place"):
            field.column = replace(field.column, role="ignored", reason="it varies among the readings of one part")
    table = assemble(fields, len(starts))
    return replace(table, notes=[*notes, *renamed, *table.notes], part_key=_part_key(long, long.attempts[starts]))


def _part_key(long: LongColumns, attempts: Ints) -> tuple[str, ...]:
    """The columns that made the rows also tell retests, unless most parts are read several times over."""
    names = [long.names[index] for index in long.part if meaning(long.names[index]) != "lot"]
    return tuple(names) if np.mean(attempts > 0) <= MOST_RETESTS else ()


def _carry_over(lines: Indices, part: Ints, attempt: Ints) -> bool:
    """Fill each retest's gaps from the part's previous row. Says whether there were any."""
    if not attempt.any():
        return False
    order = np.lexsort((attempt, part))
    by_part, carried = lines[:, order], False
    for tested in by_part:
        last = np.maximum.accumulate(np.where((tested >= 0) | (attempt[order] == 0), np.arange(len(order)), 0))
        carried |= bool(np.any(tested != tested[last]))
        tested[:] = tested[last]
    lines[:, order] = by_part
    return carried


def _first_stated(text: Categories, group: Ints) -> tuple[Categories, Bools]:
    """For each group the first of its texts that is not blank, and the rows that state another."""
    stated = np.flatnonzero(text.codes >= 0)
    codes = np.full(group.max() + 1, -1, np.int32)
    codes[group[stated[::-1]]] = text.codes[stated[::-1]]  # of several writes to one place, the last stays
    return Categories(codes, text.levels), (text.codes >= 0) & (text.codes != codes[group])


def _test_headings(long: LongColumns, notes: list[str]) -> list[Heading]:
    starts = firsts(long.tests)
    texts = [long.texts(index).take(starts).fill_null("").to_pylist() for index in long.test]
    names = name_tests(texts[-1], texts[0], notes)
    legends = dict.fromkeys(LEGENDS, [""] * len(names))
    for legend, index in long.legends.items():
        first, differs = _first_stated(categories_of(long.texts(index), MISSING_NUMBER - {"na"}), long.tests)
        legends[legend] = [text or "" for text in first.tolist()]
        if legend != "unit" and differs.any():
            varying = listed([names[test] for test in np.unique(long.tests[differs])])
            notes.append(f"The {legend} limit of {varying} varies; the first was kept.")
    return list(map(Heading, names, *legends.values(), [True] * len(names)))


def _values(long: LongColumns) -> pa.Array:
    """A reading that is not in its test's first unit gets its own written after it, to be converted or flagged."""
    values = long.texts(long.value)
    if "unit" not in long.legends:
        return values
    units = categories_of(long.texts(long.legends["unit"]), MISSING_NUMBER - {"na"})
    _, differs = _first_stated(units, long.tests)
    joined = [
        f"{text} {units.levels[code]}" if text and quantity(text) else text
        for text, code in zip(values.filter(differs).to_pylist(), units.codes[differs], strict=True)
    ]
    return pc.replace_with_mask(values, pa.array(differs), pa.array(joined, pa.string())) if joined else values
