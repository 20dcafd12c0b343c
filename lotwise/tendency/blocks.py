"""How many dark blocks a VAT picture holds.

Every dip in the joins is a dense core, and each part goes to the nearest one. Chance makes dips too, so two
neighbouring groups are merged unless the parts thin out significantly along the line between their centres.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lotwise.arrays import Floats, Ints
from lotwise.run import Run
from lotwise.tendency.vat import squared_distances

MIN_PARTS, MIN_SHARE = 10, 0.02  # of a block; fewer are outliers
_CORE_PARTS, _CORE_SHARE = 4, 0.008
_PEAK_WIDTHS = np.array([0.7, 1, 1.5, 2, 3])  # in standard deviations on each side of a peak
_VALLEY_Z = 3.3


@dataclass(frozen=True, eq=False)
class _Group:
    rows: Ints
    centre: Floats


def block_sizes(points: Floats, joins: Floats, seed: int, run: Run) -> list[int]:
    """The size of each block, largest first. `points` are in VAT order."""
    groups = _groups_around_cores(points, joins)
    if len(groups) == 1:
        return [len(points)]
    steps, dither = _resolution(points), np.random.default_rng(seed).uniform(-0.5, 0.5, len(points))
    min_size = max(MIN_PARTS, MIN_SHARE * len(points))

    @cache
    def are_apart(a: _Group, b: _Group) -> bool:
        run.check()
        if min(len(a.rows), len(b.rows)) < min_size:
            return False
        step = np.linalg.norm((a.centre - b.centre) * steps)  # gaps between the levels of a coarse test are no valleys
        left = step * dither[a.rows] - _nearness(points, a, b)
        right = step * dither[b.rows] + _nearness(points, b, a)
        return _valley_depth(left, right) > _VALLEY_Z

    while pair := next((pair for pair in _nearest_first(groups) if not are_apart(*pair)), None):
        sizes = [len(group.rows) for group in pair]
        centre = np.average([group.centre for group in pair], axis=0, weights=sizes)
        merged = _Group(np.concatenate([group.rows for group in pair]), centre)
        groups = [merged, *(group for group in groups if group not in pair)]
    return sorted((len(group.rows) for group in groups), reverse=True)


def _groups_around_cores(points: Floats, joins: Floats) -> list[_Group]:
    size = min(max(_CORE_PARTS, int(_CORE_SHARE * len(points))), len(points))
    heights = sliding_window_view(joins[1:], size - 1).max(axis=1)
    starts = np.flatnonzero(np.diff(heights, prepend=np.inf))
    slopes = np.diff(heights[starts], prepend=np.inf, append=np.inf)
    dips = starts[(slopes[:-1] < 0) & (slopes[1:] > 0)]
    centres = np.array([points[start : start + size].mean(axis=0) for start in dips])
    for _ in range(2):
        nearest = np.argmax(points @ centres.T - (centres**2).sum(axis=1) / 2, axis=1)
        members = nearest == np.unique(nearest)[:, None]
        centres = members @ points / members.sum(axis=1, keepdims=True)
    return [_Group(np.flatnonzero(rows), centre) for rows, centre in zip(members, centres, strict=True)]


def _resolution(points: Floats) -> Floats:
    """For each test, the median step between its distinct readings."""
    steps = np.sort(np.diff(np.sort(points.T), axis=1))
    return np.asarray(steps[np.arange(len(steps)), -1 - np.count_nonzero(steps, axis=1) // 2])


def _nearest_first(groups: list[_Group]) -> Iterator[tuple[_Group, _Group]]:
    first, second = np.triu_indices(len(groups), 1)
    distances = squared_distances(np.array([group.centre for group in groups]))[first, second]
    return ((groups[first[pair]], groups[second[pair]]) for pair in np.argsort(distances, kind="stable"))


def _nearness(points: Floats, own: _Group, other: _Group) -> Floats:
    """How far each part lies on its own side of the line between two centres, times their distance.

    A part is left out of its own centre. With more tests than parts, any two groups would otherwise lie apart.
    """
    offsets, axis = points[own.rows] - own.centre, own.centre - other.centre
    pull = (len(offsets) / (len(offsets) - 1)) ** 2 - 1
    return np.asarray(offsets @ axis + (axis @ axis - pull * np.einsum("ij,ij->i", offsets, offsets)) / 2)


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
