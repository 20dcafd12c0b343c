"""Cells: rows with the same attributes. An extent is a union of cells, so measures work on totals by cell."""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.context import Context
from lotwise.sets import Sets


@dataclass(frozen=True, eq=False)
class Cells:
    attributes: Sets  # of each cell
    of_row: Indices
    weights: Ints  # how many rows each cell has

    @classmethod
    def of(cls, context: Context) -> "Cells":
        attributes, of_row = distinct_sets(context.rows)
        return cls(attributes, of_row, np.bincount(of_row, minlength=len(attributes)))

    def __len__(self) -> int:
        return len(self.weights)

    def rows(self) -> Sets:
        """The rows of each cell."""
        return Sets(np.arange(len(self.of_row) + 1), self.of_row, len(self)).transposed()


def totals(sets: Sets, values: Floats) -> Floats:
    """For each set, the sum of `values[member]`, which may be numbers or vectors."""
    return np.asarray(sets.sparse() @ values)


def ratio(numerator: Floats | Ints, denominator: Floats | Ints) -> Floats:
    """NaN where the denominator is 0."""
    return np.asarray(numerator / np.where(denominator == 0, np.nan, denominator))


@dataclass(frozen=True, eq=False)
class Batch:
    """What a measure is given."""

    intents: Sets
    extents: Sets  # of cells
    supports: Ints


# Fields of the `concepts` list, by name. NaN is undefined.
Scores = dict[str, Floats]
