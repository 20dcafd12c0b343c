"""Candidate cuts, and the sweep that finds the one that separates the most pairs.

A candidate lies between two neighbouring values of a test, unless all the rows at both values are of one class.
Raising a cut through a sorted test moves one row at a time from the high side to the low side, and counts by half
block tell how many pairs that separates or rejoins. So one pass over a test gives the gain of all its candidates.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bytes, Floats, Indices, Ints
from lotwise.kernels import kernel, step
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Column, Table

# An entry of a sorted test is a row, shifted past these flags. A plain reading starts high and ends low as the cut
# rises. A gap does neither, `<0.01` only ends low, and `>5` only starts high.
_STARTS_HIGH, _ENDS_LOW, _CUT_FOLLOWS, _ROW_SHIFT = 1, 2, 4, 3
_PLAIN = _STARTS_HIGH | _ENDS_LOW
_CHUNK_READINGS = 1 << 18
_SAME_WIDTH = 1 - 1e-6  # a change of unit moves a relative width by rounding errors alone


class Gap(NamedTuple):
    """Neighbouring values of a test."""

    column: str
    low: float
    high: float


class _Halves(NamedTuple):
    """The half blocks that each row is in, and their sizes."""

    offsets: Ints
    of_row: Indices
    sizes: Ints


class Candidates:
    """The tests, each sorted once. Rows of a negative class take no part."""

    def __init__(self, table: Table, tests: Sequence[Column], classes: Indices, run: Run) -> None:
        self._names, self._run = [test.name for test in tests], run
        self._readings, self._kinds = _readings_and_kinds(table, tests)
        self._entries = np.empty(self._readings.shape, np.int32)
        self._chunk = max(1, _CHUNK_READINGS // max(len(table), 1))
        for _ in run.map(lambda start: self._sort(start, classes), range(0, len(tests), self._chunk)):
            run.check()
        self._live = self._entries

    def _sort(self, start: int, classes: Indices) -> None:
        tests = slice(start, start + self._chunk)
        # NumPy sorts several times faster without NaN.
        keys = np.fmin(np.where(classes < 0, np.inf, self._readings[tests]), np.inf)
        kinds = self._kinds[tests] if len(self._kinds) else self._kinds
        _mark_entries(keys, np.argsort(keys, axis=1), kinds, classes, self._entries[tests])

    def gaps(self) -> list[Gap]:
        """Every candidate."""
        tests, positions = np.nonzero(self._entries & _CUT_FOLLOWS)
        return [self._gap(test, position) for test, position in zip(tests.tolist(), positions.tolist(), strict=True)]

    def count(self) -> int:
        return int(np.count_nonzero(self._entries & _CUT_FOLLOWS))

    def _gap(self, test: int, position: int) -> Gap:
        low, high = self._readings[test, self._entries[test, position : position + 2] >> _ROW_SHIFT].tolist()
        return Gap(self._names[test], low, high)

    def restore_rows(self) -> None:
        """Call before `best` gets rows that its last blocks did not have."""
        self._live = self._entries

    def best(self, blocks: Sets) -> Gap | None:
        """The candidate that separates the most pairs, if any does.

        Ties go to the widest gap relative to its test's range, then to the first name, then to the lowest gap.
        """
        of_row = blocks.transposed()
        halves = _Halves(of_row.offsets, of_row.members, blocks.sizes())
        rows = np.count_nonzero(of_row.sizes())
        if not rows or not self._names:
            return None
        if rows <= 0.7 * self._live.shape[1]:
            self._live = _without_finished_rows(self._live, of_row.offsets, rows)
        gains = self._best_gains(halves)
        if not gains.max():
            return None
        tied = np.flatnonzero(gains == gains.max())
        widths, positions = _widest_gaps(self._entries, self._readings, tied, halves, gains.max())
        widest = np.flatnonzero(widths >= widths.max() * _SAME_WIDTH).tolist()
        chosen = min(widest, key=lambda index: self._names[tied[index]])
        return self._gap(tied[chosen], positions[chosen])

    def _best_gains(self, halves: _Halves) -> Ints:
        chunk = max(1, 4 * _CHUNK_READINGS // len(halves.of_row))

        def sweep(start: int) -> Ints:
            self._run.check()
            return _best_gains(self._live[start : start + chunk], halves)

        return np.concatenate(list(self._run.map(sweep, range(0, len(self._names), chunk))))


def _readings_and_kinds(table: Table, tests: Sequence[Column]) -> tuple[Floats, Bytes]:
    """The values to sort by, and each reading's flags. There are no flags when nothing is censored."""
    readings = table.readings(tests)
    censored = {index: table.censored[test.name] for index, test in enumerate(tests) if test.name in table.censored}
    if not censored:
        return readings, np.empty((0, 0), np.uint8)
    readings, kinds = readings.copy(), np.full(readings.shape, _PLAIN, np.uint8)
    for index, bounds in censored.items():
        readings[index, bounds.below] = np.nextafter(readings[index, bounds.below], -np.inf)
        kinds[index, bounds.below], kinds[index, bounds.above] = _ENDS_LOW, _STARTS_HIGH
    return readings, kinds


