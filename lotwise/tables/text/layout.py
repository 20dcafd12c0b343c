"""Which rows of a grid are the header, units and limits, parts, and other things.

The columns that mostly hold numbers show where the parts are. The header is the row above them that names the most
columns. Rows between the two, and rows after the last part, are told by their labels.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from lotwise.arrays import Bools, Ints
from lotwise.errors import InputError
from lotwise.tables.options import ReadOptions
from lotwise.tables.text.decimals import WORD, parse_cells
from lotwise.tables.text.grid import Grid
from lotwise.tables.text.quantities import known_unit, quantity
from lotwise.tables.vocabulary import MISSING_NUMBER, RowLabel, is_sure_label, meaning, row_label

_ROWS_SEEN, _COLUMNS_SEEN = 400, 48  # at each end of the file
_RUN = 3  # this many parts in a row show that the data has begun
_CANDIDATES = 12


@dataclass
class Layout:
    header: int | None
    parts: Ints
    legends: dict[RowLabel, tuple[int, int]] = field(default_factory=dict)  # the row, and its label's column or -1
    subheadings: list[int] = field(default_factory=list)  # further rows of names or units


class Sample:
    """Some rows of a grid, with the kind of each of their first cells. Methods take an index into `rows`."""

    def __init__(self, grid: Grid, rows: Ints, numeric: Bools | None = None) -> None:
        self.grid, self.rows = grid, rows
        widths = grid.widths[rows]
        distinct, counts = np.unique(widths, return_counts=True)
        self.width = int(distinct[np.argmax(counts * distinct.astype(np.float64) ** 2)])
        seen = min(int(widths.max()), _COLUMNS_SEEN) if numeric is None else len(numeric)
        self.values, kinds = parse_cells(grid, rows, seen, MISSING_NUMBER)
        self.words, self.numbers = kinds == WORD, (kinds > 0) & (kinds != WORD)
        self.numeric = self._numeric_columns(np.flatnonzero(2 * widths > self.width)) if numeric is None else numeric
        self.filled = (kinds > 0).sum(axis=0)
        self.misfits = self.words[self.numeric].sum(axis=0)  # words where numbers belong
        self.regular = (2 * self.numbers[self.numeric].sum(axis=0) > self.numeric.sum()) & (self.misfits == 0)
        self.cells = cache(lambda index: grid.row(rows[index], seen))

    def _numeric_columns(self, wide: Ints) -> Bools:
        def mostly_numbers(among: Ints) -> Bools:
            numbers = self.numbers[:, among].sum(axis=1)
            return np.asarray((numbers > 0) & (numbers >= self.words[:, among].sum(axis=1)))

        return mostly_numbers(wide) | mostly_numbers(wide[len(wide) // 2 :])

    def named(self, index: int) -> list[tuple[int, str]]:
        """A row's words, each with its column."""
        return [(column, self.cells(index)[column]) for column in np.flatnonzero(self.words[:, index]).tolist()]

    def label(self, index: int) -> tuple[RowLabel, int] | None:
        """What a row is labelled as, and in which column. A label stands before or after all else in its row."""
        if not self.words[:, index].any():
            return None
        filled = np.flatnonzero(self.words[:, index] | self.numbers[:, index])
        for column, cell in self.named(index):
            label = row_label(cell) if column in (filled[0], filled[-1]) else None
            if label and (is_sure_label(cell) or self._stands_out(column, index)):
                return label, column
        first = self.cells(index)[filled[0]]
        remark = first.startswith(("#", "//", "```", "~~~")) and self.filled[index] * 2 <= max(self.width, 2)
        is_aside = self.words[filled[0], index] and (remark or first.endswith(":"))
        return ("aside", int(filled[0])) if is_aside else None

    def _stands_out(self, column: int, index: int) -> bool:
        """Whether a word is unlike the rest of its column: `Max` amid serial numbers, but not amid first names."""
        if self.numeric[column] or self.filled[index] * 2 <= min(self.width, len(self.numeric)):
            return bool(self.numeric.any())
        texts = self.grid.column(column, self.rows).to_pylist()
        return 2 * sum(not text or any(map(str.isdigit, text)) for text in texts) > len(texts)

    def is_part(self, index: int) -> bool:
        if not self.regular[index] or self.label(index):
            return False
        return all(meaning(cell) not in ("serial", "id") for _, cell in self.named(index))

    def follows_gap(self, index: int) -> bool:
        return bool(index and self.rows[index] > self.rows[index - 1] + 1)

    def is_subheading(self, index: int) -> bool:
        """Whether a row holds only further names or units."""
        if self.numbers[:, index].any() or not self.numeric.any():
            return False
        words = self.named(index)
        if any(meaning(cell) in ("serial", "place", "bin") for _, cell in words):
            return True
        misfits = {cell.strip("()[]") for column, cell in words if self.numeric[column]}
        return not any(map(quantity, misfits)) and (len(misfits) > 1 or any(map(known_unit, misfits)))


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    first, last = (_row_at(grid, options, name) for name in ("first_data_line", "last_data_line"))
    rows = np.flatnonzero(grid.widths[: None if last is None else last + 1])
    if not len(rows):
        raise InputError("the file is empty: it has only blank lines or separators")
    header = _row_at(grid, options, "header_line")
    start = 0 if header is None else int(np.searchsorted(rows, header))
    if header is not None and header not in rows[start : start + 1]:
        raise InputError(f"line {options.header_line} is blank, or after the data", field="header_line")
    top = Sample(grid, rows[max(0, start - _CANDIDATES) : start + _ROWS_SEEN])
    if options.header_line is None:
        header = _find_header(top, len(top.rows) if first is None else int(np.searchsorted(top.rows, first)))
    layout = Layout(header, rows)
    begin = _read_legends(top, layout, first)
    parts = rows[rows >= begin]
    if last is None and len(parts):
        parts = parts[: len(parts) - _footer_length(Sample(grid, parts[-_ROWS_SEEN:], top.numeric))]
    layout.parts = parts
    return layout


