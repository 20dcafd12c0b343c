"""Candidates made by joining codes that are used in the same rows.

From Smets and Vreeken, "Slim: directly mining descriptive patterns" (2012). The gain of a join is estimated as if
only the two codes lost usage to it.
"""

import math
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.kernels import kernel, lean_step, must_stop, popcount
from lotwise.mdl.blocks import Blocks
from lotwise.mdl.covering import IN_USE, USAGE, WORK, Cover
from lotwise.mdl.switching import own_bits

# A join that is estimated to lose a few bits often gains, as it also changes how other codes are used.
_LEAST_ESTIMATE = -10.0


class Joins(NamedTuple):
    first: Ints
    second: Ints
    estimate: Floats


class _Meetings(NamedTuple):
    partners: Ints  # the codes that share a row with the code in hand
    together: Ints  # by code: how many rows they share


def best_joins(cover: Cover, each: int, random: np.random.Generator, work: int, flag: Indices) -> Joins:
    """Each code's best partners, best first. If the work runs out, then only those of some codes, drawn at random."""
    shared = cover.usage > 1
    entries = np.flatnonzero((cover.users != 0) & shared[cover.blocks.codes])
    used = cover.blocks._replace(
        starts=np.searchsorted(entries, cover.blocks.starts),
        codes=cover.blocks.codes[entries],
        holders=cover.users[entries],
    )
    first = np.repeat(random.permutation(np.flatnonzero(shared)), each)
    joins = Joins(first, np.zeros_like(first), np.full(len(first), _LEAST_ESTIMATE))
    meetings = _Meetings(np.empty(len(shared), np.int64), np.zeros(len(shared), np.int64))
    _find_joins(cover, used, joins, each, meetings, cover.totals[WORK] + work, flag)
    best = np.argsort(-joins.estimate, kind="stable")[: np.count_nonzero(joins.estimate > _LEAST_ESTIMATE)]
    return Joins(first[best], joins.second[best], joins.estimate[best])


def inseparable_codes(cover: Cover, random: np.random.Generator) -> list[Ints]:
    """Groups of three or more codes that seem to be used in just the same rows. Pairs would take long to join them."""
    salts = random.integers(2**64, size=len(cover.blocks.weights), dtype=np.uint64) | np.uint64(1)
    hashes = np.zeros(len(cover.usage), np.uint64)
    np.add.at(hashes, cover.blocks.codes, (cover.users ^ cover.users >> np.uint64(32)) * salts[cover.block])
    codes = np.flatnonzero(cover.usage > 1)
    codes = codes[np.argsort(hashes[codes], kind="stable")]
    edges = np.flatnonzero(np.r_[True, hashes[codes[1:]] != hashes[codes[:-1]], True])
    return [codes[edges[group] : edges[group + 1]] for group in np.flatnonzero(np.diff(edges) > 2)]


@lean_step
def _meet(cover: Cover, used: Blocks, code: int, meetings: _Meetings) -> int:
    """Count the rows that a code shares with each other one. Returns how many it met."""
    met = 0
    for position in range(cover.entry_starts[code], cover.entry_starts[code + 1]):
        users, block = cover.users[cover.entries[position]], cover.block[cover.entries[position]]
        if not users:
            continue
        cover.totals[WORK] += used.starts[block + 1] - used.starts[block]
        for entry in range(used.starts[block], used.starts[block + 1]):
            if users & used.holders[entry]:
                partner = used.codes[entry]
                if not meetings.together[partner]:
                    meetings.partners[met] = partner
                    met += 1
                meetings.together[partner] += popcount(users & used.holders[entry]) * used.weights[block]
    return met


@lean_step
def _estimate(cover: Cover, first: int, second: int, both: int) -> float:
    total, in_use = cover.totals[USAGE], cover.totals[IN_USE]
    gain = (total + in_use) * math.log2(total) - own_bits(both, cover.spelling[first] + cover.spelling[second])
    for code in (first, second):
        usage = cover.usage[code]
        gain += own_bits(usage, cover.spelling[code]) - own_bits(usage - both, cover.spelling[code])
        in_use -= usage == both
    return float(gain - (total - both + in_use + 1) * math.log2(total - both))


@lean_step
def _insert(joins: Joins, start: int, stop: int, partner: int, estimate: float) -> None:
    """Keep the best joins in order between `start` and `stop`."""
    for place in range(start, stop):
        if estimate > joins.estimate[place]:
            partner, joins.second[place] = joins.second[place], partner
            estimate, joins.estimate[place] = joins.estimate[place], estimate


@kernel
def _find_joins(
    cover: Cover, used: Blocks, joins: Joins, each: int, meetings: _Meetings, work: int, flag: Indices
) -> None:
    for start in range(0, len(joins.first), each):
        if must_stop(flag) or cover.totals[WORK] > work:
            return
        code = joins.first[start]
        met = _meet(cover, used, code, meetings)
        cover.totals[WORK] += 5 * met
        for position in range(met):
            partner = meetings.partners[position]
            both, meetings.together[partner] = meetings.together[partner], 0
            if both > 1 and (cover.usage[partner], partner) > (cover.usage[code], code):
                cover.totals[WORK] += 40
                _insert(joins, start, start + each, partner, _estimate(cover, code, partner, both))
