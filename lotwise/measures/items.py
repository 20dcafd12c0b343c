"""The `concepts` list that several analyses share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from lotwise.arrays import Ints
from lotwise.listings import named_sets, row_sets
from lotwise.options import described, option
from lotwise.sets import Sets


@dataclass(frozen=True, kw_only=True)
class ScoredConcept:
    """A measure is there when it was asked for, and is null where it is undefined."""

    intent: list[str] = described("The attributes.")
    support: int = described("How many rows have them all.")
    extent: list[int] | None = option(None, "Those rows.")
    stability: float | None = option(None, "The share of the extent's subsets that have the same intent.")
    stability_lower: float | None = option(None, "Equal to `stability` where that is exact.")
    stability_upper: float | None = option(None, "Equal to `stability` where that is exact.")
    stability_log: float | None = option(None, "-log2(1 - stability), which still ranks concepts that round to 1.")
    separation: float | None = option(None, "The concept's area, over all the crosses in its rows and columns.")
    uniformity: float | None = option(None, "The mean share of a row's attributes that are in the intent.")
    bond: float | None = option(None, "The rows with all of the intent, over the rows with any of it.")
    silhouette: float | None = option(
        None, "From -1 to 1: how much nearer its rows are to each other than to the rest."
    )
    silhouette_error: float | None = option(None, "The standard error when rows were sampled, else 0.")
    scatter: float | None = option(None, "The norm of its variances, over that of all rows.")
    homogeneity: float | None = option(None, "The share of its rows in its majority class.")
    quality: float | None = option(None, "The root of its share of the rows, times its excess share of a class.")


def concept_batch(
    attributes: Sequence[str] | pa.Array,
    intents: Sets,
    scores: Mapping[str, Any],
    extents: Sets | None = None,
    positions: Ints | None = None,
) -> pa.RecordBatch:
    """`scores` holds `support` and any further columns. `extents` needs the table's `positions`."""
    columns = {"intent": named_sets(intents, attributes), "support": scores["support"]}
    if extents is not None:
        assert positions is not None
        columns["extent"] = row_sets(extents, positions)
    return pa.record_batch(columns | {name: pa.array(values, from_pandas=True) for name, values in scores.items()})
