"""An order of the parts that depends on their readings alone, for folds and samples."""

import zlib

import numpy as np
import pandas as pd

from lotwise.arrays import Ints, Words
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
        levels, rank, counts = np.unique(values[measured], return_inverse=True, return_counts=True)
        levels = levels / (np.abs(levels).max() or 1)
        skew = counts @ (levels - np.average(levels, weights=counts)) ** 3
        ranks[measured] = rank if skew >= 0 else len(levels) - 1 - rank
    return ranks
