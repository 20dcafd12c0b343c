"""What each column of numbers is like, found in one pass over all of them."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.kernels import kernel


class Profiles(NamedTuple):
    """One entry for each column. One without readings has the range (inf, -inf)."""

    missing: Ints
    low: Floats
    high: Floats
    whole: Bools
    steps: Ints  # how many values are one more than the value before

    @property
    def binary(self) -> Bools:
        """The columns that hold 0s and 1s, and nothing else but gaps."""
        return self.whole & (self.low >= 0) & (self.low <= self.high) & (self.high <= 1)


def profile(numbers: Floats) -> Profiles:
    count = len(numbers)
    missing, steps = np.empty((2, count), np.int64)
    found = Profiles(missing, np.empty(count), np.empty(count), np.empty(count, np.bool_), steps)
    _profile(numbers, *found)
    return found


@kernel
def _profile(numbers: Floats, missing: Ints, low: Floats, high: Floats, whole: Bools, steps: Ints) -> None:
    for column in range(len(numbers)):
        gaps, least, most, fractions, rises, previous = 0, np.inf, -np.inf, 0, 0, np.nan
        for row in range(numbers.shape[1]):
            value = numbers[column, row]
            gaps += value != value
            least = value if value < least else least
            most = value if value > most else most
            fractions += value > np.floor(value)
            rises += value - previous == 1
            previous = value
        missing[column], low[column], high[column] = gaps, least, most
        whole[column], steps[column] = fractions == 0, rises
