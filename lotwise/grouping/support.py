"""Which tests show a split, counting a quantity that is logged twice only once."""

import itertools

import numpy as np
from scipy.special import bdtr

from lotwise.arrays import Bools, Floats, Floats32, Ints
from lotwise.grouping.findings import SupportingTest
from lotwise.grouping.shapes import Shapes, View

# Cutting through one test drags along those that correlate with it. So a further test must move half as far as the
# clearest one, within these bounds, in sigmas.
_LEAST_SHIFT = (1.5, 2.0)
_LEAST_ERRORS = 4.0  # a shift in standard errors
_UNMOVED = 1.0
_SAME_QUANTITY = (0.97, 0.85)  # correlation within the clusters: the most and the least that marks a copy
_COMPUTED = 0.05  # the share of its variance that a computed test keeps to itself
_MAX_TESTS = 8
_AT_FLOOR = 0.25  # of a cluster, tied at one extreme

_MINGLED = 0.25  # of the parts within half a sigma of where two batches meet, at least this share is on the wrong side
_UNMINGLED_CHANCE = 0.001
_FINE_STEP = 0.2  # in sigmas. A coarser test cannot show whether parts mingle
_SURE_SEPARATION = 5.0
_EFFECT_OVER_CAUSE = 1.2  # a trim code shows the split more clearly than the reading that chose it


