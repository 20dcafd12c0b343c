"""Searches some parts for ways to divide them in two, and weighs the evidence for each."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from lotwise.arrays import Bools, Floats, Floats32
from lotwise.grouping.gaps import find_gap
from lotwise.grouping.mixtures import Mixtures, Terms, leading_components
from lotwise.grouping.readings import Readings, quantiles
from lotwise.grouping.shapes import Shapes, View
from lotwise.grouping.splits import Split, side_effects
from lotwise.grouping.support import Contrast
from lotwise.run import Run

_MAX_TERMS = 10
_MAX_PROPOSALS = 30
_MAX_MISSES = {2: 5, 4: 2}  # by the populations in a fit: proposals without a clear gap, after which the search ends
_ENOUGH = 3  # established splits. Only the best is made, and each side is then searched again
_SAME_PROPOSAL = 0.7  # the correlation of two proposals' chances
_LEAST_SEPARATION = 3.0  # halving one normal population gives 2.65
_HOPELESS_SEPARATION = 2.3
_LEAST_GAIN = 10.0  # log-likelihood, beyond the price of the terms


def find_splits(readings: Readings, min_size: int, run: Run) -> list[Split]:
    """The splits that are at least worth a doubt, the best supported first."""
    splits = _searched(readings, min_size, run)
    established = [split for split in splits if split.established]
    # A test with a gap of its own lends it to any blend, so a split must stand without such tests.
    suspects = {name for split in splits if split.lone for name in split.shifted}
    suspects -= {name for split in established for name in split.shifted}
    suspects |= side_effects(splits)
    if established and not suspects.isdisjoint(established[0].blend + established[0].shifted):
        established = [split for split in _searched(readings.without(suspects), min_size, run) if split.established]
    return established + [split for split in splits if not split.established]


def _searched(readings: Readings, min_size: int, run: Run) -> list[Split]:
    if len(readings.rows) < 2 * min_size:
        return []
    shapes = Shapes(readings, min_size)
    if not shapes.readings.names:
        return []
    search = _Search(shapes, min_size)
    splits = list(search.splits(_in_two(search.terms.values), run))
    if not any(split.established for split in splits):
        splits += (split for split in search.splits(_in_a_row(search.terms.values), run) if split.clear)
    return sorted(splits, key=lambda split: (not split.established, -split.gap.evidence))


def _cut(terms: Floats32, shares: tuple[float, ...]) -> Floats32:
    """Starts that cut each term at these quantiles. A part on a cut is half on either side."""
    cuts = quantiles(np.sort(terms, axis=1).astype(np.float64), np.array(shares)).astype(np.float32)
    below = (1 + np.sign(cuts[:, :, None] - terms[:, None, :])) / 2
    return np.asarray(np.diff(below, axis=1, prepend=np.float32(0), append=np.float32(1)))


def _in_two(terms: Floats32) -> Floats32:
    return np.concatenate([_cut(terms, (share,)) for share in (0.12, 0.5, 0.88)])


def _in_a_row(terms: Floats32) -> Floats32:
    """Several batches that differ in the same tests look like one broad population to a fit of two."""
    return _cut(terms, (0.2, 0.5, 0.8))


class _Search:
    def __init__(self, shapes: Shapes, min_size: int) -> None:
        self.shapes, self.min_size = shapes, min_size
        view = shapes.view()
        self.components = leading_components(view)
        self.terms = Terms(view, self.components)
        self.price = math.log(shapes.readings.offered) + 1  # what the best of that many idle tests gains by chance

    def splits(self, starts: Floats32, run: Run) -> Iterator[Split]:
        misses = established = 0
        for chances, centres in itertools.islice(self._proposals(starts, run), _MAX_PROPOSALS):
            run.check()
            split = max(self._refined(chances, centres), key=lambda split: split.gap.evidence, default=None)
            if split and split.worth_a_doubt:
                yield split
            misses += not (split and split.clear)
            established += bool(split and split.established)
            if misses == _MAX_MISSES[starts.shape[1]] or established == _ENOUGH:
                return

    def _proposals(self, starts: Floats32, run: Run) -> Iterator[tuple[Floats32, Floats]]:
        """The chances and centres of the best fits that differ from each other."""
        evenly = np.tile(np.arange(float(starts.shape[1])), (len(starts), 1))
        # Terms are free at first: until the populations take shape, even the right ones gain little.
        fits = self.terms.fit(starts, evenly, rounds=6, max_terms=4, price=0)
        run.check()
        best = np.argsort(-fits.gains)[: max(_MAX_PROPOSALS, len(starts) // 4)]
        fits = self.terms.fit(
            fits.chances[best], fits.centres[best], rounds=4, max_terms=_MAX_TERMS, price=self.price / 4
        )

        expected = np.einsum("sk,skp->sp", fits.centres.astype(np.float32), fits.chances)
        expected /= np.linalg.norm(expected, axis=1, keepdims=True) + 1e-9
        fresh = self._balanced(fits.chances)
        for index in np.argsort(self.price * np.count_nonzero(fits.weights, axis=1) - fits.gains):
            if fresh[index]:
                yield fits.chances[[index]], fits.centres[[index]]
                fresh &= np.abs(expected @ expected[index]) < _SAME_PROPOSAL

    def _balanced(self, chances: Floats32) -> Bools:
        return np.asarray(chances.sum(axis=2).max(axis=1) <= chances.shape[2] - self.min_size / 2)

    def _refined(self, chances: Floats32, centres: Floats) -> Iterator[Split]:
        """Fit the tests' shapes and the mixture in turn, then look for gaps along the discriminant."""
        for _ in range(2):
            view = self.shapes.view(chances[0])
            terms = Terms(view, self.components)
            fit = terms.fit(chances, centres, rounds=4, max_terms=_MAX_TERMS, price=self.price)
            chances, centres = fit.chances, fit.centres
            if not self._balanced(chances) or np.diff(np.sort(centres)).max() < _HOPELESS_SEPARATION:
                return
        yield from self._at_gaps(view, terms, fit)

    def _at_gaps(self, view: View, terms: Terms, fit: Mixtures) -> Iterator[Split]:
        """A split between each two neighbouring populations of a fit, where the parts leave a gap."""
        cuts, separations = _boundaries(fit)
        if not len(cuts):
            return
        weights = fit.weights[0] @ terms.loadings
        tests = np.flatnonzero(weights)
        weights = weights[tests]
        scores = weights @ self.shapes.unclipped(view, tests)
        placed = np.abs(weights) @ self.shapes.missing[tests] < np.abs(weights).sum() / 4
        clusters = placed & (np.digitize(scores, np.sort(cuts)) == np.arange(len(cuts) + 1)[:, None])
        held_out = (scores - terms.self_influence(fit))[placed]
        # A search finds gaps in noise too, but there the mixture fits hardly better than one population.
        due = _LEAST_GAIN * (fit.centres.size - 1) + (self.price - 1) * np.count_nonzero(fit.weights)
        shortfall = max(0.0, float(due - fit.gains[0]))

        for low, (cut, separation) in enumerate(zip(cuts.tolist(), separations.tolist(), strict=True)):
            if clusters[low : low + 2].sum(axis=1).min() < self.min_size:
                continue
            steps = weights * self.shapes.widest_steps(view, tests, clusters[low : low + 2])
            step = math.sqrt(steps @ terms.covariance[np.ix_(tests, tests)] @ steps)
            gap = find_gap(held_out - cut, separation, step).less(shortfall)
            if gap.evidence <= 0:
                continue
            sides = [(placed & (scores < cut), low), (placed & (scores >= cut), low + 1)]
            (smaller, near), (larger, far) = sorted(sides, key=lambda side: np.count_nonzero(side[0]))
            contrast = Contrast(self.shapes, view, clusters, near, far)
            if not contrast.is_a_floor():
                yield Split(
                    readings=self.shapes.readings,
                    smaller=smaller,
                    larger=larger,
                    blend=[self.shapes.readings.names[test] for test in tests[np.argsort(-np.abs(weights))]],
                    tests=contrast.supporting_tests(),
                    shifted=contrast.shifted_tests(),
                    sorted_by=contrast.sorting_test(separation),
                    separation=separation,
                    gap=gap,
                )


def _boundaries(fit: Mixtures) -> tuple[Floats, Floats]:
    """The scores at which neighbouring populations are equally likely, and how far apart their centres are."""
    order = np.argsort(fit.centres[0])
    centres, counts = fit.centres[0, order], fit.chances[0, order].sum(axis=1)
    wide = np.diff(centres) >= _LEAST_SEPARATION
    separations = np.diff(centres)[wide]
    return centres[:-1][wide] + separations / 2 - np.diff(np.log(counts))[wide] / separations, separations
