"""Slow and obvious versions, on dense boolean matrices."""

from fractions import Fraction
from itertools import combinations

import numpy as np


def concept_of(matrix, attributes):
    extent = matrix[:, attributes].all(axis=1)
    return extent, matrix[extent].all(axis=0)


def rectangles(matrix):
    """Every concept that has a cell, as a matrix of its cells."""
    intents = set()
    for row in matrix:
        intents |= {tuple(row), *(tuple(row & intent) for intent in intents)}
    return [np.outer(*concept_of(matrix, np.array(intent))) for intent in intents if any(intent)]


def smallest_size(matrix, needed):
    """Tries all the unions of one concept, then of two, and so on."""
    masks = {int.from_bytes(np.packbits(cells).tobytes()) for cells in rectangles(matrix)}
    unions, size = {0}, 0
    while max(union.bit_count() for union in unions) < needed:
        unions, size = {union | mask for union in unions for mask in masks}, size + 1
    return size


def isolated_cells(matrix):
    return sum(rectangles(matrix), np.zeros(matrix.shape, int)) == 1


def essential_cells(matrix):
    def implied(lines):
        smaller = (lines[None] <= lines[:, None]).all(axis=2) & (lines[None] < lines[:, None]).any(axis=2)
        return smaller @ lines

    return matrix & ~implied(matrix) & ~implied(matrix.T).T


def largest_fooling_set(matrix):
    cells = [tuple(cell) for cell in np.argwhere(matrix)]
    apart = {(a, b) for a, b in combinations(cells, 2) if not (matrix[a[0], b[1]] and matrix[b[0], a[1]])}
    sets, size = [()], -1
    while sets:
        sets, size = [(*each, b) for each in sets for b in cells if all((a, b) in apart for a in each)], size + 1
    return size


def concise(matrix):
    def size(row, column):
        box = matrix[np.ix_(matrix[:, column], matrix[row])]
        return Fraction(int(box.sum()), box.size)

    bare, intents = matrix.copy(), []
    for row, column in sorted(np.argwhere(matrix), key=lambda cell: (-size(*cell), cell[1])):
        if bare[row, column]:
            extent, intent = concept_of(matrix, [column])
            bare[np.ix_(extent, intent)] = False
            intents.append(np.flatnonzero(intent).tolist())
    return intents


def grecond(matrix):
    """Scores all the attributes of a step at once, by matrix products."""
    ones, bare, intents = matrix.astype(np.float32), matrix.astype(np.float32), []
    while bare.any():
        extent, gain = np.ones(len(matrix), bool), 0
        while True:
            overlaps = ones[extent].T @ ones[extent]
            closures = overlaps == overlaps.diagonal()[:, None]
            gains = ((ones[extent].T @ bare[extent]) * closures).sum(axis=1)
            if gains.max() <= gain:
                break
            gain, intent, extent = gains.max(), closures[gains.argmax()], extent & matrix[:, gains.argmax()]
        bare[np.ix_(extent, intent)] = 0
        intents.append(np.flatnonzero(intent).tolist())
    return intents


def stress(matrix):
    def local(row, column, reach):
        near = [
            (row + down, column + right)
            for down in (-1, 0, 1)
            for right in (-1, 0, 1)
            if abs(down) + abs(right) <= reach
        ]
        return sum(matrix[cell] != matrix[row, column] for cell in set(near) & set(np.ndindex(matrix.shape)))

    return tuple(sum(local(*cell, reach) for cell in np.ndindex(matrix.shape)) / (4 * matrix.size) for reach in (1, 2))
