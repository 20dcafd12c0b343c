"""Silhouettes from distances that are summed by cell, for a strip of rows at a time.

A concept adds up the sums of its cells, or of the other cells if those hold fewer rows. The sums of 64 rows stand side
by side, so that the additions are vectorised, and a block of rows none of which is in the concept is skipped.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints, Words
from lotwise.kernels import kernel, lean_step
from lotwise.measures.lanes import LANES, add_rows, zero_lanes

STRIP_ROWS = 4 * LANES
ROUNDING = 1e-14  # a squared distance below this share of the squared norms is an error of rounding
_TILE_CONCEPTS = 256  # they take turns on each word of cells, whose sums meanwhile stay in the processor's cache


class Strip(NamedTuple):
    cells: Ints  # of its rows, ascending
    sums: Floats  # (blocks, cells, lanes): each row's distances to each cell
    totals: Floats  # (blocks, lanes)


def strip_of(points: Floats, norms: Floats, cells: Ints, start: int) -> Strip:
    """The points are sorted by cell, and `norms` are their squared lengths."""
    rows = slice(start, start + STRIP_ROWS)
    products = points @ points[rows].T
    sums = zero_lanes(-(-products.shape[1] // LANES), cells[-1] + 1)
    _sum_distances(products, norms, start, cells, sums)
    return Strip(cells[rows], sums, sums.sum(axis=1))


@kernel
def _sum_distances(products: Floats, norms: Floats, start: int, cells: Ints, sums: Floats) -> None:
    for row in range(len(products)):
        norm = norms[row]
        for block in range(len(sums)):
            dots, others = products[row, block * LANES :], norms[start + block * LANES :]
            summed = sums[block, cells[row]]
            for lane in range(min(LANES, len(dots))):
                square = norm + others[lane] - 2 * dots[lane]
                summed[lane] += np.sqrt(square if square > ROUNDING * (norm + others[lane]) else 0.0)


@kernel
def mark_cells(offsets: Ints, cells: Indices, own_number: Ints, bits: Words) -> None:
    """Write extents as bitsets over the cells of one sample."""
    for concept in range(len(bits)):
        for position in range(offsets[concept], offsets[concept + 1]):
            cell = own_number[cells[position]]
            if cell >= 0:
                bits[concept, cell >> 6] |= np.uint64(1) << np.uint64(cell & 63)


@kernel
def add_silhouettes(strip: Strip, bits: Words, members: Floats, rows: int) -> Floats:
    """For each concept, the sum of the silhouettes of its rows in this strip."""
    added, summed = np.zeros(len(bits)), np.zeros((_TILE_CONCEPTS, LANES))
    tile = np.empty(_TILE_CONCEPTS, np.int64)
    for block in range(len(strip.sums)):
        cells, sums = strip.cells[block * LANES : (block + 1) * LANES], strip.sums[block]
        count = 0
        for concept in range(len(bits)):
            tile[count] = concept
            count += 1 < members[concept] < rows and _has_any(bits, concept, cells[0], cells[-1])
            if count < _TILE_CONCEPTS and concept < len(bits) - 1:
                continue
            _add_cells(sums, bits, tile[:count], members, rows, summed)
            for place in range(count):
                _to_silhouettes(summed[place], strip.totals[block], members[tile[place]], rows)
                added[tile[place]] += _take_members(summed[place], bits[tile[place]], cells)
            count = 0
    return added


@lean_step
def _has_any(bits: Words, concept: int, first: int, last: int) -> bool:
    """Whether the concept has a cell from `first` to `last`, which are less than a word apart."""
    low = bits[concept, first >> 6] >> np.uint64(first & 63)
    high = bits[concept, last >> 6] << np.uint64(63 - (last & 63))
    return bool(low << np.uint64(63 - last + first) if first >> 6 == last >> 6 else low | high)


@lean_step
def _add_cells(sums: Floats, bits: Words, tile: Ints, members: Floats, rows: int, summed: Floats) -> None:
    for word in range(bits.shape[1]):
        cells = ~np.uint64(0) >> np.uint64(max(64 * word + 64 - len(sums), 0))
        for place in range(len(tile)):
            chosen = bits[tile[place], word] ^ cells * np.uint64(2 * members[tile[place]] > rows)
            if chosen:
                add_rows(summed[place], sums[64 * word :], chosen)


@lean_step
def _to_silhouettes(summed: Floats, totals: Floats, members: float, rows: int) -> None:
    outside = 2 * members > rows
    for lane in range(len(totals)):
        rest = max(totals[lane] - summed[lane], 0.0)
        near = (rest if outside else summed[lane]) * (rows - members)
        far = (summed[lane] if outside else rest) * (members - 1)
        summed[lane] = (far - near) / max(near, far, 1e-300)


@lean_step
def _take_members(silhouettes: Floats, bits: Words, cells: Ints) -> float:
    """Sum the lanes whose rows are in the concept, and clear them all."""
    total = 0.0
    for lane in range(len(cells)):
        cell = np.uint64(cells[lane])
        total += silhouettes[lane] * (bits[cell >> np.uint64(6)] >> (cell & np.uint64(63)) & np.uint64(1))
    for lane in range(len(silhouettes)):
        silhouettes[lane] = 0.0
    return total
