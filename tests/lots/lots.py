"""Simulated lots for these tests."""

import numpy as np

from lotwise.lots.analysis import SUBGROUPS
from lotwise.lots.options import SubgroupsOptions
from lotwise.tables.build import table_of
from tests.contract import items


def readings(moved, tests=4, shifted=3, sigmas=9, seed=0):
    """Normal tests, of which the first few are shifted for the parts that `moved` marks."""
    values = np.random.default_rng(seed).normal(size=(tests, len(moved)))
    values[:shifted] += sigmas * np.asarray(moved)
    return {f"T{number}": row.round(4) for number, row in enumerate(values, 1)}


def scattered(parts, share=0.35, seed=1):
    return np.random.default_rng(seed).permutation(parts) < share * parts


def lot_of(tests, label=None, **context):
    parts = len(next(iter(tests.values())))
    columns = {"serial": [f"{number:04}" for number in range(parts)], **context, **tests}
    roles = {"serial": "id", **dict.fromkeys(context, "context")}
    return table_of(columns, roles) if label is None else table_of({**columns, "y": label}, {**roles, "y": "label"})


def analyse(table, **options):
    """The result and the list of parts."""
    outcome = SUBGROUPS(table, SubgroupsOptions(**options))
    return outcome.result, items(outcome.lists["parts"])
