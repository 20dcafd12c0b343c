"""A way to divide some parts in two, and what it takes to believe it."""

import math
from dataclasses import dataclass

from lotwise.arrays import Bools, Ints
from lotwise.grouping.findings import SupportingTest
from lotwise.grouping.gaps import Gap
from lotwise.grouping.readings import Readings

_LOOKS = 100  # on simulated pure lots, the search does as well by chance as this many independent tries
_SUGGESTIVE = 0.2
_CLEAR = 0.01
_BEYOND_CHANCE = 1e-4  # asked of a split that only one test shows plainly
_PLAIN_SHIFT = 3.0
_USEFUL_SHIFT = 2.2  # in sigmas. With less, the best limit on a test misplaces over an eighth of either side
_DEEP_EVIDENCE = 6.9  # odds of 1,000


@dataclass(frozen=True, eq=False)
class Split:
    readings: Readings  # of the parts that are divided
    smaller: Bools
    larger: Bools  # a part that lacks too much of the discriminant is on neither side
    blend: list[str]  # the tests in the discriminant, the heaviest first
    tests: list[SupportingTest]
    shifted: list[str]  # those tests, and the ones that repeat them
    sorted_by: str | None  # a test whose reading decided each part's side
    separation: float
    gap: Gap

    @property
    def rows(self) -> list[Ints]:
        """The table's rows on the larger and on the smaller side."""
        return [self.readings.rows[self.larger], self.readings.rows[self.smaller]]

    @property
    def p_value(self) -> float:
        return min(1.0, max(_LOOKS, self.readings.offered) * math.erfc(math.sqrt(self.gap.evidence)) / 2)

    @property
    def clear(self) -> bool:
        return self.p_value <= _CLEAR

    @property
    def beyond_chance(self) -> bool:
        return self.p_value <= _BEYOND_CHANCE

    @property
    def lone(self) -> bool:
        return self.clear and len(self.tests) == 1

    @property
    def two_peaked(self) -> bool:
        """Whether one test shows the gap alone, and no other shows it."""
        return self.lone and self.tests[0].sigmas >= _PLAIN_SHIFT

    @property
    def visible(self) -> bool:
        """Whether a limit on some one test could rest on it."""
        return bool(self.tests) and self.tests[0].sigmas >= _USEFUL_SHIFT

    @property
    def corroborated(self) -> bool:
        return self.visible and len(self.tests) >= 2 and not self.sorted_by

    @property
    def worth_a_doubt(self) -> bool:
        return self.clear or (self.corroborated and self.p_value <= _SUGGESTIVE)

    @property
    def established(self) -> bool:
        if not self.corroborated or self.gap.deep_evidence < _DEEP_EVIDENCE:
            return False
        further_shift = math.hypot(*(test.sigmas for test in self.tests[1:3]))
        return self.beyond_chance or (self.clear and further_shift >= _PLAIN_SHIFT)


def side_effects(splits: list[Split]) -> set[str]:
    """The tests whose gaps only reflect how another test sorted the parts."""
    return {name for split in splits if split.clear and split.sorted_by for name in split.shifted}
