"""Originality factors: the attributes that keep two others from being clones.

The originality of c for (a, b) is their degree without c, less their degree with it. Taking c out merges exactly the
remainders that differ in c alone, so one pass that finds those gives the degree without every c.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices
from lotwise.clones.remainders import NOTHING, shared_remainders
from lotwise.contexts.clarify import distinct_sets
from lotwise.sets import Sets


class Originality(NamedTuple):
    """A pair's degree, and each attribute's originality for it."""

    degree: float
    by_attribute: Floats


def originality(rows: Sets, columns: Sets, a: int, b: int) -> Originality:
    """`columns` is the transpose of the distinct `rows`, and its sets `a` and `b` differ."""
    only_a, only_b = (np.setdiff1d(columns[x], columns[y], assume_unique=True) for x, y in ((a, b), (b, a)))
    remainders, index = distinct_sets(_without(rows, np.append(only_a, only_b), a, b))
    of_a, of_b = np.zeros((2, len(remainders)), np.bool_)
    of_a[index[: len(only_a)]] = of_b[index[len(only_a) :]] = True

    found = shared_remainders(remainders)
    whole = np.full(found.group_count, -1)
    whole[found.groups[found.removed == NOTHING]] = found.rows[found.removed == NOTHING]
    merges = (found.removed != NOTHING) & (whole[found.groups] >= 0)
    larger, smaller, removed = found.rows[merges], whole[found.groups[merges]], found.removed[merges]
    left_a, left_b, left_either = (
        side.sum() - np.bincount(removed[side[larger] & side[smaller]], minlength=rows.universe)
        for side in (of_a, of_b, of_a | of_b)
    )
    degree = float(np.mean(of_a & of_b))
    return Originality(degree, (left_a + left_b - left_either) / left_either - degree)


def _without(rows: Sets, chosen: Indices, a: int, b: int) -> Sets:
    """The chosen rows, each without the one of `a` and `b` that it has."""
    pivoted = rows.take(chosen)
    others = pivoted.members[(pivoted.members != a) & (pivoted.members != b)]
    return Sets(pivoted.offsets - np.arange(len(pivoted) + 1), others, rows.universe)
