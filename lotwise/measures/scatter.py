"""Scatter: the norm of a concept's vector of variances, over that of all rows.

Equation 7 of the subgroup discovery paper. The tests are standardised, so the whole table has 1.
"""

import numpy as np

from lotwise.arrays import Floats
from lotwise.measures.cells import Batch, Cells, Scores, ratio, totals

_CHUNK_VARIANCES = 1 << 17


class Scatter:
    def __init__(self, cells: Cells, points: Floats) -> None:
        rows = cells.rows()
        self._sums, self._squares = totals(rows, points), totals(rows, points**2)

    def __call__(self, batch: Batch) -> Scores:
        tests = self._sums.shape[1]
        scatter = np.full(len(batch.supports), np.nan)
        chunk = max(1, _CHUNK_VARIANCES // max(tests, 1))
        for start in range(0, len(scatter) if tests else 0, chunk):
            extents, supports = batch.extents.slice(start, start + chunk), batch.supports[start : start + chunk, None]
            variances = (
                ratio(totals(extents, self._squares), supports) - ratio(totals(extents, self._sums), supports) ** 2
            )
            scatter[start : start + chunk] = np.sqrt(np.einsum("ij,ij->i", variances, variances) / tests)
        return {"scatter": scatter}
