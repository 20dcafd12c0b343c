"""Statistics of each test within one group: part average testing (PAT) limits, and the indices Pp and Ppk.

AEC-Q001 sets PAT limits at the median +/- 6 robust sigmas, where a robust sigma is IQR / 1.35, and never wider
than the specification. Quartiles interpolate linearly between readings, as a spreadsheet's QUARTILE.INC does.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.grouping.readings import quantiles
from lotwise.run import Run
from lotwise.tables.table import Column, Table

PAT_SIGMAS = 6
IQR_IN_SIGMAS = 1.35
FEWEST_READINGS = 5
_BLOCK_READINGS = 1 << 19


@dataclass(frozen=True, eq=False)
class Statistics:
    """Every field has one value for each test. NaN is undefined."""

    count: Ints
    median: Floats
    robust_sigma: Floats
    mean: Floats
    standard_deviation: Floats
    minimum: Floats
    maximum: Floats
    pat_lower: Floats
    pat_upper: Floats
    pp: Floats
    ppk: Floats

    def reasons(self) -> list[str | None]:
        """Why each test has no PAT limits, or None where it has them."""
        causes = {
            f"fewer than {FEWEST_READINGS} readings": self.count < FEWEST_READINGS,
            "the quartiles are tied, which leaves no spread": self.robust_sigma == 0,
            "the limits would lie wholly outside the specification": np.isnan(self.pat_lower),
        }
        return [reason or None for reason in np.select(list(causes.values()), list(causes), "").tolist()]


def numeric_tests(table: Table) -> list[Column]:
    return [column for column in table.with_role("test") if column.type == "number"]


def specification(tests: Sequence[Column]) -> tuple[Floats, Floats]:
    """The lower and upper limits, with NaN for one that is absent."""
    return np.array([test.lower for test in tests], np.float64), np.array([test.upper for test in tests], np.float64)


def statistics_of(readings: Floats, lower: Floats, upper: Floats, run: Run) -> Statistics:
    """From readings of shape (tests, parts) and the specification."""

    def summarise(block: Floats) -> Floats:
        run.check()
        return _summary(block)

    blocks = np.array_split(readings, min(readings.size // _BLOCK_READINGS, len(readings)) or 1)
    count, minimum, first, median, third, maximum, mean, deviation = np.hstack(list(run.map(summarise, blocks)))
    sigma = (third - first) / IQR_IN_SIGMAS
    pat_lower, pat_upper = np.fmax(median - PAT_SIGMAS * sigma, lower), np.fmin(median + PAT_SIGMAS * sigma, upper)
    has_limits = (count >= FEWEST_READINGS) & (sigma > 0) & (pat_lower <= pat_upper)
    spread = np.where(deviation > 0, deviation, np.nan)
    return Statistics(
        count=count.astype(np.int64),
        median=median,
        robust_sigma=sigma,
        mean=mean,
        standard_deviation=deviation,
        minimum=minimum,
        maximum=maximum,
        pat_lower=np.where(has_limits, pat_lower, np.nan),
        pat_upper=np.where(has_limits, pat_upper, np.nan),
        pp=(upper - lower) / (6 * spread),
        ppk=np.fmin(upper - mean, mean - lower) / (3 * spread),
    )


def outside(table: Table, tests: Sequence[Column], lower: Floats, upper: Floats) -> Bools:
    """Shape (tests, parts): the readings known to lie outside these limits. One on a limit is inside."""
    readings = table.readings(tests)
    under, over = readings < lower[:, None], readings > upper[:, None]
    for index, test in enumerate(tests):
        if bounds := table.censored.get(test.name):
            under[index] = np.where(bounds.below, readings[index] <= lower[index], under[index] & ~bounds.above)
            over[index] = np.where(bounds.above, readings[index] >= upper[index], over[index] & ~bounds.below)
    return under | over


def _summary(readings: Floats) -> Floats:
    """For each test: the count, the five quantiles of a box plot, the mean and the sample standard deviation."""
    ordered = np.sort(readings, axis=1)  # gaps go last
    gaps = np.isnan(ordered)
    count = ordered.shape[1] - np.count_nonzero(gaps, axis=1)
    box = quantiles(ordered, np.linspace(0, 1, 5)).T
    median = box[2]
    ordered -= median[:, None]  # which makes a constant test's deviation exactly 0
    ordered[gaps] = 0
    shift = ordered.sum(axis=1) / np.maximum(count, 1)
    squares = np.einsum("tp,tp->t", ordered, ordered) - count * shift**2
    return np.array([count, *box, median + shift, np.sqrt(squares / np.where(count > 1, count - 1, np.nan))])
