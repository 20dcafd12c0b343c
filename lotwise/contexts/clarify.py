"""Clarifying a context: equal rows, or equal columns, count as one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Indices
from lotwise.sets import Sets


def distinct_sets(sets: Sets) -> tuple[Sets, Indices]:
    """The distinct sets in lexicographic order, and each set's index among them.

    >>> distinct, index = distinct_sets(Sets.from_lists([[1], [0, 2], [1], []], universe=3))
    >>> distinct.tolist(), index.tolist()
    ([[], [0, 2], [1]], [2, 1, 2, 0])
    """
    # As big-endian bytes, sets compare the way that Arrow hashes and sorts binary strings.
    members = sets.members.astype(">u1" if sets.universe <= 1 << 8 else ">u2" if sets.universe <= 1 << 16 else ">u4")
    buffers = [None, pa.py_buffer(sets.offsets * members.itemsize), pa.py_buffer(members.view(np.uint8))]
    encoded = pa.Array.from_buffers(pa.large_binary(), len(sets), buffers).dictionary_encode()
    ranks = pc.rank(encoded.dictionary).to_numpy().astype(np.int32) - 1
    index = ranks[encoded.indices.to_numpy()]
    example = np.empty(len(ranks), np.int64)
    example[index] = np.arange(len(sets))
    return sets.take(example), index
