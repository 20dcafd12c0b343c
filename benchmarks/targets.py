"""The best subgroup of up to three conditions, by quality with alpha 0.5. Lotwise's time includes finding up to five
subgroups and their permutation test, and its subgroups have at least 10 parts and 2% of the lot. pysubgroup 0.9.0 runs
its beam search, with no test and no least size, on thresholds or on its default intervals. The target is at least its
quality in a fifth of its time. The simulated lots have normal readings, and failures planted on three tests.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import Row, best_time, reference_data, run_peer
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from lotwise.targets.search import best_subgroups

PEER = Path(__file__).parent / "peers" / "pysubgroup_beam.py"
# The table, its label and positive class, the peer's selectors, and the columns that are no tests.
RACES = [
    ("wdbc", "diagnosis", "M", "thresholds", "id"),
    ("wdbc", "diagnosis", "M", "intervals", "id"),
    ("secom_431", "label", "fail", "intervals", "time"),
    ("steel_plates", "fault", "Bumps", "thresholds"),
    ("mushroom", "class", "p", "intervals"),
]


def measure() -> Iterator[Row]:
    for name, label, positive, selectors, *ignored in RACES:
        path = reference_data(f"tables/{name}.csv")
        table = read_file(path, label=label)
        marked = np.array(table.labels().tolist()) == positive
        search = partial(best_subgroups, table, marked, min_size=max(10, len(table) // 50))
        quality, seconds = search()[0].quality, best_time(search)
        peer = run_peer(PEER, ["pysubgroup==0.9.0"], path, label, positive, selectors, *ignored)
        yield {
            "Table": name,
            "Quality": f"{quality:.4f}",
            "Seconds": seconds,
            "Peer's selectors": selectors,
            "Peer's quality": f"{peer['quality']:.4f}",
            "Peer, s": peer["seconds"],
            "Times as fast": peer["seconds"] / seconds,
        }
    for parts, tests in (20_000, 40), (200_000, 40), (151, 54_676):
        readings = np.random.default_rng(0).normal(size=(tests, parts))
        table = table_of({f"T{test}": values for test, values in enumerate(readings)})
        failed = ((readings[0] > 1) & (readings[1] < 0)) | (readings[2] > 2)
        search = partial(best_subgroups, table, failed, min_size=max(10, parts // 50))
        yield {"Lot": f"{parts:,} x {tests:,}", "Seconds": best_time(search)}
