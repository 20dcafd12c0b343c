"""What `binarize` takes and returns."""

from dataclasses import dataclass

from lotwise.analysis import Result
from lotwise.contexts.scaling import METHOD_HELP, CutOptions, Method
from lotwise.contexts.support_set import Cut
from lotwise.options import described, option

LISTED_ROWS = 100


@dataclass(frozen=True, kw_only=True)
class BinarizeOptions(CutOptions):
    method_field = "method"

    method: Method | None = option(None, METHOD_HELP)


@dataclass(frozen=True, kw_only=True)
class BinarizeResult(Result):
    method: Method
    rows: int = described("The rows of the context: all but superseded retests.")
    attributes: list[str] = described("The columns of the context, in order.")
    cuts: list[Cut] = described("In the order chosen.")
    missing: dict[str, int] = described("By test in the context, the readings that are missing or invalid.")
    pairs: int | None = described("Pairs of rows from different classes. Like the next three, null without a label.")
    unseparated_pairs: int | None = described("Those that this context does not tell apart.")
    unseparated_rows: list[int] | None = described(f"The first {LISTED_ROWS} rows that are in such a pair.")
    inseparable_pairs: int | None = described("Those that no cut at all tells apart. Null if a cap leaves that open.")
