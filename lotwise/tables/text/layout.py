"""Which rows of a grid are the header, units and limits, parts, and other things.

Rows between the header and the first part, and rows after the last, are told by their labels.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.tables.options import ReadOptions
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.header import RUN, find_header
from lotwise.tables.text.sample import Sample
from lotwise.tables.vocabulary import RowLabel, is_sure_label

_ROWS_SEEN = 400  # at each end of the file
_ROWS_ABOVE = 20  # where limits may stand, above a header that the caller names


@dataclass(frozen=True)
class Layout:
    header: int | None
    legends: dict[RowLabel, tuple[int, int]]  # the rows of units and limits, each with the column of its label
    subheadings: list[int]  # further rows of names or units
    parts: Ints


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    named, first, last = (_row_at(grid, options, name) for name in ("header_line", "first_data_line", "last_data_line"))
    rows = np.flatnonzero(grid.widths[: None if last is None else last + 1])
    if not len(rows):
        raise InputError("the file is empty: it has only blank lines or separators")
    if named is not None and (named not in rows or (first is not None and first <= named)):
        raise InputError(f"line {options.header_line} is blank, or not above the data", field="header_line")
    start = int(np.searchsorted(rows, named or 0))
    top = Sample(grid, rows[max(0, start - _ROWS_ABOVE) : start + _ROWS_SEEN])
    stop = len(top) if first is None else int(np.searchsorted(top.rows, first))
    if options.header_line is None:
        header = find_header(top, stop)
    else:
        header = None if named is None else min(start, _ROWS_ABOVE)
    below = 0 if header is None else header + 1
    if first is None:
        stop = _first_part(top, below)
        first = int(top.rows[stop] if stop < len(top) else top.rows[-1] + 1)
    parts = rows[np.searchsorted(rows, first) :]
    legends = _legends(top, below, stop)
    if last is None and len(parts):
        bottom = Sample(grid, parts[-_ROWS_SEEN:], top.numeric)
        footer = _footer_length(bottom)
        parts, legends = parts[: len(parts) - footer], _legends_in_footer(bottom, footer) | legends
    header_row = None if header is None else int(top.rows[header])
    return Layout(header_row, legends, _subheadings(top, below, stop), parts)


def _row_at(grid: Grid, options: ReadOptions, name: str) -> int | None:
    line: int | None = getattr(options, name)
    if not line:
        return None
    row = bisect_left(range(len(grid)), line, key=grid.line)
    if row == len(grid):
        raise InputError(f"{name} is {line}, but the file ends before that line", field=name)
    return row


def _first_part(top: Sample, below: int) -> int:
    """Even a row without a known label is no part, if one of units or limits soon follows it."""
    first = below
    for index in range(below, len(top)):
        label = top.label(index)
        is_legend = label is not None and label[0] != "aside" and top.regular[index + 1 :].any()
        if is_legend or (index == first and (label or top.is_subheading(index) or top.is_captioned(index))):
            first = index + 1
        elif index >= first + RUN - 1:
            break
    return first


def _legends(top: Sample, below: int, stop: int) -> dict[RowLabel, tuple[int, int]]:
    """Rows under the header come first. Above it, only a row of full length is one: `Units,120` is a detail."""
    above = [index for index in range(below - 2, -1, -1) if 2 * top.grid.lengths[top.rows[index]] > top.width]
    legends: dict[RowLabel, tuple[int, int]] = {}
    for index in [*range(below, stop), *above]:
        label = top.label(index)
        if label and label[0] != "aside":
            legends.setdefault(label[0], (int(top.rows[index]), label[1]))
    return legends


def _legends_in_footer(bottom: Sample, length: int) -> dict[RowLabel, tuple[int, int]]:
    """Under the parts, `Max` is a statistic, and only the likes of `USL` are limits."""
    labelled = ((index, bottom.label(index)) for index in range(len(bottom) - length, len(bottom)))
    return {
        label[0]: (int(bottom.rows[index]), label[1])
        for index, label in labelled
        if label and label[0] != "unit" and is_sure_label(bottom.cells(index)[label[1]])
    }


def _subheadings(top: Sample, below: int, stop: int) -> list[int]:
    """The row just above the header counts if it may fill the header's gaps."""
    has_gaps = below >= 2 and not top.follows_gap(below - 1) and "" in top.cells(below - 1)
    near = [*range(below, stop), *([below - 2] if has_gaps else [])]
    return [int(top.rows[i]) for i in near if not top.label(i) and top.is_subheading(i)]


def _footer_length(bottom: Sample) -> int:
    """How many of the last rows are a summary: they start with a label or a stray line, and hold no part."""
    length = 0
    for index in reversed(range(len(bottom))):
        unexplained = len(bottom) - index - length
        if bottom.is_part(index) or (not bottom.regular.any() and unexplained > RUN):
            break
        if bottom.label(index) or bottom.is_captioned(index) or _is_stray(bottom, index):
            length = len(bottom) - index
    return length


def _is_stray(bottom: Sample, index: int) -> bool:
    """A lone sentence, or the top of another table after a blank line."""
    if bottom.width == 1 or not bottom.filled[index]:
        return False
    if bottom.filled[index] == 1 and bottom.words[0, index] and bottom.numeric.sum() > 1:
        return len(bottom.cells(index)[0].split()) > 2 or bottom.follows_gap(index)
    return bottom.follows_gap(index) and bool(2 * bottom.misfits[index] >= bottom.filled[index])
