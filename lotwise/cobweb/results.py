"""What the COBWEB analysis takes and gives."""

from dataclasses import dataclass

from lotwise.analysis import Result
from lotwise.contexts.scaling import ScalingOptions
from lotwise.options import described, option


@dataclass(frozen=True, kw_only=True)
class CobwebOptions(ScalingOptions):
    orders: int | None = option(
        None,
        "Random orders of the parts to try; the tree with the best top level is kept. "
        "The default is 16, and fewer on large data.",
        at_least=1,
        at_most=1000,
    )
    max_nodes: int = option(
        40, "Concepts to report: the root, the top level, and then the largest.", at_least=1, at_most=1000
    )
    positive: str | None = option(None, "The class that `quality` is for. The default is each concept's majority.")


@dataclass(frozen=True)
class AttributeProbability:
    attribute: str
    probability: float = described("The share of the concept's parts that have it.")
    overall: float = described("The share of all parts that have it.")


@dataclass(frozen=True, kw_only=True)
class ProbabilisticConcept:
    id: int = described("Its index in `nodes`.")
    parent: int | None
    depth: int
    size: int
    children: int = described("In the whole tree, whether reported or not.")
    category_utility: float | None = described("Of the division into those children.")
    attributes: list[AttributeProbability] = described("What most of its parts have, the most distinctive first.")
    majority: str | None = described("The most common label.")
    silhouette: float | None = None
    scatter: float | None = None
    homogeneity: float | None = None
    quality: float | None = None


@dataclass(frozen=True, kw_only=True)
class CobwebResult(Result):
    category_utility: float | None = described("Of the top level; null when all parts are alike.")
    node_count: int = described("The concepts in the whole tree.")
    nodes: list[ProbabilisticConcept] = described("Each followed by its descendants, larger children first.")


@dataclass(frozen=True)
class CobwebPart:
    """A part's place in the tree."""

    row: int
    id: str | None
    flags: list[str]
    concept: int | None = described("The smallest reported concept that holds it; null for a superseded retest.")
    top_concept: int | None = described("Its concept on the top level, if that is reported.")


@dataclass(frozen=True)
class CobwebExhibit:
    classes: list[str]  # the labels, which colour the tree
