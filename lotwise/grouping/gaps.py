"""Is a stretch of an axis emptier than any one population would leave it?

One population is taken to mean a density f for which 1/f is convex. That covers the normal, lognormal, gamma, uniform
and Student's t, however heavy its tails. Midway between two places, such a density is at least the harmonic mean of
its values there. Beside a small batch that is twice what a test for a single peak, such as the dip, can demand.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats

_FLANKS = np.array([1.5, 2.5])  # widths of the windows on either side of a gap, in sigmas
_NARROWEST = 1.0  # gap, in sigmas
_FULLEST = 0.7  # a gap's density over that of its thinner flank, so that a mere shoulder never counts
# One population whose tests are related by curves has shallow dips. A deep gap is wider and emptier than those.
_NARROWEST_DEEP = 1.5
_FULLEST_DEEP = 0.5
_EDGES = np.arange(16)
_BLUR = np.linspace(-0.45, 0.45, 10)


class Gap(NamedTuple):
    """Log-likelihood ratios against one population."""

    evidence: float
    deep_evidence: float

    def less(self, penalty: float) -> "Gap":
        return Gap(self.evidence - penalty, self.deep_evidence - penalty)


def find_gap(scores: Floats, separation: float, step: float) -> Gap:
    """The evidence for the clearest gap around 0, and for the clearest deep one.

    `scores` are in standard deviations within the two sides, whose centres are `separation` apart. Each score is
    spread over `step`, so that the space between a coarse test's levels is no gap.
    """
    ascending = np.sort(scores)

    def between(low: Floats, high: Floats) -> Floats:
        low, high = (np.searchsorted(ascending, edge[..., None] + step * _BLUR).mean(axis=-1) for edge in (low, high))
        return np.asarray(high - low)

    reach = _EDGES * max(0.25, separation / 24)
    start, left_width, stop, right_width = np.ix_(-reach, _FLANKS, reach, _FLANKS)
    inside, width = between(start, stop) + 0.5, stop - start
    left, right = between(start - left_width, start) + 1e-9, between(stop, stop + right_width) + 1e-9
    left_spacing, right_spacing = left_width / left, right_width / right
    expected = 2 * width / (left_spacing + right_spacing)
    fullness = inside * np.maximum(left_spacing, right_spacing) / np.maximum(width, _NARROWEST)

    # The flanks' counts are uncertain too: together they tell as much as one count of this size.
    weight = left_spacing / (left_spacing + right_spacing)
    flanks = 1 / (weight**2 / left + (1 - weight) ** 2 / right)
    is_gap = (width >= _NARROWEST) & (fullness < _FULLEST)
    is_deep = (width >= _NARROWEST_DEEP) & (fullness < _FULLEST_DEEP)
    inside, expected, flanks = (np.broadcast_to(each, is_gap.shape)[is_gap] for each in (inside, expected, flanks))
    ratio = (inside + flanks) / (expected + flanks)
    evidence = inside * np.log(inside / (expected * ratio)) - flanks * np.log(ratio)
    return Gap(float(evidence.max(initial=0)), float(evidence.max(initial=0, where=is_deep[is_gap])))
