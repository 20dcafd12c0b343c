"""The readings that the search for batches works on."""

from dataclasses import dataclass, replace

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.grouping.order import canonical_order
from lotwise.tables.table import Table

MAX_PARTS = 5000  # a larger lot is searched in a sample
MAX_TESTS = 300  # of more, the most nearly two-peaked are searched
_EVEN = 0.87  # the ratio of two gaps that are the same step, but for rounding
_COARSE = 0.1  # a step, in standard deviations
_FEWEST_LEVELS = 5  # with fewer, the levels may be the batches themselves
_BLURRING = 0.25  # noise of this many steps fills the space between two levels
_MOST_NOISE = 0.2  # in a copy, in standard deviations


@dataclass(frozen=True, eq=False)
class Readings:
    names: list[str]
    steps: Floats  # each test's resolution
    values: Floats  # tests x parts
    rows: Ints  # where each part stands in the table
    offered: int  # how many tests these were picked from
    share: float  # of the measured parts, how many were sampled

    @property
    def parts(self) -> int:
        """How many parts these stand for."""
        return round(len(self.rows) / self.share)

    def of_parts(self, parts: Bools) -> "Readings":
        """A test that is logged to so many digits has finer steps among its smaller readings."""
        values = self.values.compress(parts, axis=1)
        steps = np.minimum(self.steps, _resolutions(values)) if self.steps.any() else self.steps
        return replace(self, values=values, steps=steps, rows=self.rows[parts])

    def of_tests(self, tests: Ints) -> "Readings":
        names = [self.names[test] for test in tests]
        return replace(self, names=names, steps=self.steps[tests], values=self.values[tests])

    def without(self, names: set[str]) -> "Readings":
        return self.of_tests(np.flatnonzero([name not in names for name in self.names]))


def usable_readings(table: Table, seed: int) -> Readings:
    """The numeric tests with three or more levels, on the parts that were measured on them.

    Tests stand by name and parts in canonical order, so that even rounding errors ignore the order of the file.
    """
    names = sorted(column.name for column in table.with_role("test") if column.type == "number")
    slots = np.array([table.slot(name) for name in names], np.int64)
    rows = canonical_order(table)
    rows = rows[np.isin(rows, well_measured(table), kind="table")]
    share = MAX_PARTS / max(len(rows), MAX_PARTS)
    if share < 1:
        rows = np.random.default_rng(seed).choice(rows, MAX_PARTS, replace=False)
    values = table.numbers[np.ix_(slots, rows)]
    ascending = np.sort(values, axis=1)
    tests = np.flatnonzero(np.count_nonzero(ascending[:, 1:] > ascending[:, :-1], axis=1) >= 2)
    offered = len(tests)
    if offered > MAX_TESTS:
        tests = np.sort(tests[np.argsort(-_two_peakedness(ascending)[tests], kind="stable")[:MAX_TESTS]])
    return Readings([names[test] for test in tests], _resolutions(values[tests]), values[tests], rows, offered, share)


def well_measured(table: Table) -> Ints:
    """The rows with over half as many readings as is usual. Filled in, the others would look like one population."""
    slots = [table.slot(column.name) for column in table.with_role("test") if column.type == "number"]
    counts = np.count_nonzero(~np.isnan(table.numbers)[slots], axis=0)
    return np.flatnonzero(counts > np.median(counts[counts > 0]) / 2) if counts.any() else np.arange(len(table))


def _resolutions(values: Floats) -> Floats:
    """Each test's own, or that of a coarse test that it repeats: a little noise on top hides the levels' ties."""
    steps = np.array([resolution(test) for test in values])
    measured = ~np.isnan(values)
    with np.errstate(all="ignore"):
        means = np.nansum(values, axis=1) / measured.sum(axis=1)
        centred = np.where(measured, values - means[:, None], 0)
        spreads = np.sqrt(np.einsum("tp,tp->t", centred, centred) / measured.sum(axis=1))
        scores, units = np.nan_to_num(centred / spreads[:, None]), steps / spreads
        coarse = np.flatnonzero(np.isfinite(units) & (units > _COARSE))
        coarse = coarse[[len(np.unique(values[test, measured[test]])) >= _FEWEST_LEVELS for test in coarse]]
        own, theirs = measured[coarse] @ (scores**2).T, scores[coarse] ** 2 @ measured.T
        noise = np.sqrt(np.abs(1 - (scores[coarse] @ scores.T) ** 2 / (own * theirs)))
        repeats = (noise < _BLURRING * units[coarse, None]) & (noise < _MOST_NOISE)
        inherited = np.where(repeats, units[coarse, None], 0).max(axis=0, initial=0) * spreads
    return np.asarray(np.where(inherited > 2 * steps, inherited, steps))


def resolution(values: Floats) -> float:
    """The step between a test's levels, at the median reading: 0 without ties, and infinite with under three.

    A recalibration puts a second level beside each one. So where the gaps next to a level differ, the step spans both.

    >>> resolution(np.array([0, 10, 10, 20, 30.0])), resolution(np.array([0, 3, 10, 10, 13, 20, 23.0]))
    (10.0, 10.0)
    """
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(levels) < 3:
        return np.inf
    if counts.max() == 1:
        return 0.0
    gaps = np.diff(levels)
    wider, narrower = np.maximum(gaps[1:], gaps[:-1]), np.minimum(gaps[1:], gaps[:-1])
    steps = np.where(narrower > _EVEN * wider, wider, wider + narrower)
    return float(np.median(np.repeat(np.concatenate([steps[:1], steps, steps[-1:]]), counts)))


def quantiles(ascending: Floats, shares: Floats) -> Floats:
    """Tests x shares, from sorted rows that end in their missing readings. Much quicker than `np.nanquantile`."""
    last = np.count_nonzero(~np.isnan(ascending), axis=1)[:, None] - 1
    places = (last * shares).clip(0)
    below, above = (np.take_along_axis(ascending, near(places).astype(int), axis=1) for near in (np.floor, np.ceil))
    return np.asarray(below + (above - below) * (places % 1))


def _two_peakedness(ascending: Floats) -> Floats:
    """How much better two normal peaks fit each test than one, in log-likelihood a part."""
    shares = np.linspace(0, 1, 33)[1:-1]
    points = quantiles(ascending, shares)
    lower = np.arange(1, len(shares)) / len(shares)
    with np.errstate(all="ignore"):
        points = (points - points.mean(axis=1, keepdims=True)) / points.std(axis=1, keepdims=True)
        explained = (points.cumsum(axis=1)[:, :-1] / len(shares)) ** 2 / (lower * (1 - lower))
        gains = -np.log(1 - explained) / 2 + lower * np.log(lower) + (1 - lower) * np.log(1 - lower)
    varied = np.count_nonzero(np.diff(points) > 0, axis=1) > 2
    return np.asarray(np.where(varied, gains.max(axis=1), -np.inf).round(9))
