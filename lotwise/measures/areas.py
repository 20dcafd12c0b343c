"""Separation, uniformity and bond: how a concept's rectangle lies among the crosses around it.

After the Concise paper, equations 14 and 15 and the definition of bond.
"""

import numpy as np

from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily
from lotwise.measures.cells import Batch, Cells, Scores, ratio, totals


class Separation:
    """The concept's area, over all the crosses in its rows and its columns."""

    def __init__(self, context: Context, cells: Cells) -> None:
        self._cell_crosses = (cells.weights * cells.attributes.sizes()).astype(np.float64)
        self._column_crosses = context.columns.sizes().astype(np.float64)

    def __call__(self, batch: Batch) -> Scores:
        area = batch.supports * batch.intents.sizes()
        crosses = totals(batch.extents, self._cell_crosses) + totals(batch.intents, self._column_crosses)
        return {"separation": ratio(area, crosses - area)}


class Uniformity:
    """The share of a row's attributes that are in the intent, averaged over the extent."""

    def __init__(self, cells: Cells) -> None:
        self._inverse_sizes = ratio(cells.weights, cells.attributes.sizes())

    def __call__(self, batch: Batch) -> Scores:
        shares = batch.intents.sizes() * totals(batch.extents, self._inverse_sizes)
        return {"uniformity": np.minimum(ratio(shares, batch.supports), 1.0)}


class Bond:
    """The rows with all of the intent, over the rows with any of it."""

    def __init__(self, context: Context) -> None:
        self._columns = SetFamily(context.columns)

    def __call__(self, batch: Batch) -> Scores:
        return {"bond": ratio(batch.supports, self._columns.union_sizes(batch.intents))}
