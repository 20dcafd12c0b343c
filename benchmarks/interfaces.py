"""Every analysis with its default options, from a CSV file to the result, through each interface.

The lots come from a generator of this page alone, and mix three batches. `classifier` and `binarize` get a noisy
pass-or-fail label. Memory is the peak of a library process, of which the imports take about 200 MB. The command line
runs with `--url`. Growth is the library's time over its time for the row above, which has a tenth of the parts. The
baseline is what `pandas.read_csv` takes just to read the file; the peers are in each algorithm's own section.
"""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd

from benchmarks.harness import Row, best_time, in_new_process
from lotwise.run import Run
from lotwise.tables.read import read_file, warm_readers
from tests.service.stack import COMMAND, Service
from workers.registry import ANALYSES
from workers.settings import CORES

SIZES = [(150, 6), (2000, 12), (20_000, 12)]
LABELLED = ("classifier", "binarize")


def write_lot(path: Path, parts: int, tests: int) -> None:
    random = np.random.default_rng(20_270_102)
    centres = np.zeros((3, tests))
    centres[1, :3], centres[2, 3:6] = 5, -5
    scales = 10.0 ** random.integers(-3, 2, tests)
    readings = centres[random.choice(3, parts, p=[0.5, 0.3, 0.2])] + 0.8 * random.normal(size=(parts, tests))
    readings += 0.6 * random.normal(size=(parts, 1))
    frame = pd.DataFrame((readings + 40) * scales, columns=[f"P{test}" for test in range(tests)])
    frame.insert(0, "serial", [f"S{part:06}" for part in range(parts)])
    frame["outcome"] = np.where(readings[:, 0] + readings[:, 4] + random.normal(size=parts) > 4, "bad", "good")
    frame.to_csv(path, index=False, float_format="%.5g")


def time_library(kind: str, path: Path, columns: dict[str, object], options: dict[str, object]) -> float:
    analysis = ANALYSES[kind]
    warm_readers()
    for table, example in analysis.examples():
        analysis(table, example)

    def analyse() -> None:
        outcome = analysis(read_file(path, **columns), msgspec.convert(options, analysis.options), Run(CORES))
        for listing in outcome.lists.values():
            for _batch in listing:
                pass

    return best_time(analyse, 0.5)


def time_case(service: Service, kind: str, path: Path) -> tuple[float, float, float, float]:
    columns: dict[str, object] = {"label": "outcome"} if kind in LABELLED else {"ignore": ("outcome",)}
    options: dict[str, object] = {}
    if kind == "apply":
        model = service.analyse(data=path.read_bytes(), params=columns)["urls"]["model"]
        options = {"model": service.get(model).json()}
    elif kind == "score":
        cuts = pd.read_csv(path).median(numeric_only=True)
        options = {"intents": [[f"{a}>={cuts[a]}", f"{b}<{cuts[b]}"] for a in cuts.index for b in cuts.index if a != b]}
    library, peak = in_new_process(time_library, kind, path, columns, options)
    text = json.dumps(columns | options)
    http = best_time(lambda: service.analyse(kind, files={"file": path.read_bytes()}, data={"options": text}), 0.5)
    start = time.perf_counter()
    command = [*COMMAND, "run", kind, path, "--url", service.url, "--options", text, "--json"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return library, http, time.perf_counter() - start, peak


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Service(folder) as service:
        paths = [Path(folder, f"lot-{parts}.csv") for parts, _ in SIZES]
        for path, size in zip(paths, SIZES, strict=True):
            write_lot(path, *size)
        for kind in ANALYSES:
            before = 0.0
            for path, (parts, tests) in zip(paths, SIZES, strict=True):
                library, http, command, peak = time_case(service, kind, path)
                yield {
                    "Analysis": f"`{kind}`",
                    "Parts x tests": f"{parts:,} x {tests}",
                    "Library, s": library,
                    "HTTP, s": http,
                    "Command, s": command,
                    "Memory, MB": round(peak),
                    "Library / baseline": library / best_time(lambda path=path: pd.read_csv(path)),
                    "Growth": library / before if path == paths[-1] else None,
                }
                before = library
