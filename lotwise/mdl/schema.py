"""What `mdl` takes and gives."""

from dataclasses import dataclass
from typing import Literal

from lotwise.analysis import Result
from lotwise.arrays import Bytes
from lotwise.contexts.scaling import ScalingOptions
from lotwise.errors import InputError
from lotwise.measures.names import Measure
from lotwise.options import described, option

CANDIDATES = 500_000


@dataclass(frozen=True, kw_only=True)
class MdlOptions(ScalingOptions):
    method: Literal["slim", "krimp"] = option(
        "slim", "`slim` joins itemsets that are used together. `krimp` tries concept intents."
    )
    order: Literal["standard", "area", "length", Measure] | None = option(
        None,
        "For `krimp`, the order of the candidates: `standard` (the default: by support, then length), `area`, "
        "`length` (then frequency, as in the paper), or a measure, best first.",
    )
    min_support: int | None = option(None, "For `krimp`: the fewest rows of a candidate (default 1).", at_least=1)
    max_concepts: int | None = option(
        None,
        f"For `krimp`: the most candidates (default {CANDIDATES:,} × `effort`). Beyond it, `min_support` is raised.",
        at_least=1,
        at_most=10_000_000,
    )
    effort: float = option(1.0, "Scales the work of the search.", above=0, at_most=1000)

    def __post_init__(self) -> None:
        super().__post_init__()
        for field in ("order", "min_support", "max_concepts"):
            if self.method != "krimp" and getattr(self, field) is not None:
                raise InputError(f"{field} applies to the method krimp only; set method to krimp", field=field)


@dataclass(frozen=True, kw_only=True)
class MdlResult(Result):
    method: Literal["slim", "krimp"]
    rows: int
    attributes: int
    bits: float = described("The length of the coded rows and the code table together.")
    baseline_bits: float = described("The same with single attributes only.")
    ratio: float = described("`bits` over `baseline_bits`. The lower, the more structure was found.")
    data_bits: float = described("The coded rows' part of `bits`.")
    table_bits: float = described("The code table's part of `bits`.")
    size: int = described("Patterns of two or more attributes.")
    singles: int = described("Single attributes that are still used.")
    coverage: float = described("The share of the context's crosses that patterns of two or more attributes cover.")
    candidates: int | None = described("For `krimp`: the concepts that the patterns were chosen from.")
    min_support: int | None = described("For `krimp`: the support from which every concept was a candidate.")


@dataclass(frozen=True, kw_only=True)
class CodedPattern:
    items: list[str]
    text: str = described("The items in words, less the bounds that a tighter one implies.")
    usage: int = described("The rows whose cover uses it.")
    bits: float = described("The length of its code.")
    support: int = described("The rows that have all its items.")


@dataclass(frozen=True, kw_only=True)
class MdlExhibit:
    """The patterns that cover the most crosses, and a map of where."""

    patterns: list[CodedPattern]
    coloured: int  # how many of `patterns` the map tells apart
    attributes: list[str]
    cells: Bytes  # some rows × `attributes`: 0 is empty, 1 a single, 2 some other pattern, 3 the first of `patterns`
