"""Dropping a node's rare attributes, and moving the rest into fewer words where that pays."""

import numpy as np

from lotwise.kernels import lean_step, lowest_bit, popcount
from lotwise.mining.bit_rows import CANDIDATES, EARLIER, INTENT, BitRows, bits_from, rows_of, words_in_use
from lotwise.mining.loops import NONE, ONE, span
from lotwise.mining.walk import WORK, Walk

_WORTH_COUNTING = 20  # bits in a word: counting them all at once then beats finding each to be rare
_WORTH_MOVING = 8  # candidates
_LEAST_SHRINKING = 3


@lean_step
def narrow(rows: BitRows, walk: Walk, level: int, width: int) -> None:
    candidates = _keep_frequent(rows, walk, level, CANDIDATES, width)
    in_use = width - rows.lowest[level]
    if width >= _LEAST_SHRINKING and in_use >= _LEAST_SHRINKING and candidates >= _WORTH_MOVING:
        needed = (_keep_frequent(rows, walk, level, EARLIER, width) + candidates + 63) // 64
        if _LEAST_SHRINKING * needed <= in_use:
            _move_bits_up(rows, level, width)
            rows.lowest[level], rows.named_at[level] = width - needed, level
            for word in words_in_use(rows, level, width):
                rows.masks[level, INTENT, word] = NONE
                rows.masks[level, CANDIDATES, word] = bits_from(64 * width - candidates, word)


@lean_step
def _keep_frequent(rows: BitRows, walk: Walk, level: int, mask: int, width: int) -> int:
    """Returns how many bits the mask keeps."""
    kept = 0
    for word in words_in_use(rows, level, width):
        if walk.min_support > 1 and popcount(rows.masks[level, mask, word]) > _WORTH_COUNTING:
            rows.masks[level, mask, word] &= _frequent_bits(rows, level, word, walk.min_support)
            walk.tally[WORK] += _WORTH_COUNTING // 4 * (rows.ends[level + 1] - rows.ends[level])
        kept += popcount(rows.masks[level, mask, word])
    return kept


@lean_step
def _frequent_bits(rows: BitRows, level: int, word: int, min_support: int) -> np.uint64:
    counts = rows.by_bit
    for bit in span(0, len(counts)):
        counts[bit] = NONE
    for row in rows_of(rows, level):
        bits, weight = rows.words[word, row], rows.weights[row]
        for bit in span(0, len(counts)):
            counts[bit] += weight & NONE - (bits >> bit & ONE)
    frequent = NONE
    for bit in span(0, len(counts)):
        frequent |= np.uint64(counts[bit] >= np.uint64(min_support)) << bit
    return frequent


@lean_step
def _move_bits_up(rows: BitRows, level: int, width: int) -> None:
    """Close the gaps between the bits that still matter. They keep their order, so the rows stay sorted."""
    taken_from = 64 * width
    for word in range(width - 1, rows.lowest[level] - 1, -1):
        left = kept = rows.masks[level, EARLIER, word] | rows.masks[level, CANDIDATES, word]
        for place in range(taken_from - popcount(kept), taken_from):
            rows.by_bit[lowest_bit(left)] = place
            rows.names[level, place] = rows.names[rows.named_at[level], 64 * word + lowest_bit(left)]
            left &= left - ONE
        taken_from -= popcount(kept)
        for row in rows_of(rows, level):
            bits, rows.words[word, row] = rows.words[word, row] & kept, NONE
            while bits:
                target = rows.by_bit[lowest_bit(bits)]
                rows.words[target >> np.uint64(6), row] |= ONE << (target & np.uint64(63))
                bits &= bits - ONE
