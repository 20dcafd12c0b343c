"""Stress (Niermann, 2005): how often a cell differs from those next to it, with rows and columns in the given order."""

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.kernels import kernel
from lotwise.sets import Sets


def stress(rows: Sets) -> tuple[float, float]:
    """Neumann's, over four neighbours, and Moore's, over eight. Both are divided by 4 × rows × columns.

    >>> stress(Sets.from_lists([[0], []], universe=2))
    (0.25, 0.375)
    """
    straight, diagonal = _unlike_pairs(rows.offsets, rows.members, rows.universe)
    # A pair counts once for each of its cells.
    scale = 2 * len(rows) * rows.universe
    return straight / scale, (straight + diagonal) / scale


@kernel
def _unlike_pairs(offsets: Ints, members: Indices, width: int) -> tuple[int, int]:
    """Each one adds all its neighbours, and takes back two for each earlier one among them."""
    height, straight, diagonal = len(offsets) - 1, 0, 0
    last_one = np.zeros((2, width + 2), np.int64)  # in even and odd rows, both counted from 2, with a margin
    for row in range(2, height + 2):
        here, above, vertical = row & 1, ~row & 1, (row > 2) + (row < height + 1)
        for position in range(offsets[row - 2], offsets[row - 1]):
            column = members[position] + 1
            horizontal = (column > 1) + (column < width)
            left, up = last_one[here, column - 1] == row, last_one[above, column] == row - 1
            corners = (last_one[above, column - 1] == row - 1) + (last_one[above, column + 1] == row - 1)
            straight += vertical + horizontal - 2 * (left + up)
            diagonal += vertical * horizontal - 2 * corners
            last_one[here, column] = row
    return straight, diagonal
