"""Specification limits that come in a file of their own."""

from dataclasses import replace

from lotwise.errors import InputError
from lotwise.tables.fields import field_of
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Table
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.headings import Heading, with_limits
from lotwise.tables.text.page import find_page
from lotwise.tables.text.quantities import quantity
from lotwise.tables.vocabulary import Meaning, meaning
from lotwise.tables.wording import listed

_NAMING: tuple[Meaning, ...] = ("test", "id", "x", "test_number")


def limit_headings(grid: Grid, capacity: Capacity) -> list[Heading]:
    """A row for each test, under a header such as `test, unit, low, high`; or a column for each, with limit rows."""
    capacity.check_shape(len(grid), int(grid.widths.max(initial=0)))
    for header in range(min(len(grid), 100)):
        meanings = [meaning(cell) for cell in grid.row(header)]
        if len(meanings) > 1 and {"lower", "upper"} & set(meanings[1:]):
            name = next((meanings.index(each) for each in _NAMING if each in meanings), 0)
            places = [name, *(meanings.index(each) if each in meanings else -1 for each in ("unit", "lower", "upper"))]
            rows = [_padded(grid, row, len(meanings)) for row in range(header + 1, len(grid)) if grid.widths[row]]
            return [Heading(*(cells[place] for place in places)) for cells in rows]  # type: ignore[arg-type]
    headings = [each for each in find_page(grid, TableOptions(), capacity).headings if each.lower or each.upper]
    if not headings:
        raise InputError("the limits file needs the columns test, lower and upper, or rows labelled lower and upper")
    return headings


def _padded(grid: Grid, row: int, width: int) -> list[str]:
    """A row's cells, and one blank more for a column that the file lacks."""
    cells = grid.row(row)
    if len(cells) > width:
        raise InputError(f"line {grid.line(row)} has more fields than the header", line=grid.line(row))
    return cells + [""] * (width + 1 - len(cells))


def apply_limits(table: Table, headings: list[Heading], decimal: str | None) -> Table:
    """Give each test that the headings name their limits, in place of its own. Case doesn't matter."""
    shown = {found.mark for each in headings for text in (each.lower, each.upper) if (found := quantity(text))}
    marks = decimal or "".join(shown)
    numeric = [column for column in table.columns if column.type == "number"]
    by_name = {column.name.lower(): column for column in numeric} | {column.name: column for column in numeric}
    limited, notes, unknown = {}, [], []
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
