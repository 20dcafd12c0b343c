"""Covering edges among any set of concepts.

The concepts below one are those whose intents hold all its attributes. Taken by rising size, such a concept is a
direct neighbour unless it lies below a neighbour already found.
"""

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.contexts.derivation import SetFamily
from lotwise.kernels import kernel, lean_step
from lotwise.run import Run
from lotwise.sets import Sets

_BATCH_CONCEPTS = 1024


def covering_edges(intents: Sets, run: Run | None = None) -> Ints:
    """Sorted rows of (upper, lower): concepts with none of the given ones between them. Intents are distinct.

    >>> covering_edges(Sets.from_lists([[], [0, 1], [0], [1, 2]], universe=3)).tolist()
    [[0, 2], [0, 3], [2, 1]]
    """
    order = np.argsort(intents.sizes(), kind="stable")
    rising = intents.take(order)
    edges = [np.empty((0, 2), np.int64)]
    for start, below in SetFamily(rising.transposed()).batches(rising, _BATCH_CONCEPTS):
        if run:
            run.check()
        edges.append(order[_neighbours(rising.offsets, rising.members, start, below.offsets, below.members)])
    found = np.concatenate(edges)
    return np.asarray(found[np.lexsort(found.T[::-1])])


@kernel
def _neighbours(offsets: Ints, attributes: Indices, start: int, below_offsets: Ints, below: Indices) -> Ints:
    edges, count = np.empty((len(below), 2), np.int64), 0
    for index in range(len(below_offsets) - 1):
        first = count
        for lower in below[below_offsets[index] + 1 : below_offsets[index + 1]]:  # the first is the concept itself
            edge = first
            while edge < count and not _is_subset(offsets, attributes, edges[edge, 1], lower):
                edge += 1
            if edge == count:
                edges[count, 0], edges[count, 1] = start + index, lower
                count += 1
    return edges[:count]


@lean_step
def _is_subset(offsets: Ints, members: Indices, small: int, large: int) -> bool:
    at, end = offsets[large], offsets[large + 1]
    for position in range(offsets[small], offsets[small + 1]):
        while at < end and members[at] < members[position]:
            at += 1
        if at == end or members[at] != members[position]:
            return False
    return True
