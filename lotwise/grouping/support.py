"""Which tests show a split, counting a quantity that is logged twice only once."""

import numpy as np

from lotwise.arrays import Bools
from lotwise.grouping.findings import SupportingTest
from lotwise.grouping.shapes import Shapes, View

_LEAST_SHIFT = 1.5  # in sigmas within the sides
_LEAST_ERRORS = 4.0  # the same shift in standard errors
_SAME_QUANTITY = 0.9  # correlation within the sides
_MAX_TESTS = 8


def supporting_tests(shapes: Shapes, view: View, smaller: Bools, larger: Bools) -> list[SupportingTest]:
    """The tests that differ most between the sides, leaving out any that repeats a clearer one."""
    sides = np.array([smaller, larger], np.float32)
    measured = ~shapes.missing
    counts = (measured @ sides.T).clip(1)
    centres = view.clipped @ sides.T / counts
    residuals = (view.clipped - centres @ sides) * (measured & (smaller | larger))
    variances = np.einsum("tp,tp->t", residuals, residuals) / counts.sum(axis=1) + 1e-9
    sigmas = np.abs(centres[:, 0] - centres[:, 1]) / np.sqrt(variances + view.steps**2 / 12)
    shifted = sigmas >= np.maximum(_LEAST_SHIFT, _LEAST_ERRORS * np.sqrt((1 / counts).sum(axis=1)))

    # A test that keeps to one level on each side has no variation by which to show itself independent.
    resolved = np.minimum(1, variances / (view.steps**2 / 4))
    residuals /= np.sqrt(variances * counts.sum(axis=1))[:, None]
    chosen: list[int] = []
    while shifted.any() and len(chosen) < _MAX_TESTS:
        best = int(np.argmax(np.where(shifted, sigmas.round(3), 0)))
        chosen.append(best)
        own_share = (1 - (residuals @ residuals[best]) ** 2) * np.minimum(resolved, resolved[best])
        shifted &= own_share > 1 - _SAME_QUANTITY**2
        shifted[best] = False

    names, values = shapes.readings.names, shapes.readings.values
    return [
        SupportingTest(
            column=names[test],
            shift=float(np.nanmedian(values[test, smaller]) - np.nanmedian(values[test, larger])),
            sigmas=round(float(sigmas[test]), 2),
        )
        for test in chosen
    ]
