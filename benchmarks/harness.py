"""What the benchmarks share. Each topic is a module with a docstring (its method) and `measure()`."""

import json
import os
import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

# One line of a topic's table, by column heading. `measure()` yields rows; new headings start a new table.
Row = dict[str, object]


def reference_data(name: str) -> Path:
    return Path(os.environ["LOTWISE_TEST_DATA"], name)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_time(work: Callable[[], object], budget: float = 1.0, repeats: int = 7) -> float:
    """The best wall-clock seconds of up to `repeats` runs. It stops repeating after `budget` seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget:
        times.append(seconds(work))
    return min(times)


def _with_peak(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    return work(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def in_new_process(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """What a module-level function returns in a process of its own, and that process's peak megabytes."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(_with_peak, work, *arguments).result()


def run_peer(script: Path, requirements: Sequence[str], *arguments: object) -> Any:
    """Run a script in an environment of its own, for a peer with old pins. Its last line of output is JSON."""
    command = ["uv", "run", "--quiet", "--isolated", "--no-project", "--python", "3.11"]
    command += [f"--with={requirement}" for requirement in requirements]
    output = subprocess.check_output([*command, "python", "-P", script, *map(str, arguments)], text=True)
    return json.loads(output.splitlines()[-1])
