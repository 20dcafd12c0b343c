"""The cover of the rows by a code table.

From Vreeken, van Leeuwen and Siebes, "Krimp: mining itemsets that compress" (2011). A row is covered greedily, in the
table's order, without overlap.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Floats, Indices, Ints, Words
from lotwise.kernels import kernel, lean_step, popcount
from lotwise.mdl.blocks import Blocks, blocks_of, supports, with_itemsets
from lotwise.sets import Sets

TINY = 1e-6  # bits; a smaller gain is rounding
USAGE, IN_USE, WORK = range(3)  # places in `Cover.totals`
ENTRIES, CHANGED, DOUBTED = range(3)  # places in `Trial.counts`


class Cover(NamedTuple):
    """Which rows use which code. The kernels change it in place."""

    blocks: Blocks
    block: Ints  # by entry
    users: Words  # by entry: the rows whose cover has its code
    item_starts: Ints  # by code, into `items`
    items: Indices
    entry_starts: Ints  # by code, into `entries`
    entries: Indices
    spelling: Floats  # by code: the bits of its items in the singles-only table
    active: Bools  # by code: whether it is in the table
    usage: Ints
    totals: Ints  # the total usage, the codes in use, and the work done (a unit is about one entry read)


class Trial(NamedTuple):
    """What one switch would change, until it is kept or forgotten."""

    taken: Words  # by item: the rows of the block in hand that have it covered
    entries: Indices  # the entries whose users change
    users: Words
    codes: Indices  # the codes whose usage changes
    change: Ints  # by code
    listed: Bools  # by code: whether it is in `codes`
    doubted: Ints  # the itemsets that lost usage, and may no longer pay
    in_doubt: Bools
    counts: Ints  # how much of `entries`, `codes` and `doubted` is filled


def cover_of(blocks: Blocks, itemsets: Sets, active: Bools, item_bits: Floats) -> Cover:
    """Cover blocks that list `itemsets` with the active ones."""
    singles, size = np.arange(blocks.items, dtype=np.int32), len(blocks.codes)
    item_starts = np.concatenate([singles, blocks.items + itemsets.offsets])
    items = np.concatenate([singles, itemsets.members])
    entries = Sets(np.arange(size + 1), blocks.codes, blocks.items + len(itemsets)).transposed()
    cover = Cover(
        blocks=blocks,
        block=np.repeat(np.arange(len(blocks.weights), dtype=np.int64), np.diff(blocks.starts)),
        users=np.zeros(size, np.uint64),
        item_starts=item_starts,
        items=items,
        entry_starts=entries.offsets,
        entries=entries.members,
        spelling=np.add.reduceat(item_bits[items], item_starts[:-1]),
        active=np.concatenate([np.ones(blocks.items, np.bool_), active]),
        usage=np.zeros(len(entries), np.int64),
        totals=np.zeros(3, np.int64),
    )
    _cover_all(cover, trial_of(cover))
    cover.totals[:WORK] = cover.usage.sum(), np.count_nonzero(cover.usage)
    return cover


def row_covers(rows: Sets, itemsets: Sets) -> Sets:
    """For each row, the itemsets that cover it when they are tried in this order."""
    blocks = blocks_of(rows)
    blocks = with_itemsets(blocks, itemsets, int(supports(blocks, itemsets)[1].sum()))
    cover = cover_of(blocks, itemsets, np.ones(len(itemsets), np.bool_), np.zeros(rows.universe))
    entries = cover.entries[cover.entry_starts[rows.universe] :]
    entries = entries[cover.users[entries] != 0]
    bits = np.flatnonzero(np.unpackbits(cover.users[entries].view(np.uint8), bitorder="little"))
    users = cover.block[entries[bits // 64]] * 64 + bits % 64
    offsets = np.concatenate([[0], np.cumsum(cover.usage[rows.universe :])])
    return Sets(offsets, users.astype(np.int32), len(rows)).transposed()


def total_bits(cover: Cover) -> float:
    used = cover.usage > 0
    usage = cover.usage[used]
    return float(((usage + 1) * np.log2(usage.sum() / usage) + cover.spelling[used]).sum())


def trial_of(cover: Cover) -> Trial:
    entries, codes = len(cover.users), len(cover.usage)
    return Trial(
        taken=np.zeros(cover.blocks.items, np.uint64),
        entries=np.empty(entries, np.int32),
        users=np.empty(entries, np.uint64),
        codes=np.empty(codes, np.int32),
        change=np.zeros(codes, np.int64),
        listed=np.zeros(codes, np.bool_),
        doubted=np.empty(codes, np.int64),
        in_doubt=np.zeros(codes, np.bool_),
        counts=np.zeros(3, np.int64),
    )


@lean_step
def cover_block(cover: Cover, trial: Trial, block: int, rows: np.uint64) -> None:
    """Cover some rows of a block afresh, and note the entries whose users would change."""
    blocks, taken, changed = cover.blocks, trial.taken, trial.counts[ENTRIES]
    work = blocks.starts[block + 1] - blocks.starts[block]
    for entry in range(blocks.starts[block], blocks.starts[block + 1]):
        users = blocks.holders[entry] & rows
        if not users:
            continue
        code, work = blocks.codes[entry], work + 2
        if code < blocks.items:  # the single items come last, and leave `taken` clear for the next block
            users &= ~taken[code]
            taken[code] = 0
        elif cover.active[code]:
            position, stop = cover.item_starts[code], cover.item_starts[code + 1]
            while users and position < stop:
                users &= ~taken[cover.items[position]]
                position += 1
            work += 2 * (position - cover.item_starts[code])
            if users:
                for position in range(cover.item_starts[code], stop):
                    taken[cover.items[position]] |= users
        else:
            users = np.uint64(0)
        if users != cover.users[entry] & rows:
            trial.entries[changed], trial.users[changed] = entry, cover.users[entry] & ~rows | users
            changed += 1
    trial.counts[ENTRIES] = changed
    cover.totals[WORK] += work


@kernel
def _cover_all(cover: Cover, trial: Trial) -> None:
    for block in range(len(cover.blocks.weights)):
        cover_block(cover, trial, block, ~np.uint64(0))
    for index in range(trial.counts[ENTRIES]):
        entry, users = trial.entries[index], trial.users[index]
        cover.users[entry] = users
        cover.usage[cover.blocks.codes[entry]] += popcount(users) * cover.blocks.weights[cover.block[entry]]
