"""A census of a node's child: its closure, whether it is canonical, and its rows in a numbering of their own.

The child keeps only the attributes that are frequent in it and outside its intent. First come those before its
pivot, which the canonicity test still needs, and then its candidates, by rising support.

The child's rows are gathered into one list of cells, and each later pass runs straight through that list. A loop for
each row would mispredict its end, which costs more than the row itself.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Words
from lotwise.kernels import lean_step
from lotwise.mining.loops import (
    BLOCK,
    BYTE_VALUES,
    HALF,
    LOW_HALF,
    NONE,
    Unsigned,
    copy_block,
    signed,
    sort_by_high_half,
)

_DROPPED = -1


class SparseRows(NamedTuple):
    """Row `r` is `members[starts[r]:stops[r]]`, in no order, and stands for `weights[r]` rows of the context."""

    starts: Unsigned
    stops: Unsigned
    members: Unsigned  # with BLOCK spare places at the end
    weights: Unsigned
    # By attribute.
    names: Indices  # its number in the context
    supports: Unsigned  # 0 unless it is worth trying as a pivot
    holder_starts: Unsigned  # where its rows stand in `holders`
    holder_stops: Unsigned
    holders: Unsigned


class Child(NamedTuple):
    """The outcome of a census: how much of each array of the `Census` is filled."""

    canonical: bool
    support: int
    closure: int
    rows: int
    cells: int
    earlier: int
    candidates: int
    cells_read: int


class Census(NamedTuple):
    """The child that was last looked at, and room to work. The same arrays serve for every child."""

    closure: Indices  # the names of the attributes that all its rows have
    members: Unsigned  # by cell
    owners: Unsigned  # by cell: its row
    weights: Unsigned  # by row
    names: Indices  # by the child's number for an attribute
    supports: Unsigned  # likewise
    # Room to work.
    counts: Unsigned  # by the parent's number for an attribute. All zero between censuses
    numbers: Indices  # likewise. All _DROPPED between censuses
    frequent: Unsigned
    keys: Words
    spare: Words


def census_for(root: SparseRows) -> Census:
    attributes, cells = len(root.names) + 1, len(root.members)
    return Census(
        closure=np.empty(attributes, np.int32),
        members=np.empty(cells, np.uint32),
        owners=np.empty(cells, np.uint32),
        weights=np.empty(len(root.weights), np.uint32),
        names=np.empty(attributes, np.int32),
        supports=np.empty(attributes, np.uint32),
        counts=np.zeros(attributes, np.uint32),
        numbers=np.full(attributes, _DROPPED, np.int32),
        frequent=np.empty(attributes, np.uint32),
        keys=np.empty(attributes, np.uint64),
        spare=np.empty(attributes + BYTE_VALUES, np.uint64),
    )


@lean_step
def take_census(parent: SparseRows, pivot: int, min_support: int, census: Census) -> Child:
    rows = parent.holders[parent.holder_starts[pivot] : parent.holder_stops[pivot]]
    support, cells = _gather(parent, rows, census)
    attributes = len(parent.names)
    is_crowded = cells > attributes  # then a pass over the attributes costs less than a note for each cell
    frequent = _count_all(census, cells, attributes, min_support) if is_crowded else _count(census, cells, min_support)
    canonical, closure, earlier, candidates = _classify(parent, pivot, support, frequent, census)
    if canonical and candidates:
        _number(parent, earlier, candidates, census)
    for cell in range(0 if is_crowded else cells):
        census.counts[census.members[cell]] = 0
    for attribute in range(attributes if is_crowded else 0):
        census.counts[attribute] = 0
    kept = _renumber(earlier + candidates, cells, census) if canonical and candidates else 0
    return Child(canonical, support, closure, len(rows), kept, earlier, candidates, cells)


@lean_step
def _gather(parent: SparseRows, rows: Unsigned, census: Census) -> tuple[int, int]:
    """Whole blocks are copied, and the next row overwrites the excess. Returns the support and the cells."""
    support, cells = 0, 0
    for index in range(len(rows)):
        row = rows[index]
        start, stop, place = signed(parent.starts[row]), signed(parent.stops[row]), cells
        cells += stop - start
        while place < cells:
            copy_block(parent.members, start, census.members, place)
            for lane in range(BLOCK):
                census.owners[np.uint64(place) + np.uint64(lane)] = index
            start, place = start + BLOCK, place + BLOCK
        census.weights[index] = parent.weights[row]
        support += parent.weights[row]
    return support, cells


@lean_step
def _count_all(census: Census, cells: int, attributes: int, min_support: int) -> int:
    """Count each attribute, and then list the frequent ones."""
    for cell in range(cells):
        census.counts[census.members[cell]] += census.weights[census.owners[cell]]
    frequent = NONE
    for attribute in range(attributes):
        census.frequent[frequent] = attribute
        frequent += np.uint64(census.counts[attribute] >= min_support)
    return signed(frequent)


@lean_step
def _count(census: Census, cells: int, min_support: int) -> int:
    """Count each attribute, and list it as it becomes frequent."""
    frequent = NONE
    for cell in range(cells):
        attribute = census.members[cell]
        before = signed(census.counts[attribute])
        census.counts[attribute] = after = before + census.weights[census.owners[cell]]
        census.frequent[frequent] = attribute
        frequent += np.uint64((before < min_support) & (after >= min_support))
    return signed(frequent)


@lean_step
def _classify(
    parent: SparseRows, pivot: int, support: int, frequent: int, census: Census
) -> tuple[bool, int, int, int]:
    """Part the frequent attributes into `closure`, the earlier ones in `frequent`, and the candidates in `keys`."""
    canonical, closure, earlier, candidates = True, 0, NONE, NONE
    for index in range(frequent):
        attribute = census.frequent[index]
        count = census.counts[attribute]
        # A later attribute whose rows all have the pivot can't be a canonical pivot itself.
        parent.supports[attribute] *= (count != parent.supports[attribute]) | (attribute == pivot)
        if count == support:
            canonical &= attribute >= pivot
            census.closure[closure] = parent.names[attribute]
            closure += 1
        else:
            census.frequent[earlier] = attribute
            census.keys[candidates] = np.uint64(count) << HALF | attribute
            earlier += np.uint64(attribute < pivot)
            candidates += np.uint64(attribute > pivot)
    return canonical, closure, signed(earlier), signed(candidates)


@lean_step
def _number(parent: SparseRows, earlier: int, candidates: int, census: Census) -> None:
    sort_by_high_half(census.keys, candidates, census.spare)
    for index in range(candidates):
        census.frequent[earlier + index] = census.keys[index] & LOW_HALF
    for number in range(earlier + candidates):
        attribute = census.frequent[number]
        census.numbers[attribute] = number
        census.names[number], census.supports[number] = parent.names[attribute], census.counts[attribute]


@lean_step
def _renumber(attributes: int, cells: int, census: Census) -> int:
    """Returns the number of cells that are kept."""
    kept = NONE
    for cell in range(cells):
        number = census.numbers[census.members[cell]]
        census.members[kept], census.owners[kept] = number, census.owners[cell]
        kept += np.uint64(number != _DROPPED)
    for number in range(attributes):
        census.numbers[census.frequent[number]] = _DROPPED
    return signed(kept)
