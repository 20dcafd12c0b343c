"""Forward selection: the few terms that best explain a target, from covariances alone."""

import numpy as np

from lotwise.arrays import Floats, Floats32, Indices
from lotwise.kernels import kernel, step

# A term must have this share of its variance within the sides to itself. The small difference between two near copies
# is mostly the curve of their relation, along which one population can bunch up at the ends.
_TOLERANCE = 0.1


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
def select_terms(covariance: Floats, links: Floats32, max_terms: int, least_share: float) -> Floats:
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
