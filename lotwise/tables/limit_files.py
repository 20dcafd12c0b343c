"""Specification limits that come in a file of their own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from lotwise.errors import InputError
from lotwise.tables.fields import field_of
from lotwise.tables.options import Capacity
from lotwise.tables.table import Column, Table
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.headings import Heading, with_limits
from lotwise.tables.text.quantities import quantity
from lotwise.tables.vocabulary import Meaning, meaning
from lotwise.tables.wording import listed

_MOST_CELLS = 1_000_000
_NAMING: tuple[Meaning, ...] = ("test", "id", "x", "test_number")


def limit_headings(grid: Grid, capacity: Capacity) -> list[Heading]:
    """A row for each test under a header such as `test, unit, low, high`, or the same turned on its side."""
    width = int(grid.widths.max(initial=0))
    replace(capacity, cells=min(capacity.cells, _MOST_CELLS)).check_cells(len(grid) * width)
    rows = [grid.row(row) for row in np.flatnonzero(grid.widths).tolist()]
    headings = _by_row(rows) or _by_row(list(zip_longest(*rows, fillvalue="")))
    if not headings:
        raise InputError("the limits file needs the columns test, lower and upper, or rows labelled lower and upper")
    return headings


def _by_row(rows: Sequence[Sequence[str]]) -> list[Heading]:
    for header, cells in enumerate(rows):
        meanings = [meaning(cell) for cell in cells]
        if {"lower", "upper"} & set(meanings[1:]):
            name = next((meanings.index(each) for each in _NAMING if each in meanings), 0)
            return [_heading(row, name, meanings) for row in rows[header + 1 :]]
    return []


def _heading(cells: Sequence[str], name: int, meanings: list[Meaning | None]) -> Heading:
    if len(cells) > len(meanings):
        raise InputError(f"the row of {cells[name]!r} has more fields than the header")
    said = dict(zip(meanings, cells, strict=False))
    return Heading("".join(cells[name : name + 1]), said.get("unit", ""), said.get("lower", ""), said.get("upper", ""))


def apply_limits(table: Table, headings: list[Heading], decimal: str | None) -> Table:
    """Give each test that the headings name their limits, in place of its own. Case doesn't matter."""
    shown = {found.mark for each in headings for text in (each.lower, each.upper) if (found := quantity(text))}
    marks = decimal or "".join(shown)
    numeric = [column for column in table.columns if column.type == "number"]
    by_name = {column.name.lower(): column for column in numeric} | {column.name: column for column in numeric}
    limited: dict[str, Column] = {}
    notes: list[str] = []
    unknown = []
    for heading in headings:
        column = by_name.get(heading.name) or by_name.get(heading.name.lower())
        if column is None:
            unknown.append(heading.name)
            continue
        field = with_limits(field_of(table, column), heading, marks)
        if limited.setdefault(column.name, field.column) != field.column:
            raise InputError(f"the limits file gives {column.name!r} two different sets of limits", column=column.name)
        notes += field.notes
    if not limited:
        raise InputError(f"the limits file names none of the data's tests: it has {listed(unknown) or 'no rows'}")
    if unknown:
        notes.append(f"The limits file also names {listed(unknown)}, which the data has no readings of.")
    columns = [limited.get(column.name, column) for column in table.columns]
    return replace(table, columns=columns, notes=[*table.notes, *notes])
