"""Close-by-One (Kuznetsov): the concepts form a tree, in which each is reached once.

A child adds a later attribute, its pivot, to its parent's intent and takes the closure. If that gains an attribute
before the pivot, the concept belongs to another subtree: this is the canonicity test.

A node's rows are lists of attributes while they are sparse, and bits as soon as those are faster.
"""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Indices
from lotwise.kernels import kernel, lean_step
from lotwise.mining.bit_rows import BitRows, has_room, make_room, width_of
from lotwise.mining.bit_search import walk_as_bits
from lotwise.mining.census import Census, Child, SparseRows, census_for, take_census
from lotwise.mining.loops import BLOCK, signed
from lotwise.mining.projection import project
from lotwise.mining.walk import FINISHED, WORK, Walk, add_attribute, enter, must_pause
from lotwise.sets import Sets

# What a run through a node's children came to, besides FINISHED or a depth at which it paused.
_NEEDS_ROOM, _SPARSE_CHILD = -2, -3
_NO_CHILD = Child(False, 0, 0, 0, 0, 0, 0, 0)
# Measured costs, in words read.
_WORK_OF_A_CELL, _WORK_OF_A_CENSUS, _WORK_OF_A_LOOP = 3, 400, 12
_MOST_WORK_OF_A_NODE = 1 << 27  # on bits. It bounds the room that they take, and the wait for a pause


@dataclass(frozen=True, eq=False)
class Root:
    """Where every walk starts: the top concept if that is sparse, else a stand-in whose only child is the top."""

    rows: SparseRows
    intent: Indices
    support: int
    is_top: bool
    pivots: int


def root_of(rows: Sets, min_support: int) -> Root:
    stand_in = _stand_in(rows)
    census = census_for(stand_in)
    top, as_bits = _census_of_top(stand_in, min_support, census)
    if as_bits or not top.candidates:
        return Root(stand_in, census.closure[:0], len(rows), False, 1)
    return Root(project(top, census), census.closure[: top.closure], len(rows), True, top.candidates)


def _stand_in(rows: Sets) -> SparseRows:
    """The context, with its attributes numbered from 1. Pivot 0 selects all rows."""
    offsets = rows.offsets.astype(np.uint32)
    members = np.zeros(len(rows.members) + BLOCK, np.uint32)
    np.add(rows.members, 1, out=members[:-BLOCK].view(np.int32))
    all_rows = np.zeros(rows.universe + 1, np.uint32)
    all_rows[0] = len(rows)
    return SparseRows(
        starts=offsets[:-1],
        stops=offsets[1:],
        members=members,
        weights=np.ones(len(rows), np.uint32),
        names=np.arange(-1, rows.universe, dtype=np.int32),
        supports=all_rows,
        holder_starts=np.zeros(1, np.uint32),
        holder_stops=all_rows[:1],
        holders=np.arange(len(rows), dtype=np.uint32),
    )


@kernel
def _census_of_top(stand_in: SparseRows, min_support: int, census: Census) -> tuple[Child, bool]:
    top = take_census(stand_in, signed(0), min_support, census)
    return top, _suits_bits(top)


@kernel
def walk_tree(root: SparseRows, intent: Indices, support: int, census: Census, walk: Walk) -> int:
    """Returns the depth at which the walk paused, or FINISHED. It changes `root.supports`."""
    _add_attributes(walk, intent, len(intent))
    enter(walk, signed(0), support, len(root.names))
    path, bits = [root], make_room(_NO_CHILD)
    while len(path):
        outcome, child = _walk_children(path[-1], len(path) - 1, census, bits, walk)
        if outcome == FINISHED:
            path.pop()
        elif outcome == _SPARSE_CHILD:
            path.append(project(child, census))
        elif outcome == _NEEDS_ROOM:
            bits = make_room(child)
        else:
            return outcome
    return FINISHED


@lean_step
def _walk_children(parent: SparseRows, depth: int, census: Census, bits: BitRows, walk: Walk) -> tuple[int, Child]:
    """Go on through a sparse node's children, until one of them needs memory."""
    for pivot in range(walk.next_pivots[depth], walk.stop_pivots[depth]):
        if parent.supports[pivot] == 0:
            continue
        walk.next_pivots[depth] = pivot + 1
        if must_pause(walk):
            return depth, _NO_CHILD
        child = take_census(parent, pivot, walk.min_support, census)
        walk.tally[WORK] += _WORK_OF_A_CENSUS + _WORK_OF_A_CELL * child.cells_read
        if not child.canonical:
            continue
        as_bits = _suits_bits(child)
        if as_bits and not has_room(bits, child):
            walk.next_pivots[depth] = pivot
            return _NEEDS_ROOM, child
        _add_attributes(walk, census.closure, child.closure)
        if as_bits:
            paused = walk_as_bits(child, census, bits, walk, depth)
            if paused != FINISHED:
                return paused, child
        else:
            enter(walk, depth + 1, child.support, child.earlier + child.candidates)
            if child.candidates:
                return _SPARSE_CHILD, child
    return FINISHED, _NO_CHILD


@lean_step
def _add_attributes(walk: Walk, attributes: Indices, count: int) -> None:
    for index in range(count if walk.listing else 0):
        add_attribute(walk, attributes[index])


@lean_step
def _suits_bits(child: Child) -> bool:
    """Whether testing a candidate on bits costs less than a census of its rows. A leaf has none to test."""
    width = width_of(child)
    if child.candidates == 0 or width == 1:
        return child.candidates > 0
    on_bits = width * (child.rows + _WORK_OF_A_LOOP)
    cells_of_a_census = child.cells / child.rows * child.cells / (child.earlier + child.candidates)
    on_lists = _WORK_OF_A_CENSUS + _WORK_OF_A_CELL * cells_of_a_census
    return on_bits <= on_lists and on_bits * child.candidates <= _MOST_WORK_OF_A_NODE
