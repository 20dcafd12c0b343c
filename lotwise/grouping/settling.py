"""Looks at all the batches together, to mend what splitting two at a time got wrong.

Of several batches in a row, a first cut can pass through a middle one, and an early cut is placed while the later
batches still blur it. Here the batches share one covariance, as in linear discriminant analysis.
"""

import numpy as np

from lotwise.arrays import Floats, Floats32, Indices
from lotwise.grouping.readings import Readings
from lotwise.grouping.shapes import Shapes, View

_SAME_BATCH = 3.0  # sigmas between centres; the halves of one population are at most 2.65 apart
_LEAST_SHARE = 0.2  # of a test's variance, between the batches
_MAX_TESTS = 20
# Each round trusts the correlations more. They were fitted to the misplaced parts too, and would hold them in place.
_RIDGES = (1.0, 0.3, 0.05, 0.05, 0.05)


def settled(readings: Readings, batches: Indices, used: set[str], min_size: int) -> Indices:
    """Each part's batch, after joining the halves of any that was cut and moving parts to the likeliest.

    A part without a batch is -1. One that lacks a reading stays where it is. `used` names the splits' own tests.
    """
    shapes = Shapes(_telling(Shapes(readings, min_size), batches, used), min_size)
    complete = ~shapes.missing.any(axis=0)
    for ridge in _RIDGES:
        names = np.unique(batches[batches >= 0])
        members = _members(batches)
        counts = members.sum(axis=1)
        points, centres = _whitened(shapes, shapes.view(members), members, ridge)
        odds = centres @ points + (np.log(counts) - np.square(centres).sum(axis=1) / 2)[:, None]
        batches = np.where(complete, names[odds.argmax(axis=0)], batches)

        noise = len(points) * (1 / counts + 1 / counts[:, None])
        distances = np.square(centres - centres[:, None]).sum(axis=2) - noise
        np.fill_diagonal(distances, np.inf)
        one, other = np.unravel_index(distances.argmin(), distances.shape)
        if ridge == _RIDGES[-1] and len(names) > 2 and distances[one, other] < _SAME_BATCH**2:
            batches[batches == names[other]] = names[one]
    return batches


def _telling(shapes: Shapes, batches: Indices, used: set[str]) -> Readings:
    """The tests that the splits used, and those of the others in which the batches differ most."""
    members = _members(batches)
    between = (np.square(shapes.view().clipped @ members.T) / members.sum(axis=1)).sum(axis=1) / members.sum()
    telling = between > max(_LEAST_SHARE, np.sort(between)[-_MAX_TESTS:][0] - 1e-4)
    return shapes.readings.of_tests(np.flatnonzero(telling | np.isin(shapes.readings.names, list(used))))


def _members(batches: Indices) -> Floats32:
    return np.asarray(batches == np.unique(batches[batches >= 0])[:, None], np.float32)


def _whitened(shapes: Shapes, view: View, members: Floats32, ridge: float) -> tuple[Floats, Floats]:
    """Tests x parts and batches x tests, on axes along which the batches have variance 1 and no correlation."""
    measured = ~shapes.missing
    centres = view.clipped @ members.T / (measured @ members.T).clip(1)
    residuals = (view.clipped - centres @ members) * measured * members.sum(axis=0)
    covariance = residuals @ residuals.T / members.sum()
    covariance += np.diag(ridge * covariance.diagonal() + view.steps**2 / 12 + 1e-4)
    axes = np.linalg.inv(np.linalg.cholesky(covariance))
    return axes @ view.clipped, (axes @ centres).T
