"""What the tendency analysis takes and gives."""

from dataclasses import dataclass

from lotwise.analysis import Result
from lotwise.arrays import Ints
from lotwise.options import AnalysisOptions, described, option
from lotwise.tendency.picture import Method, Picture


@dataclass(frozen=True, kw_only=True)
class TendencyOptions(AnalysisOptions):
    method: Method = option("ivat", "`vat` draws the distances, and `ivat` the longest step on the way between parts.")
    max_parts: int = option(2000, "A larger lot is shown by a sample of this many parts.", at_least=2, at_most=5000)


@dataclass(frozen=True, kw_only=True)
class TendencyResult(Result):
    method: Method
    suggested_groups: int = described("How many blocks the picture holds: 1 when no separate groups show.")
    group_shares: list[float] = described("Each block's share of the parts shown, largest first.")
    parts: int
    sampled: bool = described("Whether the picture shows a sample of the parts.")
    order: list[int] = described("The rows shown, from the picture's top left to its bottom right.")


@dataclass(frozen=True, eq=False)
class TendencyExhibit:
    picture: Picture
    labels: Ints | None  # of the parts shown, as indices into `classes`
    classes: list[str]
