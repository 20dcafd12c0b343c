"""The steps of a mixture's fit that pass over the parts. Each start's numbers stay in the cache throughout."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Floats32
from lotwise.kernels import kernel, lean_step

_NOBODY = 1e-6  # keeps an emptied population from dividing by zero
_LEAST_LOG_ODDS = np.float32(-30)  # smaller chances would be subnormal numbers, which are slow
_LANES = 64


class Fits(NamedTuple):
    """By start. The steps change these in place."""

    chances: Floats32  # starts x populations x parts
    centres: Floats  # starts x populations
    counts: Floats  # likewise
    explained: Floats  # the share of the expected centres' variance that the terms explain


@kernel
def expected_centres(fits: Fits) -> Floats32:
    """Scale the centres to mean 0 and variance 1. Returns each part's expected one, over the number of parts."""
    starts, populations, parts = fits.chances.shape
    expected = np.zeros((starts, parts), np.float32)
    for start in range(starts):
        mean = variance = 0.0
        for each in range(populations):
            mean += fits.counts[start, each] * fits.centres[start, each] / parts
        for each in range(populations):
            variance += fits.counts[start, each] * (fits.centres[start, each] - mean) ** 2 / parts
        for each in range(populations):
            fits.centres[start, each] = (fits.centres[start, each] - mean) / (np.sqrt(variance) + _NOBODY)
            _add_multiple(expected[start], fits.chances[start, each], fits.centres[start, each] / parts)
    return expected


@kernel
def reassign(fits: Fits, values: Floats32, slopes: Floats, links: Floats32) -> Floats32:
    """Score the parts by these slopes, and update the fits. Returns the slopes in sigmas within the populations."""
    weights, room = np.empty(slopes.shape, np.float32), np.empty((3, values.shape[1]), np.float32)
    scores, ones, lanes = room[0], room[1], np.empty(_LANES, np.float32)
    for start in range(len(slopes)):
        explained = 0.0
        for term in range(len(values)):
            explained += slopes[start, term] * links[start, term]
        fits.explained[start] = explained = min(max(explained, 1e-4), 1 - 1e-4)
        spread = np.sqrt(explained * (1 - explained))
        for part in range(len(scores)):
            scores[part], ones[part] = 0, 1
        for term in range(len(values)):
            weights[start, term] = slopes[start, term] / spread
            if slopes[start, term]:
                _add_multiple(scores, values[term], weights[start, term])
        _posterior(fits, start, scores, explained / spread, room[2])
        for each in range(fits.chances.shape[1]):
            fits.counts[start, each] = _dot(fits.chances[start, each], ones, lanes) + _NOBODY
            fits.centres[start, each] = _dot(fits.chances[start, each], scores, lanes) / fits.counts[start, each]
    return weights


@lean_step
def _posterior(fits: Fits, start: int, scores: Floats32, scale: float, spare: Floats32) -> None:
    chances = fits.chances[start]
    for part in range(len(scores)):
        spare[part] = -np.inf
    for each in range(len(chances)):
        centre = np.float32(fits.centres[start, each] * scale)
        prior = np.float32(np.log(fits.counts[start, each] + _NOBODY) - centre**2 / 2)
        for part in range(len(scores)):
            chances[each, part] = odds = centre * scores[part] + prior
            spare[part] = odds if odds > spare[part] else spare[part]
    for each in range(len(chances)):
        for part in range(len(scores)):
            chances[each, part] = _exp(chances[each, part] - spare[part])
    for part in range(len(scores)):
        spare[part] = 0
    for each in range(len(chances)):
        _add_multiple(spare, chances[each], 1.0)
    for each in range(len(chances)):
        for part in range(len(scores)):
            chances[each, part] /= spare[part]


@lean_step
def _exp(log_odds: np.float32) -> np.float32:
    """The 64th power of a short series. Unlike a call to the C library, it can be vectorised."""
    one, small = np.float32(1), (log_odds if log_odds > _LEAST_LOG_ODDS else _LEAST_LOG_ODDS) * np.float32(1 / 64)
    value = one
    for order in range(6, 0, -1):
        value = one + value * small * np.float32(1 / order)
    for _ in range(6):
        value *= value
    return value


@lean_step
def _add_multiple(total: Floats32, values: Floats32, factor: float) -> None:
    for part in range(len(total)):
        total[part] += np.float32(factor) * values[part]


@lean_step
def _dot(left: Floats32, right: Floats32, lanes: Floats32) -> float:
    """Summed in lanes, since the compiler may not reorder one running sum."""
    for lane in range(len(lanes)):
        lanes[lane] = 0
    for first in range(0, len(left), len(lanes)):
        some_left, some_right = left[first:], right[first:]
        for lane in range(min(len(lanes), len(some_left))):
            lanes[lane] += some_left[lane] * some_right[lane]
    total = 0.0
    for lane in range(len(lanes)):
        total += lanes[lane]
    return total