def _row_at(grid: Grid, options: ReadOptions, name: str) -> int | None:
    line: int | None = getattr(options, name)
    if not line:
        return None
    row = bisect_left(range(len(grid)), line, key=grid.line)
    if row == len(grid):
        raise InputError(f"{name} is {line}, but the file ends before that line", field=name)
    return row


def _find_header(top: Sample, stop: int) -> int | None:
    """The header's row in the grid, if there is one among the first `stop` of the sample."""
    if not top.numeric.any():
        return _header_of_text(top, stop)
    run = 0
    for index in range(stop):
        run = run + 1 if top.is_part(index) else 0
        if run == _RUN:
            stop = index + 1
            break
    stop -= run
    promise = (top.misfits + top.filled)[:stop]
    candidates = [
        index for index in np.argsort(-promise, kind="stable")[:_CANDIDATES].tolist() if _may_head(top, index)
    ]
    if not candidates:
        return int(top.rows[stop]) if stop < len(top.rows) and _numbers_are_names(top, stop) else None
    # Of two rows that name as much, the first is the header, unless a blank line parts them.
    blocks = np.cumsum(np.diff(top.rows, prepend=top.rows[0]) > 1)
    return int(top.rows[max(candidates, key=lambda index: (_naming(top, index), blocks[index], -index))])


def _may_head(top: Sample, index: int) -> bool:
    """A row that differs from a part only by a stray word or a gap is no header."""
    words = [cell for _, cell in top.named(index)]
    if not words:
        return False
    if any(map(meaning, words)):
        return True
    numbers = top.numbers[top.numeric, index].sum()
    return bool(top.misfits[index] >= numbers or _numbers_are_names(top, index))


