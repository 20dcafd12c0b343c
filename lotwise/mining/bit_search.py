"""Close-by-One on rows of bits.

As in Andrews's In-Close, a node tests all its children before it visits any, so that none of them inherits a
candidate that is known to fail.
"""

import numpy as np

from lotwise.kernels import lean_step, lowest_bit
from lotwise.mining.bit_rows import (
    CANDIDATES,
    CHILDREN,
    INTENT,
    UNTESTED,
    BitRows,
    bits_from,
    load_rows,
    merge_picked,
    pick_rows,
    rows_of,
    width_of,
    words_in_use,
)
from lotwise.mining.census import Census, Child
from lotwise.mining.loops import ALL, NONE, ONE, signed
from lotwise.mining.narrowing import narrow
from lotwise.mining.walk import FINISHED, LEAVES, WORK, Walk, add_attribute, enter, must_pause


@lean_step
def walk_as_bits(child: Child, census: Census, rows: BitRows, walk: Walk, parent_depth: int) -> int:
    """Walk the child and its subtree. Returns the depth at which the walk paused, or FINISHED."""
    load_rows(rows, child, census)
    if width_of(child) == 1:
        return _walk_levels(rows, walk, parent_depth, child, signed(1))
    return _walk_levels(rows, walk, parent_depth, child, width_of(child))


@lean_step
def _walk_levels(rows: BitRows, walk: Walk, base: int, child: Child, width: int) -> int:
    level, picked, pivot = 1, child.rows, 64 * width - child.candidates - 1
    while True:
        _open(rows, walk, base, level, picked, pivot, width)
        while True:
            pivot = _take_child(rows, level, width)
            if pivot >= 0:
                break
            level -= 1
            if level == 0:
                return FINISHED
        walk.next_pivots[base + level] = pivot + 1
        if must_pause(walk):
            return base + level
        picked = pick_rows(rows, level, pivot)
        walk.tally[WORK] += rows.ends[level + 1] - rows.ends[level] + picked * width
        level += 1


@lean_step
def _open(rows: BitRows, walk: Walk, base: int, level: int, picked: int, pivot: int, width: int) -> None:
    """Enter the node that has the picked rows, and find its children."""
    support = merge_picked(rows, level, picked, pivot, width)
    if walk.listing:
        _add_closure(rows, walk, level, width)
    is_new = enter(walk, base + level, support, 64 * width)
    narrow(rows, walk, level, width)
    leaves = _test_children(rows, walk, level, width)
    if is_new:
        walk.tally[LEAVES] += leaves
        return
    start, stop = walk.next_pivots[base + level], walk.stop_pivots[base + level]
    for word in words_in_use(rows, level, width):
        rows.masks[level, CHILDREN, word] &= bits_from(start, word) & ~bits_from(stop, word)


@lean_step
def _add_closure(rows: BitRows, walk: Walk, level: int, width: int) -> None:
    for word in words_in_use(rows, level, width):
        gained = rows.masks[level, INTENT, word] & ~rows.masks[level - 1, INTENT, word]
        while gained:
            add_attribute(walk, rows.names[rows.named_at[level], 64 * signed(word) + lowest_bit(gained)])
            gained &= gained - ONE


@lean_step
def _test_children(rows: BitRows, walk: Walk, level: int, width: int) -> int:
    """Mark the children to visit. A count need not visit those without candidates, so it returns their number."""
    for word in words_in_use(rows, level, width):
        rows.masks[level, UNTESTED, word] = rows.masks[level, CANDIDATES, word]
    leaves, tests = 0, 0
    for word in words_in_use(rows, level, width):
        children = NONE
        while rows.masks[level, UNTESTED, word]:
            shift = np.uint64(lowest_bit(rows.masks[level, UNTESTED, word]))
            is_child, has_candidates = _test_child(rows, level, word, shift, walk.min_support, width)
            visit = is_child & (has_candidates | walk.listing)
            children |= np.uint64(visit) << shift
            leaves += is_child ^ visit
            tests += 1
        rows.masks[level, CHILDREN, word] = children
    walk.tally[WORK] += tests * (width - rows.lowest[level]) * (rows.ends[level + 1] - rows.ends[level])
    return leaves


@lean_step
def _test_child(
    rows: BitRows, level: int, pivot_word: int, shift: np.uint64, min_support: int, width: int
) -> tuple[bool, bool]:
    """Whether a pivot gives a frequent child that gains no earlier bit, and whether that child has candidates.

    A later candidate whose rows all have the pivot would gain it, and so needs no test. If the pivot fails, that
    candidate fails in every child too.
    """
    pivot = 64 * signed(pivot_word) + signed(shift)
    is_child, candidates = True, NONE
    for word in words_in_use(rows, level, width):
        shared, seen, elsewhere, support = ALL, NONE, NONE, NONE
        for row in rows_of(rows, level):
            inside = NONE - (rows.words[pivot_word, row] >> shift & ONE)
            bits = rows.words[word, row]
            shared &= bits | ~inside
            seen |= bits & inside
            elsewhere |= bits & ~inside
            support += rows.weights[row] & inside
        later = bits_from(pivot, word)
        is_child &= (support >= np.uint64(min_support)) & (shared & ~later & ~rows.masks[level, INTENT, word] == 0)
        candidates |= seen & ~shared & later & rows.masks[level, CANDIDATES, word]
        settled = rows.masks[level, UNTESTED, word] & ~elsewhere
        rows.masks[level, UNTESTED, word] ^= settled
        rows.masks[level, CANDIDATES, word] &= ALL if is_child else ~settled
    return is_child, candidates != 0


@lean_step
def _take_child(rows: BitRows, level: int, width: int) -> int:
    """The next child's pivot, or -1."""
    for word in words_in_use(rows, level, width):
        children = rows.masks[level, CHILDREN, word]
        if children:
            rows.masks[level, CHILDREN, word] = children & children - ONE
            return 64 * signed(word) + lowest_bit(children)
    return -1
