"""Delimited text split into cells (RFC 4180), without copying it and without a Python object for each cell.

A cell is a span of the bytes. Rows may differ in length, and end in LF, CRLF or CR.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from lotwise.arrays import Bytes, Indices, Ints
from lotwise.errors import InputError
from lotwise.kernels import kernel, lowest_bit, popcount, step
from lotwise.tables.options import Capacity
from lotwise.tables.text.machine import BLOCK, equal_bytes, pointer

LF, CR, SPACE, QUOTE, EQUALS = b'\n\r "='


@dataclass(frozen=True, eq=False)
class Grid:
    """Row `r` has the cells `firsts[r]` up to `firsts[r + 1]`. Cell `c` starts at byte `bounds[c]`.

    >>> grid = Grid.split(b'a, "b,c"\\r\\n1', b",", Capacity())
    >>> grid.row(0), grid.row(1)
    (['a', 'b,c'], ['1'])
    """

    data: Bytes
    bounds: Indices
    firsts: Indices
    delimited: bool  # each cell is followed by one separating byte, and may be quoted
    sheet: bool = False  # lines are a worksheet's rows, whatever line breaks its cells hold

    @classmethod
    def split(cls, text: bytes, delimiter: bytes, capacity: Capacity) -> "Grid":
        data = np.frombuffer(text, np.uint8)
        separators, lines = _count(data, delimiter[0])
        # A header is no part of the data's cells. The exact count is checked once the layout is known.
        capacity.check_cells(separators + lines - capacity.columns)
        bounds, firsts = np.zeros(separators + lines + 2, np.int32), np.zeros(lines + 2, np.int32)
        cells, rows, open_quote = _split(data, delimiter[0], bounds, firsts)
        if open_quote >= 0:
            line = _count(data[:open_quote], LF)[1] + 1
            raise InputError(f"line {line} opens a quote that is not closed; is the file cut short?", line=line)
        return cls(data, bounds[: cells + 1], firsts[: rows + 1], delimited=True)

    @classmethod
    def of_columns(cls, columns: Sequence[pa.Array]) -> "Grid":
        """Arrow strings of one length as the columns of a grid. A null is a blank."""
        rows, width = len(columns[0]), len(columns)
        by_row = np.arange(rows * width, dtype=np.int32).reshape(width, rows).T.ravel()
        _, offsets, text = pa.concat_arrays(columns).fill_null("").take(by_row).buffers()
        data = np.frombuffer(text, np.uint8)
        data.setflags(write=False)
        bounds = np.frombuffer(offsets, np.int32, rows * width + 1).copy()
        return cls(data, bounds, np.arange(rows + 1, dtype=np.int32) * width, delimited=False)

    def __len__(self) -> int:
        return len(self.firsts) - 1

    @cached_property
    def lengths(self) -> Indices:
        """The cells in each row."""
        return np.diff(self.firsts)

    @cached_property
    def widths(self) -> Indices:
        """The cells in each row up to its last one that is not blank."""
        widths = np.empty(len(self), np.int32)
        _measure(self.data, self.bounds, self.firsts, self.delimited, widths)
        return widths

    def line(self, row: int) -> int:
        """Where a row starts, counting from 1."""
        if self.sheet or not self.delimited:
            return int(row) + 1
        return _count(self.data[: self.bounds[self.firsts[row]]], LF)[1] + 1

    def texts(self, cells: Indices) -> pa.Array:
        """These cells as Arrow strings, trimmed and unquoted. Cell -1 is blank."""
        offsets, text = _gather(self.data, self.bounds, self.delimited, cells)
        return pa.StringArray.from_buffers(len(cells), pa.py_buffer(offsets), pa.py_buffer(text))

    def column(self, column: int, rows: Ints) -> pa.Array:
        return self.texts(np.where(self.lengths[rows] > column, self.firsts[rows] + np.int32(column), np.int32(-1)))

    def row(self, row: int, most: int | None = None) -> list[str]:
        """A row's cells up to its last one that is not blank."""
        first, width = self.firsts[row], self.widths[row]
        cells: list[str] = self.texts(np.arange(first, first + min(width, most or width), dtype=np.int32)).to_pylist()
        return cells


@step
def _find(data: Bytes, size: int, at: int, byte: int) -> np.uint64:
    """A bit for each byte of the block from `at` that equals `byte`."""
    if at + BLOCK <= size:
        return np.uint64(equal_bytes(data, at, byte))
    found = np.uint64(0)
    for offset in range(size - at):
        found |= np.uint64(data[at + offset] == byte) << np.uint64(offset)
    return found


