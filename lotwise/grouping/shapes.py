"""Takes the skew and the outliers out of each test, so that a long tail is not mistaken for a batch.

A test is replaced by the logarithm of its distance from a pole below or above its range, as in Box and Cox's shifted
transformation. A far pole changes next to nothing. The pole is chosen by likelihood within the proposed
populations: chosen for the whole lot, it would take a small batch for a tail, and squeeze it.
"""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bools, Floats, Floats32, Ints
from lotwise.grouping.readings import Readings

_POLES = 5  # on each side
_FARTHEST = 4.0  # in ranges of the test
_STRAIGHT = -100.0  # a pole so far out that the test keeps its shape
_BENDING_COST = 2.0  # the log-likelihood that any other pole must gain
_BLIND_COST = 0.1  # the same for each part, while the populations are unknown: a small batch also looks like skew


@dataclass(frozen=True, eq=False)
class View:
    """The tests with one pole each, at mean 0 and variance 1."""

    clipped: Floats32  # tests x parts. Extremes are pulled in, and a missing reading is 0
    poles: Floats32
    scales: Floats32  # the standard deviation of each logarithm, negative where it runs against its test
    steps: Floats  # the resolution at a typical reading


class Shapes:
    """Every test under every pole. `readings` keeps the tests that vary and that half of these parts have."""

    def __init__(self, readings: Readings, min_size: int) -> None:
        ascending = np.sort(readings.values, axis=1)
        counts = np.count_nonzero(~np.isnan(ascending), axis=1)
        extremes = np.minimum(min_size // 2, counts // 20)  # too few parts to be a batch
        low, high = _nth(ascending, extremes), _nth(ascending, counts - 1 - extremes)
        kept = np.flatnonzero((high > low) & (2 * counts >= len(readings.rows)))
        low, span = low[kept, None], (high - low)[kept, None]

        self.readings = readings.of_tests(kept)
        self.missing = np.isnan(self.readings.values)
        self._counts = counts[kept]
        self._steps = np.minimum(self.readings.steps, 10 * span[:, 0]) / span[:, 0]
        self._units = ((self.readings.values - low) / span).clip(-1e6, 1e6).astype(np.float32)
        self._poles = _poles((ascending[kept] - low) / span, self._counts)

        logs = np.log(np.abs(self._units.clip(0, 1) - self._poles[:, :, None]))
        logs[:, self.missing] = 0
        means = logs.sum(axis=2) / self._counts.astype(np.float32)
        logs -= means[:, :, None]
        logs[:, self.missing] = 0
        self._logs, self._distances = logs, np.exp(means)  # poles x tests (x parts)
        self._squares = np.einsum("stp,stp->st", logs, logs)

    def view(self, chances: Floats32 | None = None) -> View:
        """The likeliest poles, given each part's chance of being in each population, or given one population."""
        parts = self._logs.shape[2]
        within = self._squares
        if chances is not None:
            within = within - ((self._logs @ chances.T) ** 2 / chances.sum(axis=1)).sum(axis=2)
        misfit = within * self._distances**2 + self._counts * self._steps**2 / 12  # the factor is the Jacobian
        misfit[0] *= np.exp(-2 * (_BLIND_COST if chances is None else _BENDING_COST / parts))
        best = misfit.argmin(axis=0), np.arange(len(self._steps))
        scales = -np.sign(self._poles[best]) * np.sqrt(self._squares[best] / parts)
        steps = self._steps / self._distances[best] / np.abs(scales)
        return View(self._logs[best] / scales[:, None], self._poles[best], scales, steps)

    def unclipped(self, view: View, tests: Ints) -> Floats32:
        """These tests with their extremes, which go on in a straight line. Clipped, they would pile up as a peak."""
        units = self._units[tests]
        inside = units.clip(0, 1)
        beyond = (units - inside) / (inside - view.poles[tests, None]) / view.scales[tests, None]
        return np.asarray(view.clipped[tests] + np.where(self.missing[tests], 0, beyond))

    def widest_steps(self, view: View, tests: Ints, sides: Bools) -> Floats:
        """The resolution of these tests on whichever side the logarithm stretches more."""
        centres = sides @ view.clipped[tests].T / sides.sum(axis=1, keepdims=True)
        return np.asarray(view.steps[tests] * np.exp(-centres * view.scales[tests]).max(axis=0))


def _nth(ascending: Floats, places: Ints) -> Floats:
    return np.asarray(ascending[np.arange(len(ascending)), places.clip(0)])


def _poles(ascending: Floats, counts: Ints) -> Floats32:
    """Poles x tests, for tests whose range is 0 to 1.

    No pole comes closer to an end than the next parts are on the inside. Otherwise the logarithm would tear the
    parts that tie there, such as those at a meter's floor, away from the rest.
    """
    at_low, at_high = np.count_nonzero(ascending <= 0, axis=1), np.count_nonzero(ascending >= 1, axis=1)
    below = _nth(ascending, np.minimum(2 * at_low, counts - 1))
    above = 1 - _nth(ascending, counts - 1 - 2 * at_high)
    below, above = (
        np.geomspace(nearest.clip(1e-6, _FARTHEST / 2), _FARTHEST, _POLES, endpoint=False) for nearest in (below, above)
    )
    return np.vstack([np.full(len(counts), _STRAIGHT), -below, 1 + above]).astype(np.float32)
