"""How many pairs each candidate cut separates.

Raising a cut through a sorted test moves one row at a time from the high side to the low side, and counts by half
block tell how many pairs that separates or rejoins. So one pass over a test gives the gain of all its candidates.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.kernels import kernel, lean_step, step
from lotwise.sets import Sets

# An entry of a sorted test is a row, shifted past these flags. A plain reading starts high and ends low as the cut
# rises. A gap does neither, `<0.01` only ends low, and `>5` only starts high.
STARTS_HIGH, ENDS_LOW, CUT_FOLLOWS, ROW_SHIFT = 1, 2, 4, 3
PLAIN = STARTS_HIGH | ENDS_LOW
SAME_WIDTH = 1 - 1e-6  # a change of unit moves a relative width by rounding errors alone

_LOW_ROW = 1 << 32  # a half's count is its rows on the low side times this, plus its rows on the high side
_STRIDE = 512


class Halves(NamedTuple):
    """The half blocks that each row is in."""

    offsets: Ints
    of_row: Indices
    only: Indices  # each row's half if it has just one, a spare half without partners if it has none, or else -1
    sizes: Ints


class _Scratch(NamedTuple):
    counts: Ints  # by half
    gains: Ints  # by entry
    only: Indices  # by entry, for one stride


def halves_of(blocks: Sets) -> Halves:
    of_row = blocks.transposed()
    counts, first = of_row.sizes(), np.append(of_row.members, np.int32(0))[of_row.offsets[:-1]]
    only = np.where(counts == 1, first, np.where(counts, np.int32(-1), np.int32(len(blocks))))
    return Halves(of_row.offsets, of_row.members, only, np.append(blocks.sizes(), [0, 0]))


@kernel
def best_gains(entries: Indices, halves: Halves) -> Ints:
    best, scratch = np.zeros(len(entries), np.int64), _scratch(entries, halves)
    for test in range(len(entries)):
        best[test] = _sweep(entries[test], halves, scratch)
    return best


@kernel
def widest_gaps(entries: Indices, readings: Floats, tests: Ints, halves: Halves, gain: int) -> tuple[Floats, Ints]:
    """For each of the tests, the relative width and the position of its widest gap with this gain."""
    widths, positions, scratch = np.empty(len(tests)), np.empty(len(tests), np.int64), _scratch(entries, halves)
    for index in range(len(tests)):
        marked, values = entries[tests[index]], readings[tests[index]]
        _sweep(marked, halves, scratch)
        last = len(marked) - 1
        while not marked[last] & PLAIN:
            last -= 1
        spread, widths[index] = values[marked[last] >> ROW_SHIFT] - values[marked[0] >> ROW_SHIFT], -1.0
        for position in range(last):
            if scratch.gains[position] == gain:
                gap = values[marked[position + 1] >> ROW_SHIFT] - values[marked[position] >> ROW_SHIFT]
                width = gap / spread if spread < np.inf else 0.0
                if width * SAME_WIDTH > widths[index]:
                    widths[index], positions[index] = width, position
    return widths, positions


@step
def _scratch(entries: Indices, halves: Halves) -> _Scratch:
    counts, gains = np.empty(len(halves.sizes), np.int64), np.empty(entries.shape[1], np.int64)
    return _Scratch(counts, gains, np.empty(_STRIDE, np.int32))


@lean_step
def _sweep(entries: Indices, halves: Halves, scratch: _Scratch) -> int:
    """Fill in the gain of the candidate after each entry, or 0, and return the best.

    Indices are unsigned, which spares a test for negative ones on every access.
    """
    counts, gains, only = scratch
    _start_high(entries, halves, counts)
    gain = best = 0
    for start in range(0, len(entries), _STRIDE):
        stride = entries[start : start + _STRIDE]
        # In a loop of their own, these reads from all over memory overlap.
        for place in range(len(stride)):
            only[place] = halves.only[np.uint64(stride[place] >> ROW_SHIFT)]
        for place in range(len(stride)):
            entry = stride[place]
            if only[place] >= 0:
                gain += _move(counts, only[place], entry)
            else:
                row = np.uint64(entry >> ROW_SHIFT)
                for at in range(halves.offsets[row], halves.offsets[row + np.uint64(1)]):
                    gain += _move(counts, halves.of_row[np.uint64(at)], entry)
            gains[np.uint64(start + place)] = offered = gain * (entry & CUT_FOLLOWS != 0)
            best = max(best, offered)
    return best


@lean_step
def _start_high(entries: Indices, halves: Halves, counts: Ints) -> None:
    for half in range(len(counts)):
        counts[half] = halves.sizes[half]
    all_flags = STARTS_HIGH
    for position in range(len(entries)):
        all_flags &= entries[position]
    for position in range(0 if all_flags else len(entries)):
        if not entries[position] & STARTS_HIGH:
            row = entries[position] >> ROW_SHIFT
            for at in range(halves.offsets[row], halves.offsets[row + 1]):
                counts[halves.of_row[at]] -= 1


@lean_step
def _move(counts: Ints, half: int, entry: int) -> int:
    """Take a row past the cut, and return the change in the pairs of its block that are separated."""
    leaves, enters, partners = entry & STARTS_HIGH, (entry & ENDS_LOW) >> 1, counts[np.uint64(half ^ 1)]
    counts[np.uint64(half)] += enters * _LOW_ROW - leaves
    return int(enters * (partners & _LOW_ROW - 1) - leaves * (partners >> 32))
