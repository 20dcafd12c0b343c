"""Concise (Mouakher and others, "Conceptual Coverage Driven by Essential Concepts", 2021).

A cell's pseudo-concept is the rectangle that its row and its column span, and its size is the share of ones in it.
Cells are visited by falling size, and each that is still bare brings in its attribute's concept, which has the best
bond of those around it. A size of 1 marks an essential concept, so these come first.

>>> from lotwise.covers.meter import meter_for
>>> from lotwise.run import Run
>>> table_2 = Context.from_transactions(["ad", "bc", "ad", "abcd", "ae", "ae"])
>>> [([table_2.attributes[a] for a in intent], gain) for intent, gain in concise(table_2, meter_for(Run()))]
[(['b', 'c'], 4), (['a', 'd'], 6), (['a', 'e'], 4)]
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lotwise.arrays import Floats, Indices, Ints, Words
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily
from lotwise.covers.greedy import Choice, best_first
from lotwise.covers.meter import Meter, spent
from lotwise.kernels import kernel, lean_step
from lotwise.sets import Sets


def concise(context: Context, meter: Meter) -> Iterator[Choice]:
    """Choices in the context's own attributes."""
    columns, rows = context.columns, SetFamily(context.rows)
    sizes = pseudo_concept_sizes(context, meter)  # a cell's becomes 0 once it is covered

    def largest_size(attribute: int) -> float:
        return float(sizes[columns.offsets[attribute] : columns.offsets[attribute + 1]].max(initial=0))

    for attribute in best_first(len(columns), largest_size, meter):
        intent = rows.intersections(columns.slice(attribute, attribute + 1)).members
        yield Choice(intent, _strike(columns.offsets, columns.members, sizes, columns[attribute], intent))


def pseudo_concept_sizes(context: Context, meter: Meter) -> Floats:
    """Equation 8 for each cell, in the order of `context.columns.members`.

    The size is the same for the transposed context, so the overlaps are counted on the cheaper side.
    """
    rows, columns = context.rows, context.columns
    if np.square(rows.sizes()).sum() <= np.square(columns.sizes()).sum():
        return _sizes_along(columns, rows, meter)
    by_row = sparse.csr_array((_sizes_along(rows, columns, meter), rows.members, rows.offsets), rows.sparse().shape)
    return np.asarray(by_row.tocsc().data)


class _Lines(NamedTuple):
    """`Sets` with unsigned numbers, which index an array without a test for negative ones."""

    offsets: Words
    members: NDArray[np.uint32]


def _sizes_along(columns: Sets, rows: Sets, meter: Meter) -> Floats:
    sizes = np.zeros(len(columns.members))
    along, across = (_Lines(sets.offsets.view(np.uint64), sets.members.view(np.uint32)) for sets in (columns, rows))
    _fill_sizes(along, across, sizes, meter)
    return sizes


@kernel
def _fill_sizes(columns: _Lines, rows: _Lines, sizes: Floats, meter: Meter) -> None:
    overlaps = np.zeros(len(columns.offsets) - 1, np.int32)  # of the current column with each other one
    for column in range(len(overlaps)):
        if spent(meter):
            return
        start, stop = columns.offsets[column], columns.offsets[column + 1]
        for row in columns.members[start:stop]:
            for position in range(rows.offsets[row], rows.offsets[row + 1]):
                overlaps[rows.members[position]] += 1
        for cell in range(start, stop):
            row, ones = columns.members[cell], 0
            for position in range(rows.offsets[row], rows.offsets[row + 1]):
                ones += overlaps[rows.members[position]]
            width = np.int64(rows.offsets[row + 1] - rows.offsets[row])
            sizes[cell] = ones / (width * np.int64(stop - start))
            meter.left[0] -= width
        _wipe(overlaps, rows, columns.members[start:stop])


@lean_step
def _wipe(overlaps: Indices, rows: _Lines, counted: NDArray[np.uint32]) -> None:
    """All at once, unless only a few rows were counted."""
    if 64 * len(counted) > len(overlaps):
        for column in range(len(overlaps)):
            overlaps[column] = 0
    else:
        for row in counted:
            for position in range(rows.offsets[row], rows.offsets[row + 1]):
                overlaps[rows.members[position]] = 0


@kernel
def _strike(offsets: Ints, members: Indices, sizes: Floats, extent: Indices, intent: Indices) -> int:
    """Zero the sizes of a concept's cells. Returns how many were not zero yet."""
    gain = 0
    for attribute in intent:
        cell = offsets[attribute]
        for row in extent:
            while members[cell] < row:
                cell += 1
            gain += sizes[cell] > 0
            sizes[cell] = 0
    return gain
