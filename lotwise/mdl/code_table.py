"""A code table under construction: what Krimp and Slim have in common."""

from dataclasses import dataclass, replace
from itertools import accumulate, chain

import numpy as np

from lotwise.arrays import Floats, Ints
from lotwise.mdl.blocks import merged_blocks_of, supports, with_itemsets
from lotwise.mdl.covering import TINY, WORK, cover_of, total_bits
from lotwise.mdl.switching import switch_each
from lotwise.run import Run
from lotwise.sets import Sets

Itemset = tuple[int, ...]

# The work of laying out a batch, in the units of the kernels.
_WORK_OF_BATCH, _WORK_OF_ITEMSET, _WORK_OF_ENTRY = 300_000, 2_000, 40


@dataclass(frozen=True, eq=False)
class CodeTable:
    """Itemsets in cover order: longer first, then more frequent. It ends in all the single items, used or not."""

    itemsets: Sets
    support: Ints
    usage: Ints
    bits: float
    baseline_bits: float

    @property
    def ratio(self) -> float:
        return self.bits / self.baseline_bits if self.baseline_bits else 1.0

    @property
    def code_bits(self) -> Floats:
        """The length of each code, for a table whose itemsets are all in use."""
        return np.asarray(np.log2(self.usage.sum() / self.usage))

    def in_use(self) -> "CodeTable":
        used = np.flatnonzero(self.usage)
        return replace(self, itemsets=self.itemsets.take(used), support=self.support[used], usage=self.usage[used])


def sets_of(itemsets: list[Itemset], universe: int) -> Sets:
    offsets = np.fromiter(accumulate(map(len, itemsets), initial=0), np.int64)
    return Sets(offsets, np.fromiter(chain.from_iterable(itemsets), np.int32), universe)


class Compressor:
    """Holds a table and its cover of the rows, and stops taking candidates when its budget of work is spent."""

    def __init__(self, rows: Sets, budget: float, run: Run, *, shows_progress: bool = False) -> None:
        self.run = run
        self._shows_progress = shows_progress
        self.budget = int(budget)
        self._earlier_work = 0
        self._blocks = merged_blocks_of(rows)
        self._singles: list[Itemset] = [(item,) for item in range(rows.universe)]
        counts = np.bincount(rows.members, minlength=rows.universe)
        self._item_bits = np.log2(max(len(rows.members), 1) / np.maximum(counts, 1))
        self._item_support = counts
        self._lay_out([], [])
        self.baseline_bits = self.bits

    @property
    def bits(self) -> float:
        return total_bits(self.cover)

    @property
    def work(self) -> int:
        return self._earlier_work + int(self.cover.totals[WORK])

    @property
    def spent(self) -> bool:
        return self.run.time_is_up() or self.work >= self.budget

    @property
    def itemsets(self) -> list[Itemset]:
        """The table's itemsets of two or more items, in cover order."""
        return [self.items_of[code] for code in self._codes_in_use().tolist()]

    def show_progress(self, share: float = 0.0) -> None:
        """A search is as far as it says, or as the budget is spent."""
        if self._shows_progress:
            self.run.progress = min(max(share, self.work / max(self.budget, 1)), 1.0)

    def restart(self, itemsets: list[Itemset]) -> None:
        self._earlier_work = self.work
        self._lay_out(itemsets, [])

    def offer(self, candidates: list[Itemset], least: Floats) -> Floats:
        """Try each in turn, and keep it if it gains more than its `least` bits. Returns the gains."""
        self._earlier_work = self.work
        return self._switch(self._lay_out(self.itemsets, candidates), least)

    def prune(self) -> None:
        """Drop the itemsets that don't pay for their place, trying the least used first."""
        codes = self._codes_in_use()
        codes = codes[np.argsort(self.cover.usage[codes], kind="stable")]
        self._switch(codes, np.full(len(codes), TINY))

    def table(self) -> CodeTable:
        codes = np.concatenate([self._codes_in_use(), np.argsort(-self._item_support, kind="stable")])
        itemsets = sets_of([self.items_of[code] for code in codes.tolist()], len(self._singles))
        return CodeTable(itemsets, self._support[codes], self.cover.usage[codes], self.bits, self.baseline_bits)

    def _codes_in_use(self) -> Ints:
        return len(self._singles) + np.flatnonzero(self.cover.usage[len(self._singles) :])

    def _switch(self, codes: Ints, least: Floats) -> Floats:
        return switch_each(self.cover, codes, least, self.budget - self._earlier_work, self.run.flag)

    def _lay_out(self, table: list[Itemset], candidates: list[Itemset]) -> Ints:
        """Cover the rows with `table`, with the candidates standing by in their places. Returns their codes."""
        every, items = table + candidates, len(self._singles)
        itemsets = sets_of(every, items)
        support, spread = supports(self._blocks, itemsets)
        order = np.lexsort((-support, -itemsets.sizes()))
        every = [every[index] for index in order.tolist()]
        itemsets = sets_of(every, items)
        blocks = with_itemsets(self._blocks, itemsets, int(spread.sum()))
        self.cover = cover_of(blocks, itemsets, order < len(table), self._item_bits)
        self.items_of = self._singles + every
        self._support = np.concatenate([self._item_support, support[order]])
        self._earlier_work += _WORK_OF_BATCH + _WORK_OF_ENTRY * len(blocks.codes)
        self._earlier_work += len(every) * (_WORK_OF_ITEMSET + 4 * len(blocks.weights))
        return items + np.argsort(order)[len(table) :]
