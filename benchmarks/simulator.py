"""Seeded lots whose batches are known, with the faults of real tester data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lotwise.tables.build import table_of


@dataclass(frozen=True)
class Lot:
    readings: np.ndarray  # parts x tests
    batches: np.ndarray
    two_peaked: bool = False  # one test has two peaks of its own

    def table(self):
        return table_of({f"T{test:03}": values for test, values in enumerate(self.readings.T)})


def correlated(random, parts, tests):
    """Standard normal readings that share factors, blocks or their neighbours' noise, weakly or strongly."""
    strength = random.uniform(0.1, 0.85)
    noise = random.normal(size=(parts, tests))
    match random.choice(["factors", "blocks", "neighbours"]):
        case "factors":
            loadings = random.normal(random.choice([0, 1]), size=(random.integers(1, 6), tests))
            shared = random.normal(size=(parts, len(loadings))) @ (loadings / np.linalg.norm(loadings, axis=0))
        case "blocks":
            shared = random.normal(size=(parts, tests))[:, np.arange(tests) // random.integers(3, 11)]
        case _:
            for test in range(1, tests):
                noise[:, test] = strength * noise[:, test - 1] + np.sqrt(1 - strength**2) * noise[:, test]
            return noise
    return np.sqrt(strength) * shared + np.sqrt(1 - strength) * noise


def _some(random, readings, least, most):
    tests = readings.shape[1]
    return random.permutation(tests)[: max(1, round(tests * random.uniform(least, most)))]


def _normal(_random, noise, shifts):
    return noise + shifts


def _skewed(random, noise, shifts):
    """Lognormal tests, moved before or after the skew, or a skewed factor that many tests share."""
    readings, tests = noise + shifts, _some(random, noise, 0.3, 1)
    shape = random.uniform(0.25, 0.9, len(tests))
    match random.choice(["before", "before", "after", "factor"]):
        case "before":
            readings[:, tests] = np.exp(shape * readings[:, tests])
        case "after":
            skewed = np.exp(shape * noise[:, tests])
            readings[:, tests] = skewed / skewed.std(axis=0) + shifts[:, tests]
        case _:
            factor = random.exponential(size=(len(noise), 1))
            readings[:, tests] = 0.7 * (noise[:, tests] + factor) + shifts[:, tests]
    return readings


def _heavy_tailed(random, noise, shifts):
    """Student's t with 3 to 6 degrees of freedom, for whole parts or for each reading."""
    freedom = random.uniform(3, 6)
    weights = random.chisquare(freedom, (len(noise), random.choice([1, noise.shape[1]])))
    return noise * np.sqrt((freedom - 1) / weights) + shifts


def _coarse(random, noise, shifts, least=0.5, most=1.0):
    """About 3 to 15 levels, which a recalibration may move by a fraction of a step."""
    readings, tests = noise + shifts, _some(random, noise, least, most)
    steps = 6 / random.uniform(3, 15, len(tests))
    recalibrated = np.arange(len(noise))[:, None] > len(noise) * random.uniform(0.2, 1.5)
    levels = np.round(readings[:, tests] / steps + random.random(len(tests)))
    readings[:, tests] = steps * (levels + recalibrated * random.uniform(-0.4, 0.4, len(tests)))
    return readings


def _with_outliers(random, noise, shifts):
    """Up to 3% of the parts are far out, on one test or on many."""
    readings = noise + shifts
    for part in random.permutation(len(noise))[: round(len(noise) * random.uniform(0.005, 0.03))]:
        tests = _some(random, noise, 0, random.choice([0.05, 0.3, 1]))
        readings[part, tests] += random.choice([-1, 1], len(tests)) * random.uniform(4, 15, len(tests))
    return readings


def _drifting(random, noise, shifts):
    """Tests move by up to 4 sigma during the run, steadily or as the tester warms up."""
    time = np.linspace(0, 1, len(noise))[:, None]
    course = time if random.random() < 0.7 else 1 - np.exp(-3 * time)
    tests = _some(random, noise, 0.1, 0.6)
    noise[:, tests] += course * random.uniform(1, 4, len(tests)) * random.choice([-1, 1], len(tests))
    return noise + shifts


def _as_logged(random, noise, shifts):
    """Coarse tests, long tails, tests logged twice, a constant, and 1% of readings missing."""
    tails = _some(random, noise, 0.1, 0.3)
    readings = _coarse(random, noise, shifts, 0.2, 0.5)
    readings[:, tails] = np.exp(0.6 * (noise + shifts)[:, tails])
    copies = readings[:, _some(random, noise, 0.1, 0.2)]
    fine = [len(np.unique(copy)) == len(copy) for copy in copies.T]
    copies = copies + fine * random.choice([0, 0.02, 0.1], len(fine)) * random.normal(size=copies.shape)
    readings = np.column_stack([readings, 3 - 1000 * copies, np.ones(len(noise))])
    return with_gaps(random, readings, random.choice([0, 0.01]))


def with_gaps(random, readings, share):
    return np.where(random.random(readings.shape) < share, np.nan, readings)


FAMILIES = {
    "normal": _normal,
    "skewed": _skewed,
    "heavy-tailed": _heavy_tailed,
    "coarse": _coarse,
    "outliers": _with_outliers,
    "drifting": _drifting,
    "as logged": _as_logged,
}


def simulate(
    seed: int,
    family: str = "normal",
    *,
    batches: int | Sequence[float] = 1,
    parts: int | None = None,
    tests: int | None = None,
    moved: tuple[int, int] = (2, 6),
    sigmas: tuple[float, float] = (2.5, 5),
    missing: float = 0,
) -> Lot:
    """A lot of 180 to 2,000 parts and 12 to 120 tests, unless given.

    `batches` is their number, each then at least a tenth of the lot, or their shares. Every batch but the first is
    moved on `moved` tests, by `sigmas` on each; both are ranges.
    """
    random = np.random.default_rng([seed, list(FAMILIES).index(family)])
    parts = parts or round(np.exp(random.uniform(np.log(180), np.log(2000))))
    tests = tests or round(np.exp(random.uniform(np.log(12), np.log(120))))
    shares = 0.1 + (1 - 0.1 * batches) * random.dirichlet(np.ones(batches)) if isinstance(batches, int) else batches
    membership = random.permutation(np.searchsorted(np.cumsum(shares), (np.arange(parts) + 0.5) / parts))
    centres = np.zeros((len(shares), tests))
    for centre in centres[1:]:
        count = random.integers(*moved, endpoint=True)
        centre[random.permutation(tests)[:count]] = random.uniform(*sigmas, count) * random.choice([-1, 1], count)
    if len(centres) > 2 and random.random() < 0.2:  # batches in a row, on the same tests
        centres = np.outer(np.arange(len(centres)), centres[1])
    readings = FAMILIES[family](random, correlated(random, parts, tests), centres[membership])
    two_peaked = family == "as logged" and random.random() < 0.5
    if two_peaked:
        lone = random.normal(size=parts) + random.uniform(4, 12) * (random.random(parts) < random.uniform(0.15, 0.5))
        readings = np.column_stack([readings, lone, 2 * lone + random.normal(0, 0.2, parts)])
    return Lot(with_gaps(random, readings, missing), membership, two_peaked)
