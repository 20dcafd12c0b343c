"""iVAT of the same standardised points, in three groups. Peers fill the whole matrix. Lotwise finds the order and the
joins, from which any cell follows; "analysis" adds standardising the table and counting the groups. Drawing is left out
on both sides. The target is twice the peer's speed. Then the suggested count, on 200 pure lots and 200 that mix 2 to
4 equal batches, each 5 sigma apart on a third of 6 to 30 correlated tests.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, best_time, run_peer
from lotwise.arrays import Floats
from lotwise.tables.build import table_of
from lotwise.tables.table import Table
from lotwise.tendency.analysis import TENDENCY
from lotwise.tendency.picture import picture

PEER = Path(__file__).parent / "peers" / "ivat.py"
RACES = [("pyclustertend", "1.10.0", 1000, 30)] + [
    ("tribble-clustering", "0.3.0", *shape) for shape in [(1000, 30), (620, 120), (2000, 10)]
]


def _lot(random: np.random.Generator, parts: int, tests: int, batches: int) -> Floats:
    readings = 0.84 * random.normal(size=(parts, tests)) + 0.55 * random.normal(size=(parts, 1))
    for batch, moved in enumerate(np.array_split(random.permutation(tests), 3)[: batches - 1], 1):
        readings[batch::batches, moved] += 5 * random.choice([-1, 1], len(moved))
    return (readings - readings.mean(axis=0)) / readings.std(axis=0)


def _table(points: Floats) -> Table:
    return table_of({f"T{test}": values for test, values in enumerate(points.T)})


def measure() -> Iterator[Row]:
    random = np.random.default_rng(7)
    TENDENCY(_table(_lot(random, 100, 6, 2)))  # compiles the kernel
    for peer, version, parts, tests in RACES:
        points = _lot(random, parts, tests, 3)
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            np.save(file.name, points)
            theirs = run_peer(PEER, [f"{peer}=={version}"], peer, file.name)
        ours = best_time(partial(picture, points, parts=parts))
        yield {
            "Points": f"{parts:,} x {tests}",
            "Peer": f"{peer} {version}",
            "Peer, s": theirs,
            "iVAT, s": ours,
            "Times as fast": theirs / ours,
            "Analysis, s": best_time(partial(TENDENCY, _table(points))),
        }
    for parts, tests in (200_000, 40), (151, 54_676):
        table = _table(_lot(random, parts, tests, 3))
        yield {"Table": f"{parts:,} x {tests:,}", "Analysis, s": best_time(partial(TENDENCY, table))}
    for name, counts in ("pure", [1] * 200), ("mixed", random.integers(2, 5, 200)):
        lots = (_lot(random, random.integers(120, 1500), random.integers(6, 31), count) for count in counts)
        suggested = [TENDENCY(_table(points)).result.suggested_groups for points in lots]
        yield {"Lots": name, "Share counted right": float(np.mean(np.equal(suggested, counts)))}
