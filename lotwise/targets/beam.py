"""Beam search for the subgroups of highest quality (Klösgen 1996; Lavrač et al. 2004).

Each level adds one condition to each subgroup in the beam, and keeps the best few. Only the best cut of each family
may enter, so that the beam does not fill up with neighbouring cuts of one test.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints, Words
from lotwise.kernels import kernel, lean_step, must_stop, popcount
from lotwise.targets.grid import Grid

DEPTH = 3
_LOW_HALF = 2**32 - 1


class Goal(NamedTuple):
    """What a subgroup is judged by. The weights say how many parts of the lot a sampled row stands for."""

    positive_weight: float
    other_weight: float
    rate: float  # the lot's share of positives
    min_size: float


class Beam(NamedTuple):
    """Subgroups, best first. An empty place scores minus infinity."""

    scores: Floats  # the signed square of the quality, times the size of the lot: that spares a root
    conditions: Ints  # (places, DEPTH) indices into the grid, after a -1 for each condition not used
    prints: Words  # a hash of the rows, to keep a subgroup from entering twice


def beam_search(grid: Grid, target: Words, goal: Goal, *, width: int, swaps: int, flag: Indices) -> Beam:
    """The best subgroups of any length. In each of `swaps` rounds, their conditions may give way to better ones."""
    best = _empty_beam(width)
    parents = np.full((1, DEPTH), -1)
    for _ in range(DEPTH):
        level = _empty_beam(width)
        _refine(grid.bits, grid.families, target, goal, parents, level, best, flag)
        parents = level.conditions[level.scores > -np.inf]
    for _ in range(swaps):
        found = best.conditions[best.scores > 0]
        parents = np.where(np.eye(DEPTH, dtype=np.bool_), -1, found[:, None]).reshape(-1, DEPTH)
        _refine(grid.bits, grid.families, target, goal, np.unique(np.sort(parents), axis=0), best, best, flag)
    return best


def _empty_beam(width: int) -> Beam:
    return Beam(np.full(width, -np.inf), np.full((width, DEPTH), -1), np.zeros(width, np.uint64))


@kernel
def _refine(
    bits: Words, families: Ints, target: Words, goal: Goal, parents: Ints, level: Beam, best: Beam, flag: Indices
) -> None:
    """Offer to both beams each parent with one more condition."""
    rows = np.empty(len(bits), np.uint64)
    counts, scores = np.empty(bits.shape[1], np.int64), np.empty(bits.shape[1], np.float64)
    for parent in parents:
        if must_stop(flag):
            return
        size = _select(bits, parent, rows)
        _count(bits, rows, target, counts)
        _score(counts, size, goal, scores)
        for family in range(len(families) - 1):
            added = _best_above(scores, families[family], families[family + 1], level.scores[-1])
            if added >= 0:
                fingerprint = _fingerprint(bits, rows, added)
                for beam in level, best:
                    _enter(beam, parent, added, scores[added], fingerprint)


@lean_step
def _select(bits: Words, conditions: Ints, rows: Words) -> int:
    """Fill `rows` with those that meet the conditions, and count them."""
    size = 0
    for word in range(len(rows)):
        rows[word] = ~np.uint64(0)
        for condition in conditions:
            if condition >= 0:
                rows[word] &= bits[word, condition]
        size += popcount(rows[word])
    return size


@lean_step
def _count(bits: Words, rows: Words, target: Words, counts: Ints) -> None:
    """For each condition, its positives among `rows` in the high half of a count, and all its rows in the low."""
    for condition in range(len(counts)):
        counts[condition] = 0
    for word in range(len(rows)):
        members, positives, meeting = rows[word], rows[word] & target[word], bits[word]
        if members:
            for condition in range(len(counts)):
                counts[condition] += (popcount(meeting[condition] & positives) << 32) + popcount(
                    meeting[condition] & members
                )


@lean_step
def _score(counts: Ints, parent_rows: int, goal: Goal, scores: Floats) -> None:
    for condition in range(len(counts)):
        hits, rows = np.int32(counts[condition] >> 32), np.int32(counts[condition] & _LOW_HALF)
        positives = hits * goal.positive_weight
        size = positives + (rows - hits) * goal.other_weight
        excess = positives - size * goal.rate
        allowed = (size >= goal.min_size) & (rows < parent_rows)
        scores[condition] = excess * abs(excess) / size if allowed else -np.inf


@lean_step
def _best_above(scores: Floats, start: int, stop: int, bar: float) -> int:
    best = -1
    for condition in range(start, stop):
        if scores[np.uint64(condition)] > bar:
            best, bar = condition, scores[condition]
    return best


@lean_step
def _fingerprint(bits: Words, rows: Words, condition: int) -> np.uint64:
    mixed = np.uint64(1)
    for word in range(len(rows)):
        mixed = (mixed ^ (rows[word] & bits[word, condition])) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return mixed


@lean_step
def _enter(beam: Beam, parent: Ints, added: int, score: float, fingerprint: np.uint64) -> None:
    """Put the parent with one more condition in its place, pushing out the worst."""
    scores, conditions, prints = beam
    for known in prints:
        if known == fingerprint or score <= scores[-1]:
            return
    place = len(scores) - 1
    while place and scores[place - 1] < score:
        scores[place], prints[place] = scores[place - 1], prints[place - 1]
        for index in range(DEPTH):
            conditions[place, index] = conditions[place - 1, index]
        place -= 1
    scores[place], prints[place] = score, fingerprint
    for index in range(DEPTH - 1):
        conditions[place, index] = parent[index + 1]
    conditions[place, DEPTH - 1] = added
