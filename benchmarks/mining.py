"""Counting and listing concepts, from rows in memory, against pyfim (C).

For each context the peer is the fastest of pyfim's `fpgrowth`, `eclat`, `ista`, `carpenter`, `sam`, `relim` and
`apriori`, found by a trial, and it must give the same count. Both sides use one core, except in the last column.
Lotwise lists into arrays and pyfim into tuples. The target is 2 times on every context, and 5 in the geometric mean.
"""

import multiprocessing
import statistics
import time
from collections.abc import Iterator
from functools import cache

import fim
import numpy as np

from benchmarks.harness import Row, best_time, reference_data
from lotwise.contexts.context import Context
from lotwise.mining.miner import count_concepts, mine
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.read import read_file

PEERS = ["fpgrowth", "eclat", "ista", "carpenter", "sam", "relim", "apriori"]
# Generated contexts are named by rows, attributes and density.
CASES = [
    ("mushroom", 1),
    ("tic-tac-toe", 1),
    ("dermatology", 1),
    ("soybean-large", 1),
    ("americas_large", 1),
    ("chess", 1598),
    ("chess", 959),
    ("retail", 10),
    ("retail", 2),
    ("T10I4D100K", 50),
    ("T10I4D100K", 5),
    ((400, 40, 0.35), 1),
    ((200_000, 18, 0.4), 1),
    ((20_000, 200, 0.1), 20),
    ((50_000, 5000, 0.002), 2),
    ((40, 5000, 0.2), 1),
]
Case = str | tuple[int, int, float]


def name_of(case: Case) -> str:
    return case if isinstance(case, str) else f"{case[0]:,} × {case[1]:,} at {case[2]:g}"


@cache
def rows_of(case: Case) -> Sets:
    if isinstance(case, str):
        return read_file(reference_data(f"contexts/{case}.dat")).items
    rows, attributes, density = case
    random = np.random.default_rng(1)
    sizes = random.binomial(attributes, density, rows)
    return Sets.from_lists((random.choice(attributes, size, replace=False) for size in sizes), attributes)


def run_pyfim(algorithm: str, rows: list[list[int]], min_support: int, report: str = "#") -> object:
    return getattr(fim, algorithm)(rows, target="c", supp=-min_support, zmin=1, report=report)


def fastest_peer(rows: list[list[int]], min_support: int, good_enough: float = 0) -> str:
    """Each algorithm runs in a process of its own, which is ended once it is slower than the best so far."""
    best, limit = PEERS[0], 5.0
    for algorithm in PEERS:
        trial = multiprocessing.get_context("fork").Process(target=run_pyfim, args=(algorithm, rows, min_support))
        start = time.perf_counter()
        trial.start()
        trial.join(limit)
        if trial.exitcode == 0:
            best, limit = algorithm, time.perf_counter() - start
        trial.kill()
        trial.join()
        if limit < good_enough:
            break
    return best


def compare(case: Case, min_support: int) -> Row:
    sets = rows_of(case)
    rows = sets.tolist()
    peer, count = fastest_peer(rows, min_support), count_concepts(Context([], sets), min_support=min_support)
    theirs = int(sum(run_pyfim(peer, rows, min_support).values()))
    assert count - theirs in (0, 1), "pyfim leaves out an empty intent, and must otherwise agree"

    def counting(threads: int) -> float:
        return best_time(lambda: count_concepts(Context([], sets), min_support=min_support, run=Run(threads)))

    ours, listing = counting(1), best_time(lambda: mine(Context([], sets), min_support=min_support))
    peer_counting = best_time(lambda: run_pyfim(peer, rows, min_support))
    return {
        "Context": name_of(case),
        "Support": min_support,
        "Concepts": count,
        "Peer": peer,
        "Peer's count, s": peer_counting,
        "Count, s": ours,
        "Times faster": peer_counting / ours,
        "List, s": listing,
        "List: times faster": best_time(lambda: run_pyfim(peer, rows, min_support, "a")) / listing,
        "Count on two cores, s": counting(2),
    }


def measure() -> Iterator[Row]:
    rows = []
    for case in CASES:
        rows.append(compare(*case))
        yield rows[-1]
    ratios = ("Times faster", "List: times faster")
    means = {name: statistics.geometric_mean(row[name] for row in rows) for name in ratios}
    yield dict.fromkeys(rows[0]) | {"Context": "Geometric mean"} | means
