"""Parts that lie far from the rest of their group."""

import numpy as np
from scipy.special import ndtri

from lotwise.arrays import Bools, Floats, Indices
from lotwise.grouping.readings import quantiles
from lotwise.tables.table import Table

_SIGMAS = 6
_TAIL_STEPS = 2.4  # puts the fence at six sigmas for one normal test, and past 98% of the parts for any heavy tail


def find_outliers(table: Table, membership: Indices, min_size: int) -> Bools:
    """The parts whose farthest reading is over six sigmas from their group's median, and unusually far.

    With many tests or heavy tails, most parts have some far reading. So the fence moves out with the group's own
    farthest readings: beyond their 80th percentile, by `_TAIL_STEPS` times its ratio to their median.
    """
    readings = table.readings([column for column in table.with_role("test") if column.type == "number"])
    outliers = np.zeros(len(table), np.bool_)
    for group in np.unique(membership[membership >= 0]):
        members = membership == group
        farthest = _farthest(readings.compress(members, axis=1), min_size)
        if farthest.any():
            median, upper = np.quantile(farthest[farthest > 0], [0.5, 0.8])
            outliers[members] = farthest > max(_SIGMAS, upper * (upper / median) ** _TAIL_STEPS)
    return outliers


def _farthest(values: Floats, min_size: int) -> Floats:
    """Each part's greatest distance from a test's median, in sigmas.

    Each side of the median has its own sigma, which allows for skew. It is read off as far out as a cluster of fewer
    than `min_size` parts cannot reach. A side without spread counts for nothing.
    """
    tail = min(min_size / values.shape[1], 0.25)
    farthest = np.zeros(values.shape[1])
    places = quantiles(np.sort(values, axis=1), np.array([tail, 0.5, 1 - tail]))
    for readings, (low, median, high) in zip(values, places, strict=True):
        for edge in (low, high):
            if edge != median:
                np.fmax(farthest, (readings - median) / (edge - median), out=farthest)
    return np.asarray(farthest * ndtri(1 - tail))
