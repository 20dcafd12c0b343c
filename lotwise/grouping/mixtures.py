"""Fits normal populations with one covariance and their centres on a line, from many starts at once.

This is expectation-maximisation whose M step is Fisher's discriminant, found as a regression of each part's expected
centre on its readings. Forward selection keeps it to a few terms. A term is a test or a leading principal component,
which stands for a small shift in many tests. A test that no batch moves can still be a useful term, because it cancels
noise that it shares with one that is moved.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr

from lotwise.arrays import Floats, Floats32
from lotwise.grouping.expectation import Fits, expected_centres, reassign
from lotwise.grouping.selection import select_terms
from lotwise.grouping.shapes import View

_COMPONENTS = 3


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
        parts, starts = chances.shape[2], len(chances)
        fits = Fits(chances.copy(), centres.copy(), chances.sum(axis=2, dtype=np.float64), np.empty(starts))
        for _ in range(rounds):
            links = expected_centres(fits) @ self.values.T
            slopes = select_terms(self.covariance, links, max_terms, 2 * price / parts)
            weights = reassign(fits, self.values, slopes, links)
        chances, centres, counts, explained = fits
        doubt = -np.einsum("skp,skp->s", chances, np.log(chances))
        gains = doubt - parts * (np.log(1 - explained) / 2 + entr(counts / parts).sum(axis=1))
        return Mixtures(weights, centres, chances, gains)

    def self_influence(self, fit: Mixtures) -> Floats:
        """How far each part pulls its own score in the first fit. Less this, scores are as if it were left out."""
        chosen = np.flatnonzero(fit.weights[0])
        values, targets = self.values[chosen], fit.centres[0] @ fit.chances[0]
        solved = np.linalg.solve(self.covariance[np.ix_(chosen, chosen)], values) / len(targets)
        leverages = np.einsum("tp,tp->p", solved, values).clip(0, 0.9)
        residuals = targets - (solved @ targets) @ values
        return np.asarray(residuals * leverages / (1 - leverages) * (1 + 1 / targets.var()))