@step
def _breaks(data: Bytes, size: int, at: int, delimiter: int) -> tuple[np.uint64, np.uint64]:
    """The delimiters and the line ends in a block. Of a run of spaces, and of CR LF, the last byte counts."""
    separators = _find(data, size, at, delimiter)
    if delimiter == SPACE:
        separators &= ~_find(data, size, at + 1, SPACE)
    return separators, _find(data, size, at, LF) | (_find(data, size, at, CR) & ~_find(data, size, at + 1, LF))


@kernel
def _count(text: Bytes, delimiter: int) -> tuple[int, int]:
    """The delimiters and the line ends, quoted ones included."""
    separators = lines = 0
    for at in range(0, len(text), BLOCK):
        in_block = _breaks(pointer(text), len(text), at, delimiter)
        separators += popcount(in_block[0])
        lines += popcount(in_block[1])
    return separators, lines


@step
def _only_spaces(data: Bytes, start: int, stop: int) -> bool:
    while stop > start and data[stop - 1] == SPACE:
        stop -= 1
    return stop == start


@step
def _past_quoted(data: Bytes, size: int, start: int, delimiter: int) -> int:
    """The end of the quoted cell at `start`; `start` if its quotes are mere text; -1 if it never ends."""
    at, broken = start + 1, False
    while at < size:
        broken |= data[at] == LF or data[at] == CR
        at += 1
        if data[at - 1] != QUOTE:
            continue
        if at < size and data[at] == QUOTE:
            at += 1
            continue
        while at < size and data[at] == SPACE and delimiter != SPACE:
            at += 1
        if at == size or data[at] == delimiter or data[at] == LF or data[at] == CR:
            return at
        return -1 if broken else start
    return -1


@kernel
def _split(text: Bytes, delimiter: int, bounds: Indices, firsts: Indices) -> tuple[int, int, int]:
    """Fill `bounds` and `firsts`. Returns the cells, the rows, and where a quote was left open or -1."""
    data, size, starts = pointer(text), len(text), pointer(bounds)
    following = cells = rows = 0
    while following < size:
        block, following = following, following + BLOCK
        separators, line_ends = _breaks(data, size, block, delimiter)
        marks = separators | line_ends | _find(data, size, block, QUOTE)
        while marks:
            at = block + lowest_bit(marks)
            marks &= marks - np.uint64(1)
            if data[at] == QUOTE:
                end = _past_quoted(data, size, at, delimiter) if _only_spaces(data, starts[cells], at) else at
                if end < 0:
                    return cells, rows, at
                if end > at:
                    following = end
                    break
            elif data[at] != SPACE or not _only_spaces(data, starts[cells], at):
                cells += 1
                starts[cells] = at + 1
                if data[at] != delimiter:
                    rows += 1
                    firsts[rows] = cells
    if starts[cells] < size or cells > firsts[rows]:  # the last line has no end
        cells, rows = cells + 1, rows + 1
        starts[cells], firsts[rows] = size + 1, cells
    return cells, rows, -1


@step
def _trimmed(data: Bytes, start: int, stop: int) -> tuple[int, int]:
    while start < stop and data[start] <= SPACE:
        start += 1
    while start < stop and data[stop - 1] <= SPACE:
        stop -= 1
    return start, stop


@step
def span(data: Bytes, bounds: Indices, cell: int, delimited: bool) -> tuple[int, int, bool]:
    """Where a cell's content starts and stops, and whether it was quoted. Excel keeps zeros by writing ="007"."""
    start, stop = _trimmed(data, bounds[cell] + 0, bounds[cell + 1] - delimited)
    if delimited and stop - start >= 2 and data[stop - 1] == QUOTE:
        opening = start + (data[start] == EQUALS)
        if data[opening] == QUOTE and opening < stop - 1:
            start, stop = _trimmed(data, opening + 1, stop - 1)
            return start, stop, True
    return start, stop, False


@kernel
def _measure(data: Bytes, bounds: Indices, firsts: Indices, delimited: bool, widths: Indices) -> None:
    for row in range(len(widths)):
        width = firsts[row + 1] - firsts[row]
        while width > 0:
            start, stop, _ = span(pointer(data), pointer(bounds), firsts[row] + width - 1, delimited)
            if start < stop:
                break
            width -= 1
        widths[row] = width


@kernel
def _gather(data: Bytes, bounds: Indices, delimited: bool, cells: Indices) -> tuple[Indices, Bytes]:
    size = 0
    for cell in cells:
        size += bounds[cell + 1] - bounds[cell] if cell >= 0 else 0
    offsets, text = np.empty(len(cells) + 1, np.int32), np.empty(size, np.uint8)
    offsets[0] = size = 0
    for index in range(len(cells)):
        if cells[index] >= 0:
            at, stop, quoted = span(pointer(data), pointer(bounds), cells[index], delimited)
            while at < stop:
                text[size] = data[at]
                size += 1
                at += 2 if quoted and data[at] == QUOTE and data[at + 1] == QUOTE else 1
        offsets[index + 1] = size
    return offsets, text
