"""What the clones analysis takes and gives."""

from dataclasses import dataclass

from lotwise.analysis import Result
from lotwise.arrays import Floats, Ints
from lotwise.contexts.scaling import ScalingOptions
from lotwise.errors import InputError
from lotwise.options import described, option


@dataclass(frozen=True, kw_only=True)
class ClonesOptions(ScalingOptions):
    min_degree: float = option(
        0.5, "List the pairs of at least this degree. 0 lists every pair above 0.", at_least=0, at_most=1
    )
    originality: bool = option(False, "Also find the attributes that keep each listed pair from being clones.")
    pair: tuple[str, ...] | None = option(
        None, "Two attributes to examine, with their originality factors, whatever their degree."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pair is not None and not len(self.pair) == len(set(self.pair)) == 2:
            raise InputError("pair must name two different attributes", field="pair")


@dataclass(frozen=True)
class OriginalityFactor:
    attribute: str
    originality: float = described("How much the pair's degree rises when this attribute is left out.")


@dataclass(frozen=True)
class ClonePair:
    a: str
    b: str
    degree: float
    factors: list[OriginalityFactor] | None = described("The strongest first; null when they were not sought.")


@dataclass(frozen=True, kw_only=True)
class ClonesResult(Result):
    attributes: int
    distinct_rows: int
    clone_classes: list[list[str]] = described("Attributes of which any two can be swapped: their degree is 1.")
    identical_columns: list[list[str]] = described("Attributes that occur in exactly the same rows.")
    pair_count: int = described("The pairs that reach `min_degree`.")
    closest: list[ClonePair] = described("The first of the `pairs` list.")
    examined: ClonePair | None = described("The pair that the `pair` option names.")


@dataclass(frozen=True)
class ClonePairItem:
    """Two attributes, by falling degree."""

    a: str
    b: str
    degree: float = described("`shared` over `either`.")
    shared: int = described("Combinations of the other attributes that occur with `a` alone and with `b` alone.")
    either: int = described("Combinations that occur with `a` alone or with `b` alone.")
    factors: list[str] | None = described("With `originality`: the strongest originality factors.")
    originality: list[float] | None = described("With `originality`: how much leaving each out raises the degree.")


@dataclass(frozen=True, eq=False)
class Bubbles:
    """The pairs that the chart shows. `a` and `b` index `attributes`, which holds only those that take part."""

    attributes: list[str]
    a: Ints
    b: Ints
    degrees: Floats
