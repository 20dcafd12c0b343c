"""What a cover takes and what it returns."""

from dataclasses import dataclass
from typing import Literal

from lotwise.analysis import Result
from lotwise.arrays import Ints
from lotwise.contexts.scaling import ScalingOptions
from lotwise.errors import InputError
from lotwise.measures.items import ScoredConcept
from lotwise.options import described, option


@dataclass(frozen=True, kw_only=True)
class CoverOptions(ScalingOptions):
    method: Literal["best", "concise", "grecond", "greess"] = option(
        "best", "`best` searches and proves a bound. The others are published greedy methods."
    )
    coverage: float = option(1.0, "The share of the context's ones to cover.", above=0, at_most=1)
    effort: float = option(1.0, "For `best`: multiplies the work that the search may do.", above=0, at_most=1000)
    extents: bool = option(True, "List the rows of each concept.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.effort != 1 and self.method != "best":
            raise InputError(f"effort applies to best only: {self.method} does not search", field="effort")


@dataclass(frozen=True, kw_only=True)
class CoverResult(Result):
    method: str
    size: int = described("How many concepts the cover has.")
    lower_bound: int = described("No cover with the coverage asked for has fewer.")
    optimal: bool = described("True when `size` meets `lower_bound`. Otherwise a smaller cover may or may not exist.")
    essential: int = described("How many of the concepts are essential, which puts them in every full cover.")
    cells: int = described("The ones in the context.")
    covered_cells: int
    coverage: float = described("`covered_cells` as a share of `cells`.")
    mean_stability: float | None
    mean_separation: float | None
    mean_uniformity: float | None
    neumann_stress: float = described("How much the context's cells differ from their four neighbours.")
    moore_stress: float = described("The same for eight neighbours.")


@dataclass(frozen=True, kw_only=True)
class CoverConcept(ScoredConcept):
    """In the order chosen, so that each start of the list is a partial cover."""

    new_cells: int = described("The cells that it covers and no earlier concept does.")
    essential: bool = described("True when some cell lies in no other concept of the context.")


@dataclass(frozen=True)
class ShownConcept:
    text: str
    support: int
    essential: bool


@dataclass(frozen=True)
class CoverExhibit:
    new_cells: Ints  # of every concept
    first: list[ShownConcept]
