"""Silhouette: how much nearer a concept's rows are to each other than to all the other rows.

Equation 8 of the subgroup discovery paper, averaged over the concept's own rows. All concepts share one pass over the
distances, which are summed by cell for a few rows at a time. A concept then adds up the sums of its cells, or of the
other cells if those are fewer.

A large table is scored on disjoint random samples. Their mean is the estimate, and their spread gives its error.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints, Words
from lotwise.grouping.order import canonical_order
from lotwise.kernels import kernel, lean_step, lowest_bit
from lotwise.measures.cells import Batch, Cells, Scores, ratio, totals
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

EXACT_ROWS = 10_000
_SAMPLES = 8
_FEWEST_SAMPLED = 8  # rows on either side in every sample; a concept with fewer gets samples of its own
_OWN_MEMBERS, _OWN_OTHERS = 32, 64  # in each of those
_LANES = 16  # rows whose sums stand side by side
_STRIP_ROWS = 16 * _LANES
_KEPT_SUMS = 1 << 24
_ROUNDING = 1e-14  # a squared distance below this share of the squared norms is an error of rounding


class _Strip(NamedTuple):
    """Some rows' distances to each cell."""

    cells: Ints  # of these rows, ascending
    sums: Floats  # (rows / lanes, cells, lanes)
    totals: Floats  # (rows / lanes, lanes)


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
        self._starts = range(0, len(points), _STRIP_ROWS)
        self._kept = list(run.map(self._strip, self._starts)) if len(points) * len(present) <= _KEPT_SUMS else None

    def _strip(self, start: int) -> _Strip:
        self._run.check()
        rows = slice(start, start + _STRIP_ROWS)
        products = self._points @ self._points[rows].T
        sums = np.zeros((-(-products.shape[1] // _LANES), self._width, _LANES))
        _sum_distances(products, self._norms, start, self._cells, sums)
        return _Strip(self._cells[rows], sums, sums.sum(axis=1))

    def score(self, extents: Sets) -> tuple[Floats, Floats]:
        """Each concept's silhouette, and how many rows its smaller side has."""
        rows, members = len(self._points), totals(extents, self._weights)
        bits = np.zeros((len(extents), (self._width + 63) // 64), np.uint64)
        _mark_cells(extents.offsets, extents.members, self._own_number, bits)

        def add_up(start: int) -> Floats:
            strip = self._kept[start // _STRIP_ROWS] if self._kept else self._strip(start)
            return _add_silhouettes(strip, bits, members, rows)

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
    return np.asarray(np.sqrt(squares * (squares > _ROUNDING * norms)))


@kernel
def _sum_distances(products: Floats, norms: Floats, start: int, cells: Ints, sums: Floats) -> None:
    distances, strip_norms = np.zeros(_STRIP_ROWS), norms[start:]
    for row in range(len(products)):
        norm, cell = norms[row], cells[row]
        for other in range(products.shape[1]):
            both = norm + strip_norms[other]
            square = both - 2 * products[row, other]
            distances[other] = np.sqrt(square if square > _ROUNDING * both else 0.0)
        for block in range(len(sums)):
            for lane in range(_LANES):
                sums[block, cell, lane] += distances[block * _LANES + lane]


@kernel
def _mark_cells(offsets: Ints, cells: Indices, own_number: Ints, bits: Words) -> None:
    for concept in range(len(bits)):
        for position in range(offsets[concept], offsets[concept + 1]):
            cell = own_number[cells[position]]
            if cell >= 0:
                bits[concept, cell >> 6] |= np.uint64(1) << np.uint64(cell & 63)


@kernel
def _add_silhouettes(strip: _Strip, bits: Words, members: Floats, rows: int) -> Floats:
    """For each concept, the sum of the silhouettes of its rows in this strip."""
    added, summed = np.zeros(len(bits)), np.empty(_LANES)
    for block in range(len(strip.sums)):
        cells, sums = strip.cells[block * _LANES : (block + 1) * _LANES], strip.sums[block]
        for concept in range(len(bits)):
            lanes = 0
            for lane in range(len(cells)):
                lanes |= int(bits[concept, cells[lane] >> 6] >> np.uint64(cells[lane] & 63) & np.uint64(1) != 0) << lane
            if not lanes or not 1 < members[concept] < rows:
                continue
            outside = 2 * members[concept] > rows
            _sum_cells(sums, bits, concept, outside, summed)
            for lane in range(_LANES):
                rest = max(strip.totals[block, lane] - summed[lane], 0.0)
                near = (rest if outside else summed[lane]) * (rows - members[concept])
                far = (summed[lane] if outside else rest) * (members[concept] - 1)
                summed[lane] = (far - near) / max(near, far, 1e-300)
            for lane in range(_LANES):
                added[concept] += summed[lane] * (lanes >> lane & 1)
    return added


@lean_step
def _sum_cells(sums: Floats, bits: Words, concept: int, outside: bool, summed: Floats) -> None:
    for lane in range(_LANES):
        summed[lane] = 0.0
    for word in range(bits.shape[1]):
        left = ~bits[concept, word] if outside else bits[concept, word]
        left &= ~np.uint64(0) >> np.uint64(max(64 * word + 64 - len(sums), 0))
        while left:
            cell = 64 * word + lowest_bit(left)
            for lane in range(_LANES):
                summed[lane] += sums[cell, lane]
            left &= left - np.uint64(1)
