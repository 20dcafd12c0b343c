"""A grid with its layout settled: a heading for each column, and the rows that are parts."""

from dataclasses import dataclass, replace

import numpy as np

from lotwise.arrays import Ints
from lotwise.tables.naming import unique_names
from lotwise.tables.options import Capacity, ReadOptions
from lotwise.tables.text.grid import QUOTE, Grid
from lotwise.tables.text.headings import Heading
from lotwise.tables.text.layout import Layout, find_layout
from lotwise.tables.text.quantities import known_unit
from lotwise.tables.vocabulary import MISSING_NUMBER, meaning
from lotwise.tables.wording import counted

_LINES_DESCRIBED = 40
_USES = {"unit": "gives the units", "lower": "gives the lower limits", "upper": "gives the upper limits"}


@dataclass(frozen=True)
class Page:
    grid: Grid
    layout: Layout
    headings: list[Heading]
    notes: list[str]

    def notes_on_lines(self, parts: Ints) -> list[str]:
        """How each line that is no part was read."""
        grid, layout = self.grid, self.layout
        others = np.ones(len(grid), np.bool_)
        others[parts] = False
        blanks = int(np.count_nonzero((others & (grid.widths == 0))[: parts[-1]]))
        rows = np.flatnonzero(others & (grid.widths > 0)).tolist()
        uses = {layout.header: "is the header"} | dict.fromkeys(layout.subheadings, "was read as part of the header")
        uses |= {row: _USES[label] for label, (row, _) in layout.legends.items()}
        notes = []
        for row in [] if rows == [0] == [layout.header] else rows[:_LINES_DESCRIBED]:
            start = ", ".join(filter(None, grid.row(row, 4)))[:60]
            notes.append(f"Line {grid.line(row)} {uses.get(row, f'is no part and was skipped: {start!r}')}.")
        if len(rows) > _LINES_DESCRIBED:
            notes.append(f"{counted(len(rows) - _LINES_DESCRIBED, 'further line')} held no part.")
        return [*notes, f"Skipped {counted(blanks, 'blank line')}."] if blanks else notes


def find_page(grid: Grid, options: ReadOptions, capacity: Capacity) -> Page:
    capacity.check_columns(int(grid.widths.max(initial=0)))
    layout = find_layout(grid, options)
    names = _names(grid, layout)
    capacity.check_shape(len(layout.parts), len(names))
    if len(names) == 1 and len(layout.parts):
        layout = replace(layout, parts=np.union1d(layout.parts, _blank_readings(grid, layout)))
    names, notes = unique_names([name or f"column {number}" for number, name in enumerate(names, 1)])
    if layout.header is None and options.header_line is None:
        notes.append("No line looks like a header, so the columns are numbered. If one is, set header_line.")
    return Page(grid, layout, _headings(grid, layout, names), notes)


def _blank_readings(grid: Grid, layout: Layout) -> Ints:
    """With one column, a blank line is a missing reading, unless it merely ends the file."""
    first = layout.parts[0] if layout.header is None or layout.legends else layout.header + 1
    blank = first + np.flatnonzero(grid.widths[first:] == 0)
    return np.extract((blank < layout.parts[-1]) | (grid.data[grid.bounds[grid.firsts[blank]]] == QUOTE), blank)


def _names(grid: Grid, layout: Layout) -> list[str]:
    if layout.header is None:
        return [""] * int(np.bincount(grid.lengths[layout.parts], minlength=1).argmax())
    names = [" ".join(name.split()) if "\n" in name else name for name in grid.row(layout.header)]
    if grid.lengths[layout.header] > len(names) and len(layout.parts):
        # Nameless columns at the end count if most rows fill them. One row that does has slipped.
        usual = int(np.median(grid.widths[layout.parts]))
        names += [""] * (min(usual, int(grid.lengths[layout.header])) - len(names))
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