class Contrast:
    """How two of some clusters differ on each test. `clusters` is clusters x parts."""

    def __init__(self, shapes: Shapes, view: View, clusters: Bools, smaller: int, larger: int) -> None:
        self._readings, self._view, self._measured = shapes.readings, view, ~shapes.missing
        self._smaller, self._larger = clusters[smaller], clusters[larger]
        members = clusters.astype(np.float32)
        counts = (self._measured @ members.T).clip(1)
        centres = view.clipped @ members.T / counts
        centres = centres.astype(np.float32)
        self._residuals = (view.clipped - centres @ members) * (self._measured & clusters.any(axis=0))
        self._variances = (np.einsum("tp,tp->t", self._residuals, self._residuals) + 1e-6) / counts.sum(axis=1)
        self._shifts = centres[:, smaller] - centres[:, larger]
        self._sigmas = np.abs(self._shifts) / np.sqrt(self._variances + view.steps**2 / 12)
        errors = np.sqrt(1 / counts[:, smaller] + 1 / counts[:, larger])
        sigmas = np.where(self._sigmas >= _LEAST_ERRORS * errors, self._sigmas, 0)
        self._shifted = sigmas >= np.clip(sigmas.max() / 2, *_LEAST_SHIFT)
        self._tests = self._independent()

    def _independent(self) -> list[int]:
        """The tests that differ most, leaving out any that repeats a clearer one."""
        eligible = self._shifted.copy()
        chosen: list[int] = []
        while eligible.any() and len(chosen) < _MAX_TESTS:
            best = int(np.argmax(np.where(eligible, self._sigmas.round(3), 0)))
            eligible[best] = False
            if len(chosen) != 1 or not self._computed_from(chosen[0], best):
                chosen.append(best)
                others = np.flatnonzero(eligible)
                eligible[others] = self._own_share(best, others) > self._least_own_share(best)
        return chosen

    def _least_own_share(self, test: int) -> float:
        """Where a test that shows no split follows this one closely, the process links them, and a copy is closer."""
        products, squares = (
            self._residuals @ self._residuals[test],
            np.einsum("tp,tp->t", self._residuals, self._residuals),
        )
        linked = (products**2 / (squares * squares[test] + 1e-9)).max(initial=0, where=self._sigmas < _UNMOVED)
        return float(np.clip((1 - linked) / 2, *(1 - np.square(_SAME_QUANTITY))))

    def _own_share(self, test: int, others: Ints) -> Floats:
        """How much of each other test's variation within the clusters is not this test's, nor rounding."""
        both = self._measured[others] & self._measured[test]
        ours, theirs = self._residuals[test] * both, self._residuals[others] * both
        products = np.array([ours * theirs, ours**2, theirs**2])
        shared, *squares = products.sum(axis=2)
        likeness = np.abs(shared) / np.sqrt(np.prod(squares, axis=0) + 1e-9)
        # A copy that is held at a meter's floor follows its original on one side only.
        for side in (self._smaller, self._larger):
            shared, *squares = products @ side.astype(np.float32)
            on_side = (np.abs(shared) / np.sqrt(np.prod(squares, axis=0) + 1e-9)).clip(max=0.9999)
            likeness = np.maximum(likeness, np.tanh(np.arctanh(on_side) - 3 / np.sqrt(side.sum())))
        rounding = (self._view.steps**2 / 12 / self._variances).clip(1e-9, 1 / 3)
        # A test that keeps to one level in each cluster has no variation by which to show itself independent.
        resolved = np.minimum(1, self._variances / (self._view.steps**2 / 4 + 1e-12))
        own = 1 - likeness**2 / ((1 - rounding[test]) * (1 - rounding[others]))
        return np.asarray(own * np.minimum(resolved[others], resolved[test]))

    def _computed_from(self, source: int, test: int) -> bool:
        """Is this test a sum or difference of `source` and a test that shows no split?"""
        parts = self._measured[source] & self._measured[test]
        values = self._view.clipped.compress(parts, axis=1)
        values -= np.outer(values @ values[source] / (values[source] @ values[source] + 1e-9), values[source])
        measured = self._measured.compress(parts, axis=1)
        values *= measured
        explained = (values @ values[test]) ** 2 / (np.einsum("tp,tp->t", values, values) + 1e-6)
        left = (measured @ values[test] ** 2 - explained) / measured.sum(axis=1).clip(1)
        return bool((left[~self._shifted] < _COMPUTED * self._variances[test]).any())

    def shifted_tests(self) -> list[str]:
        return [self._readings.names[test] for test in np.flatnonzero(self._shifted)]

    def supporting_tests(self) -> list[SupportingTest]:
        def shift(test: int) -> float:
            smaller, larger = (self._readings.values[test, side] for side in self._sides(test))
            return float(f"{np.median(smaller) - np.median(larger):.4g}")

        return [
            SupportingTest(
                column=self._readings.names[test], shift=shift(test), sigmas=round(float(self._sigmas[test]), 2)
            )
            for test in self._tests
        ]

    def sorting_test(self, separation: float) -> str | None:
        """A test on which the two clusters touch but do not mingle.

        Two batches that touch on a test also mingle there. If they do not, the parts were sorted by that reading, as
        when it chooses a trim code or a meter range, and the gap in other tests is only the result.
        """
        for test in self._tests:
            # Unless the other tests settle each part's cluster, this one has sorted them in the fit itself.
            fine = self._view.steps[test] < _FINE_STEP * np.sqrt(self._variances[test])
            is_cause = _EFFECT_OVER_CAUSE * self._sigmas[test] < self._sigmas[self._tests[0]]
            if fine and is_cause and separation**2 - self._sigmas[test] ** 2 >= _SURE_SEPARATION**2:
                scores = self._view.clipped[test] * np.sign(self._shifts[test]) / np.sqrt(self._variances[test])
                if _touch_unmingled(*(scores[side] for side in self._sides(test))):
                    return self._readings.names[test]
        return None

    def is_a_floor(self) -> bool:
        """Is one cluster gathered round the parts at which a single test's meter ran out of range?

        They tie at an extreme, and the other readings come right up to it.
        """
        if len(self._tests) != 1:
            return False
        sides = [self._readings.values[self._tests[0], side] for side in self._sides(self._tests[0])]
        values = self._readings.values[self._tests[0], self._measured[self._tests[0]]]
        for end, side in itertools.product((values.min(), values.max()), sides):
            if np.mean(side == end) > _AT_FLOOR:
                distances = np.abs(values[values != end] - end)
                return bool(np.quantile(distances, 0.15) < np.median(distances) / 2)
        return False

    def _sides(self, test: int) -> tuple[Bools, Bools]:
        return self._smaller & self._measured[test], self._larger & self._measured[test]


def _touch_unmingled(upper: Floats32, lower: Floats32) -> bool:
    scores = np.concatenate([lower, upper])
    cut = np.sort(scores)[len(lower) - 1 : len(lower) + 1].mean()
    is_upper = np.arange(len(scores)) >= len(lower)
    below, above = (cut - 0.5 < scores) & (scores < cut), (cut < scores) & (scores < cut + 0.5)
    if max(below.sum(), above.sum()) > 2 * min(below.sum(), above.sum()) or (scores == cut).sum() > above.sum():
        return False  # the density jumps, as at the sharp edge of a skewed batch, or ties hide the order
    near, misplaced = int((below | above).sum()), int((below & is_upper).sum() + (above & ~is_upper).sum())
    return misplaced < near * _MINGLED / 2 and bool(bdtr(misplaced, near, _MINGLED) < _UNMINGLED_CHANCE)
