"""Tables from values that are already in memory and need no guessing."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lotwise.contexts.context import Context
from lotwise.tables.table import Categories, Column, ColumnType, Role, Table


def table_of(columns: Mapping[str, Any], roles: Mapping[str, Role] | None = None) -> Table:
    """A table from arrays by name. A column is a test unless `roles` says otherwise.

    >>> table_of({"VTH": [2.8, 3.0], "batch": ["B", "A"]}, {"batch": "label"}).labels().tolist()
    ['B', 'A']
    """
    described, numbers, texts = [], [], []
    for name, given in columns.items():
        values = np.asarray(given)
        kind: ColumnType = "boolean" if values.dtype == bool else "number" if values.dtype.kind in "iuf" else "text"
        if kind == "text":
            codes, levels = pd.factorize(values, sort=True)
            texts.append(Categories(codes.astype(np.int32), [str(level) for level in levels]))
        else:
            numbers.append(values)
        role = (roles or {}).get(name, "test")
        described.append(Column(name, kind, role, missing=int(pd.isna(values).sum())))
    rows = len(next(iter(columns.values())))
    matrix = np.array(numbers, np.float64).reshape(len(numbers), rows)
    return Table(columns=described, positions=np.arange(rows), numbers=matrix, texts=texts)


def table_of_context(context: Context) -> Table:
    """A table with one item column for each attribute."""
    rows = len(context.rows)
    columns = [Column(name, "item") for name in context.attributes]
    return Table(columns=columns, positions=np.arange(rows), numbers=np.empty((0, rows)), items=context.rows)
