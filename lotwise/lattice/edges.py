"""Covering edges among any set of concepts.

The concepts below one are those whose intents hold all its attributes. Such a concept is a direct neighbour
unless it is a direct neighbour of another of them. So the concepts are taken from the bottom up.
"""

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.contexts.derivation import SetFamily
from lotwise.kernels import kernel
from lotwise.run import Run
from lotwise.sets import Sets

_BATCH_CONCEPTS = 1024


def covering_edges(intents: Sets, run: Run | None = None) -> Ints:
    """Sorted rows of (upper, lower): concepts with none of the given ones between them. Intents are distinct.

    >>> covering_edges(Sets.from_lists([[], [0, 1], [0], [1, 2]], universe=3)).tolist()
    [[0, 2], [0, 3], [2, 1]]
    """
    order = np.argsort(-intents.sizes(), kind="stable")
    falling = intents.take(order)
    offsets, neighbours = np.zeros(len(intents) + 1, np.int64), np.empty(0, np.int32)
    passed_over = np.full(len(intents), -1, np.int32)
    for start, below in SetFamily(falling.transposed()).batches(falling, _BATCH_CONCEPTS):
        if run:
            run.check()
        if (room := offsets[start] + len(below.members)) > len(neighbours):
            neighbours = np.resize(neighbours, 2 * room)
        _add_neighbours(start, below.offsets, below.members, offsets, neighbours, passed_over)
    uppers, lowers = np.repeat(order, np.diff(offsets)), order[neighbours[: offsets[-1]]]
    return np.stack(np.divmod(np.sort(uppers * len(intents) + lowers), max(len(intents), 1)), axis=1)


@kernel
def _add_neighbours(
    start: int, below_offsets: Ints, below: Indices, offsets: Ints, neighbours: Indices, passed_over: Indices
) -> None:
    """`passed_over[lower]` is the last concept that was found to reach `lower` only through another."""
    for index in range(len(below_offsets) - 1):
        upper, count = start + index, offsets[start + index]
        for position in range(below_offsets[index + 1] - 2, below_offsets[index] - 1, -1):  # the last is `upper`
            lower = below[position]
            neighbours[count] = lower
            count += passed_over[lower] != upper
            for at in range(offsets[lower], offsets[lower + 1]):
                passed_over[np.uint32(neighbours[at])] = upper
        offsets[upper + 1] = count
