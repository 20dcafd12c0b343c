"""Fits normal populations with one covariance and their centres on a line, from many starts at once.

This is expectation-maximisation whose M step is Fisher's discriminant, found as a regression of each part's expected
centre on its readings. Forward selection keeps it to a few terms. A term is a test or a leading principal component,
which stands for a small shift in many tests. A test that no batch moves can still be a useful term, because it cancels
noise that it shares with one that is moved.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from lotwise.arrays import Floats, Floats32, Indices
from lotwise.grouping.shapes import View
from lotwise.kernels import kernel, step

_COMPONENTS = 3
_NOBODY = 1e-6  # keeps an emptied population from dividing by zero
_LEAST_LOG_ODDS = -30  # smaller chances would be subnormal numbers, which are slow
# A term must have this share of its variance within the sides to itself. The small difference between two near copies
# is mostly the curve of their relation, along which one population can bunch up at the ends.
_TOLERANCE = 0.1


@dataclass(frozen=True, eq=False)
class Mixtures:
    """One fit for each start."""

    weights: Floats32  # starts x terms. `weights @ terms` scores a part, in sigmas within the populations
    centres: Floats  # starts x populations, as scores
    chances: Floats32  # starts x populations x parts
    gains: Floats  # log-likelihood above that of one normal population


def leading_components(view: View) -> Floats32:
    """Components x tests, each scaled to variance 1. A handful of tests needs none."""
    tests, parts = view.clipped.shape
    if tests <= 2 * _COMPONENTS:
        return np.empty((0, tests), np.float32)
    variances, axes = np.linalg.eigh(view.clipped @ view.clipped.T / parts)
    return np.asarray((axes / np.sqrt(variances.clip(1))).T[-_COMPONENTS:])


class Terms:
    """What a discriminant may be made of."""

    def __init__(self, view: View, components: Floats32) -> None:
        self.loadings = np.vstack([np.eye(len(view.clipped), dtype=np.float32), components])  # terms x tests
        self.values = np.vstack([view.clipped, components @ view.clipped])
        # Counting the rounding error once more keeps a fit from closing in on the levels of a coarse test.
        rounding = (self.loadings * (view.steps**2 / 12 + 1e-4).astype(np.float32)) @ self.loadings.T
        self.covariance = (self.values @ self.values.T / self.values.shape[1] + rounding).astype(np.float64)

    def fit(self, chances: Floats32, centres: Floats, *, rounds: int, max_terms: int, price: float) -> Mixtures:
        """Improve on these starts. Each term after the first must gain `price` in log-likelihood."""
        parts = chances.shape[2]
        counts = chances.sum(axis=2) + _NOBODY
        for _ in range(rounds):
            centres = centres - np.average(centres, axis=1, weights=counts, keepdims=True)
            centres /= np.sqrt(np.average(centres**2, axis=1, weights=counts, keepdims=True)) + _NOBODY
            links = (centres[:, None].astype(np.float32) @ chances)[:, 0] @ self.values.T / parts
            slopes = _select_terms(self.covariance, links, max_terms, 2 * price / parts)
            explained = np.einsum("st,st->s", slopes, links).clip(1e-4, 1 - 1e-4)[:, None]
            spread = np.sqrt(explained * (1 - explained))
            weights = (slopes / spread).astype(np.float32)
            scores = weights @ self.values
            chances = _posterior(scores, centres * explained / spread, counts)
            counts = chances.sum(axis=2) + _NOBODY
            centres = (chances @ scores[:, :, None])[:, :, 0] / counts.astype(np.float64)
        doubt = -np.einsum("skp,skp->s", chances, np.log(chances))
        gains = doubt - parts * (np.log(1 - explained[:, 0]) / 2 + entr(counts / parts).sum(axis=1))
        return Mixtures(weights, centres, chances, gains)

    def self_influence(self, fit: Mixtures) -> Floats:
        """How far each part pulls its own score in the first fit. Less this, scores are as if it were left out."""
        chosen = np.flatnonzero(fit.weights[0])
        values, targets = self.values[chosen], fit.centres[0] @ fit.chances[0]
        solved = np.linalg.solve(self.covariance[np.ix_(chosen, chosen)], values) / len(targets)
        leverages = np.einsum("tp,tp->p", solved, values).clip(0, 0.9)
        residuals = targets - (solved @ targets) @ values
        return np.asarray(residuals * leverages / (1 - leverages) * (1 + 1 / targets.var()))


def _posterior(scores: Floats32, centres: Floats, counts: Floats32) -> Floats32:
    odds = centres.astype(np.float32)[:, :, None] * scores[:, None, :]
    odds += (np.log(counts) - centres**2 / 2).astype(np.float32)[:, :, None]
    odds -= odds.max(axis=1, keepdims=True)
    np.exp(odds.clip(_LEAST_LOG_ODDS, out=odds), out=odds)
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


@step
def _best_term(links: Floats, variances: Floats, floors: Floats, unexplained: float) -> tuple[int, float]:
    """The term that explains the most of what is left, and how much."""
    best, explained = -1, 0.0
    for term in range(len(links)):
        square = links[term] ** 2
        if square > explained * variances[term] and variances[term] - square / unexplained > floors[term]:
            best, explained = term, square / variances[term]
    return best, explained


@step
def _add_row(factor: Floats, count: int, covariance: Floats, chosen: int, spread: float) -> None:
    """Extend a Cholesky factor by the chosen term."""
    for term in range(len(covariance)):
        factor[count, term] = covariance[chosen, term] / spread
    for earlier in range(count):
        shared = factor[earlier, chosen] / spread
        for term in range(len(covariance)):
            factor[count, term] -= shared * factor[earlier, term]


@step
def _solve(factor: Floats, chosen: Indices, effects: Floats, count: int, slopes: Floats) -> None:
    for row in range(count - 1, -1, -1):
        for later in range(row + 1, count):
            effects[row] -= factor[row, chosen[later]] * slopes[chosen[later]]
        slopes[chosen[row]] = effects[row] / factor[row, chosen[row]]


@kernel
def _select_terms(covariance: Floats, links: Floats32, max_terms: int, least_share: float) -> Floats:
    """Slopes by forward selection, for targets of variance 1 whose covariances with the terms are `links`."""
    terms = len(covariance)
    slopes, factor = np.zeros(links.shape), np.empty((max_terms, terms))
    chosen, effects = np.empty(max_terms, np.int32), np.empty(max_terms)
    links_left, variances_left, floors = np.empty(terms), np.empty(terms), np.empty(terms)
    for target in range(len(links)):
        for term in range(terms):
            links_left[term], variances_left[term] = links[target, term], covariance[term, term]
            floors[term] = _TOLERANCE * (variances_left[term] - links_left[term] ** 2)
        unexplained, count = 1.0, 0
        while count < max_terms:
            best, explained = _best_term(links_left, variances_left, floors, unexplained)
            if best < 0 or (count and explained < least_share * unexplained):
                break
            spread = np.sqrt(variances_left[best])
            chosen[count], effects[count] = best, links_left[best] / spread
            _add_row(factor, count, covariance, best, spread)
            for term in range(terms):
                links_left[term] -= factor[count, term] * effects[count]
                variances_left[term] -= factor[count, term] ** 2
            unexplained -= explained
            count += 1
        _solve(factor, chosen, effects, count, slopes[target])
    return slopes
