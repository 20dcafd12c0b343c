"""What adding or dropping one itemset does to the length of a code table.

The table's itemsets and a batch of candidates are listed in the blocks together, so a trial only switches one on or
off, and covers again only the rows that hold it.

With U the total usage and n the codes in use, the rows and the table together take
(U + n) log U - sum((usage + 1) log usage - spelling) bits, so a trial needs only the usages that it changes.
"""

import math

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.kernels import kernel, lean_step, must_stop, popcount
from lotwise.mdl.covering import (
    CHANGED,
    DOUBTED,
    ENTRIES,
    IN_USE,
    TINY,
    USAGE,
    WORK,
    Cover,
    Trial,
    cover_block,
    trial_of,
)


def switch_each(cover: Cover, codes: Ints, least: Floats, work: int, flag: Indices) -> Floats:
    """Add or drop each code in turn if that gains more than its `least` bits, and then prune what no longer pays.

    Returns each code's gain, or NaN for those left when the work ran out or the flag was raised.
    """
    gains = np.full(len(codes), np.nan)
    _switch_each(cover, trial_of(cover), codes, least, work, gains, flag)
    return gains


@lean_step
def _count_changes(cover: Cover, trial: Trial) -> None:
    for index in range(trial.counts[CHANGED]):
        trial.change[trial.codes[index]], trial.listed[trial.codes[index]] = 0, False
    count = 0
    for index in range(trial.counts[ENTRIES]):
        entry = trial.entries[index]
        code, weight = cover.blocks.codes[entry], cover.blocks.weights[cover.block[entry]]
        trial.change[code] += (popcount(trial.users[index]) - popcount(cover.users[entry])) * weight
        if not trial.listed[code]:
            trial.codes[count], trial.listed[code] = code, True
            count += 1
    trial.counts[CHANGED] = count


@lean_step
def own_bits(usage: int, spelling: float) -> float:
    """A code's term in the total length."""
    return spelling - (usage + 1) * math.log2(usage) if usage else 0.0


@lean_step
def _gain(cover: Cover, trial: Trial) -> float:
    total, in_use = cover.totals[USAGE], cover.totals[IN_USE]
    gain = (total + in_use) * math.log2(total)
    for index in range(trial.counts[CHANGED]):
        code = trial.codes[index]
        before, after = cover.usage[code], cover.usage[code] + trial.change[code]
        gain += own_bits(before, cover.spelling[code]) - own_bits(after, cover.spelling[code])
        total += after - before
        in_use += (after > 0) - (before > 0)
    return float(gain - (total + in_use) * math.log2(total))


@lean_step
def _keep(cover: Cover, trial: Trial) -> None:
    for index in range(trial.counts[ENTRIES]):
        cover.users[trial.entries[index]] = trial.users[index]
    for index in range(trial.counts[CHANGED]):
        code = trial.codes[index]
        before, change = cover.usage[code], trial.change[code]
        cover.usage[code] += change
        cover.totals[USAGE] += change
        cover.totals[IN_USE] += (before + change > 0) - (before > 0)
        if change < 0 and code >= cover.blocks.items and not trial.in_doubt[code]:
            trial.doubted[trial.counts[DOUBTED]], trial.in_doubt[code] = code, True
            trial.counts[DOUBTED] += 1


@lean_step
def _switch(cover: Cover, trial: Trial, code: int, least: float) -> float:
    """The bits gained by adding or dropping an itemset. It is done when they exceed `least`."""
    cover.active[code] = not cover.active[code]
    concerned = cover.blocks.holders if cover.active[code] else cover.users
    trial.counts[ENTRIES] = 0
    for position in range(cover.entry_starts[code], cover.entry_starts[code + 1]):
        entry = cover.entries[position]
        if concerned[entry]:
            cover_block(cover, trial, cover.block[entry], concerned[entry])
    _count_changes(cover, trial)
    gain = _gain(cover, trial)
    cover.totals[WORK] += 100 + 4 * trial.counts[ENTRIES] + 20 * trial.counts[CHANGED]
    if gain > least:
        _keep(cover, trial)
    else:
        cover.active[code] = not cover.active[code]
    return gain


@lean_step
def _take_least_used(cover: Cover, trial: Trial) -> int:
    doubted, last, least = trial.doubted, trial.counts[DOUBTED] - 1, 0
    for index in range(last + 1):
        if (cover.usage[doubted[index]], doubted[index]) < (cover.usage[doubted[least]], doubted[least]):
            least = index
    code = int(doubted[least])
    doubted[least], trial.in_doubt[code], trial.counts[DOUBTED] = doubted[last], False, last
    return code


@kernel
def _switch_each(
    cover: Cover, trial: Trial, codes: Ints, least: Floats, work: int, gains: Floats, flag: Indices
) -> None:
    for index in range(len(codes)):
        if must_stop(flag) or cover.totals[WORK] > work:
            return
        gains[index] = _switch(cover, trial, codes[index], least[index])
        while trial.counts[DOUBTED]:
            doubted = _take_least_used(cover, trial)
            if cover.active[doubted]:
                _switch(cover, trial, doubted, -TINY)
