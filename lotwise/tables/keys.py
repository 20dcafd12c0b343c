"""Rows that share a key, such as the tests of one part."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lotwise.arrays import Ints

MOST_RETESTS = 1 / 3  # of the rows. More repeats suggest a numbering that starts again


def numbered(columns: Sequence[NDArray[Any]]) -> Ints:
    """Number the different rows of these columns, in the order in which they first appear.

    >>> numbered([np.array([7, 7, 3, 7]), np.array([0, 1, 0, 0])]).tolist()
    [0, 1, 2, 0]
    """
    key, _ = pd.factorize(columns[0], use_na_sentinel=False)
    for column in columns[1:]:
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        if len(distinct) > 1:
            key, _ = pd.factorize(key * len(distinct) + codes)
    return key.astype(np.int64, copy=False)


def firsts(key: Ints) -> Ints:
    """The row where each number of a `numbered` key first appears."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(key), prepend=-1))


def occurrences(key: Ints) -> Ints:
    """For each row, how many earlier rows have its key.

    >>> occurrences(np.array([0, 1, 0, 0])).tolist()
    [0, 0, 1, 2]
    """
    counts = np.bincount(key)
    if counts.max(initial=0) <= 1:
        return np.zeros(len(key), np.int64)
    earlier = np.empty(len(key), np.int64)
    earlier[np.argsort(key, kind="stable")] = np.arange(len(key)) - np.repeat(np.cumsum(counts) - counts, counts)
    return earlier
