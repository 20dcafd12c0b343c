"""Homogeneity and quality: how a concept's rows fall into the classes. Unlabelled rows count nowhere.

Quality is equation 9 of the subgroup discovery paper with alpha 0.5: the root of the concept's share of the rows,
times the share of a class in the concept less its share overall.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.kernels import kernel
from lotwise.measures.cells import Batch, Cells, Scores, ratio
from lotwise.tables.table import Categories


class _CellCounts(NamedTuple):
    """For each cell, its classes and how many rows of each."""

    offsets: Ints
    classes: Ints
    rows: Ints


class ClassMeasures:
    def __init__(self, cells: Cells, labels: Categories, positive: int | None) -> None:
        labelled, width = labels.codes >= 0, max(len(labels.levels), 1)
        keys, rows = np.unique(cells.of_row[labelled] * np.int64(width) + labels.codes[labelled], return_counts=True)
        self._counts = _CellCounts(np.searchsorted(keys, np.arange(len(cells) + 1) * width), keys % width, rows)
        self._sizes = np.bincount(labels.codes[labelled], minlength=width)
        self._labelled, self._positive = max(int(labelled.sum()), 1), positive

    def __call__(self, batch: Batch) -> Scores:
        target = -1 if self._positive is None else self._positive
        rows, majority, hits, overall = _tally(
            batch.extents.offsets, batch.extents.members, self._counts, self._sizes, target
        )
        lift = ratio(hits, rows) - overall / self._labelled
        return {"homogeneity": ratio(majority, rows), "quality": np.sqrt(rows / self._labelled) * lift}

    def best_quality(self, supports: Ints) -> Floats:
        """No concept of at most this support does better than one that has only rows of one class."""
        best = np.zeros(np.shape(supports))
        for size in np.unique(self._sizes) if self._positive is None else [self._sizes[self._positive]]:
            best = np.maximum(best, np.sqrt(np.minimum(supports, size) / self._labelled) * (1 - size / self._labelled))
        return best


@kernel
def _tally(offsets: Ints, cells: Indices, counts: _CellCounts, sizes: Ints, positive: int) -> Ints:
    """For each extent: its labelled rows, those of its majority, those of the target class, and that class's size.

    The target is `positive`, or else the majority. Of tied majorities it is the rarest, which has the best quality.
    """
    tallies = np.zeros((4, len(offsets) - 1), np.int64)
    rows, met = np.zeros(len(sizes), np.int64), np.empty(len(sizes) + 1, np.int64)
    for concept in range(len(offsets) - 1):
        classes = 0
        for position in range(offsets[concept], offsets[concept + 1]):
            for at in range(counts.offsets[cells[position]], counts.offsets[cells[position] + 1]):
                met[classes] = counts.classes[at]
                classes += rows[counts.classes[at]] == 0
                rows[counts.classes[at]] += counts.rows[at]
        majority = 0
        for code in met[:classes]:
            tallies[0, concept] += rows[code]
            if rows[code] > rows[majority] or (rows[code] == rows[majority] and sizes[code] < sizes[majority]):
                majority = code
        target = majority if positive < 0 else positive
        tallies[1, concept], tallies[2, concept], tallies[3, concept] = rows[majority], rows[target], sizes[target]
        for code in met[:classes]:
            rows[code] = 0
    return tallies
