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

import numpy as np
from scipy import sparse

from lotwise.arrays import Floats, Indices, Ints
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily
from lotwise.covers.greedy import Choice, best_first
from lotwise.covers.meter import Meter, spent
from lotwise.kernels import kernel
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


def _sizes_along(columns: Sets, rows: Sets, meter: Meter) -> Floats:
    sizes = np.zeros(len(columns.members))
    _fill_sizes(columns.offsets, columns.members, rows.offsets, rows.members, sizes, meter)
    return sizes


@kernel
def _fill_sizes(
    column_offsets: Ints, column_members: Indices, offsets: Ints, members: Indices, sizes: Floats, meter: Meter
) -> None:
    overlaps = np.zeros(len(column_offsets) - 1, np.int64)  # of the current column with each other one
    for column in range(len(overlaps)):
        start, stop = column_offsets[column], column_offsets[column + 1]
        if spent(meter):
            return
        for row in column_members[start:stop]:
            for position in range(offsets[row], offsets[row + 1]):
                overlaps[members[position]] += 1
        visited = 0
        for cell in range(start, stop):
            row, ones = column_members[cell], 0
            for position in range(offsets[row], offsets[row + 1]):
                ones += overlaps[members[position]]
            sizes[cell] = ones / ((offsets[row + 1] - offsets[row]) * (stop - start))
            visited += offsets[row + 1] - offsets[row]
        if visited > len(overlaps):
            for other in range(len(overlaps)):
                overlaps[other] = 0
        else:
            for row in column_members[start:stop]:
                for position in range(offsets[row], offsets[row + 1]):
                    overlaps[members[position]] = 0
        meter.left[0] -= 2 * visited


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
