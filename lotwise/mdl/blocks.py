"""Rows in blocks of 64, so that one machine word tells which rows of a block hold an itemset.

A block lists only the itemsets that some row of it holds, so sparse data stays sparse.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.contexts.clarify import distinct_sets
from lotwise.kernels import kernel, popcount
from lotwise.sets import Sets


class Blocks(NamedTuple):
    """Block `b` has the entries `starts[b]:starts[b + 1]`. Each says which of its rows hold one code's items.

    The codes below `items` are the single items. Longer itemsets follow.
    """

    items: int
    weights: Ints  # by block: how many of the data's rows each of its rows stands for
    starts: Ints
    codes: Indices
    holders: Words


def blocks_of(rows: Sets) -> Blocks:
    """The rows as they stand: row `r` is bit `r % 64` of block `r // 64`."""
    count = (len(rows) + 63) // 64
    return _blocks(rows, np.arange(len(rows)), np.ones(count, np.int64))


def merged_blocks_of(rows: Sets) -> Blocks:
    """The rows in an order of their own, with equal rows merged and similar rows side by side.

    A row that occurs five times stands once in a block of weight 1, and once in a block of weight 4.
    """
    order, counts = _distinct(rows)
    placed, weights = [np.empty(0, np.int64)], []
    for power in range(int(counts.max(initial=0)).bit_length()):
        chosen = order[counts >> power & 1 == 1]
        placed.append(np.pad(chosen, (0, -len(chosen) % 64), constant_values=-1))
        weights += [1 << power] * (len(placed[-1]) // 64)
    return _blocks(rows, np.concatenate(placed), np.array(weights, np.int64))


def _distinct(rows: Sets) -> tuple[Ints, Ints]:
    """One row of each kind and how often it occurs, in lexicographic order with the common items first."""
    columns = rows.transposed()
    _, kinds = distinct_sets(columns.take(np.argsort(-columns.sizes(), kind="stable")).transposed())
    _, order, counts = np.unique(kinds, return_index=True, return_counts=True)
    return order, counts


def _blocks(rows: Sets, placed: Ints, weights: Ints) -> Blocks:
    size = min(int(rows.sizes()[placed[placed >= 0]].sum()), len(weights) * rows.universe)
    starts = np.zeros(len(weights) + 1, np.int64)
    codes, holders = np.empty(size, np.int32), np.empty(size, np.uint64)
    blocks = Blocks(rows.universe, weights, starts, codes, holders)
    _gather_items(rows.offsets, rows.members, placed, blocks, np.zeros(rows.universe, np.uint64))
    return blocks._replace(codes=codes[: starts[-1]], holders=holders[: starts[-1]])


@kernel
def _gather_items(offsets: Ints, members: Indices, placed: Ints, blocks: Blocks, holders: Words) -> None:
    end = 0
    for block in range(len(blocks.weights)):
        for place in range(block * 64, min(block * 64 + 64, len(placed))):
            row = placed[place]
            if row < 0:
                break
            for position in range(offsets[row], offsets[row + 1]):
                item = members[position]
                if not holders[item]:
                    blocks.codes[end] = item
                    end += 1
                holders[item] |= np.uint64(1) << np.uint64(place & 63)
        for entry in range(blocks.starts[block], end):
            blocks.holders[entry] = holders[blocks.codes[entry]]
            holders[blocks.codes[entry]] = 0
        blocks.starts[block + 1] = end


def supports(blocks: Blocks, itemsets: Sets) -> tuple[Ints, Ints]:
    """How many rows, and how many blocks, hold each itemset."""
    return _scan(blocks, itemsets, 0)[1:]


def with_itemsets(blocks: Blocks, itemsets: Sets, entries: int) -> Blocks:
    """Blocks that list these itemsets, in order, ahead of the single items. `entries` comes from `supports`."""
    return _scan(blocks, itemsets, entries + len(blocks.codes))[0]


def _scan(blocks: Blocks, itemsets: Sets, size: int) -> tuple[Blocks, Ints, Ints]:
    starts, codes, holders = np.zeros_like(blocks.starts), np.empty(size, np.int32), np.empty(size, np.uint64)
    found = blocks._replace(starts=starts, codes=codes, holders=holders)
    support, spread = np.zeros((2, len(itemsets)), np.int64)
    scratch = np.zeros(blocks.items, np.uint64)
    _find_itemsets(blocks, itemsets.offsets, itemsets.members, found, support, spread, scratch)
    return found, support, spread


@kernel
def _find_itemsets(
    blocks: Blocks, offsets: Ints, members: Indices, found: Blocks, support: Ints, spread: Ints, holders: Words
) -> None:
    """Counts only, when `found` has no room."""
    listing, end = len(found.codes) > 0, 0
    for block in range(len(blocks.weights)):
        for entry in range(blocks.starts[block], blocks.starts[block + 1]):
            holders[blocks.codes[entry]] = blocks.holders[entry]
        for itemset in range(len(support)):
            position = offsets[itemset + 1] - 1
            rows = holders[members[position]]
            while rows and position > offsets[itemset]:
                position -= 1
                rows &= holders[members[position]]
            if rows:
                support[itemset] += popcount(rows) * blocks.weights[block]
                spread[itemset] += 1
                if listing:
                    found.codes[end], found.holders[end] = blocks.items + itemset, rows
                    end += 1
        for entry in range(blocks.starts[block], blocks.starts[block + 1]):
            holders[blocks.codes[entry]] = 0
            if listing:
                found.codes[end], found.holders[end] = blocks.codes[entry], blocks.holders[entry]
                end += 1
        found.starts[block + 1] = end
