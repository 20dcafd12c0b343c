"""The rows of a dense subtree, as bits that rise with their attributes' support.

A node's candidates lie above its pivot. Rows that agree on them are merged: their weights add up and their bits are
ANDed, which keeps every later closure right. Rows are sorted once, so that such rows are neighbours in every node.

Loops over rows use masks in place of branches, which would be mispredicted. `width`, the words in a row, is an
argument of each step so that the compiler can make a faster copy for rows of one word.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.kernels import lean_step, step
from lotwise.mining.census import Census, Child
from lotwise.mining.loops import ALL, BYTE_VALUES, LOW_HALF, NONE, ONE, signed, sort_by_high_half, span

# The masks that a level keeps. EARLIER holds the bits below the pivot that some but not all of its rows have.
INTENT, EARLIER, CANDIDATES, UNTESTED, CHILDREN = range(5)
_MASKS = 5
# Room for at least this much, so that it is seldom made again.
_LEAST_WIDTH, _LEAST_ROWS, _LEAST_LEVELS, _LEAST_CAPACITY = 16, 1000, 70, 5000


class BitRows(NamedTuple):
    """The rows of each node on the current path, one level after another. Level 0 is the input."""

    words: Words  # words x rows
    weights: Words
    names: Indices  # levels x bits: the attribute that each bit stands for
    # By level.
    ends: Ints  # level `i` has the rows from `ends[i]` to `ends[i + 1]`
    masks: Words  # levels x masks x words
    lowest: Ints  # the words below this one are out of use
    named_at: Ints  # the level whose `names` apply
    # Room to work.
    picked: Words  # the parent's rows that make up the next node
    differs: Words  # for each of those, the candidates in which it differs from the one before
    by_bit: Words  # for each bit of one word


@lean_step
def width_of(child: Child) -> int:
    return (child.earlier + child.candidates + 63) // 64


@lean_step
def _needs(child: Child) -> tuple[int, int]:
    """Levels, and rows in all levels. A row goes down one level for each candidate that it has, at most."""
    levels = min(child.rows, child.candidates) + 3
    return levels, child.rows + min(child.rows * levels, child.rows + child.cells)


@lean_step
def has_room(rows: BitRows, child: Child) -> bool:
    levels, capacity = _needs(child)
    fits_input = width_of(child) <= len(rows.words) and child.rows + BYTE_VALUES <= len(rows.picked)
    return fits_input and levels <= len(rows.masks) and capacity <= len(rows.weights)


@step
def make_room(child: Child) -> BitRows:
    """Room for the worst case. Pages that are never touched take no memory."""
    levels, capacity = _needs(child)
    levels, capacity = max(levels, _LEAST_LEVELS), max(capacity, _LEAST_CAPACITY)
    width = max(width_of(child), _LEAST_WIDTH if capacity == _LEAST_CAPACITY else 1)
    inputs = max(child.rows, _LEAST_ROWS) + BYTE_VALUES
    return BitRows(
        np.empty((width, capacity), np.uint64),
        np.empty(capacity, np.uint64),
        np.empty((levels, 64 * width), np.int32),
        np.empty(levels + 1, np.int64),
        np.empty((levels, _MASKS, width), np.uint64),
        np.empty(levels, np.int64),
        np.empty(levels, np.int64),
        np.empty(inputs, np.uint64),
        np.empty(inputs, np.uint64),
        np.empty(64, np.uint64),
    )


@lean_step
def bits_from(first: int, word: int) -> np.uint64:
    """The part of a word at or above bit `first`, which is counted across all words."""
    shift = first - 64 * signed(word)
    return NONE if shift > 63 else ALL << np.uint64(max(shift, 0))


@lean_step
def load_rows(rows: BitRows, child: Child, census: Census) -> None:
    """Fill level 0 from a census, and pick all its rows, in the order of their highest bits."""
    width, attributes = width_of(child), child.earlier + child.candidates
    unused = 64 * width - attributes  # at the bottom, so that the highest bits are always in the same place
    for number in range(attributes):
        rows.names[0, unused + number] = census.names[number]
    for word in range(width):
        rows.masks[0, INTENT, word], rows.masks[0, CANDIDATES, word] = NONE, ALL
        for row in range(child.rows):
            rows.words[word, row] = NONE
    for cell in range(child.cells):
        bit = np.uint64(unused + census.members[cell])
        rows.words[bit >> np.uint64(6), census.owners[cell]] |= ONE << (bit & np.uint64(63))
    for row in range(child.rows):
        rows.weights[row] = census.weights[row]
        rows.picked[row] = rows.words[width - 1, row] & ~LOW_HALF | np.uint64(row)
    sort_by_high_half(rows.picked, child.rows, rows.differs)
    for row in range(child.rows):
        rows.picked[row] &= LOW_HALF
    rows.ends[1], rows.lowest[0], rows.named_at[0] = child.rows, 0, 0


@lean_step
def words_in_use(rows: BitRows, level: int, width: int) -> range:
    return span(rows.lowest[level] if width > 1 else 0, width)


@lean_step
def rows_of(rows: BitRows, level: int) -> range:
    return span(rows.ends[level], rows.ends[level + 1])


@lean_step
def pick_rows(rows: BitRows, level: int, pivot: int) -> int:
    """Pick the rows that have the pivot, and count them."""
    word, shift, count = np.uint64(pivot >> 6), np.uint64(pivot & 63), NONE
    for row in rows_of(rows, level):
        rows.picked[count] = row
        count += rows.words[word, row] >> shift & ONE
    return signed(count)


@lean_step
def merge_picked(rows: BitRows, level: int, picked: int, pivot: int, width: int) -> int:
    """Make a level from the picked rows, with its intent and candidates. Returns its support."""
    rows.lowest[level], rows.named_at[level] = rows.lowest[level - 1], rows.named_at[level - 1]
    _compare_neighbours(rows, level - 1, picked, pivot, width)
    support = NONE
    for word in words_in_use(rows, level, width):
        target = np.uint64(rows.ends[level] - 1)
        merged, weight, shared, seen, support = ALL, NONE, ALL, NONE, NONE
        for index in range(picked):
            row = rows.picked[index]
            fresh = ALL if rows.differs[index] else NONE
            target += fresh & ONE
            merged = (merged | fresh) & rows.words[word, row]
            weight = (weight & ~fresh) + rows.weights[row]
            shared &= merged
            seen |= merged
            support += rows.weights[row]
            rows.words[word, target], rows.weights[target] = merged, weight
        rows.ends[level + 1] = target + ONE
        later = bits_from(pivot + 1, word)
        rows.masks[level, INTENT, word] = shared
        rows.masks[level, EARLIER, word] = seen & ~shared & ~later
        rows.masks[level, CANDIDATES, word] = seen & ~shared & later & rows.masks[level - 1, CANDIDATES, word]
    return signed(support)


@lean_step
def _compare_neighbours(rows: BitRows, parent: int, picked: int, pivot: int, width: int) -> None:
    first = (pivot + 1) >> 6 if width > 1 and pivot + 1 < 64 * width else width - 1
    for word in span(first, width):
        candidates = rows.masks[parent, CANDIDATES, word] & bits_from(pivot + 1, word)
        so_far, before = NONE if word == first else ALL, NONE
        for index in range(picked):
            bits = rows.words[word, rows.picked[index]]
            rows.differs[index] = rows.differs[index] & so_far | (bits ^ before) & candidates
            before = bits
    rows.differs[0] = ALL
