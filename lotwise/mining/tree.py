"""Close-by-One (Kuznetsov): the concepts form a tree, in which each is reached once.

A child adds a later attribute, its pivot, to its parent's intent and takes the closure. If that gains an attribute
before the pivot, the concept belongs to another subtree: this is the canonicity test.

A node's rows are lists of attributes while they are sparse. As soon as bits are faster, its whole subtree is walked
as rows of bits if it is dense, and else as columns of bits.
"""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Indices
from lotwise.kernels import kernel, lean_step
from lotwise.mining.bit_rows import BitRows, has_room, make_room, width_of
from lotwise.mining.bit_search import walk_as_bits
from lotwise.mining.census import Census, Child, SparseRows, census_for, take_census
from lotwise.mining.column_search import LANES, Columns, fits_columns, room_for_columns, walk_as_columns, words_of
from lotwise.mining.loops import BLOCK, signed
from lotwise.mining.projection import project
from lotwise.mining.walk import FINISHED, WORK, Walk, add_attribute, enter, must_pause
from lotwise.sets import Sets

# What a run through a node's children came to, besides FINISHED or a depth at which it paused.
_NEEDS_ROOM, _SPARSE_CHILD = -2, -3
_AS_LISTS, _AS_ROWS, _AS_COLUMNS = range(3)
_NO_CHILD = Child(False, 0, 0, 0, 0, 0, 0, 0)
# Measured costs, in words read.
_WORK_OF_A_CELL, _WORK_OF_A_CENSUS, _WORK_OF_A_LOOP = 3, 400, 12
_MOST_WORK_OF_A_NODE = 1 << 27  # on bits. It bounds the room that they take, and the wait for a pause
# Rows of bits are at their best when they merge or are few. A high support keeps many in every node.
_THIN_FOR_A_ROW_OF_SUPPORT, _THIN_AT_MOST = 0.035, 0.35
_MANY_ROWS, _DENSE, _LONG_ROW = 32, 0.35, 12  # the length counts candidates only
_FEW_CANDIDATES = 16  # with so few, sorting and merging rows costs more than it saves
_MOST_WEIGHT = 4  # of a row, on average: in columns, merged rows come apart again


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
    return top, _best_form(top, census, min_support) != _AS_LISTS


@kernel
def walk_tree(root: SparseRows, intent: Indices, support: int, census: Census, walk: Walk) -> int:
    """Returns the depth at which the walk paused, or FINISHED. It changes `root.supports`."""
    _add_attributes(walk, intent, len(intent))
    enter(walk, signed(0), support, len(root.names))
    path, bits, columns = [root], make_room(_NO_CHILD), room_for_columns()
    while len(path):
        outcome, child = _walk_children(path[-1], len(path) - 1, census, bits, columns, walk)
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
def _walk_children(
    parent: SparseRows, depth: int, census: Census, bits: BitRows, columns: Columns, walk: Walk
) -> tuple[int, Child]:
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
        form = _best_form(child, census, walk.min_support)
        if form == _AS_ROWS and not has_room(bits, child):
            walk.next_pivots[depth] = pivot
            return _NEEDS_ROOM, child
        _add_attributes(walk, census.closure, child.closure)
        if form == _AS_ROWS:
            outcome = walk_as_bits(child, census, bits, walk, depth)
        elif form == _AS_COLUMNS:
            outcome = walk_as_columns(child, census, columns, walk, depth)
        else:
            enter(walk, depth + 1, child.support, child.earlier + child.candidates)
            outcome = _SPARSE_CHILD if child.candidates else FINISHED
        if outcome != FINISHED:
            return outcome, child
    return FINISHED, _NO_CHILD


@lean_step
def _add_attributes(walk: Walk, attributes: Indices, count: int) -> None:
    for index in range(count if walk.listing else 0):
        add_attribute(walk, attributes[index])


@lean_step
def _best_form(child: Child, census: Census, min_support: int) -> int:
    """Compares what it costs to test one candidate. A leaf has none to test."""
    if child.candidates == 0:
        return _AS_LISTS
    attributes, width = child.earlier + child.candidates, width_of(child)
    row_length, column_length = child.cells / child.rows, child.cells / attributes
    on_lists = _WORK_OF_A_CENSUS + _WORK_OF_A_CELL * row_length * column_length
    if (child.support <= 64 and child.candidates <= _FEW_CANDIDATES) or _is_thin(child, census, min_support):
        on_columns = (min(words_of(child), column_length) + 3) * attributes / LANES
        return _AS_COLUMNS if on_columns <= on_lists and fits_columns(child) else _AS_LISTS
    density = row_length / attributes
    if width == 2 and child.rows >= _MANY_ROWS and density >= _DENSE and density * child.candidates >= _LONG_ROW:
        return _AS_LISTS  # the subtree is large, and will soon fit rows of one word, which are twice as quick
    on_rows = width * (child.rows + _WORK_OF_A_LOOP)
    is_quicker = on_rows <= on_lists and on_rows * child.candidates <= _MOST_WORK_OF_A_NODE
    return _AS_ROWS if width == 1 or is_quicker else _AS_LISTS


@lean_step
def _is_thin(child: Child, census: Census, min_support: int) -> bool:
    """Judged by the share of the rows that have the attribute of an average cross."""
    crosses, squares = 0, 0
    for number in range(child.earlier + child.candidates):
        support = signed(census.supports[number])
        crosses, squares = crosses + support, squares + support * support
    limit = min(_THIN_FOR_A_ROW_OF_SUPPORT * min_support, _THIN_AT_MOST)
    return squares < limit * crosses * child.support and child.support <= _MOST_WEIGHT * child.rows
