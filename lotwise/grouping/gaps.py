"""Is a stretch of an axis emptier than any one population would leave it?

One population is taken to mean a density f for which 1/f is convex. That covers the normal, lognormal, gamma, uniform
and Student's t, however heavy its tails. Midway between two places, such a density is at least the harmonic mean of
its values there. Beside a small batch that is twice what a test for a single peak, such as the dip, can demand.
"""

import numpy as np

from lotwise.arrays import Floats

_FLANKS = np.array([1.5, 2.5])  # widths of the windows on either side of a gap, in sigmas
_NARROWEST = 1.0  # gap, in sigmas
_FULLEST = 0.7  # a gap's density over that of its thinner flank, so that a mere shoulder never counts
_EDGES = np.arange(16)
_BLUR = np.linspace(-0.45, 0.45, 10)


def gap_evidence(scores: Floats, separation: float, step: float) -> float:
    """The log-likelihood ratio for the clearest gap around 0.

    `scores` are in standard deviations within the two sides, whose centres are `separation` apart. Each score is
    spread over `step`, so that the space between a coarse test's levels is no gap.
    """
    ascending = np.sort(scores)

    def between(low: Floats, high: Floats) -> Floats:
        low, high = (np.searchsorted(ascending, edge[..., None] + step * _BLUR).mean(axis=-1) for edge in (low, high))
        return high - low

    reach = _EDGES * max(0.25, separation / 24)
    start, left_width, stop, right_width = np.ix_(-reach, _FLANKS, reach, _FLANKS)
    inside, width = between(start, stop) + 0.5, stop - start
    left, right = between(start - left_width, start) + 1e-9, between(stop, stop + right_width) + 1e-9
    left_spacing, right_spacing = left_width / left, right_width / right
    expected = 2 * width / (left_spacing + right_spacing)

    # The flanks' counts are uncertain too: together they tell as much as one count of this size.
    weight = left_spacing / (left_spacing + right_spacing)
    flanks = 1 / (weight**2 / left + (1 - weight) ** 2 / right)
    is_gap = (width >= _NARROWEST) & (inside * np.maximum(left_spacing, right_spacing) < _FULLEST * width)
    inside, expected, flanks = (np.broadcast_to(each, is_gap.shape)[is_gap] for each in (inside, expected, flanks))
    ratio = (inside + flanks) / (expected + flanks)
    return float((inside * np.log(inside / (expected * ratio)) - flanks * np.log(ratio)).max(initial=0))
