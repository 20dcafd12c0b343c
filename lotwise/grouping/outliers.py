"""Parts that lie far from the rest of their group."""

import numpy as np
from scipy.special import ndtri

from lotwise.arrays import Bools, Indices
from lotwise.grouping.readings import quantiles
from lotwise.tables.table import Table

_SIGMAS = 6


def find_outliers(table: Table, membership: Indices, min_size: int) -> Bools:
    """The parts with a reading more than six sigmas from their group's median.

    Each side of the median has its own sigma, which allows for skew. It is read off as far out as a cluster of fewer
    than `min_size` parts cannot reach. A side without spread has no outliers.
    """
    readings = table.readings([column for column in table.with_role("test") if column.type == "number"])
    outliers = np.zeros(len(table), np.bool_)
    for group in np.unique(membership[membership >= 0]):
        members = membership == group
        values = readings.compress(members, axis=1)
        tail = min(min_size / values.shape[1], 0.25)
        low, median, high = quantiles(np.sort(values, axis=1), np.array([tail, 0.5, 1 - tail])).T[:, :, None]
        reach = _SIGMAS / ndtri(1 - tail)
        too_low = values < np.where(low < median, median - reach * (median - low), -np.inf)
        too_high = values > np.where(high > median, median + reach * (high - median), np.inf)
        outliers[members] = (too_low | too_high).any(axis=0)
    return outliers
