"""`cover` on the public contexts of the Concise paper, from a table in memory to the result, on one core.

`best` runs with its default effort, and again with rows and columns shuffled and a tenth of that effort. "Known" is
the smallest cover that we knew of from other methods. Partial covers, at a quarter of the effort, stand beside the
paper's Table 9 and our `grecond`. The baseline for `grecond` is the textbook algorithm as BLAS matrix products, which
gives the same cover. Memory is the peak of a new process, the interpreter and the table included.
"""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.harness import Row, best_time, in_new_process, reference_data
from lotwise.conditions import Condition
from lotwise.contexts.context import Context
from lotwise.covers.analysis import COVER
from lotwise.covers.results import CoverOptions, CoverResult
from lotwise.sets import Sets
from lotwise.tables.build import table_of_context
from lotwise.tables.read import read_file
from lotwise.tables.table import Table
from tests.covers import reference

# The smallest known full cover, then the paper's Concise at 100%, 90% and 50%.
PUBLIC = {
    "apj": (453, 474, 321, 140),
    "americas_small": (178, 217, 52, 42),
    "americas_large": (398, 636, 214, 168),
    "dna": (366, 377, 208, 82),
    "paleo": (139, 144, 108, 56),
    "breast-cancer": (92, 92, 51, 10),
    "house-votes": (18, 18, 16, 8),
    "spect": (23, 24, 19, 9),
    "tic-tac-toe": (29, 29, 25, 12),
    "soybean-large": (88, 103, 58, 19),
    "dermatology": (117, 128, 67, 21),
    "mushroom": (99, 110, 47, 10),
    "chess": (72, 72, 40, 13),
}
PUBLISHED = {"concise": 1, "grecond": 5, "greess": 5}  # the seconds that each may take on americas_large


def public(name: str) -> Table:
    return read_file(reference_data(f"contexts/{name}.dat"))


def shuffled(table: Table) -> Table:
    random, cells = np.random.default_rng(0), table.items.sparse()
    rows, columns = map(random.permutation, cells.shape)
    return replace(table, items=Sets.from_sparse(cells[rows][:, columns]))


def timed(table: Table, **options: object) -> tuple[CoverResult, float]:
    start = time.perf_counter()
    return COVER(table, CoverOptions(**options)).result, time.perf_counter() - start


def warm() -> None:
    for example in COVER.examples():
        COVER(*example)


def full_row(name: str) -> Row:
    table, (known, paper, *_) = public(name), PUBLIC[name]
    best, seconds = timed(table)
    return {
        "Context": name,
        "Essential": best.essential,
        "Paper": paper,
        **{f"`{method}`": timed(table, method=method)[0].size for method in PUBLISHED},
        "Known": known,
        "`best`": best.size,
        "Shuffled": timed(shuffled(table), effort=0.1)[0].size,
        "Lower bound": best.lower_bound,
        "Optimal": "yes" if best.optimal else "",
        "Seconds": seconds,
    }


def partial_row(name: str) -> Row:
    table, row = public(name), {"Context": name}
    for coverage, paper in zip((0.9, 0.5), PUBLIC[name][2:], strict=True):
        best = timed(table, coverage=coverage, effort=0.25)[0]
        greedy = timed(table, coverage=coverage, method="grecond")[0]
        sizes = {"paper": paper, "`grecond`": greedy.size, "`best`": best.size, "bound": best.lower_bound}
        row |= {f"{coverage:.0%}: {heading}": size for heading, size in sizes.items()}
    return row


def baseline_row(name: str) -> Row:
    table = public(name)
    ours = best_time(lambda: COVER(table, CoverOptions(method="grecond")))
    baseline = best_time(lambda: reference.grecond(table.items.dense()))
    return {"Context": name, "`grecond`: seconds": ours, "Textbook: seconds": baseline, "Times faster": baseline / ours}


def run_concise_on_tall() -> float:
    warm()
    cells = Sets.from_dense(np.random.default_rng(0).integers(2, size=(2**20, 40), dtype=np.bool_))
    table = table_of_context(Context([Condition(str(item), "=", True) for item in range(40)], cells))
    return timed(table, method="concise")[1]


def run_on_americas_large(method: str) -> float:
    warm()
    table = public("americas_large")
    return best_time(lambda: COVER(table, CoverOptions(method=method)))


def speed_row(context: str, method: str, measured: tuple[float, float], target: str) -> Row:
    seconds, megabytes = measured
    return {"Context": context, "Method": method, "Seconds": seconds, "Peak MB": round(megabytes), "Target": target}


def measure() -> Iterator[Row]:
    warm()
    yield from map(full_row, PUBLIC)
    yield from map(partial_row, PUBLIC)
    for method, target in PUBLISHED.items():
        yield speed_row("americas_large", method, in_new_process(run_on_americas_large, method), f"{target} s")
    yield speed_row("1,048,576 × 40, half ones", "concise", in_new_process(run_concise_on_tall), "10 s, 2 GB")
    yield from map(baseline_row, ["paleo", "soybean-large", "mushroom"])
