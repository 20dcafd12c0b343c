"""Random choices inside kernels: a generator, and a set from which a member can be drawn."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.covers.grid import widened
from lotwise.kernels import lean_step

Dice = Words


def dice_from(random: np.random.Generator) -> Dice:
    return random.integers(2**64, size=1, dtype=np.uint64)


@lean_step
def uniform(dice: Dice) -> float:
    """From 0 up to 1: the high bits of Knuth's linear congruential generator."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(dice[0] >> np.uint64(11)) / 2.0**53


@lean_step
def below(dice: Dice, limit: int) -> int:
    return int(uniform(dice) * limit)


@lean_step
def shuffle(items: Indices, dice: Dice) -> None:
    for position in range(1, len(items)):
        other = below(dice, position + 1)
        items[position], items[other] = items[other], items[position]


class Pool(NamedTuple):
    """The set `members[:size[0]]`. `members` is a permutation of all that may belong, and `places` its inverse."""

    members: Indices
    places: Indices
    size: Ints


def pool_of(universe: int, *, full: bool) -> Pool:
    members = np.arange(universe, dtype=np.int32)
    return Pool(members, members.copy(), np.array([universe if full else 0], np.int64))


@lean_step
def holds(pool: Pool, member: int) -> bool:
    return bool(pool.places[member] < pool.size[0])


@lean_step
def put(pool: Pool, member: int) -> None:
    _move(pool, member, pool.size[0])
    pool.size[0] += 1


@lean_step
def remove(pool: Pool, member: int) -> None:
    pool.size[0] -= 1
    _move(pool, member, pool.size[0])


@lean_step
def _move(pool: Pool, member: int, place: int) -> None:
    other, vacant = pool.members[place], pool.places[member]
    pool.members[vacant], pool.places[other] = other, vacant
    pool.members[place], pool.places[member] = member, place


@lean_step
def draw(pool: Pool, dice: Dice) -> int:
    return widened(pool.members[below(dice, pool.size[0])])
