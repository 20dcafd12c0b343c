"""What `concepts` returns."""

from dataclasses import dataclass

from lotwise.analysis import Result
from lotwise.concepts.options import Criterion
from lotwise.lattice.diagram import Diagram
from lotwise.measures.names import Measure
from lotwise.measures.results import ScoreExhibit
from lotwise.options import described


@dataclass(frozen=True, kw_only=True)
class ConceptsResult(Result):
    count: int = described("The concepts that meet the support and the thresholds. With `top_k`, those listed.")
    rows: int = described("The rows of the context: all but superseded retests.")
    attributes: int = described("The attributes of the context.")
    min_support: int
    measures: list[Measure] = described("The measures that were computed.")
    rank_by: Criterion


@dataclass(frozen=True, kw_only=True)
class Edge:
    """Neighbours in the lattice, as 0-based positions in the list `concepts`."""

    upper: int = described("The concept with more rows.")
    lower: int = described("The concept with more attributes.")


@dataclass(frozen=True, eq=False)
class ConceptsExhibit:
    best: ScoreExhibit
    diagram: Diagram | None
