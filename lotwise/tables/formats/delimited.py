"""Delimited text, as testers and spreadsheets save it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.tables.fields import assemble, counted, listed, unique_names
from lotwise.tables.long import long_columns, pivot
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Table
from lotwise.tables.text.cells import Cells
from lotwise.tables.text.decimals import WORD
from lotwise.tables.text.delimiters import guess_delimiter
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.headings import Heading
from lotwise.tables.text.layout import Layout, find_layout
from lotwise.tables.text.quantities import known_unit
from lotwise.tables.vocabulary import MISSING_NUMBER, meaning, row_label

_SKIPS_QUOTED = 40
_SUSPECTS = 5000


def split_text(text: bytes, options: TableOptions, capacity: Capacity) -> Grid:
    return Grid.split(text, options.separator or guess_delimiter(text), capacity)


@dataclass(frozen=True)
class Page:
    """A grid with its layout settled: a heading for each column, and the rows that are parts."""

    grid: Grid
    layout: Layout
    headings: list[Heading]
    notes: list[str]


def find_page(grid: Grid, options: TableOptions, capacity: Capacity) -> Page:
    if len(grid):
        capacity.check_columns(int(grid.widths.max()))
    layout = find_layout(grid, options)
    names = _names(grid, layout)
    capacity.check_shape(len(layout.parts), len(names))
    if len(names) == 1 and len(layout.parts):  # with one column, a blank line is a missing reading
        start = layout.parts[0] if layout.header is None or layout.legends else layout.header + 1
        blank = np.flatnonzero(grid.widths == 0)
        quoted = grid.data[grid.bounds[grid.firsts[blank]]] == ord('"')
        layout.parts = np.union1d(layout.parts, blank[(blank >= start) & ((blank < layout.parts[-1]) | quoted)])
    names, notes = unique_names([name or f"column {number}" for number, name in enumerate(names, 1)])
    if layout.header is None and options.header_line is None:
        notes.append("No line looks like a header, so the columns are numbered. If one is, set header_line.")
    return Page(grid, layout, _headings(grid, layout, names), notes)


def read_grid(grid: Grid, options: TableOptions, capacity: Capacity) -> Table:
    page = find_page(grid, options, capacity)
    headings, width = page.headings, len(page.headings)
    cells = Cells(grid, page.layout.parts, width, options)
    if len(strays := _stray_rows(page, cells)):
        cells = Cells(grid, np.setdiff1d(cells.rows, strays), width, options)
    rows = cells.rows
    if not len(rows):
        raise InputError("the file has a header, but no data rows")
    _check_widths(page, rows)
    kept = [index for index in range(width) if cells.seen[index] or headings[index].name != f"column {index + 1}"]
    named = [headings[index] for index in kept]

    def texts(index: int) -> object:
        return grid.column(kept[index], rows)

    if long := long_columns(named, texts, options):
        table = pivot(named, texts, long, options, capacity)
    else:
        table = assemble([cells.field(index, headings[index]) for index in kept], len(rows), cells.numbers)
        if (short := grid.lengths[rows] < width).any():
            table.flags["short_row"] = short
            lines = listed([grid.line(row) for row in rows[short][:5]])
            table.notes.append(
                f"{counted(int(short.sum()), 'short row')} padded with missing values, from line {lines}."
            )
    return replace(table, notes=[*page.notes, *_notes_on_rows(page, rows), *table.notes])


def _names(grid: Grid, layout: Layout) -> list[str]:
    widths = grid.widths[layout.parts]
    if layout.header is None:
        return [""] * int(np.bincount(widths, minlength=1).argmax())
    names = [" ".join(name.split()) if "\n" in name else name for name in grid.row(layout.header)]
    # Nameless columns at the end count if most rows fill them. One row that does has slipped.
    filled = int(np.sort(widths)[len(widths) // 2]) if widths.max(initial=0) > len(names) else 0
    names += [""] * (min(filled, int(grid.lengths[layout.header])) - len(names))
    for row in layout.subheadings:
        for index, cell in enumerate(grid.row(row)[: len(names)]):
            heads_labels = row > layout.header and meaning(cell) and meaning(names[index]) in ("test", "test_number")
            if heads_labels or (not names[index] and not known_unit(cell)):
                names[index] = cell
    return names


def _headings(grid: Grid, layout: Layout, names: list[str]) -> list[Heading]:
    def cells(row: int, label: int = -1) -> list[str]:
        found = grid.row(row)[: len(names)] + [""] * (len(names) - int(grid.widths[row]))
        return ["" if index == label or cell.lower() in MISSING_NUMBER else cell for index, cell in enumerate(found)]

    legends = {label: cells(*place) for label, place in layout.legends.items()}
    for row in layout.subheadings:
        units = ["" if meaning(cell) else cell for cell in cells(row)]
        if 2 * sum(bool(known_unit(unit.strip("()[]"))) for unit in units) >= sum(map(bool, units)) > 0:
            legends.setdefault("unit", units)
    if not legends:
        return list(map(Heading, names))
    blank = [""] * len(names)
    units = [unit[1:-1] if unit[:1] + unit[-1:] in ("()", "[]") else unit for unit in legends.get("unit", blank)]
    return list(map(Heading, names, units, legends.get("lower", blank), legends.get("upper", blank)))


def _stray_rows(page: Page, cells: Cells) -> Ints:
    """Rows amid the parts that are none: comments, subtotals, and the top of a second file pasted under the first."""
    grid, header = page.grid, page.layout.header
    worded = np.flatnonzero(np.array(cells.seen) & WORD)
    words = cells.kinds[worded] == WORD
    misfits = words[2 * words.sum(axis=1) < np.count_nonzero(cells.kinds[worded], axis=1)].any(axis=0)
    suspects = cells.rows[misfits | (grid.widths[cells.rows] == 1)][:_SUSPECTS]
    if not len(suspects) or header is None or len(page.headings) == 1:
        return suspects[:0]
    names = grid.row(header)
    above = {cell for row in range(cells.rows[0])[-_SUSPECTS:] for cell in grid.row(row, 1) if not cell[:1].isdigit()}
    strays = []
    for row in suspects.tolist():
        first = "".join(grid.row(row, 1))
        if first in names and first and sorted(found := grid.row(row)) == sorted(names) and found != names:
            line = grid.line(row)
            raise InputError(
                f"line {line} is a second header in another order; send the two as separate files", line=line
            )
        is_comment = (
            first.startswith(("#", "//")) and first.lower() not in MISSING_NUMBER and grid.widths[row] < len(names)
        )
        is_label = misfits[np.searchsorted(cells.rows, row)] and (row_label(first) or first.endswith(":"))
        if is_comment or is_label or (first and first in above):
            strays.append(row)
    return np.array(strays, np.int64)


def _check_widths(page: Page, rows: Ints) -> None:
    grid, width = page.grid, len(page.headings)
    if (long := grid.widths[rows] > width).any():
        row = rows[np.argmax(long)]
        header = page.layout.header
        expected = "most lines have" if header is None else f"the header on line {grid.line(header)} has"
        raise InputError(
            f"line {grid.line(row)} has {grid.widths[row]} fields, but {expected} {width}; "
            "quote any value that holds the delimiter, or set header_line or delimiter",
            line=grid.line(row),
        )


def _notes_on_rows(page: Page, parts: Ints) -> Sequence[str]:
    """How each line that is no part was read."""
    grid, layout = page.grid, page.layout
    others = np.ones(len(grid), np.bool_)
    others[parts] = False
    blank = np.count_nonzero((others & (grid.widths == 0))[: parts[-1]])
    rows = np.flatnonzero(others & (grid.widths > 0)).tolist()
    uses = {row: f"gives the {label} limits" for label, (row, _) in layout.legends.items()}
    uses |= {row: "gives the units" for label, (row, _) in layout.legends.items() if label == "unit"}
    uses |= dict.fromkeys(layout.subheadings, "was read as part of the header")
    notes = []
    for row in rows[:_SKIPS_QUOTED] if rows != [0] or layout.header != 0 else []:
        start = ", ".join(filter(None, grid.row(row, 4)))[:60]
        use = "is the header" if row == layout.header else uses.get(row, f"is no part and was skipped: {start!r}")
        notes.append(f"Line {grid.line(row)} {use}.")
    if len(rows) > _SKIPS_QUOTED:
        notes.append(f"{counted(len(rows) - _SKIPS_QUOTED, 'further line')} held no part.")
    return [*notes, f"{counted(blank, 'blank line')} skipped."] if blank else notes
