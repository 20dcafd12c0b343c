"""The measures and the lattice, on one core, preparation included.

Lots are generated with three batches. Their concepts are random conjunctions of one to three quartile cuts, which
make nearly every row distinct, or all the concepts over eight median cuts. scikit-learn's `silhouette_samples` is
timed on 10 concepts, with the distances computed once and shared. The last table scores every concept of a public set.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import pairwise_distances, silhouette_samples

from benchmarks.harness import Row, best_time, reference_data
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import extents_of
from lotwise.contexts.scaling import ScalingOptions, both_sides, context_of, scale
from lotwise.lattice.edges import covering_edges
from lotwise.measures.analysis import SCORE
from lotwise.measures.names import OF_CLASSES, OF_CONTEXT, OF_READINGS
from lotwise.measures.points import standardised_points
from lotwise.measures.scorer import measure_concepts
from lotwise.mining.miner import mine
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from lotwise.tables.table import Table

PEER_CONCEPTS = 10


def lot(rows: int, tests: int) -> Table:
    random = np.random.default_rng(0)
    batches = random.integers(3, size=rows)
    readings = random.normal(size=(tests, rows)) + random.normal(size=(tests, 3))[:, batches] / 2
    columns = {f"T{test}": values for test, values in enumerate(readings)}
    return table_of(columns | {"batch": batches}, {"batch": "label"})


def scored(table: Table, context: Context, intents: Sets, measures: tuple) -> tuple[float, dict]:
    scores: dict = {}
    seconds = best_time(lambda: scores.update(measure_concepts(table, context, intents, measures, seed=0, run=Run())))
    return seconds, scores


def silhouette_row(rows: int, tests: int, target: str | None) -> Row:
    table, random = lot(rows, tests), np.random.default_rng(1)
    context = scale(table, ScalingOptions(bins=4), Run())
    cuts = [random.choice(tests, 1 + index % 3, replace=False) for index in range(1000)]
    intents = Sets.from_lists((6 * each + random.integers(6, size=len(each)) for each in cuts), 6 * tests)
    ours, scores = scored(table, context, intents, ("silhouette",))
    members, expected = extents_of(context, intents.slice(0, PEER_CONCEPTS)).dense(), []

    def peer() -> None:
        distances = pairwise_distances(standardised_points(table))
        expected[:] = [silhouette_samples(distances, each, metric="precomputed")[each].mean() for each in members]

    theirs = best_time(peer)
    return {
        "Silhouettes": f"{rows:,} × {tests}",
        "Seconds for 1,000": ours,
        "scikit-learn for 10": theirs,
        "Ratio": theirs / ours,
        "Largest difference": float(np.abs(scores["silhouette"][:PEER_CONCEPTS] - expected).max()),
        "Target": target,
    }


def subgroup_row(rows: int, tests: int) -> Row:
    table = lot(rows, tests)
    medians = {f"T{test}": float(np.median(table.values(f"T{test}"))) for test in range(8)}
    context = context_of(table, [side for cut in medians.items() for side in both_sides(*cut)])
    intents = mine(context, min_support=rows // 50, run=Run()).intents
    seconds, scores = scored(table, context, intents, OF_READINGS + OF_CLASSES)
    return {
        "Silhouette, scatter, homogeneity, quality": f"{rows:,} × {tests}",
        "Concepts": len(intents),
        "Seconds": seconds,
        "Median silhouette error": float(np.nanmedian(scores["silhouette_error"])),
    }


def context_row(name: str) -> Row:
    table = read_file(reference_data(f"contexts/{name}.dat"))
    context = scale(table, ScalingOptions(), Run())
    intents = mine(context, min_support=1, run=Run()).intents
    seconds, scores = scored(table, context, intents, ("stability",))
    return {
        "Context": name,
        "Concepts": len(intents),
        "Stability: seconds": seconds,
        "Exact": f"{np.mean(scores['stability_lower'] == scores['stability_upper']):.2%}",
        "Widest bounds": float((scores["stability_upper"] - scores["stability_lower"]).max()),
        "Separation, uniformity, bond": scored(table, context, intents, OF_CONTEXT[1:])[0],
        "Covering edges": best_time(lambda: covering_edges(intents)),
    }


def measure() -> Iterator[Row]:
    for example in SCORE.examples():
        SCORE(*example)
    yield silhouette_row(620, 120, None)
    yield silhouette_row(10_000, 120, "ratio above 1")
    yield subgroup_row(620, 120)
    yield subgroup_row(200_000, 40)
    yield from map(context_row, ["paleo", "spect", "americas_large", "tic-tac-toe", "mushroom"])
