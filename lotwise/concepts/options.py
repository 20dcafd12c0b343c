"""What `concepts` is asked."""

import math
from dataclasses import dataclass
from typing import Literal

from lotwise.contexts.scaling import ScalingOptions
from lotwise.errors import InputError
from lotwise.measures.names import MEASURES, Measure
from lotwise.mining.miner import MAX_CONCEPTS
from lotwise.options import option

Criterion = Literal["support", Measure]


def _at_least(measure: Measure, lowest: float = 0) -> float | None:
    return option(None, f"Keep the concepts with at least this {measure}.", at_least=lowest, at_most=1)


@dataclass(frozen=True, kw_only=True)
class ConceptsOptions(ScalingOptions):
    min_support: int | None = option(None, "The fewest rows of a concept (default 1). 0 adds the bottom.", at_least=0)
    min_share: float | None = option(None, "The same as a share of the rows.", at_least=0, at_most=1)
    count_only: bool = option(False, "Count the concepts, and list none.")
    max_concepts: int = option(MAX_CONCEPTS, "Stop a list at this length.", at_least=1, at_most=100 * MAX_CONCEPTS)
    measures: tuple[Measure, ...] = option((), "Scores to list. A threshold or `rank_by` adds its own.")
    positive: str | None = option(None, "The class that `quality` looks for. The default is each concept's majority.")
    min_stability: float | None = _at_least("stability")
    min_separation: float | None = _at_least("separation")
    min_uniformity: float | None = _at_least("uniformity")
    min_bond: float | None = _at_least("bond")
    min_silhouette: float | None = _at_least("silhouette", -1)
    max_scatter: float | None = option(None, "Keep the concepts with at most this scatter.", at_least=0)
    min_homogeneity: float | None = _at_least("homogeneity")
    min_quality: float | None = _at_least("quality", -1)
    top_k: int | None = option(None, "List only this many, the best first.", at_least=1, at_most=1_000_000)
    rank_by: Criterion | None = option(None, "What is best for `top_k` and the pictures. The default is `support`.")
    extents: bool = option(False, "List each concept's rows.")
    lattice: bool = option(False, "Add the list `edges` and the picture `lattice.svg`.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_support is not None and self.min_share is not None:
            raise InputError("give min_support or min_share, not both", field="min_share")
        for field in ("top_k", "rank_by", "extents", "lattice"):
            if self.count_only and getattr(self, field):
                raise InputError(f"{field} needs a list of concepts, and count_only makes none", field=field)

    def least_support(self, rows: int) -> int:
        if self.min_share is not None:
            return math.ceil(round(self.min_share * rows, 6))  # 0.07 x 100 is a little above 7
        return 1 if self.min_support is None else self.min_support

    @property
    def criterion(self) -> Criterion:
        return self.rank_by or "support"

    @property
    def thresholds(self) -> dict[Measure, float]:
        given = {name: getattr(self, f"max_{name}" if name == "scatter" else f"min_{name}") for name in MEASURES}
        return {measure: value for measure, value in given.items() if value is not None}

    @property
    def scored_by(self) -> list[Measure]:
        wanted = {*self.thresholds, *(() if self.count_only else self.measures), self.criterion}
        return [measure for measure in MEASURES if measure in wanted]
