"""Which parts to destroy: a zero-failure (success run) plan, drawn at random from each group.

If a share p of a group is defective, n random parts all pass with a chance of at most (1 - p)^n. The plan takes
the smallest n that brings this chance down to 1 - confidence.
"""

import math
from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.options import Options, option

DEFAULT_DEFECT_SHARE = 0.1
LARGEST_SAMPLE = 10_000


@dataclass(frozen=True, kw_only=True)
class SampleOptions(Options):
    """
    >>> SampleOptions().parts_needed(), SampleOptions(defect_share=0.05, confidence=0.95).parts_needed()
    (22, 59)
    """

    size: int | None = option(None, "Parts to draw from each group.", at_least=1, at_most=LARGEST_SAMPLE)
    defect_share: float | None = option(
        None, "The share of defective parts to rule out; 0.1 unless `size` is given.", above=0, below=1
    )
    confidence: float = option(0.9, "The confidence with which to rule it out.", above=0, below=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size is not None and self.defect_share is not None:
            raise InputError("give the sample a size or a defect_share, not both", field="sample")
        if self.defect_share is not None and self.defect_share < self.share_ruled_out(LARGEST_SAMPLE):
            message = f"that sample would destroy over {LARGEST_SAMPLE:,} parts of each group: raise its defect_share"
            raise InputError(message, field="sample")

    def parts_needed(self) -> int:
        if self.size is not None:
            return self.size
        exact = math.log1p(-self.confidence) / math.log1p(-(self.defect_share or DEFAULT_DEFECT_SHARE))
        return max(1, math.ceil(round(exact, 9)))  # rounding error must not cost a part

    def share_ruled_out(self, passed: int) -> float:
        """The upper confidence bound on the defect share, once this many parts have passed and none failed."""
        return -math.expm1(math.log1p(-self.confidence) / passed)


def draw_sample(members: Ints, size: int, random: np.random.Generator) -> Ints:
    """Up to `size` of the members. A larger sample begins with the smaller one, so a plan can be extended."""
    return random.permutation(members)[:size]
