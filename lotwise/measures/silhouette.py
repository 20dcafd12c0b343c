"""Silhouette: how much nearer a concept's rows are to each other than to all the other rows.

Equation 8 of the subgroup discovery paper, averaged over the concept's own rows. All concepts share one pass over the
distances.

A large table is scored on disjoint random samples. Their mean is the estimate, and their spread gives its error.
"""

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.grouping.order import canonical_order
from lotwise.measures.cells import Batch, Cells, Scores, ratio, totals
from lotwise.measures.strips import ROUNDING, STRIP_ROWS, Strip, add_silhouettes, mark_cells, strip_of
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

EXACT_ROWS = 10_000
_SAMPLES = 8
_FEWEST_SAMPLED = 8  # rows on either side in every sample; a concept with fewer gets samples of its own
_OWN_MEMBERS, _OWN_OTHERS = 32, 64  # in each of those
_KEPT_SUMS = 1 << 24


class _Sample:
    """Rows among which silhouettes are exact."""

    def __init__(self, points: Floats, of_row: Indices, all_cells: int, run: Run) -> None:
        order = np.argsort(of_row, kind="stable")
        present, self._cells = np.unique(of_row[order], return_inverse=True)
        self._own_number = np.full(all_cells, -1, np.int64)
        self._own_number[present] = np.arange(len(present))
        self._weights = np.bincount(of_row, minlength=all_cells).astype(np.float64)
        self._points, self._run, self._width = points[order], run, len(present)
        self._norms = np.einsum("ij,ij->i", self._points, self._points)
        self._starts = range(0, len(points), STRIP_ROWS)
        self._kept = list(run.map(self._strip, self._starts)) if len(points) * len(present) <= _KEPT_SUMS else None

    def _strip(self, start: int) -> Strip:
        self._run.check()
        return strip_of(self._points, self._norms, self._cells, start)

    def score(self, extents: Sets) -> tuple[Floats, Floats]:
        """Each concept's silhouette, and how many rows its smaller side has."""
        rows, members = len(self._points), totals(extents, self._weights)
        bits = np.zeros((len(extents), (self._width + 63) // 64), np.uint64)
        mark_cells(extents.offsets, extents.members, self._own_number, bits)

        def add_up(start: int) -> Floats:
            strip = self._kept[start // STRIP_ROWS] if self._kept else self._strip(start)
            return add_silhouettes(strip, bits, members, rows)

        summed = sum(self._run.map(add_up, self._starts), np.zeros(len(extents)))
        return ratio(summed, members % rows), np.minimum(members, rows - members)


class Silhouette:
    def __init__(self, table: Table, cells: Cells, points: Floats, exact_rows: int, seed: int, run: Run) -> None:
        self._cells, self._points, self._run = cells, points, run
        if len(points) <= exact_rows:
            samples = [np.arange(len(points))]
        else:
            self._order = np.random.default_rng(seed).permutation(canonical_order(table))
            self._ordered_cells = cells.of_row[self._order]
            samples = np.array_split(self._order[:exact_rows], _SAMPLES)
        self._samples = [_Sample(points[rows], cells.of_row[rows], len(cells), run) for rows in samples]

    def __call__(self, batch: Batch) -> Scores:
        defined = (batch.supports > 0) & (batch.supports < len(self._points)) & bool(self._points.size)
        estimates, fewest = np.stack([sample.score(batch.extents) for sample in self._samples], axis=1)
        errors = np.zeros(len(defined))
        if len(self._samples) > 1:
            for concept in np.flatnonzero(defined & (fewest.min(axis=0) < _FEWEST_SAMPLED)):
                estimates[:, concept] = self._own_samples(batch.extents[concept])
            errors = estimates.std(axis=0, ddof=1) / np.sqrt(_SAMPLES)
        return {
            "silhouette": np.where(defined, estimates.mean(axis=0), np.nan),
            "silhouette_error": np.where(defined, errors, np.nan),
        }

    def _own_samples(self, extent: Indices) -> Floats:
        """The silhouette in each sample of a concept that has very few rows, or nearly all."""
        self._run.check()
        inside = np.zeros(len(self._cells), np.bool_)
        inside[extent] = True
        inside = inside.take(self._ordered_cells)
        members = self._points[_dealt(self._order[inside], _OWN_MEMBERS)]
        others = self._points[_dealt(self._order[~inside], _OWN_OTHERS)]
        if members.shape[1] == 1:
            return np.zeros(_SAMPLES)
        near = _distances(members, members).sum(axis=2) / (members.shape[1] - 1)
        far = _distances(members, others).mean(axis=2)
        return np.asarray(np.nan_to_num(ratio(far - near, np.maximum(near, far))).mean(axis=1))


def _dealt(rows: Ints, size: int) -> Ints:
    """Disjoint samples of `size` rows. If there are too few for that, one sample of all serves for each."""
    return rows[: _SAMPLES * size].reshape(_SAMPLES, size) if len(rows) >= _SAMPLES * size else rows[None]


def _distances(one: Floats, other: Floats) -> Floats:
    norms = np.einsum("sij,sij->si", one, one)[:, :, None] + np.einsum("sij,sij->si", other, other)[:, None]
    squares = norms - 2 * one @ other.swapaxes(1, 2)
    return np.asarray(np.sqrt(squares * (squares > ROUNDING * norms)))
