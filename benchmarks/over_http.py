"""Large jobs as a client sees them, under `lotwise serve`, with the client on the same two cores.

The first table is from the upload of a CSV to the result. Counts go from a stored dataset to the result, with
`LOTWISE_THREADS=1`, for each context of [mining](#mining) on which the fastest pyfim algorithm needs over 0.5 s. The
download is the job and then its whole list as NDJSON, against pyfim's list and `json.dumps`.
"""

import io
import json
import statistics
import tempfile
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Row, best_time, seconds
from benchmarks.memory import peaks
from benchmarks.mining import CASES, Case, fastest_peer, name_of, rows_of, run_pyfim
from benchmarks.simulator import simulate
from tests.service.stack import Service

SLOW_PEER = 0.5  # seconds


def as_csv(readings: np.ndarray, labels: np.ndarray | None = None) -> bytes:
    frame = pd.DataFrame(readings.round(4), columns=[f"T{test}" for test in range(readings.shape[1])])
    return (frame if labels is None else frame.assign(batch=labels)).to_csv(index=False).encode()


def uploads(service: Service) -> Iterator[Row]:
    random = np.random.default_rng(0)
    widest = as_csv(random.normal(8, 2, (151, 54_676)), random.choice(list("abcdef"), 151))
    lot = as_csv(simulate(11, batches=3, parts=620, tests=120).readings)
    for kind, size, data, options, target in [
        ("binarize", "151 × 54,676", widest, {"label": "batch"}, "3 times pandas, 1 GB"),
        ("subgroups", "620 × 120", lot, {}, "0.5 s"),
    ]:
        with peaks(service) as memory:
            ours = best_time(lambda k=kind, d=data, o=options: service.analyse(k, data=d, params=o), budget=3)
        yield {
            "Analysis": f"`{kind}`",
            "Table": size,
            "Seconds": ours,
            "`pandas.read_csv`, s": best_time(lambda d=data: pd.read_csv(io.BytesIO(d), low_memory=False), budget=2),
            "Largest process, MB": round(memory["largest"]) if data is widest else None,
            "Target": target,
        }


def stored(service: Service, case: Case) -> dict[str, object]:
    return {"dataset": service.post("/v1/datasets", json={"transactions": rows_of(case).tolist()}).json()["id"]}


def counts(service: Service) -> Iterator[Row]:
    ratios = []
    for case, min_support in CASES:
        rows = rows_of(case).tolist()
        peer = fastest_peer(rows, min_support, good_enough=SLOW_PEER)
        if (theirs := best_time(lambda: run_pyfim(peer, rows, min_support))) <= SLOW_PEER:  # noqa: B023
            continue
        body = {"data": stored(service, case), "options": {"count_only": True, "min_support": min_support}}
        ours = best_time(lambda body=body: service.analyse("concepts", json=body))
        ratios.append(theirs / ours)
        row = {"Count": name_of(case), "Support": min_support, "Seconds": ours, "pyfim, s": theirs}
        yield row | {"Times faster": ratios[-1]}
    yield dict.fromkeys(row) | {"Count": "Geometric mean", "Times faster": statistics.geometric_mean(ratios)}


def download(service: Service) -> Row:
    rows, body = rows_of("dermatology").tolist(), {"data": stored(service, "dermatology")}
    peer, lines = fastest_peer(rows, 1), []

    def fetch() -> None:
        url = service.analyse("concepts", json=body)["urls"]["concepts"]
        response = service.get(url, headers={"Accept": "application/x-ndjson"}, stream=True)
        lines.append(sum(piece.count(b"\n") for piece in response.iter_content(1 << 20)))

    with peaks(service, "service.server") as before:
        pass
    with peaks(service, "service.server") as during:
        ours = best_time(fetch, budget=3)
    return {
        "Download": "dermatology",
        "Concepts": lines[0],
        "Seconds": ours,
        "pyfim and `json.dumps`, s": seconds(lambda: json.dumps(run_pyfim(peer, rows, 1, "a"))),
        "API process before, MB": round(before["largest"]),
        "At its peak, MB": round(during["largest"]),
    }


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        with Service(folder) as service:
            yield from uploads(service)
        with Service(folder, threads=1) as service:
            yield download(service)
            yield from counts(service)
