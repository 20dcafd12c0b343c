"""Slow, obvious concepts, and contexts to try."""

import numpy as np

from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.sets import Sets


def context_of(cells):
    return Context([Condition(f"a{index}", "=", True) for index in range(cells.shape[1])], Sets.from_dense(cells))


def random_cells(rows, attributes, density, seed=0):
    return np.random.default_rng(seed).random((rows, attributes)) < density


def contranominal(size):
    """False only on the diagonal: every set of attributes is an intent."""
    return ~np.eye(size, dtype=bool)


def all_concepts(cells, min_support=1):
    """Sorted pairs of intent and support. The extents are all the intersections of columns."""
    columns = [sum(1 << int(row) for row in np.flatnonzero(column)) for column in cells.T]
    extents = {(1 << len(cells)) - 1}
    for column in columns:
        extents |= {extent & column for extent in extents if (extent & column).bit_count() >= min_support}
    return sorted(
        ([attribute for attribute, column in enumerate(columns) if extent & column == extent], extent.bit_count())
        for extent in extents
        if extent.bit_count() >= min_support
    )


def pairs_of(concepts):
    return list(zip(concepts.intents.tolist(), concepts.supports.tolist(), strict=True))
