"""Cuts that pay for themselves, after Fayyad and Irani's multi-interval discretisation (1993).

A test's range is cut where that tells most about the class, and each side is then cut in turn. A cut stands only if
it saves more bits on the classes than it takes to describe.
"""

import math

import numpy as np

from lotwise.arrays import Floats, Ints
from lotwise.contexts.attributes import number_tests
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.support_set import Cut
from lotwise.kernels import kernel, lean_step
from lotwise.run import Run
from lotwise.tables.table import Table

_CHUNK_READINGS = 1 << 20


def entropy_cuts(table: Table, labels: Ints, most: int, run: Run) -> list[Cut]:
    """The cuts that save the most bits, best first.

    >>> from lotwise.tables.build import table_of
    >>> entropy_cuts(table_of({"T1": [1, 2, 2, 8, 9, 9]}), np.array([0, 0, 0, 1, 1, 1]), 5, Run())
    [Cut(column='T1', value=5.0, pairs=None)]
    """
    tests, size = number_tests(table), max(1, _CHUNK_READINGS // len(table))
    counts = np.arange(len(table) + 1, dtype=np.float64)
    weights = counts * np.log2(np.maximum(counts, 1))  # n log n, so that the sweep takes no logarithms
    found: list[tuple[float, str, float, float]] = []
    for start in range(0, len(tests), size):
        run.check()
        readings = table.readings(tests[start : start + size])
        order = np.argsort(readings, axis=1)
        values, gains = np.take_along_axis(readings, order, axis=1), np.zeros(readings.shape)
        known = np.count_nonzero(~np.isnan(values), axis=1).astype(np.int64)
        _cut_tests(values, labels[order], known, weights, np.zeros((2, labels.max() + 1), np.int64), gains)
        for test, at in np.argwhere(gains).tolist():
            low, high = values[test, at - 1 : at + 1].tolist()
            found.append((-round(gains.item(test, at), 6), tests[start + test].name, low, high))
    return [Cut(name, short_decimal(low, high), None) for _, name, low, high in sorted(found)[:most]]


@lean_step
def _count(labels: Ints, start: int, stop: int, counts: Ints, weights: Floats) -> tuple[float, int]:
    """Fill in the counts by class. Returns the bits that it takes to name these rows' classes, and how many occur."""
    for label in range(len(counts)):
        counts[label] = 0
    for position in range(start, stop):
        counts[labels[position]] += 1
    bits, kinds = weights[stop - start], 0
    for count in counts:
        bits -= weights[count]
        kinds += count > 0
    return bits, kinds


@lean_step
def _best_cut(values: Floats, labels: Ints, start: int, stop: int, counts: Ints, weights: Floats) -> tuple[int, float]:
    """The first position above the best cut, and the bits that it saves; 0 bits if it doesn't pay."""
    below, above = counts[0], counts[1]
    _count(labels, start, start, below, weights)
    whole, kinds = _count(labels, start, stop, above, weights)
    best, gain, moved = start, 0.0, 0.0
    for at in range(start + 1, stop):
        label = labels[at - 1]
        moved += weights[below[label] + 1] - weights[below[label]] + weights[above[label] - 1] - weights[above[label]]
        below[label] += 1
        above[label] -= 1
        saved = moved + weights[stop - start] - weights[at - start] - weights[stop - at]
        if values[at] > values[at - 1] and saved > gain + 1e-9:
            best, gain = at, saved
    if best == start:
        return best, 0.0
    cost = math.log2((stop - start - 1) * (3.0**kinds - 2)) - kinds * whole / (stop - start)
    for first, last in ((start, best), (best, stop)):
        bits, kinds = _count(labels, first, last, below, weights)
        cost += kinds * bits / (last - first)
    return best, gain if gain > cost else 0.0


@kernel
def _cut_tests(values: Floats, labels: Ints, known: Ints, weights: Floats, counts: Ints, gains: Floats) -> None:
    """Each test is sorted, with its `known` readings first. A range runs to the next cut that is marked in `gains`."""
    for test in range(len(values)):
        start, stop = 0, known[test]
        while start < known[test]:
            at, gain = _best_cut(values[test], labels[test], start, stop, counts, weights)
            if gain:
                gains[test, at], stop = gain, at
                continue
            start, stop = stop, stop + 1
            while stop < known[test] and not gains[test, stop]:
                stop += 1
