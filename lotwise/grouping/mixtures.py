"""Fits two normal populations with one covariance, from many starts at once.

This is expectation-maximisation whose M step is Fisher's discriminant, found as the regression of each part's chance
of being on the upper side. Forward selection keeps it to a few terms. A term is a test or a leading principal
component, which stands for a small shift in many tests. A test that no batch moves can still be a useful term, because
it cancels noise that it shares with one that is moved.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from lotwise.arrays import Floats, Floats32, Indices
from lotwise.grouping.shapes import View
from lotwise.kernels import kernel, step

_COMPONENTS = 3
# A term must have this share of its variance within the sides to itself. The small difference between two near copies
# is mostly the curve of their relation, along which one population can bunch up at the ends.
_TOLERANCE = 0.1


@dataclass(frozen=True, eq=False)
class Mixtures:
    """One fit for each start."""

    weights: Floats32  # starts x terms
    offsets: Floats32  # the log odds of the upper side are `weights @ terms + offsets`
    chances: Floats32  # starts x parts
    separations: Floats  # the Mahalanobis distance between the two centres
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

    def fit(self, chances: Floats32, *, rounds: int, max_terms: int, price: float) -> Mixtures:
        """Each term after the first must gain `price` in log-likelihood."""
        parts = chances.shape[1]
        for _ in range(rounds):
            shares = chances.mean(axis=1, dtype=np.float64).clip(1 / parts, 1 - 1 / parts)
            variances = shares * (1 - shares)
            links = chances @ self.values.T / parts
            slopes = _select_terms(self.covariance, links, variances, max_terms, 2 * price / parts)
            unexplained = (variances - np.einsum("st,st->s", slopes, links)).clip(1e-4 * variances)
            squared = 1 / unexplained - 1 / variances
            weights = (slopes / unexplained[:, None]).astype(np.float32)
            offsets = (np.log(shares / (1 - shares)) - (0.5 - shares) * squared).astype(np.float32)
            chances = _logistic(weights @ self.values + offsets[:, None])
        gains = parts * (np.log(variances / unexplained) / 2 - entr(shares) - entr(1 - shares)) + _doubt(chances)
        return Mixtures(weights, offsets, chances, np.sqrt(squared.clip(0)), gains)

    def self_influence(self, fit: Mixtures) -> Floats:
        """How far each part pulls its own log odds in the first fit. Less this, they are leave-one-out scores."""
        chosen = np.flatnonzero(fit.weights[0])
        values, chances = self.values[chosen], fit.chances[0]
        solved = np.linalg.solve(self.covariance[np.ix_(chosen, chosen)], values) / len(chances)
        leverages = np.einsum("tp,tp->p", solved, values).clip(0, 0.9)
        residuals = chances - chances.mean() - (solved @ chances) @ values
        odds_per_chance = fit.separations[0] ** 2 + 1 / (chances.mean() * (1 - chances.mean()))
        return np.asarray(odds_per_chance * residuals * leverages / (1 - leverages))


def _logistic(log_odds: Floats32) -> Floats32:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)  # NumPy vectorises tanh, which makes this quicker than expit


def _doubt(chances: Floats32) -> Floats32:
    """The entropy of each fit's chances."""
    inner = chances.clip(1e-6, 1 - 1e-6)
    return np.asarray(-(inner * np.log(inner) + (1 - inner) * np.log(1 - inner)).sum(axis=1))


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
def _select_terms(covariance: Floats, links: Floats32, totals: Floats, max_terms: int, least_share: float) -> Floats:
    """Regression slopes by forward selection, for targets with variances `totals` and covariances `links`."""
    terms = len(covariance)
    slopes, factor = np.zeros(links.shape), np.empty((max_terms, terms))
    chosen, effects = np.empty(max_terms, np.int32), np.empty(max_terms)
    links_left, variances_left, floors = np.empty(terms), np.empty(terms), np.empty(terms)
    for target in range(len(links)):
        for term in range(terms):
            links_left[term], variances_left[term] = links[target, term], covariance[term, term]
            floors[term] = _TOLERANCE * (variances_left[term] - links_left[term] ** 2 / totals[target])
        unexplained, count = totals[target], 0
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