def _naming(top: Sample, index: int) -> float:
    """How much a row looks like the names of the columns."""
    cells, words = top.cells(index)[: top.width], top.named(index)
    names = {cell for column, cell in words if top.numeric[column] and not quantity(cell) and not cell.endswith(":")}
    meanings = {meaning(cell) for _, cell in words}
    score = len(set(cells) - {""}) + len(names) + 1.5 * bool(meanings & {"serial", "id"})
    label = top.label(index)
    return score / 2 if label and len(meanings - {None}) < 2 and label[0] != "aside" else score


def _numbers_are_names(top: Sample, index: int) -> bool:
    """Whether a row of numbers heads the others: test numbers that rise, or items over 0s and 1s."""
    names, below = top.values[top.numeric, index], top.values[top.numeric, index + 1 :]
    named = ~np.isnan(names)
    names, below = names[named], below[named]
    if len(set(names.tolist())) < len(names) or not below.size:
        return False
    if np.any(names > 1) and not np.any((below > 1) | (below < 0) | (below % 1 > 0)):
        return True
    rising = np.all(np.diff(below, axis=0) > 0, axis=0)
    steady = np.all(names % 1 == 0) or len(names) > _CANDIDATES
    return bool(len(names) >= _RUN and steady and np.all(np.diff(names) > 0) and not rising.any())


def _header_of_text(top: Sample, stop: int) -> int | None:
    """With no numbers to go by, the header is the first row that is too full for a title."""
    width = min(top.width, _COLUMNS_SEEN)
    for index in range(stop):
        cells = top.cells(index)
        label = top.label(index)
        is_full = 2 * (len(set(cells)) if cells and not cells[0] else len(set(cells) - {""})) > width
        stands_apart = index + 2 < stop and top.follows_gap(index + 1) and len(cells) < width
        if is_full and not stands_apart and (label is None or label[0] != "aside"):
            return int(top.rows[index])
    return int(top.rows[0]) if stop else None


def _read_legends(top: Sample, layout: Layout, first: int | None) -> int:
    """Note the rows of units, limits and further names around the header. Returns the first part's row."""
    below = 0 if layout.header is None else int(np.searchsorted(top.rows, layout.header)) + 1
    begin = below if first is None else int(np.searchsorted(top.rows, first))
    if first is None:
        # An unknown row is no part either, if a row of limits or units is still to come.
        for index in range(below, len(top.rows)):
            label = top.label(index)
            if (index == begin and (label or top.is_subheading(index))) or (label and label[0] != "aside"):
                begin = index + 1
            elif index >= begin + _RUN - 1:
                break
    for index in [*range(below, begin), *range(below - 2, -1, -1)]:
        label = top.label(index)
        if label and label[0] != "aside" and (index >= below or 2 * top.grid.lengths[top.rows[index]] > top.width):
            layout.legends.setdefault(label[0], (int(top.rows[index]), label[1]))
        elif not label and index >= below - 2 and top.is_subheading(index):
            layout.subheadings.append(int(top.rows[index]))
    return int(top.rows[begin] if begin < len(top.rows) else top.rows[-1] + 1) if first is None else first


def _footer_length(bottom: Sample) -> int:
    """How many of the last rows are a summary: they start with a label or a stray line, and hold no part."""
    length = 0
    for index in reversed(range(len(bottom.rows))):
        if bottom.is_part(index) or (not bottom.numeric.any() and len(bottom.rows) - index > length + _RUN):
            break
        first = bottom.cells(index)[:1]
        sentence = bottom.filled[index] == 1 and bottom.width > 1 and bool(bottom.words[0, index]) and " " in first[0]
        apart = bottom.follows_gap(index) and bottom.width > 1 and 2 * bottom.misfits[index] >= bottom.filled[index] > 0
        if sentence or apart or bottom.label(index):
            length = len(bottom.rows) - index
        elif 2 * bottom.filled[index] > bottom.width and not bottom.misfits[index] and not length:
            break
    return length
