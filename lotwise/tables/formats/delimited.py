"""Delimited text, as testers and spreadsheets save it."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.tables.fields import assemble, with_short_rows
from lotwise.tables.long.columns import long_columns
from lotwise.tables.long.pivot import pivot
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Table
from lotwise.tables.text.cells import Cells
from lotwise.tables.text.decimals import WORD
from lotwise.tables.text.delimiters import guess_delimiter
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.page import Page, find_page
from lotwise.tables.vocabulary import is_remark, meaning, row_label

_MOST_SUSPECTS = 5000
_FEW = 5


def split_text(text: bytes, options: TableOptions, capacity: Capacity) -> Grid:
    return Grid.split(text, options.separator or guess_delimiter(text), capacity)


def read_grid(grid: Grid, options: TableOptions, capacity: Capacity) -> Table:
    page = find_page(grid, options, capacity)
    cells = _cells_of_parts(page, options)
    rows, width = cells.rows, len(page.headings)
    _check_widths(page, rows)
    if options.layout is None and options.id_column is None:
        _check_upright(page, rows)
    # A column with neither a name nor a value is only padding.
    kept = [index for index in range(width) if cells.seen[index] or page.headings[index].name != f"column {index + 1}"]
    headings = [page.headings[index] for index in kept]
    if not kept:
        raise InputError("the file has no column with a name or a value")

    def texts(index: int) -> pa.Array:
        return grid.column(kept[index], rows)

    if long := long_columns([heading.name for heading in headings], texts, options):
        table = pivot(long, options, capacity)
    else:
        table = assemble(list(map(cells.field, kept, headings)), len(rows), cells.numbers)
        table = with_short_rows(table, grid.lengths[rows] <= kept[-1])
    return replace(table, notes=[*page.notes, *page.notes_on_lines(rows), *table.notes])


def _cells_of_parts(page: Page, options: TableOptions) -> Cells:
    rows = page.layout.parts
    if len(rows):
        cells = Cells(page.grid, rows, len(page.headings), options)
        if not (strays := _stray_rows(page, cells)):
            return cells
        rows = np.setdiff1d(rows, strays)
    if not len(rows):
        raise InputError("the file has a header, but no data rows")
    return Cells(page.grid, rows, len(page.headings), options)


def _stray_rows(page: Page, cells: Cells) -> list[int]:
    """Rows amid the parts that are none: comments, subtotals, and the top of a second file pasted under the first."""
    grid, header = page.grid, page.layout.header
    if header is None or len(page.headings) == 1:
        return []
    mixed = cells.kinds[[index for index, seen in enumerate(cells.seen) if seen > WORD]]
    words = mixed == WORD
    misfit = words[2 * words.sum(axis=1) < np.count_nonzero(mixed, axis=1)].any(axis=0)  # a word amid numbers
    suspects = np.flatnonzero(misfit | (grid.widths[cells.rows] == 1))[:_MOST_SUSPECTS]
    if not len(suspects):
        return []
    names = grid.row(header)
    openings = set(grid.column(0, np.arange(cells.rows[0])[-_MOST_SUSPECTS:]).to_pylist()) - {"", *names}
    strays = []
    for index, opening in zip(suspects, grid.column(0, cells.rows[suspects]).to_pylist(), strict=True):
        row = int(cells.rows[index])
        is_header = misfit[index] and opening in names and _repeats_header(grid, row, names)
        is_labelled = misfit[index] and (row_label(opening) or opening.endswith(":"))
        is_comment = is_remark(opening) and grid.widths[row] < len(names)
        if is_header or is_labelled or is_comment or (opening in openings and cells.kinds[0, index] == WORD):
            strays.append(row)
    return strays


def _repeats_header(grid: Grid, row: int, names: list[str]) -> bool:
    found = grid.row(row)
    if found != names and 2 * len(set(found) & set(names) - {""}) > len(names):
        message = f"line {grid.line(row)} is a second header with other columns; send the tables as separate files"
        raise InputError(message, line=grid.line(row))
    return found == names


def _check_upright(page: Page, rows: Ints) -> None:
    """Refuse a table with its serial numbers along the header and its tests' names down the side."""
    names = [heading.name for heading in page.headings[:_FEW]]
    if len(names) == _FEW and meaning(names[0]) == "serial" and all(name[-2:].isdigit() for name in names[1:]):
        side = page.grid.column(0, rows[:_FEW]).to_pylist()
        if len(side) > 1 and all(cell.replace("_", "").isalpha() for cell in side):
            message = "the table seems to have a column for each part; save it with a row for each, or set layout=wide"
            raise InputError(message, field="layout")


def _check_widths(page: Page, rows: Ints) -> None:
    grid, header, width = page.grid, page.layout.header, len(page.headings)
    if (too_long := grid.widths[rows] > width).any():
        row = rows[np.argmax(too_long)]
        expected = "most lines have" if header is None else f"the header on line {grid.line(header)} has"
        raise InputError(
            f"line {grid.line(row)} has {grid.widths[row]} fields, but {expected} {width}; "
            "quote any value that holds the delimiter, or set header_line or delimiter",
            line=grid.line(row),
        )
