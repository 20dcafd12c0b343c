"""Candidate cuts, and the choice of the best.

A candidate lies between two neighbouring values of a test, unless all the rows at both values are of one class.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bytes, Floats, Indices, Ints
from lotwise.contexts.sweep import (
    CUT_FOLLOWS,
    ENDS_LOW,
    PLAIN,
    ROW_SHIFT,
    SAME_WIDTH,
    STARTS_HIGH,
    Halves,
    best_gains,
    halves_of,
    widest_gaps,
)
from lotwise.kernels import kernel
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Column, Table

_CHUNK_READINGS = 1 << 18


class Gap(NamedTuple):
    """Neighbouring values of a test."""

    column: str
    low: float
    high: float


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
        tests, positions = np.nonzero(self._entries & CUT_FOLLOWS)
        return [self._gap(test, position) for test, position in zip(tests.tolist(), positions.tolist(), strict=True)]

    def count(self) -> int:
        return int(np.count_nonzero(self._entries & CUT_FOLLOWS))

    def _gap(self, test: int, position: int) -> Gap:
        low, high = self._readings[test, self._entries[test, position : position + 2] >> ROW_SHIFT].tolist()
        return Gap(self._names[test], low, high)

    def restore_rows(self) -> None:
        """Call before `best` gets rows that its last blocks did not have."""
        self._live = self._entries

    def best(self, blocks: Sets) -> Gap | None:
        """The candidate that separates the most pairs, if any does.

        Ties go to the widest gap relative to its test's range, then to the first name, then to the lowest gap.
        """
        halves = halves_of(blocks)
        rows = int(np.count_nonzero(np.diff(halves.offsets)))
        if not rows or not self._names:
            return None
        if rows <= 0.7 * len(self._live[0]):
            self._live = _without_finished_rows(self._live, halves.offsets, rows)
        gains = self._best_gains(halves)
        if not gains.max():
            return None
        tied = np.flatnonzero(gains == gains.max())
        widths, positions = widest_gaps(self._entries, self._readings, tied, halves, gains.max())
        widest = np.flatnonzero(widths >= widths.max() * SAME_WIDTH).tolist()
        chosen = min(widest, key=lambda index: self._names[tied[index]])
        return self._gap(tied[chosen], positions[chosen])

    def _best_gains(self, halves: Halves) -> Ints:
        chunk = max(1, 4 * _CHUNK_READINGS // len(halves.of_row))

        def sweep(start: int) -> Ints:
            self._run.check()
            return best_gains(self._live[start : start + chunk], halves)

        return np.concatenate(list(self._run.map(sweep, range(0, len(self._names), chunk))))


def _readings_and_kinds(table: Table, tests: Sequence[Column]) -> tuple[Floats, Bytes]:
    """The values to sort by, and each reading's flags. There are no flags when nothing is censored."""
    readings = table.readings(tests)
    censored = {index: table.censored[test.name] for index, test in enumerate(tests) if test.name in table.censored}
    if not censored:
        return readings, np.empty((0, 0), np.uint8)
    readings, kinds = readings.copy(), np.full(readings.shape, PLAIN, np.uint8)
    for index, bounds in censored.items():
        readings[index, bounds.below] = np.nextafter(readings[index, bounds.below], -np.inf)
        kinds[index, bounds.below], kinds[index, bounds.above] = ENDS_LOW, STARTS_HIGH
    return readings, kinds


@kernel
def _mark_entries(keys: Floats, orders: Ints, kinds: Bytes, classes: Indices, entries: Indices) -> None:
    for test in range(len(keys)):
        order, key, marked = orders[test], keys[test], entries[test]
        start, previous, value, label = 0, -1, -np.inf, -1  # the run of equal values; a mix of classes is -1
        for position in range(len(order)):
            row = order[position]
            kind = 0 if key[row] == np.inf else kinds[test, row] if len(kinds) else PLAIN
            marked[position] = row << ROW_SHIFT | kind
            if key[row] != value:
                start, previous, value, label = position, label, key[row], classes[row]
            elif classes[row] != label:
                label = -1
            if start:
                marked[start - 1] |= CUT_FOLLOWS * ((kind != 0) & ((label != previous) | (label < 0)))


@kernel
def _without_finished_rows(entries: Indices, offsets: Ints, rows: int) -> Indices:
    """Drop the rows that are in no block. A cut that followed one of them now follows the row before."""
    live = np.empty((len(entries), rows), np.int32)
    kept = np.zeros(rows + 2, np.int32)
    for test in range(len(entries)):
        count = 0
        for entry in entries[test]:
            kept[count + 1] = entry
            count += offsets[(entry >> ROW_SHIFT) + 1] > offsets[entry >> ROW_SHIFT]
            kept[count] |= entry & CUT_FOLLOWS
        for position in range(rows):
            live[test, position] = kept[position + 1]
    return live
