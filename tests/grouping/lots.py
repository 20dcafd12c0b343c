"""Small helpers for these tests."""

import numpy as np

from lotwise.grouping.populations import find_populations
from lotwise.lots.options import SubgroupsOptions
from lotwise.run import Run
from lotwise.tables.build import table_of


def table(readings):
    """From parts x tests."""
    return table_of({f"T{test:03}": values for test, values in enumerate(np.transpose(readings))})


def found_in(lot, forced=None, threads=1):
    lot = table(lot) if isinstance(lot, np.ndarray) else lot
    return find_populations(
        lot, min_size=SubgroupsOptions().min_size(len(lot)), forced=forced, seed=0, run=Run(threads)
    )
