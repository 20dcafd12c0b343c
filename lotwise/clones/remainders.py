"""Rows that become equal when one attribute is taken out of each.

A row's hash is the sum of a random number for each of its attributes, so taking one out is a subtraction. Equal hashes
are then confirmed member by member: the answer is exact.
"""

import itertools
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.kernels import kernel
from lotwise.sets import Sets

NOTHING = -1


class Remainders(NamedTuple):
    """Row `rows[i]` without attribute `removed[i]`, which may be `NOTHING`, is the set numbered `groups[i]`."""

    groups: Ints
    rows: Ints
    removed: Indices
    group_count: int


def shared_remainders(rows: Sets) -> Remainders:
    """The remainders that arise in more than one way from these distinct rows.

    >>> found = shared_remainders(Sets.from_lists([[0, 2], [1, 2], [2], [3, 4]], universe=5))
    >>> found.rows.tolist(), found.removed.tolist(), found.group_count
    ([0, 1, 2], [0, 1, -1], 1)
    """
    draws = (np.random.default_rng(salt).bit_generator.random_raw(rows.universe) for salt in itertools.count())
    return next(found for keys in draws if _is_exact(rows, found := _hashed_alike(rows, keys)))


def _hashed_alike(rows: Sets, keys: Words) -> Remainders:
    hashes = _hashes(rows.offsets, rows.members, keys)
    ordered = np.sort(hashes)
    repeated = np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
    # Nearly all hashes are unique, and a small table of their low bits rules those out without a search.
    mask = np.uint64(2 ** (16 * len(repeated)).bit_length() - 1)
    possible = np.zeros(int(mask) + 1, np.bool_)
    possible[repeated & mask] = True
    places = np.flatnonzero(possible[np.bitwise_and(hashes, mask, out=ordered).view(np.int64)])
    groups = np.searchsorted(repeated[:-1], hashes[places])
    alike = repeated[groups] == hashes[places]
    entries, whole = np.split(places[alike], [np.count_nonzero(places[alike] < len(rows.members))])
    owners = np.append(np.searchsorted(rows.offsets, entries, side="right") - 1, whole - len(rows.members))
    removed = np.append(rows.members[entries], np.full(len(whole), NOTHING, np.int32))
    return Remainders(groups[alike], owners, removed, len(repeated))


def _is_exact(rows: Sets, found: Remainders) -> bool:
    models = np.empty(found.group_count, np.int64)
    models[found.groups] = np.arange(len(found.groups))
    return _all_equal(rows.offsets, rows.members, found.rows, found.removed, models[found.groups])


@kernel
def _hashes(offsets: Ints, members: Indices, keys: Words) -> Words:
    """One for each member's row without it, and then one for each whole row."""
    hashes = np.empty(len(members) + len(offsets) - 1, np.uint64)
    for row in range(len(offsets) - 1):
        whole = np.uint64(0)
        for position in range(offsets[row], offsets[row + 1]):
            whole += keys[members[position]]
        for position in range(offsets[row], offsets[row + 1]):
            hashes[position] = whole - keys[members[position]]
        hashes[len(members) + row] = whole
    return hashes


@kernel
def _all_equal(offsets: Ints, members: Indices, rows: Ints, removed: Indices, models: Ints) -> bool:
    """Whether each remainder equals its model."""
    for index, model in enumerate(models):
        here, stop = offsets[rows[index]], offsets[rows[index] + 1]
        there, model_stop = offsets[rows[model]], offsets[rows[model] + 1]
        while here < stop or there < model_stop:
            if here < stop and members[here] == removed[index]:
                here += 1
            elif there < model_stop and members[there] == removed[model]:
                there += 1
            elif here < stop and there < model_stop and members[here] == members[there]:
                here, there = here + 1, there + 1
            else:
                return False
    return True
