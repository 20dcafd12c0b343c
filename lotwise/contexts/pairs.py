"""Pairs of rows from different classes, without a table of pairs.

The pairs are kept as disjoint blocks, each being some rows × some other rows. Blocks are stored as `Sets`, in which
sets `2b` and `2b + 1` are the two halves of block `b`. A cut puts each row on a side, and splits each block.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Bytes, Indices, Ints
from lotwise.contexts.attributes import both_sides
from lotwise.kernels import kernel, lean_step
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

# A row's side of a cut. As bits, so that a set of sides is a mask.
LOW, HIGH, NEITHER = 1, 2, 4

_PIECE_ROWS = 1 << 16  # small enough to stay in the processor's cache


def sides_of(table: Table, column: str, value: float) -> Bytes:
    high, low = (table.meets(condition).view(np.uint8) for condition in both_sides(column, value))
    return high * np.uint8(HIGH) + low * np.uint8(LOW) + (1 - high - low) * np.uint8(NEITHER)


def class_pairs(classes: Indices | Ints) -> Sets:
    """Every pair of rows from different classes, once. A negative class takes no part.

    A pair belongs to the block of the highest bit in which its two classes differ.

    >>> blocks = class_pairs(np.array([0, 1, 2, 1, -1]))
    >>> blocks.tolist(), count_pairs(blocks)
    ([[1, 3], [0], [0, 1, 3], [2]], 5)
    """
    rows = np.flatnonzero(classes >= 0).astype(np.int32)
    codes = classes[rows]
    sizes, members = [np.zeros(1, np.int64)], [rows[:0]]
    for bit in range(int(codes.max(initial=0)).bit_length()):
        halves = codes >> bit
        sizes.append(np.bincount(halves, minlength=(halves.max() | 1) + 1))
        members.append(rows[np.argsort(halves, kind="stable")])
    blocks = Sets(np.cumsum(np.concatenate(sizes)), np.concatenate(members), len(classes))
    return unseparated(blocks, np.full(len(classes), LOW, np.uint8))  # drops the blocks with an empty half


def count_pairs(blocks: Sets) -> int:
    sizes = blocks.sizes()
    return int(sizes[::2] @ sizes[1::2])


def unseparated(blocks: Sets, sides: Bytes) -> Sets:
    """The pairs that a cut leaves together. A row on neither side stays with all its partners."""
    return Sets(*_split(blocks.offsets, blocks.members, sides, _TOGETHER), blocks.universe)


def separated(blocks: Sets, sides: Bytes) -> Sets:
    return Sets(*_split(blocks.offsets, blocks.members, sides, _APART), blocks.universe)


def halved(blocks: Sets) -> tuple[Sets, Sets]:
    """Alternate blocks, so that each half is a fair sample of the pairs."""
    odd = np.arange(len(blocks)) & 2 > 0
    return blocks.take(np.flatnonzero(~odd)), blocks.take(np.flatnonzero(odd))


def survivors(blocks: Sets, sides: Bytes, cuts: Ints, run: Run, left: Ints | None = None) -> Iterator[Sets]:
    """The pairs that none of `sides[cuts]` separates, in pieces. `left[i]` is raised by the pairs left after cut `i`.

    Gaps put a row in ever more blocks, so the pieces are followed depth first, in bounded memory.
    """
    left = np.zeros(len(cuts), np.int64) if left is None else left
    pending = [(blocks, 0)] if len(blocks) else []
    while pending:
        run.check()
        piece, depth = pending.pop()
        if depth == len(cuts):
            yield piece
        elif len(piece.members) > _PIECE_ROWS and len(piece) > 2:
            middle = len(piece) // 4 * 2
            pending += [(piece.slice(middle, len(piece)), depth), (piece.slice(0, middle), depth)]
        else:
            offsets, rows, depth = _split_on(piece.offsets, piece.members, sides, cuts, depth, _TOGETHER, left)
            if len(rows):
                pending.append((Sets(offsets, rows, blocks.universe), depth))


class Tally(NamedTuple):
    pairs: int
    gains: list[int]  # the pairs that each cut is the first to separate
    left: int
    rows_left: Bools  # the rows of the pairs that are left


def tally(blocks: Sets, sides: Bytes, run: Run) -> Tally:
    """What cuts with these sides do to the pairs, in order."""
    left, rows = np.zeros(len(sides) + 1, np.int64), np.zeros(blocks.universe, np.bool_)
    left[0] = count_pairs(blocks)
    for piece in survivors(blocks, sides, np.arange(len(sides)), run, left[1:]):
        rows[piece.members] = True
    return Tally(int(left[0]), (-np.diff(left)).tolist(), int(left[-1]), rows)


# The blocks that a block splits into: for each, the sides taken from its larger half and from its smaller half.
_TOGETHER = np.array([[LOW, LOW | NEITHER], [HIGH, HIGH | NEITHER], [NEITHER, LOW | HIGH | NEITHER]], np.uint8)
_APART = np.array([[LOW, HIGH], [HIGH, LOW]], np.uint8)


@kernel
def _split_on(
    offsets: Ints, rows: Indices, sides: Bytes, cuts: Ints, depth: int, parts: Bytes, left: Ints
) -> tuple[Ints, Indices, int]:
    """Apply cuts from `depth` on, until the piece is empty or large, or it is time to look up. Return the new depth."""
    work = 0
    while depth < len(cuts) and len(rows) and work < 64 * _PIECE_ROWS and (not work or len(rows) <= _PIECE_ROWS):
        work += len(rows)
        offsets, rows = _split(offsets, rows, sides[cuts[depth]], parts)
        for half in range(0, len(offsets) - 1, 2):
            left[depth] += (offsets[half + 1] - offsets[half]) * (offsets[half + 2] - offsets[half + 1])
        depth += 1
    return offsets, rows, depth


@kernel
def _split(offsets: Ints, rows: Indices, sides: Bytes, parts: Bytes) -> tuple[Ints, Indices]:
    new_offsets = np.empty(len(parts) * len(offsets), np.int64)
    new_rows = np.empty(2 * len(rows) + 1, np.int32)  # the smaller half is copied at most three times
    new_offsets[0] = count = 0
    for half in range(0, len(offsets) - 1, 2):
        larger = half + (offsets[half + 2] - offsets[half + 1] > offsets[half + 1] - offsets[half])
        smaller = larger ^ 1
        for part in range(len(parts)):
            start = new_offsets[count]
            middle = _copy(rows, offsets[larger], offsets[larger + 1], sides, parts[part, 0], new_rows, start)
            if middle > start:
                end = _copy(rows, offsets[smaller], offsets[smaller + 1], sides, parts[part, 1], new_rows, middle)
                new_offsets[count + 1], new_offsets[count + 2] = middle, end
                count += 2 * (end > middle)
    return new_offsets[: count + 1], new_rows[: new_offsets[count]]


@lean_step
def _copy(rows: Indices, start: int, stop: int, sides: Bytes, wanted: int, out: Indices, end: int) -> int:
    for position in range(start, stop):
        row = out[np.uint64(end)] = rows[np.uint64(position)]
        end += (sides[np.uint32(row)] & wanted) != 0
    return end
