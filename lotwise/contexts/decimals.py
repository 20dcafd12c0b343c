"""Cuts that people can read."""

import math

_LARGEST_ROUNDED = 1e307  # rounding anything larger may overflow


def short_decimal(low: float, high: float) -> float:
    """The shortest decimal in the middle half of a gap. Always `low < cut <= high`, however narrow the gap.

    >>> short_decimal(2, 8), short_decimal(105.9, 106.0), short_decimal(0.00312, 0.00341), short_decimal(-3, 5)
    (5.0, 105.95, 0.0033, 0.0)
    """
    low, high = float(low), float(high)
    middle, reach = low / 2 + high / 2, high / 4 - low / 4  # divided first, so that neither overflows
    if reach > 0 and abs(middle) + reach < _LARGEST_ROUNDED:
        coarsest = -math.floor(math.log10(reach)) - 1
        for digits in range(coarsest, coarsest + 3):
            cut = round(middle, digits)
            if low < cut <= high and abs(cut - middle) <= reach:
                return cut + 0.0  # never -0.0
    return high
