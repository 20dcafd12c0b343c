"""The whole of `subgroups`, from a table in memory to its result and lists, with default options on one thread.

Simulated lots have normal, correlated tests; a mixed one has three batches. The peer does only the paper's first
step: scikit-learn's k-means for 2 to 5 groups on standardised tests, keeping the best silhouette (on at most 5,000
parts). Memory is the peak of a process that makes the lot and analyses it.
"""

from collections.abc import Iterator

from benchmarks.harness import Row, best_time, in_new_process, reference_data
from benchmarks.simulator import simulate
from lotwise.lots.analysis import SUBGROUPS
from lotwise.tables.read import read_file

TARGETS = {(120, 4): None, (620, 120): None, (20_000, 40): None, (200_000, 40): 10.0}  # seconds
LABELS = {
    "wine": "cultivar",
    "wdbc": "diagnosis",
    "htp": "returned",
    "steel_plates": "fault",
    "secom_431": "label",
    "genes_golub": "label",
    "mushroom": "class",
}


def _lot(parts, tests, batches):
    return simulate(7, batches=batches, parts=parts, tests=tests, moved=(3, 3), sigmas=(5, 6))


def _k_means(readings):
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score
    from sklearn.preprocessing import scale
    from threadpoolctl import threadpool_limits

    points, sample = scale(readings), min(len(readings), 5000)
    with threadpool_limits(1):
        groupings = [KMeans(groups, random_state=0).fit_predict(points) for groups in range(2, 6)]
        return max(groupings, key=lambda groups: silhouette_score(points, groups, sample_size=sample, random_state=0))


def _timed(table):
    """The seconds, and the verdict with its number of groups."""
    result = SUBGROUPS(table).result
    return best_time(lambda: SUBGROUPS(table), budget=2), f"{result.verdict}, {len(result.groups)}"


def _time_simulated(parts, tests, batches):
    return _timed(_lot(parts, tests, batches).table())


def _simulated() -> Iterator[Row]:
    seconds = {}
    for (parts, tests), target in TARGETS.items():
        for batches in (1, 3):
            (ours, verdict), megabytes = in_new_process(_time_simulated, parts, tests, batches)
            readings = _lot(parts, tests, batches).readings
            _k_means(readings[:100])  # so that its imports are not timed
            peer = best_time(lambda readings=readings: _k_means(readings))
            seconds[parts, batches] = ours
            yield {
                "Lot": f"{parts:,} x {tests}",
                "Batches": batches,
                "Verdict, groups": verdict,
                "Lotwise (s)": ours,
                "Target (s)": target,
                "k-means (s)": peer,
                "Times faster": peer / ours,
                "Memory (MB)": round(megabytes),
            }
    for batches in (1, 3):
        growth = seconds[200_000, batches] / seconds[20_000, batches]
        yield {"Batches": batches, "Time for 200,000 parts over that for 20,000": growth, "Target": "at most 12"}


def _real() -> Iterator[Row]:
    for name, label in LABELS.items():
        path = reference_data(f"tables/{name}.csv")
        table = read_file(path, label=label)
        labelled, unlabelled = _timed(table), _timed(read_file(path, ignore=(label,)))
        yield {
            "Table": name,
            "Size": f"{len(table):,} x {len(table.with_role('test')):,}",
            "With its label (s)": labelled[0],
            "Verdict, groups": labelled[1],
            "Without (s)": unlabelled[0],
            "Verdict, groups without": unlabelled[1],
        }


def measure() -> Iterator[Row]:
    yield from _simulated()
    yield from _real()
