"""Small seeded inputs, for warming the kernels and for trying the library."""

import numpy as np

from lotwise.contexts.context import Context
from lotwise.tables.build import table_of, table_of_context
from lotwise.tables.table import Table


def example_lot(*, labelled: bool = False, parts: int = 90) -> Table:
    """A lot that mixes two batches, with one missing reading. `batch` is its label, or is ignored."""
    random = np.random.default_rng(0)
    second = np.arange(parts) % 3 == 0
    readings = random.normal(size=(4, parts)) + np.outer([7, -6, 0, 5], second)
    readings[2, 1] = np.nan
    columns = {
        "serial": [f"{number:04}" for number in range(parts)],
        "site": np.arange(parts) % 4 + 1,
        "batch": np.where(second, "B", "A"),
        **{f"T{number}": values.round(3) for number, values in enumerate(readings, 1)},
    }
    return table_of(columns, {"serial": "id", "site": "context", "batch": "label" if labelled else "ignored"})


def example_transactions(rows: int = 40, items: int = 8, density: float = 0.45) -> Table:
    cells = np.random.default_rng(0).random((rows, items)) < density
    return table_of_context(Context.from_transactions(np.flatnonzero(row) for row in cells))
