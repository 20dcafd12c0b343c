"""`binarize` with a label, from a table in memory to the result, on one core.

The baseline is the textbook greedy cover over a table of all pairs, as NumPy bitsets, wherever that table fits in
1 GB. The widest table is also set against pandas reading its CSV. Generated labels follow a blend of three tests, with
the stated share replaced at random. Memory is the peak of a new process, the interpreter and the table included.
"""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Row, best_time, in_new_process, reference_data
from lotwise.contexts.analysis import BINARIZE
from lotwise.contexts.attributes import number_tests
from lotwise.tables.read import read_file
from lotwise.tables.table import Categories, Column, Table

PUBLIC = {
    "wine": "cultivar",
    "wdbc": "diagnosis",
    "genes_golub": "label",
    "secom_431": "label",
    "steel_plates": "fault",
}
# Rows, tests, classes, share of random labels, share of gaps.
GENERATED = [
    (151, 54_676, 2, 0.0, 0.0),
    (151, 54_676, 6, 1.0, 0.0),
    (1_000_000, 20, 2, 0.0, 0.0),
    (1_000_000, 20, 2, 0.2, 0.0),
    (50_000, 20, 3, 0.2, 0.2),
]


def generated(rows: int, tests: int, classes: int, noise: float, gaps: float) -> Table:
    random = np.random.default_rng(0)
    readings = random.normal(size=(tests, rows))
    blend = readings[0] + readings[1] / 2 + readings[2] / 3
    codes = np.searchsorted(np.quantile(blend, np.arange(1, classes) / classes), blend)
    codes = np.where(random.random(rows) < noise, random.integers(classes, size=rows), codes).astype(np.int32)
    if gaps:
        readings[random.random(readings.shape) < gaps] = np.nan
    columns = [*(Column(f"T{test}", "number") for test in range(tests)), Column("class", "text", "label")]
    labels = Categories(codes, [str(code) for code in range(classes)])
    return Table(columns=columns, positions=np.arange(rows), numbers=readings, texts=[labels])


def pair_table_cuts(table: Table) -> int | None:
    classes = table.labels().codes
    first, second = np.nonzero(classes[:, None] < classes)
    candidates = []
    for values in table.readings(number_tests(table)):
        order = np.argsort(values)
        ordered, changes = values[order], np.flatnonzero(np.diff(classes[order]))
        candidates.append((values, np.unique(ordered[changes + 1][~np.isnan(ordered[changes + 1])])))
    if sum(len(cuts) for _, cuts in candidates) * len(first) > 8e9:
        return None
    bits = []
    for values, cuts in candidates:
        low, high = np.minimum(values[first], values[second]), np.maximum(values[first], values[second])
        bits.append(np.packbits((low < cuts[:, None]) & (cuts[:, None] <= high), axis=1))
    separates, count = np.vstack(bits), 0
    while (gains := np.bitwise_count(separates).sum(axis=1)).any():
        separates, count = separates & ~separates[gains.argmax()], count + 1
    return count


def run_generated(*shape: float) -> tuple[float, int]:
    for example in BINARIZE.examples():
        BINARIZE(*example)
    table, cuts = generated(*shape), []
    return best_time(lambda: cuts.append(len(BINARIZE(table).result.cuts))), cuts[0]


def public_row(name: str, label: str) -> Row:
    table, counts = read_file(reference_data(f"tables/{name}.csv"), label=label), []
    cuts = len(BINARIZE(table).result.cuts)
    ours, baseline = best_time(lambda: BINARIZE(table)), best_time(lambda: counts.append(pair_table_cuts(table)))
    return {
        "Table": name,
        "Cuts": cuts,
        "Seconds": ours,
        "Pair table: cuts": counts[0] or "too large",
        "Pair table: seconds": counts[0] and baseline,
        "Times faster": counts[0] and baseline / ours,
    }


def measure() -> Iterator[Row]:
    yield from (public_row(name, label) for name, label in PUBLIC.items())
    for shape in GENERATED:
        (seconds, cuts), megabytes = in_new_process(run_generated, *shape)
        rows, tests, classes, noise, gaps = shape
        yield {
            "Generated": f"{rows:,} × {tests:,}",
            "Classes": classes,
            "Random labels": f"{noise:.0%}",
            "Gaps": f"{gaps:.0%}",
            "Cuts": cuts,
            "Seconds": seconds,
            "Peak MB": round(megabytes),
        }
    table, text = generated(*GENERATED[0]), io.BytesIO()
    np.savetxt(text, table.numbers.T, "%.4f", ",")
    ours = best_time(lambda: BINARIZE(table))
    reading = best_time(lambda: pd.read_csv(io.BytesIO(text.getvalue()), header=None, low_memory=False))
    yield {"Widest": "151 × 54,676", "Seconds": ours, "pandas.read_csv": reading, "Share of that": ours / reading}
