"""Measures for many concepts at once."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lotwise.arrays import Floats
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily
from lotwise.measures.areas import Bond, Separation, Uniformity
from lotwise.measures.cells import Batch, Cells, Scores, totals
from lotwise.measures.classes import ClassMeasures
from lotwise.measures.names import MEASURES, Measure, check_measures, positive_class
from lotwise.measures.points import standardised_points
from lotwise.measures.scatter import Scatter
from lotwise.measures.silhouette import EXACT_ROWS, Silhouette
from lotwise.measures.stability import STEPS, Stability
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

Columns = dict[str, NDArray[Any]]

_FURTHER_FIELDS = {
    "stability": ("stability_lower", "stability_upper", "stability_log"),
    "silhouette": ("silhouette_error",),
}
_BATCH_CONCEPTS = 1 << 14


class Scorer:
    """Prepares once, and then scores any number of batches, from any thread.

    The table's rows are the context's. A concept's scores don't depend on what else is in its batch.

    >>> from lotwise.tables.build import table_of_context
    >>> context = Context.from_transactions(["ad", "bc", "ad", "abcd", "ae", "ae"])
    >>> scorer = Scorer(table_of_context(context), context, ["separation"], seed=0, run=Run())
    >>> scorer(Sets.from_lists([[0, 3]], universe=5))
    {'support': array([3]), 'separation': array([0.6])}
    """

    def __init__(
        self,
        table: Table,
        context: Context,
        measures: Sequence[Measure],
        *,
        positive: str | None = None,
        seed: int,
        run: Run,
        exact_rows: int = EXACT_ROWS,
        stability_steps: int = STEPS,
    ) -> None:
        check_measures(table, measures)
        self._table, self._run = table, run
        self._positive = None if positive is None else positive_class(table, positive)
        self._cells = cells = Cells.of(context)
        self._columns = SetFamily(cells.attributes.transposed())
        self._weights = cells.weights.astype(np.float64)
        builders: dict[Measure, Callable[[], Callable[[Batch], Scores]]] = {
            "stability": lambda: Stability(cells, stability_steps, seed, run),
            "separation": lambda: Separation(context, cells),
            "uniformity": lambda: Uniformity(cells),
            "bond": lambda: Bond(context),
            "silhouette": lambda: Silhouette(table, cells, self._points, exact_rows, seed, run),
            "scatter": lambda: Scatter(cells, self._points),
            "homogeneity": lambda: self.classes,
            "quality": lambda: self.classes,
        }
        self._measures = {measure: builders[measure]() for measure in MEASURES if measure in measures}
        self.fields = [field for measure in self._measures for field in (measure, *_FURTHER_FIELDS.get(measure, ()))]

    @cached_property
    def _points(self) -> Floats:
        return standardised_points(self._table)

    @cached_property
    def classes(self) -> ClassMeasures:
        labels = self._table.labels()
        assert labels is not None
        return ClassMeasures(self._cells, labels, self._positive)

    def __call__(self, intents: Sets) -> Columns:
        """`support`, and each of `fields`, where NaN is undefined. Raises when the run must stop."""
        columns: Columns = {"support": np.empty(len(intents), np.int64)}
        columns |= {field: np.empty(len(intents)) for field in self.fields}
        for start, extents in self._columns.batches(intents, _BATCH_CONCEPTS):
            stop = start + len(extents)
            for field, values in self._score_batch(intents.slice(start, stop), extents).items():
                columns[field][start:stop] = values
        return columns

    def _score_batch(self, intents: Sets, extents: Sets) -> Columns:
        batch, scores = Batch(intents, extents, totals(extents, self._weights).astype(np.int64)), Scores()
        for measure, score in self._measures.items():
            self._run.check()
            if measure not in scores:
                scores |= score(batch)
        return {"support": batch.supports} | {field: scores[field] for field in self.fields}


def measure_concepts(
    table: Table,
    context: Context,
    intents: Sets,
    measures: Sequence[Measure],
    *,
    positive: str | None = None,
    seed: int,
    run: Run,
) -> Columns:
    """`support`, each measure and its further fields, by concept. NaN is undefined."""
    return Scorer(table, context, measures, positive=positive, seed=seed, run=run)(intents)


def measure_extents(
    table: Table, extents: Sets, measures: Sequence[Measure], *, positive: str | None = None, seed: int, run: Run
) -> Columns:
    """The same for any sets of rows. Only the measures of readings and of classes make sense without an intent."""
    count = len(extents)
    each_alone = Sets(np.arange(count + 1), np.arange(count, dtype=np.int32), count)
    memberships = Context([], extents.transposed())
    return measure_concepts(table, memberships, each_alone, measures, positive=positive, seed=seed, run=run)
