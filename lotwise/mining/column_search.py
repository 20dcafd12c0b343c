"""Close-by-One on columns of bits, as in Eclat (Zaki 2000), for subtrees that are too thin for rows to merge.

A bit is one row of the context, so a support is a count of bits. One pass over the words that hold the pivot gives a
child's support for every attribute, and the attributes stand side by side so that the pass is vectorised.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Ints, Words
from lotwise.kernels import lean_step, popcount, step
from lotwise.mining.census import Census, Child
from lotwise.mining.loops import NONE, ONE, signed, span
from lotwise.mining.walk import FINISHED, WORK, Walk, add_attribute, enter, must_pause

# A level is a table with a column for each attribute. Its first lines are these, and the words follow.
_NAMES, _SUPPORTS, _WORDS = range(3)  # a support is 0 unless the attribute is worth trying as a pivot
_CAPACITY = 1 << 23  # pages that are never touched take no memory
_MOST_LEVELS, _MOST_ACROSS = 1 << 12, 1 << 16
LANES = 4  # words counted in the time of one word read
_WORK_OF_A_TEST = 40


class Columns(NamedTuple):
    """The tables of the nodes on the current path, one after another."""

    tables: Words
    # By level.
    starts: Ints
    widths: Ints
    heights: Ints
    # Room to work.
    counts: Words  # by attribute
    chosen: Words  # the attributes that a child keeps
    places: Words  # the words that hold the pivot; or, while loading, each row's first bit


@step
def room_for_columns() -> Columns:
    levels, across = np.empty((3, _MOST_LEVELS), np.int64), np.empty((3, _MOST_ACROSS), np.uint64)
    return Columns(np.empty(_CAPACITY, np.uint64), levels[0], levels[1], levels[2], across[0], across[1], across[2])


@lean_step
def words_of(child: Child) -> int:
    return (child.support + 63) // 64


@lean_step
def fits_columns(child: Child) -> bool:
    """Each level loses a row and a candidate, at least."""
    levels, width = min(child.rows, child.candidates) + 1, child.earlier + child.candidates
    is_small = levels < _MOST_LEVELS and max(child.support, width) <= _MOST_ACROSS
    return is_small and levels * width * (_WORDS + words_of(child)) <= _CAPACITY


@lean_step
def walk_as_columns(child: Child, census: Census, columns: Columns, walk: Walk, parent_depth: int) -> int:
    """Walk the child and its subtree. Returns the depth at which the walk paused, or FINISHED."""
    _load(columns, child, census)
    enter(walk, parent_depth + 1, child.support, columns.widths[0])
    level = 0
    while level >= 0:
        depth = parent_depth + 1 + level
        pivot = _next_pivot(columns, level, walk.next_pivots[depth], walk.stop_pivots[depth])
        if pivot < 0:
            level -= 1
            continue
        walk.next_pivots[depth] = pivot + 1
        if must_pause(walk):
            return depth
        words = _count(columns, level, pivot)
        walk.tally[WORK] += _WORK_OF_A_TEST + (words + _WORDS) * columns.widths[level] // LANES
        is_canonical, candidates = _classify(columns, level, pivot, walk.min_support)
        if is_canonical:
            if walk.listing:
                _add_closure(columns, walk, level, pivot)
            width = _descend(columns, walk, level, pivot, words) if candidates else 0
            enter(walk, depth + 1, signed(columns.counts[pivot]), width)
            level += candidates > 0
    return FINISHED


@lean_step
def _line(columns: Columns, level: int, line: int) -> np.uint64:
    return np.uint64(columns.starts[level] + signed(line) * columns.widths[level])


@lean_step
def _load(columns: Columns, child: Child, census: Census) -> None:
    width, height = child.earlier + child.candidates, _WORDS + words_of(child)
    columns.starts[0], columns.widths[0], columns.heights[0] = 0, width, height
    for number in range(width):
        columns.tables[_NAMES * width + number] = census.names[number]
        columns.tables[_SUPPORTS * width + number] = census.supports[number] * (number >= child.earlier)
    for place in span(_WORDS * width, height * width):
        columns.tables[place] = NONE
    used = np.uint64(64 * _WORDS)
    for row in range(child.rows):
        columns.places[row], used = used, used + census.weights[row]
    for cell in range(child.cells):
        first = columns.places[census.owners[cell]]
        for bit in span(first, first + census.weights[census.owners[cell]]):
            place = (bit >> np.uint64(6)) * np.uint64(width) + census.members[cell]
            columns.tables[place] |= ONE << (bit & np.uint64(63))


@lean_step
def _next_pivot(columns: Columns, level: int, start: int, stop: int) -> int:
    supports = _line(columns, level, _SUPPORTS)
    for pivot in span(start, stop):
        if columns.tables[supports + pivot]:
            return signed(pivot)
    return -1


@lean_step
def _count(columns: Columns, level: int, pivot: int) -> int:
    """Fill `counts`, and list the words that hold the pivot. Returns their number."""
    width, words = columns.widths[level], NONE
    for line in range(_WORDS, columns.heights[level]):
        columns.places[words] = start = _line(columns, level, line)
        words += np.uint64(columns.tables[start + np.uint64(pivot)] != NONE)
    for index in span(0, words):
        start, so_far = columns.places[index], NONE - np.uint64(index != NONE)
        rows = columns.tables[start + np.uint64(pivot)]
        for number in span(0, width):
            found = np.uint64(popcount(columns.tables[start + number] & rows))
            columns.counts[number] = (columns.counts[number] & so_far) + found
    return signed(words)


@lean_step
def _classify(columns: Columns, level: int, pivot: int, min_support: int) -> tuple[bool, int]:
    """Whether the child is canonical, and how many candidates it has."""
    support, supports, gained, candidates = columns.counts[pivot], _line(columns, level, _SUPPORTS), 0, 0
    for number in span(0, columns.widths[level]):
        count, is_later = columns.counts[number], number > np.uint64(pivot)
        gained += (count == support) & (not is_later)
        candidates += (count >= np.uint64(min_support)) & (count < support) & is_later
        # A later attribute whose rows all have the pivot can't be a canonical pivot itself.
        own = columns.tables[supports + number]
        columns.tables[supports + number] = NONE if count == own else own
    return gained == 1, candidates


@lean_step
def _add_closure(columns: Columns, walk: Walk, level: int, pivot: int) -> None:
    for number in span(pivot, columns.widths[level]):
        if columns.counts[number] == columns.counts[pivot]:
            add_attribute(walk, signed(columns.tables[_line(columns, level, _NAMES) + number]))


@lean_step
def _descend(columns: Columns, walk: Walk, level: int, pivot: int, words: int) -> int:
    """Make the child's table, of the attributes that are frequent in it and outside its intent. Returns its width."""
    support, width = columns.counts[pivot], NONE
    for number in span(0, columns.widths[level]):
        columns.chosen[width], count = number, columns.counts[number]
        width += np.uint64((count >= np.uint64(walk.min_support)) & (count < support))
    child, names = level + 1, _line(columns, level, _NAMES)
    columns.starts[child] = _line(columns, level, columns.heights[level])
    columns.widths[child], columns.heights[child] = width, _WORDS + words
    for index in span(0, width):
        number = columns.chosen[index]
        columns.tables[_line(columns, child, _NAMES) + index] = columns.tables[names + number]
        columns.tables[_line(columns, child, _SUPPORTS) + index] = columns.counts[number] * (number > np.uint64(pivot))
    for word in range(words):
        source, target = columns.places[word], _line(columns, child, _WORDS + word)
        rows = columns.tables[source + np.uint64(pivot)]
        for index in span(0, width):
            columns.tables[target + index] = columns.tables[source + columns.chosen[index]] & rows
    walk.tally[WORK] += columns.widths[level] + words * signed(width)
    return signed(width)
