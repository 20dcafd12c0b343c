"""The derivation operators: the rows that have some attributes, and the attributes that some rows share.

Both intersect sets. Large sets are also kept as bitsets and met a word at a time. When a small set takes part, its
members are the only candidates, so a sparse context never pays for its full length.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.contexts.context import Context
from lotwise.kernels import kernel, lean_step, lowest_bit, popcount
from lotwise.sets import Sets

_SPARSEST_BITSET = 256  # a set gets a bitset when it holds one in this many of the possible members
_BATCH_MEMBERS = 1 << 23


class _Index(NamedTuple):
    offsets: Ints
    members: Indices
    universe: int
    bitset: Ints  # for each set, its row of `bits`, or -1
    bits: Words


class SetFamily:
    """Sets, prepared for meeting and joining many selections of them.

    >>> family = SetFamily(Sets.from_lists([[0, 1], [1, 2]], universe=4))
    >>> selections = Sets.from_lists([[0, 1], [1], []], universe=2)
    >>> family.intersections(selections).tolist(), family.union_sizes(selections).tolist()
    ([[1], [1, 2], [0, 1, 2, 3]], [3, 2, 0])
    """

    def __init__(self, sets: Sets) -> None:
        large = sets.sizes() * _SPARSEST_BITSET >= sets.universe
        bits = (sets if large.all() else sets.take(np.flatnonzero(large))).bitsets()
        self._index = _Index(sets.offsets, sets.members, sets.universe, np.where(large, np.cumsum(large) - 1, -1), bits)

    def intersections(self, selections: Sets) -> Sets:
        batches = [batch for _, batch in self.batches(selections)]
        return batches[0] if len(batches) == 1 else joined(batches, self._index.universe)

    def batches(self, selections: Sets, most: int | None = None) -> Iterator[tuple[int, Sets]]:
        """The intersections in bounded memory: each batch's start, and at most `most` sets."""
        start = 0
        while start < len(selections):
            offsets = selections.offsets[start : start + (most or len(selections)) + 1]
            room = min(_BATCH_MEMBERS, (len(offsets) - 1) * self._index.universe) + self._index.universe
            ends, members = np.zeros(len(offsets), np.int64), np.empty(room, np.int32)
            done = _intersect_all(self._index, offsets, selections.members, ends, members)
            yield start, Sets(ends[: done + 1], members[: ends[done]].copy(), self._index.universe)
            start += done

    def union_sizes(self, selections: Sets) -> Ints:
        return _union_sizes(self._index, selections.offsets, selections.members)


def extents_of(context: Context, intents: Sets) -> Sets:
    """For each set of attributes, the rows that have them all."""
    return SetFamily(context.columns).intersections(intents)


def intents_of(context: Context, extents: Sets) -> Sets:
    """For each set of rows, the attributes that they all have."""
    return SetFamily(context.rows).intersections(extents)


def joined(batches: list[Sets], universe: int) -> Sets:
    """The sets of all the batches, in order."""
    sizes = np.concatenate([np.zeros(1, np.int64), *(batch.sizes() for batch in batches)])
    members = np.concatenate([np.empty(0, np.int32), *(batch.members for batch in batches)])
    return Sets(np.cumsum(sizes), members, universe)


@kernel
def _intersect_all(index: _Index, offsets: Ints, selected: Indices, ends: Ints, out: Indices) -> int:
    """Fill `out` while another whole universe fits, and return how many selections are done."""
    words = np.empty(index.bits.shape[1], np.uint64)
    for done in range(len(offsets) - 1):
        if ends[done] + index.universe > len(out):
            return done
        selection, rest = selected[offsets[done] : offsets[done + 1]], out[ends[done] :]
        smallest = _smallest_without_bitset(index, selection)
        if smallest < 0:
            ends[done + 1] = ends[done] + _meet_bitsets(index, selection, words, rest)
        else:
            ends[done + 1] = ends[done] + _filter_members(index, selection, smallest, rest)
    return len(offsets) - 1


@lean_step
def _smallest_without_bitset(index: _Index, selection: Indices) -> int:
    smallest, least = -1, index.universe + 1
    for each in selection:
        if index.bitset[each] < 0 and index.offsets[each + 1] - index.offsets[each] < least:
            smallest, least = each, index.offsets[each + 1] - index.offsets[each]
    return smallest


@lean_step
def _meet_bitsets(index: _Index, selection: Indices, words: Words, out: Indices) -> int:
    for word in range(len(words)):
        words[word] = ~np.uint64(0)
    if index.universe & 63:
        words[-1] >>= np.uint64(64 - (index.universe & 63))
    for each in selection:
        row = index.bitset[each]
        for word in range(len(words)):
            words[word] &= index.bits[row, word]
    count = 0
    for word in range(len(words)):
        left = words[word]
        while left:
            out[count] = 64 * word + lowest_bit(left)
            count += 1
            left &= left - np.uint64(1)
    return count


@lean_step
def _filter_members(index: _Index, selection: Indices, smallest: int, out: Indices) -> int:
    count = index.offsets[smallest + 1] - index.offsets[smallest]
    for position in range(count):
        out[position] = index.members[index.offsets[smallest] + position]
    for each in selection:
        row, at, end, kept = index.bitset[each], index.offsets[each], index.offsets[each + 1], 0
        for position in range(0 if each == smallest else count):
            member = out[kept] = out[position]
            if row >= 0:
                kept += int(index.bits[row, member >> 6] >> np.uint64(member & 63) & np.uint64(1) != 0)
            else:
                while at < end and index.members[at] < member:
                    at += 1
                kept += int(at < end and index.members[at] == member)
        count = count if each == smallest else kept
    return int(count)


@kernel
def _union_sizes(index: _Index, offsets: Ints, selected: Indices) -> Ints:
    sizes = np.zeros(len(offsets) - 1, np.int64)
    words = np.zeros(index.bits.shape[1], np.uint64)
    for selection in range(len(sizes)):
        for position in range(offsets[selection], offsets[selection + 1]):
            each = selected[position]
            row = index.bitset[each]
            if row >= 0:
                for word in range(len(words)):
                    words[word] |= index.bits[row, word]
            else:
                for at in range(index.offsets[each], index.offsets[each + 1]):
                    words[index.members[at] >> 6] |= np.uint64(1) << np.uint64(index.members[at] & 63)
        size = 0
        for word in range(len(words)):
            size += popcount(words[word])
            words[word] = 0
        sizes[selection] = size
    return sizes
