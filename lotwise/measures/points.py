"""Rows as points in space, for the measures that need distances."""

import numpy as np

from lotwise.arrays import Floats
from lotwise.tables.table import Column, Table

MAX_READINGS = 100_000_000


def point_tests(table: Table) -> list[Column]:
    """Every test but the texts. An item or a true/false test counts as 0 or 1."""
    return [test for test in table.with_role("test") if test.type != "text"]


def standardised_points(table: Table) -> Floats:
    """Rows × tests, each test with mean 0 and variance 1. A gap counts as the median, and constants are left out."""
    tests = point_tests(table)
    items = [table.values(test.name) for test in tests if test.type == "item"]
    readings = np.vstack([table.readings([test for test in tests if test.type != "item"]), *items])
    lows = np.fmin.reduce(readings, axis=1, initial=np.inf)
    highs = np.fmax.reduce(readings, axis=1, initial=-np.inf)
    if not (varies := lows < highs).all():
        readings = readings[varies]
    if not readings.size:
        return np.empty((len(table), 0))
    readings /= np.maximum(-lows, highs)[varies, None]  # so that no square overflows
    for test in np.flatnonzero(np.isnan(readings.sum(axis=1))):
        gaps = np.isnan(readings[test])
        readings[test, gaps] = np.median(readings[test, ~gaps])
    readings -= readings.mean(axis=1, keepdims=True)
    readings /= np.sqrt(np.einsum("ij,ij->i", readings, readings) / len(table))[:, None]
    return np.ascontiguousarray(readings.T)
