"""How many dark blocks a VAT picture holds.

Every dip in the joins is a dense core, and each part goes to the nearest one. Chance makes dips too, so two
neighbouring groups are merged unless the parts thin out significantly along the line between their centres.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lotwise.arrays import Floats, Ints
from lotwise.tendency.vat import squared_distances

MIN_PARTS, MIN_SHARE = 10, 0.02  # of a block; fewer are outliers
_CORE_PARTS, _CORE_SHARE = 4, 0.008
_PEAK_WIDTHS = np.array([0.7, 1, 1.5, 2, 3])  # in standard deviations on each side of a peak
_VALLEY_Z = 3


def block_sizes(points: Floats, joins: Floats, seed: int) -> list[int]:
    """The size of each block, largest first. `points` are in VAT order."""
    groups = _groups_around_cores(points, joins)
    if len(groups) == 1:
        return [len(points)]
    steps, dither = _resolution(points), np.random.default_rng(seed).uniform(-0.5, 0.5, len(points))
    min_size = max(MIN_PARTS, MIN_SHARE * len(points))

    def are_apart(a: Ints, b: Ints) -> bool:
        if min(len(a), len(b)) < min_size:
            return False
        along_a, along_b, axis = _projected(points[a], points[b])
        step = np.linalg.norm(axis * steps)  # the gaps between the levels of a coarse test are no valleys
        return _valley_depth(along_a + step * dither[a], along_b + step * dither[b]) > _VALLEY_Z

    centres = [points[group].mean(axis=0) for group in groups]
    while pair := next((p for p in _nearest_first(centres) if not are_apart(groups[p[0]], groups[p[1]])), None):
        kept, dropped = pair
        groups[kept] = np.concatenate([groups[kept], groups.pop(dropped)])
        centres[kept] = points[groups[kept]].mean(axis=0)
        del centres[dropped]
    return sorted(map(len, groups), reverse=True)


def _groups_around_cores(points: Floats, joins: Floats) -> list[Ints]:
    size = max(_CORE_PARTS, int(_CORE_SHARE * len(points)))
    if len(points) < 2 * MIN_PARTS:
        return [np.arange(len(points))]
    heights = sliding_window_view(joins[1:], size - 1).max(axis=1)
    starts = np.flatnonzero(np.diff(heights, prepend=np.inf))
    slopes = np.diff(heights[starts], prepend=np.inf, append=np.inf)
    groups = [np.arange(start, start + size) for start in starts[(slopes[:-1] < 0) & (slopes[1:] > 0)]]
    for _ in range(2):
        centres = np.array([points[group].mean(axis=0) for group in groups])
        nearest = np.argmax(points @ centres.T - (centres**2).sum(axis=1) / 2, axis=1)
        groups = [np.flatnonzero(nearest == centre) for centre in np.unique(nearest)]
    return groups


def _resolution(points: Floats) -> Floats:
    """For each test, the median step between its distinct readings."""
    steps = np.sort(np.diff(np.sort(points.T), axis=1))
    return np.asarray(steps[np.arange(len(steps)), -1 - np.count_nonzero(steps, axis=1) // 2])


def _nearest_first(centres: list[Floats]) -> Iterator[tuple[int, int]]:
    first, second = np.triu_indices(len(centres), 1)
    order = np.argsort(squared_distances(np.array(centres))[first, second], kind="stable")
    return zip(first[order].tolist(), second[order].tolist(), strict=True)


def _projected(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    """Both groups along the axis from `a` to `b`. No part counts towards the centre that it is measured against."""
    centre_a, centre_b = a.mean(axis=0), b.mean(axis=0)

    def nearness(own: Floats, centre: Floats, other: Floats) -> Floats:
        to_own = ((own - centre) ** 2).sum(axis=1) * (len(own) / (len(own) - 1)) ** 2
        return np.asarray(((own - other) ** 2).sum(axis=1) - to_own) / 2

    return -nearness(a, centre_a, centre_b), nearness(b, centre_b, centre_a), centre_b - centre_a


def _valley_depth(left: Floats, right: Floats) -> float:
    """How much sparser the stretch between two peaks is than the sparser peak, as a z-score.

    With one mode, no stretch is sparser than both of its neighbours, whatever the skew.
    """
    values = np.sort(np.concatenate([left, right]))
    quartiles = np.array([np.sort(side)[len(side) * np.arange(1, 4) // 4] for side in (left, right)])
    peaks, reach = quartiles[:, 1:2], np.outer(quartiles[:, 2] - quartiles[:, 0], _PEAK_WIDTHS / 1.35)
    edges = np.stack([peaks - reach, peaks + reach], axis=1).reshape(4, -1)
    edges = edges[:, (np.diff(edges, axis=0) > 0).all(axis=0)]
    counts, widths = np.diff(np.searchsorted(values, edges), axis=0), np.diff(edges, axis=0)
    z = 2 * (np.sqrt(counts[::2] * widths[1]) - np.sqrt(counts[1] * widths[::2])) / np.sqrt(widths[::2] + widths[1])
    return float(z.min(axis=0).max(initial=0))
