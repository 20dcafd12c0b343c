"""A result's long lists are Arrow batches, so that no item becomes a Python object on its way out.

A column holds integers, floats (NaN counts as null), booleans, text, dictionary-encoded text, or lists of these.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from lotwise.arrays import Bools, Indices, Ints
from lotwise.sets import Sets
from lotwise.tables.table import Table

# May be a generator: it is read once, and each batch is stored before the next is made.
Listing = Iterable[pa.RecordBatch]


def listing(**columns: Any) -> Listing:
    """One batch from arrays or lists of equal length."""
    return [pa.record_batch(columns)]


def named(codes: Indices | Ints, names: Sequence[str] | pa.Array) -> pa.Array:
    """A text column from codes. A negative code is null."""
    return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), pa.array(names, pa.string()))


def named_sets(sets: Sets, names: Sequence[str] | pa.Array) -> pa.Array:
    """A column of lists of text, such as intents."""
    codes = sets.members.astype(np.min_scalar_type(-1 - len(names)))  # fewer bytes to store
    members = pa.DictionaryArray.from_arrays(codes, pa.array(names, pa.string()), safe=False)
    return pa.LargeListArray.from_arrays(sets.offsets, members)


def row_sets(sets: Sets, positions: Ints) -> pa.Array:
    """A column of lists of rows, such as extents, numbered as they were submitted."""
    return pa.LargeListArray.from_arrays(sets.offsets, positions[sets.members])


def part_columns(table: Table, flags: Mapping[str, Bools]) -> dict[str, Any]:
    """The `row`, `id` and `flags` of a list of parts. `flags` adds to those that the reader set."""
    ids = table.ids()
    every = {**table.flags, **flags}
    raised = np.array(list(every.values()), np.bool_).reshape(len(every), len(table))
    return {
        "row": table.positions,
        "id": named(ids.codes, ids.levels).dictionary_decode() if ids else pa.nulls(len(table), pa.string()),
        "flags": named_sets(Sets.from_dense(raised.T), list(every)),
    }
