"""An attribute's dissent in an extent: the rows there that lack it. Stability depends on nothing else."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints, Words
from lotwise.kernels import lean_step, lowest_bit, popcount

_NEGLIGIBLE_ROWS = 56  # a dissent larger than the smallest by this many rows adds nothing to a float
_CHANCES = np.append(0.5 ** np.arange(127), 0.0)


class CellContext(NamedTuple):
    offsets: Ints
    attributes: Indices  # of each cell
    weights: Ints


class Census(NamedTuple):
    """The attributes that an extent's rows have. `rows` and `dissent` go by attribute, and are 0 between extents."""

    met: Ints
    rows: Ints
    dissent: Ints  # the number of its dissent, from 1


class Weights(NamedTuple):
    """A dissent is a bitset over the extent's cells. These turn it into a number of rows."""

    extra: Ints  # each cell's rows beyond its first
    heavy: Words  # the cells that have such rows


@lean_step
def chance(rows: int) -> float:
    """That a random subset misses this many given rows."""
    return float(_CHANCES[min(rows, len(_CHANCES) - 1)])


@lean_step
def count_rows(dissents: Words, start: int, words: int, weights: Weights) -> int:
    rows = 0
    for word in range(words):
        rows += popcount(dissents[start + word])
        left = dissents[start + word] & weights.heavy[word]
        while left:
            rows += weights.extra[64 * word + lowest_bit(left)]
            left &= left - np.uint64(1)
    return rows


@lean_step
def find_dissents(
    context: CellContext, extent: Indices, census: Census, dissents: Words, weights: Weights, most: int
) -> tuple[int, int, float]:
    """Write the `most` smallest dissents. Return their count, the smallest size, and a bound on what the rest add."""
    met = support = 0
    for cell in extent:
        support += context.weights[cell]
        for at in range(context.offsets[cell], context.offsets[cell + 1]):
            census.met[met] = context.attributes[at]
            met += census.rows[context.attributes[at]] == 0
            census.rows[context.attributes[at]] += context.weights[cell]
    smallest, in_intent = support, 0
    for attribute in census.met[:met]:
        in_intent += census.rows[attribute] == support
        if census.rows[attribute] < support:
            smallest = min(smallest, support - census.rows[attribute])
    count, left_out = _number_dissents(census, met, support, smallest, most)
    if not count and support and in_intent < len(census.rows) - 1:
        count = 1  # the other attributes are in no row at all, so the whole extent dissents
    _write_dissents(context, extent, census, dissents, weights, count)
    for attribute in census.met[:met]:
        census.rows[attribute] = census.dissent[attribute] = 0
    return count, smallest, left_out


@lean_step
def _number_dissents(census: Census, met: int, support: int, smallest: int, most: int) -> tuple[int, float]:
    count, left_out = 0, 0.0
    for size in range(smallest, min(smallest + _NEGLIGIBLE_ROWS, support)):
        for attribute in census.met[:met]:
            if census.rows[attribute] == support - size:
                if count < most:
                    count += 1
                    census.dissent[attribute] = count
                else:
                    left_out += chance(size - smallest)
    return count, left_out


@lean_step
def _write_dissents(
    context: CellContext, extent: Indices, census: Census, dissents: Words, weights: Weights, count: int
) -> None:
    words = (len(extent) + 63) // 64
    for word in range(words):
        weights.heavy[word] = 0
        for dissent in range(count):
            dissents[dissent * words + word] = ~np.uint64(0) >> np.uint64(max(64 * word + 64 - len(extent), 0))
    for place in range(len(extent)):
        cell = extent[place]
        bit = np.uint64(1) << np.uint64(place & 63)
        weights.extra[place] = context.weights[cell] - 1
        weights.heavy[place >> 6] |= bit * np.uint64(weights.extra[place] > 0)
        for at in range(context.offsets[cell], context.offsets[cell + 1]):
            dissent = census.dissent[context.attributes[at]]
            if dissent:
                dissents[(dissent - 1) * words + (place >> 6)] ^= bit
