"""The support set: few cuts that tell apart every pair of rows from different classes.

After section 2 of the subgroup discovery paper. A greedy cover takes the cut that separates the most pairs still
together. Cuts that later ones made redundant are then dropped, which leaves a dead-end test.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bytes, Indices, Ints
from lotwise.conditions import Condition
from lotwise.contexts import pairs
from lotwise.contexts.attributes import MAX_CROSSES, both_sides, number_tests
from lotwise.contexts.candidates import Candidates, Gap
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.derivation import joined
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

    @property
    def conditions(self) -> list[Condition]:
        return [condition for cut in self.cuts for condition in both_sides(cut.column, cut.value)]


class _Choice(NamedTuple):
    column: str
    value: float
    sides: Bytes
    witnesses: Sets  # some of the pairs that it was the first to separate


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
    limit = min(max_cuts or MAX_CUTS, MAX_CUTS, MAX_CROSSES // max(len(table), 1))
    chosen, complete = _greedy_cover(table, candidates, blocks, limit, run)
    cuts = [(choice.column, choice.value) for choice in _dead_end(chosen, blocks, run)]
    counted, left = count_separated(table, blocks, cuts, run)
    return SupportSet(counted, pairs.count_pairs(blocks), left, complete)


def sides_of(table: Table, column: str, value: float) -> Bytes:
    high, low = (table.meets(condition).view(np.uint8) for condition in both_sides(column, value))
    return high * np.uint8(pairs.HIGH) + low * np.uint8(pairs.LOW) + (1 - high - low) * np.uint8(pairs.NEITHER)


def count_separated(table: Table, blocks: Sets, cuts: Sequence[tuple[str, float]], run: Run) -> tuple[list[Cut], int]:
    """Each cut with the pairs that it newly separates, and the pairs that are left."""
    left = np.zeros(len(cuts) + 1, np.int64)
    left[0] = pairs.count_pairs(blocks)
    for _ in pairs.survivors(blocks, [sides_of(table, *cut) for cut in cuts], run, left[1:]):
        pass
    return [Cut(*cut, count) for cut, count in zip(cuts, (-np.diff(left)).tolist(), strict=True)], int(left[-1])


def _greedy_cover(
    table: Table, candidates: Candidates, blocks: Sets, limit: int, run: Run
) -> tuple[list[_Choice], bool]:
    """The cuts, and whether they separate all that can be separated.

    Gaps put a row in ever more blocks. Past a working size half the blocks are put aside, and what the later cuts
    leave of them is covered afterwards.
    """
    chosen: list[_Choice] = []
    room, aside = max(_WORKING_ROWS, len(blocks.members) * 3 // 2), []
    while len(blocks):
        while gap := candidates.best(blocks):
            if len(chosen) == limit:
                return chosen, False
            chosen.append(_choose(table, gap, blocks))
            blocks = pairs.unseparated(blocks, chosen[-1].sides)
            if len(blocks.members) > room and len(blocks) > 2:
                blocks, later = pairs.halved(blocks)
                aside.append((later, len(chosen)))
        blocks = _take_up(aside, [choice.sides for choice in chosen], room // 2, len(table), run)
        candidates.restore_rows()
    return chosen, True


def _choose(table: Table, gap: Gap, blocks: Sets) -> _Choice:
    value = short_decimal(gap.low, gap.high)
    sides = sides_of(table, gap.column, value)
    some = blocks.slice(0, int(np.searchsorted(blocks.offsets[2::2], _WITNESS_ROWS)) * 2)
    return _Choice(gap.column, value, sides, pairs.separated(some, sides))


def _take_up(aside: list[tuple[Sets, int]], cuts: list[Bytes], room: int, rows: int, run: Run) -> Sets:
    """Remove blocks from `aside`, and return about `room` of what the cuts made since then leave of them."""
    taken: list[Sets] = []
    while aside and room > 0:
        blocks, depth = aside.pop()
        for piece in pairs.survivors(blocks, cuts[depth:], run):
            if room > 0:
                taken.append(piece)
                room -= len(piece.members)
            else:
                aside.append((piece, len(cuts)))
    return joined(taken, rows)


def _dead_end(chosen: list[_Choice], blocks: Sets, run: Run) -> list[_Choice]:
    """Keep the cuts that alone separate some pair. Late cuts go first, since they separate the least."""
    kept: list[_Choice] = []
    for index, choice in reversed(list(enumerate(chosen))):
        earlier, later = [each.sides for each in chosen[:index]], [each.sides for each in kept]
        if any(pairs.survivors(choice.witnesses, later, run)) or any(
            pairs.survivors(pairs.separated(blocks, choice.sides), earlier + later, run)
        ):
            kept.insert(0, choice)
    return kept
