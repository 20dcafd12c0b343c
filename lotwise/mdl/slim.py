"""Slim, from Smets and Vreeken, "Slim: directly mining descriptive patterns" (2012), with restarts.

Slim grows a code table by joining codes that are used together. Here the joins are tried in batches. That ends in a
local optimum, and which one depends much on the order of the joins. So while the work allows, the table is grown again
in another manner: by turns from nothing, and from a random part of the best table so far.
"""

from dataclasses import dataclass

import numpy as np

from lotwise.mdl.code_table import Compressor, Itemset
from lotwise.mdl.covering import TINY
from lotwise.mdl.joins import best_joins, inseparable_codes

_SMALLEST_BATCH = 30
_SMALL_GAIN = 20  # bits; the order among smaller gains doesn't matter
_REPEATS = 5  # the restarts end when this many have come back to the best length
_SEARCHES_IN_BUDGET = 40  # one search for joins may take this fraction of the budget


@dataclass(frozen=True)
class _Manner:
    partners: int = 4  # how many joins each code may propose for a batch
    greed: float = 0.0  # a batch ends where the estimates fall below this share of its best
    patience: float = 0.5  # a join that gains less than this share of its estimate waits for the next batch


def slim(compressor: Compressor, seed: int, restarts: int = 0, restart_work: float = 0) -> bool:
    """Returns whether it reached a local optimum. No restart begins after `restart_work` has been done."""
    random = np.random.default_rng(seed)
    complete = _grow(compressor, _Manner(), random)
    best_bits, best = compressor.bits, compressor.itemsets
    repeats = 0
    for turn in range(restarts):
        if compressor.spent or compressor.work > restart_work or repeats == _REPEATS:
            break
        kept, greed = (random.uniform(0.3, 0.8), 0.0) if turn % 2 else (0.0, random.uniform(0.4, 0.7))
        compressor.restart([itemset for itemset in best if random.random() < kept])
        _grow(compressor, _Manner(int(random.integers(2, 6)), greed, random.uniform(0, 0.6)), random)
        if compressor.bits < best_bits - TINY:
            best_bits, best, repeats = compressor.bits, compressor.itemsets, 0
        elif compressor.bits < best_bits + TINY:
            repeats += 1
    if compressor.bits > best_bits:
        compressor.restart(best)
    return complete


def _grow(compressor: Compressor, manner: _Manner, random: np.random.Generator) -> bool:
    tried: set[tuple[Itemset, int]] = set()
    waiting: list[Itemset] = []
    while not compressor.spent:
        estimates = _next_batch(compressor, manner, random, tried)
        candidates = [*estimates, *(itemset for itemset in waiting if itemset not in estimates)]
        if not candidates:
            compressor.prune()
            return not compressor.spent
        least = np.array([max(manner.patience * estimates.get(itemset, 0.0), TINY) for itemset in candidates])
        gains = compressor.offer(candidates, least)
        waiting = [candidates[index] for index in np.flatnonzero((gains > TINY) & (gains <= least))]
        compressor.show_progress()
    return False


def _next_batch(
    compressor: Compressor, manner: _Manner, random: np.random.Generator, tried: set[tuple[Itemset, int]]
) -> dict[Itemset, float]:
    """Joins with their estimated gains. A join is tried again only when the usage of its parts has changed."""
    cover, items_of = compressor.cover, compressor.items_of
    usage = cover.usage.tolist()
    joins = best_joins(cover, manner.partners, random, compressor.budget // _SEARCHES_IN_BUDGET, compressor.run.flag)
    groups = [(group.tolist(), 0.0) for group in inseparable_codes(cover, random)]
    pairs = zip(zip(joins.first.tolist(), joins.second.tolist(), strict=True), joins.estimate.tolist(), strict=True)
    size = _SMALLEST_BATCH + np.count_nonzero(cover.usage[cover.blocks.items :]) // 2 + cover.blocks.items // 16
    batch: dict[Itemset, float] = {}
    floor = 0.0
    for codes, estimate in (*groups, *pairs):
        if len(batch) == size + len(groups) or floor > max(estimate, _SMALL_GAIN):
            break
        itemset = tuple(sorted(item for code in codes for item in items_of[code]))
        attempt = itemset, sum(usage[code] for code in codes)
        if attempt not in tried:
            tried.add(attempt)
            batch.setdefault(itemset, estimate)
            floor = max(floor, manner.greed * estimate)
    return batch
