"""The `clones` analysis of a table that is already read, with its whole list of pairs. The baseline makes one pass over
the distinct rows for each pair of attributes, as the definition does; its time is scaled up from 200 random pairs.
The target is under 2 s on americas_large and on retail.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.harness import Row, best_time, reference_data
from lotwise.clones.analysis import CLONES
from lotwise.clones.results import ClonesOptions
from lotwise.sets import Sets
from lotwise.tables.read import read_file
from lotwise.tables.table import Table

SAMPLED_PAIRS = 200


def _listed(table: Table, options: ClonesOptions) -> int:
    return sum(len(batch) for batch in CLONES(table, options).lists["pairs"])


def _pair_by_pair(sets: Sets) -> float:
    rows = {frozenset(row) for row in sets.tolist()}
    pairs = np.random.default_rng(0).integers(sets.universe, size=(SAMPLED_PAIRS, 2)).tolist()

    def remainders(a: int, b: int) -> set[frozenset[int]]:
        return {row - {a} for row in rows if a in row and b not in row}

    seconds = best_time(lambda: [remainders(a, b) & remainders(b, a) for a, b in pairs])
    return seconds / SAMPLED_PAIRS * math.comb(sets.universe, 2)


def measure() -> Iterator[Row]:
    for name in "mushroom", "americas_large", "retail":
        table = read_file(reference_data(f"contexts/{name}.dat"))
        every = ClonesOptions(min_degree=0)
        yield {
            "Context": name,
            "Pairs above 0": _listed(table, every),
            "Default options, s": best_time(partial(_listed, table, ClonesOptions())),
            "Every pair, s": best_time(partial(_listed, table, every)),
            "With originality, s": best_time(partial(_listed, table, ClonesOptions(originality=True))),
            "Pair by pair, s (estimated)": _pair_by_pair(table.items),
        }
