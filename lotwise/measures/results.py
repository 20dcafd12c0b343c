"""What `score` returns."""

from dataclasses import dataclass

from lotwise.analysis import Result
from lotwise.arrays import Floats, Ints
from lotwise.measures.items import ScoredConcept
from lotwise.measures.names import Measure
from lotwise.options import described


@dataclass(frozen=True, kw_only=True)
class ScoredRule(ScoredConcept):
    """In the order given. The intent of a rule with alternatives is what they all share."""

    text: str = described("The intent or rule in words.")


@dataclass(frozen=True, kw_only=True)
class ScoreResult(Result):
    count: int = described("How many concepts the list `concepts` has.")
    rows: int = described("The rows that they were scored on: all but superseded retests.")
    measures: list[Measure]
    means: dict[str, float | None] = described("Each measure's mean over the concepts for which it is defined.")


@dataclass(frozen=True, eq=False)
class ScoreExhibit:
    """The first concepts, for the report."""

    texts: list[str]
    supports: Ints
    scores: dict[str, Floats]
