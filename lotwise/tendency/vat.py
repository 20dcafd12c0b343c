"""The VAT order (Bezdek and Hathaway 2002) and the iVAT distances (Havens and Bezdek 2012).

VAT lists the parts as Prim's algorithm adds them to a minimum spanning tree, starting from one of the two parts that
lie farthest apart. iVAT replaces each distance by the longest step on the tree's path between the two parts. In Prim's
order that is the longest join made between their positions, so the joins alone hold the whole iVAT matrix.
"""

import numpy as np

from lotwise.arrays import Floats, Ints
from lotwise.kernels import kernel

_GRID = 2.0**14  # steps in a standard deviation


def on_grid(points: Floats) -> Floats:
    """Round standardised points so that sums of their products are exact, in whatever order they are added.

    Equal distances then stay equal under another unit, column order or number of threads.
    """
    return np.asarray(np.rint(points * _GRID) / _GRID)


def squared_distances(points: Floats) -> Floats:
    """Between all rows of `points`, from one matrix product."""
    norms, ones = np.einsum("ij,ij->i", points, points), np.ones(len(points))
    return np.column_stack([points, norms, ones]) @ np.column_stack([-2 * points, ones, norms]).T


def vat_order(squares: Floats) -> tuple[Ints, Floats]:
    """The parts in VAT order, and each one's distance to the nearest part before it.

    >>> order, joins = vat_order(squared_distances(np.array([[0.0], [9.0], [1.0], [7.0]])))
    >>> order.tolist(), joins.tolist()
    ([0, 2, 3, 1], [0.0, 1.0, 6.0, 2.0])
    """
    order = np.roll(np.arange(len(squares)), -(squares.argmax() // len(squares)))
    joins = np.full(len(squares), np.inf)
    joins[0] = 0
    _prim(squares, order, joins)
    return order, np.sqrt(joins.clip(0))


def ivat_distances(joins: Floats, positions: Ints) -> Floats:
    """The iVAT matrix between these ascending positions of the order.

    >>> ivat_distances(np.array([0.0, 1, 6, 2]), np.array([0, 1, 3])).tolist()
    [[0.0, 1.0, 6.0], [1.0, 0.0, 6.0], [6.0, 6.0, 0.0]]
    """
    steps = np.maximum.reduceat(joins[: positions[-1] + 1], np.append(0, positions[:-1] + 1))
    upper = np.maximum.accumulate(np.triu(np.broadcast_to(steps, (len(steps), len(steps))), 1), axis=1)
    return np.asarray(upper + upper.T)


@kernel
def _prim(squares: Floats, order: Ints, joins: Floats) -> None:
    """The parts from `placed` on are outside the tree, and `joins` holds their squared distances to it."""
    for placed in range(1, len(order)):
        from_last = squares[order[placed - 1]]
        nearest, shortest = placed, np.inf
        for outside in range(np.uint64(placed), np.uint64(len(order))):
            joins[outside] = min(joins[outside], from_last[np.uint64(order[outside])])
            if joins[outside] < shortest:
                nearest, shortest = int(np.int64(outside)), joins[outside]
        order[placed], order[nearest] = order[nearest], order[placed]
        joins[placed], joins[nearest] = joins[nearest], joins[placed]
