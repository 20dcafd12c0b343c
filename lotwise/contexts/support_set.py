"""The support set: few cuts that tell apart every pair of rows from different classes.

After section 2 of the subgroup discovery paper. A greedy cover takes the cut that separates the most pairs still
together. Cuts that later ones made redundant are then dropped, which leaves a dead-end test.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bytes, Indices, Ints
from lotwise.conditions import Condition
from lotwise.contexts import pairs
from lotwise.contexts.attributes import MAX_CROSSES, both_sides, number_tests
from lotwise.contexts.candidates import Candidates, Gap
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.derivation import joined
from lotwise.contexts.pairs import Tally
from lotwise.options import described
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Column, Table

MAX_CUTS = 1000
_WORKING_ROWS = 1 << 20  # how far gaps may inflate the blocks before cuts are chosen on a part of them
_WITNESS_ROWS = 1 << 14


@dataclass(frozen=True)
class Cut:
    column: str
    value: float
    pairs: int | None = described("Pairs from different classes that no earlier cut separates. Null without a label.")


@dataclass(frozen=True)
class SupportSet:
    cuts: list[Cut]  # in the order chosen
    pairs: int  # of rows from different classes
    unseparated_pairs: int  # when `complete`, no cut at all can separate these
    complete: bool  # false when a cap stopped the search

    @classmethod
    def of(cls, cuts: list[tuple[str, float]], tally: Tally, complete: bool) -> "SupportSet":
        counted = [Cut(*cut, gain) for cut, gain in zip(cuts, tally.gains, strict=True)]
        return cls(counted, tally.pairs, tally.left, complete)

    @property
    def conditions(self) -> list[Condition]:
        return [condition for cut in self.cuts for condition in both_sides(cut.column, cut.value)]


class _Cover:
    """The cuts chosen so far. Row `i` of `sides` belongs to cut `i`, and takes no memory until it is written."""

    def __init__(self, table: Table, limit: int) -> None:
        self._table = table
        self.cuts: list[tuple[str, float]] = []
        self.sides: Bytes = np.empty((limit, len(table)), np.uint8)
        self.witnesses: list[Sets] = []  # for each cut, some of the pairs that it was the first to separate

    def add(self, gap: Gap, blocks: Sets) -> Sets:
        """Cut the gap, and return the pairs that are left."""
        self.cuts.append((gap.column, short_decimal(gap.low, gap.high)))
        sides = self.sides[len(self.cuts) - 1] = pairs.sides_of(self._table, *self.cuts[-1])
        some = blocks.slice(0, int(np.searchsorted(blocks.offsets[2::2], _WITNESS_ROWS)) * 2)
        self.witnesses.append(pairs.separated(some, sides))
        return pairs.unseparated(blocks, sides)


def support_set(
    table: Table,
    classes: Indices | Ints,
    *,
    max_cuts: int | None = None,
    tests: Sequence[Column] | None = None,
    run: Run,
) -> SupportSet:
    """Cuts on the number tests, or on `tests`. Rows of a negative class take no part.

    >>> from lotwise.tables.build import table_of
    >>> support_set(table_of({"T1": [1, 2, 8, 9]}), np.array([0, 0, 1, 1]), run=Run()).cuts
    [Cut(column='T1', value=5.0, pairs=4)]
    """
    candidates = Candidates(table, number_tests(table) if tests is None else tests, classes.astype(np.int32), run)
    blocks = pairs.class_pairs(classes)
    cover = _Cover(table, min(max_cuts or MAX_CUTS, MAX_CUTS, MAX_CROSSES // max(len(table), 1)))
    complete = _cover_greedily(cover, candidates, blocks, run)
    kept = _dead_end(cover, blocks, run)
    return SupportSet.of([cover.cuts[cut] for cut in kept], pairs.tally(blocks, cover.sides[kept], run), complete)


def _cover_greedily(cover: _Cover, candidates: Candidates, blocks: Sets, run: Run) -> bool:
    """Add cuts until none separates any more pairs. False if the cover was full before that.

    Gaps put a row in ever more blocks. Past a working size half the blocks are put aside, and what the later cuts
    leave of them is covered afterwards.
    """
    room, aside = max(_WORKING_ROWS, len(blocks.members) * 3 // 2), []
    while len(blocks):
        while gap := candidates.best(blocks):
            if len(cover.cuts) == len(cover.sides):
                return False
            blocks = cover.add(gap, blocks)
            if len(blocks.members) > room and len(blocks) > 2:
                blocks, later = pairs.halved(blocks)
                aside.append((later, len(cover.cuts)))
        blocks = joined(_take_up(aside, cover, room // 2, run), blocks.universe)
        candidates.restore_rows()
    return True


def _take_up(aside: list[tuple[Sets, int]], cover: _Cover, room: int, run: Run) -> list[Sets]:
    """Remove blocks from `aside`, and return about `room` of what the cuts made since then leave of them."""
    taken = []
    while aside and room > 0:
        blocks, depth = aside.pop()
        for piece in pairs.survivors(blocks, cover.sides, np.arange(depth, len(cover.cuts)), run):
            if room > 0:
                taken.append(piece)
                room -= len(piece.members)
            else:
                aside.append((piece, len(cover.cuts)))
    return taken


def _dead_end(cover: _Cover, blocks: Sets, run: Run) -> Ints:
    """The cuts that alone separate some pair. Late cuts are dropped first, since they separate the least."""
    kept = np.arange(len(cover.cuts))
    for cut in reversed(range(len(cover.cuts))):
        if any(pairs.survivors(cover.witnesses[cut], cover.sides, kept[kept > cut], run)):
            continue
        if not any(pairs.survivors(pairs.separated(blocks, cover.sides[cut]), cover.sides, kept[kept != cut], run)):
            kept = kept[kept != cut]
    return kept
