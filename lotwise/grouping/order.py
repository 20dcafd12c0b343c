"""An order of the parts that depends on their readings alone, for folds and samples."""

import zlib

import numpy as np
import pandas as pd

from lotwise.arrays import Floats, Ints, Words
from lotwise.tables.table import Column, Table


def canonical_order(table: Table) -> Ints:
    """The rows in a scrambled order, so that any run of them is a fair sample.

    Shuffling rows or columns, or giving a test another unit, offset or sign, leaves the same parts in the same
    places. Each part's key is a hash of its ranks, over as many columns as it takes to tell all parts apart.
    """
    keys = _item_keys(table)
    for role in ("test", "label", "id", "context"):
        for column in sorted(table.with_role(role), key=lambda column: column.name):
            if column.type != "item":
                keys = pd.util.hash_array(pd.util.hash_array(keys) + _ranks(table, column).astype(np.uint64))
                if np.diff(np.sort(keys)).all():
                    return np.argsort(keys)
    return np.argsort(keys, kind="stable")


def longer_tail(values: Floats) -> int:
    """1 if these readings are skewed upwards or not at all, and -1 if downwards."""
    if not len(values):
        return 1
    centred = values / (np.abs(values).max() or 1)
    centred -= centred.mean()
    squares = centred * centred
    return -1 if centred @ squares < -1e-9 * (np.abs(centred) @ squares) else 1


def _item_keys(table: Table) -> Words:
    if table.items is None:
        return np.zeros(len(table), np.uint64)
    codes = [zlib.crc32(column.name.encode()) for column in table.columns if column.type == "item"]
    return np.asarray(table.items.sparse().astype(np.uint64) @ pd.util.hash_array(np.array(codes, np.uint64)))


def _ranks(table: Table, column: Column) -> Ints:
    """Counted from the end with the shorter tail, which a change of sign does not move. A gap is -1."""
    if column.type == "text":
        return table.categories(column.name).codes.astype(np.int64)
    values = table.values(column.name)
    measured = ~np.isnan(values)
    ranks = np.full(len(table), -1)
    if measured.any():
        levels, rank = np.unique(values[measured], return_inverse=True)
        ranks[measured] = rank if longer_tail(values[measured]) > 0 else len(levels) - 1 - rank
    return ranks