@kernel
def _mark_entries(keys: Floats, orders: Ints, kinds: Bytes, classes: Indices, entries: Indices) -> None:
    for test in range(len(keys)):
        order, key, marked = orders[test], keys[test], entries[test]
        start, previous, value, label = 0, -1, -np.inf, -1  # the run of equal values; a mix of classes is -1
        for position in range(len(order)):
            row = order[position]
            kind = 0 if key[row] == np.inf else kinds[test, row] if len(kinds) else _PLAIN
            marked[position] = row << _ROW_SHIFT | kind
            if key[row] != value:
                start, previous, value, label = position, label, key[row], classes[row]
            elif classes[row] != label:
                label = -1
            if start:
                marked[start - 1] |= _CUT_FOLLOWS * ((kind != 0) & ((label != previous) | (label < 0)))


@kernel
def _without_finished_rows(entries: Indices, offsets: Ints, rows: int) -> Indices:
    """Drop the rows that are in no block. A cut that followed one of them now follows the row before."""
    live = np.empty((len(entries), rows), np.int32)
    kept = np.zeros(rows + 2, np.int32)
    for test in range(len(entries)):
        count = 0
        for entry in entries[test]:
            kept[count + 1] = entry
            count += offsets[(entry >> _ROW_SHIFT) + 1] > offsets[entry >> _ROW_SHIFT]
            kept[count] |= entry & _CUT_FOLLOWS
        for position in range(rows):
            live[test, position] = kept[position + 1]
    return live


@kernel
def _best_gains(entries: Indices, halves: _Halves) -> Ints:
    best = np.zeros(len(entries), np.int64)
    counts, gains = np.empty((len(halves.sizes), 2), np.int32), np.empty(entries.shape[1], np.int64)
    for test in range(len(entries)):
        best[test] = _sweep(entries[test], halves, counts, gains)
    return best


@kernel
def _widest_gaps(entries: Indices, readings: Floats, tests: Ints, halves: _Halves, gain: int) -> tuple[Floats, Ints]:
    """For each of the tests, the relative width and the position of its widest gap with this gain."""
    widths, positions = np.full(len(tests), -1.0), np.zeros(len(tests), np.int64)
    counts, gains = np.empty((len(halves.sizes), 2), np.int32), np.empty(entries.shape[1], np.int64)
    for index in range(len(tests)):
        marked, values = entries[tests[index]], readings[tests[index]]
        _sweep(marked, halves, counts, gains)
        last = len(marked) - 1
        while not marked[last] & _PLAIN:
            last -= 1
        spread = values[marked[last] >> _ROW_SHIFT] - values[marked[0] >> _ROW_SHIFT]
        for position in range(last):
            if gains[position] == gain:
                gap = values[marked[position + 1] >> _ROW_SHIFT] - values[marked[position] >> _ROW_SHIFT]
                width = gap / spread if spread < np.inf else 0.0
                if width * _SAME_WIDTH > widths[index]:
                    widths[index], positions[index] = width, position
    return widths, positions


@step
def _sweep(entries: Indices, halves: _Halves, counts: Indices, gains: Ints) -> int:
    """Fill in the gain of the candidate after each entry, or 0, and return the best.

    `counts[half]` holds the rows of a half block that are on the low side and on the high side.
    """
    for half in range(len(counts)):
        counts[half, 0], counts[half, 1] = 0, halves.sizes[half]
    for entry in entries:
        if not entry & _STARTS_HIGH:
            for at in range(halves.offsets[entry >> _ROW_SHIFT], halves.offsets[(entry >> _ROW_SHIFT) + 1]):
                counts[halves.of_row[at], 1] -= 1
    gain = best = 0
    for position in range(len(entries)):
        entry = entries[position]
        leaves, enters = entry & _STARTS_HIGH, (entry & _ENDS_LOW) >> 1
        for at in range(halves.offsets[entry >> _ROW_SHIFT], halves.offsets[(entry >> _ROW_SHIFT) + 1]):
            half = halves.of_row[at]
            gain += enters * counts[half ^ 1, 1] - leaves * counts[half ^ 1, 0]
            counts[half, 0] += enters
            counts[half, 1] -= leaves
        gains[position] = gain if entry & _CUT_FOLLOWS else 0
        best = max(best, gains[position])
    return best
