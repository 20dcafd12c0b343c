"""Searches some parts for ways to divide them in two, and weighs the evidence for each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Bools, Floats32, Ints
from lotwise.grouping.findings import SupportingTest
from lotwise.grouping.gaps import gap_evidence
from lotwise.grouping.mixtures import Terms, leading_components
from lotwise.grouping.readings import Readings
from lotwise.grouping.shapes import Shapes
from lotwise.grouping.support import supporting_tests
from lotwise.run import Run

_START_SHARES = (0.12, 0.5)  # a start sets this share of the parts apart, at either end of one term
_MAX_TERMS = 10
_MAX_PROPOSALS = 30
_MAX_MISSES = 5  # proposals without a clear gap, after which the search ends
_SAME_PROPOSAL = 0.7  # the correlation of two proposals' chances

_LEAST_SEPARATION = 3.0  # halving one normal population gives 2.65
_LEAST_GAIN = 10.0  # log-likelihood, beyond the price of the terms
_LOOKS = 100  # on simulated pure lots, the search does as well by chance as this many independent tries
_CLEAR = 0.01
_SUGGESTIVE = 0.5


@dataclass(frozen=True, eq=False)
class Split:
    readings: Readings  # of the parts that are divided
    smaller: Bools
    larger: Bools  # a part that lacks too much of the discriminant is on neither side
    tests: list[SupportingTest]
    separation: float
    evidence: float  # a log-likelihood ratio

    @property
    def rows(self) -> list[Ints]:
        """The table's rows on the larger and on the smaller side."""
        return [self.readings.rows[self.larger], self.readings.rows[self.smaller]]

    @property
    def p_value(self) -> float:
        return min(1.0, max(_LOOKS, self.readings.offered) * math.erfc(math.sqrt(self.evidence)) / 2)

    @property
    def clear(self) -> bool:
        return self.p_value <= _CLEAR

    @property
    def lone(self) -> bool:
        return self.clear and len(self.tests) == 1

    @property
    def established(self) -> bool:
        return self.clear and len(self.tests) >= 2


def find_splits(readings: Readings, min_size: int, run: Run) -> list[Split]:
    """The splits that are at least worth a doubt, the best supported first."""
    if len(readings.rows) < 2 * min_size:
        return []
    shapes = Shapes(readings, min_size)
    if not shapes.readings.names:
        return []
    search = _Search(shapes, min_size)
    splits, misses = [], 0
    for chances in search.proposals(run):
        run.check()
        split = search.refined(chances)
        if split and (split.clear or (split.p_value <= _SUGGESTIVE and len(split.tests) >= 2)):
            splits.append(split)
        misses += not (split and split.clear)
        if misses == _MAX_MISSES:
            break
    return sorted(splits, key=lambda split: (not split.established, -split.evidence))


class _Search:
    def __init__(self, shapes: Shapes, min_size: int) -> None:
        self.shapes, self.min_size = shapes, min_size
        self.view = shapes.view()
        self.components = leading_components(self.view)
        self.price = math.log(shapes.readings.offered) + 1  # what the best of that many idle tests gains by chance

    def proposals(self, run: Run) -> Iterator[Floats32]:
        """Each part's chance of being on the upper side, for the best fits that differ from each other."""
        terms = Terms(self.view, self.components)
        # Terms are free at first: until the sides take shape, even the right ones gain little.
        fits = terms.fit(_starts(terms.values), rounds=4, max_terms=4, price=0)
        run.check()
        promising = np.argsort(-fits.gains)[: max(_MAX_PROPOSALS, len(fits.gains) // 4)]
        fits = terms.fit(fits.chances[promising], rounds=4, max_terms=_MAX_TERMS, price=self.price / 2)

        ranked = fits.chances[np.argsort(self.price * np.count_nonzero(fits.weights, axis=1) - fits.gains)]
        ranked = ranked[self._balanced(ranked)]
        centred = ranked - ranked.mean(axis=1, keepdims=True)
        centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9
        fresh = np.ones(len(ranked), np.bool_)
        for index in range(len(ranked)):
            if fresh[index]:
                yield ranked[index]
                fresh &= np.abs(centred @ centred[index]) < _SAME_PROPOSAL

    def _balanced(self, chances: Floats32) -> Bools:
        upper = chances.sum(axis=-1)
        return np.asarray(np.minimum(upper, chances.shape[-1] - upper) >= self.min_size / 2)

    def refined(self, chances: Floats32) -> Split | None:
        """Fit the tests' shapes and the mixture in turn, then look for a gap along the discriminant."""
        for _ in range(2):
            view = self.shapes.view(chances)
            terms = Terms(view, self.components)
            fit = terms.fit(chances[None], rounds=4, max_terms=_MAX_TERMS, price=self.price)
            chances = fit.chances[0]
            if not self._balanced(chances):
                return None
        separation = float(fit.separations[0])
        if separation < _LEAST_SEPARATION:
            return None

        weights = fit.weights[0] @ terms.loadings
        tests = np.flatnonzero(weights)
        weights = weights[tests]
        log_odds = weights @ self.shapes.unclipped(view, tests) + fit.offsets[0]
        placed = np.abs(weights) @ self.shapes.missing[tests] < np.abs(weights).sum() / 4
        smaller, larger = sorted((placed & (log_odds > 0), placed & (log_odds <= 0)), key=np.count_nonzero)
        if np.count_nonzero(smaller) < self.min_size:
            return None

        steps = weights * self.shapes.widest_steps(view, tests, smaller)
        step = math.sqrt(steps @ terms.covariance[np.ix_(tests, tests)] @ steps)
        scores = (log_odds - terms.self_influence(fit))[placed]
        gap = gap_evidence(scores / separation, separation, step / separation)
        # A search finds gaps in noise too, but there two populations fit hardly better than one.
        shortfall = _LEAST_GAIN + (self.price - 1) * np.count_nonzero(fit.weights) - fit.gains[0]
        evidence = max(0.0, gap - max(0.0, float(shortfall)))
        support = supporting_tests(self.shapes, view, smaller, larger) if evidence else []
        return Split(self.shapes.readings, smaller, larger, support, separation, evidence)


def _starts(terms: Floats32) -> Floats32:
    ascending = np.sort(terms, axis=1)
    tail, half = (int(share * terms.shape[1]) for share in _START_SHARES)
    middle = (ascending[:, [half]] + ascending[:, [-1 - half]]) / 2
    starts = [terms <= ascending[:, [tail]], terms >= ascending[:, [-1 - tail]], (1 + np.sign(terms - middle)) / 2]
    return np.concatenate(starts, dtype=np.float32)
