"""Counting all the concepts of chess through the API, with separate `lotwise worker` processes on one core each.

Memory is the peak of any one process, or the final total of a worker's processes if that is more. In the last run
the worker that helps is killed after a third of the time, and its shard is redone once its lease has expired. CPU time
is that of all the workers, so a rise from one to two is what the cores lose by running side by side.

The second table is a projection. It takes the measured time of each shard in one process, and deals each round's shards
to the first free core. It leaves out Redis, whose cost is a few calls for each shard.
"""

import contextlib
import heapq
import statistics
import tempfile
import time
from collections.abc import Iterator

import psutil

from benchmarks.harness import Row, reference_data
from benchmarks.memory import peaks
from benchmarks.mining import rows_of
from lotwise.contexts.context import Context
from lotwise.mining.miner import count_concepts
from lotwise.run import Run
from service.stack.embedded_redis import embedded_redis
from tests.service.stack import Service, eventually
from workers.settings import Settings


def cpu_seconds(workers: list[Service]) -> float:
    return sum(sum(process.cpu_times()[:2]) for worker in workers for process in worker.processes("workers.worker"))


def count_through(api: Service, folder: str, workers: int, kill_after: float | None = None) -> Row:
    with contextlib.ExitStack() as stack:
        started = []
        for core in psutil.Process().cpu_affinity()[:workers]:
            worker = Service(folder, "worker", redis_url=api.redis_url, threads=1, concurrency=1)
            started.append(stack.enter_context(worker))
            eventually(lambda: api.metric("lotwise_workers") == len(started))
            for process in worker.processes():
                process.cpu_affinity([core])
        memories = [stack.enter_context(peaks(worker, every=1)) for worker in started]
        start, idle = time.perf_counter(), cpu_seconds(started)
        job = api.submit("concepts", data=reference_data("contexts/chess.dat").read_bytes(), params={"count_only": 1})
        if kill_after:
            time.sleep(kill_after)
            next(worker for worker in started if "helped with shards" in worker.log.read_text()).kill_all()
        count, elapsed = api.ended(job)["result"]["count"], time.perf_counter() - start
        cpu = None if kill_after else cpu_seconds(started) - idle
    memory = round(max(max(memory.values()) for memory in memories))
    return {"Concepts": count, "Seconds": elapsed, "CPU, s": cpu, "Memory, MB": memory}


class TimedRun(Run):
    def __init__(self) -> None:
        super().__init__()
        self.rounds: list[list[float]] = []

    def spread(self, task, shared, items):
        self.rounds.append([])
        for item in items:
            start = time.perf_counter()
            answer = task(shared, item, self)
            self.rounds[-1].append(time.perf_counter() - start)
            yield answer


def makespan(shards: list[float], cores: int) -> float:
    free_at = [0.0] * cores
    for shard in shards:
        heapq.heapreplace(free_at, free_at[0] + shard)
    return max(free_at)


def projection() -> Row:
    context, run = Context([], rows_of("chess")), TimedRun()
    count_concepts(context, min_support=3000)  # loads the kernels
    count_concepts(context, run=run)
    shards = [shard for each in run.rounds for shard in each]
    row = {"Rounds": len(run.rounds), "Shards": len(shards), "Median shard, s": statistics.median(shards)}
    gains = {cores: sum(shards) / sum(makespan(each, cores) for each in run.rounds) for cores in (4, 8, 16, 32, 64)}
    return row | {"Longest, s": max(shards)} | {f"Gain on {cores} cores": gain for cores, gain in gains.items()}


def measure() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_redis(Settings(data_dir=folder)) as (url, _),
        Service(folder, "api", redis_url=url) as api,
    ):
        turns = [[count_through(api, folder, workers) for workers in (1, 2)] for _ in range(2)]
        one, two = (min(runs, key=lambda run: run["Seconds"]) for runs in zip(*turns, strict=True))
        killed = count_through(api, folder, 2, kill_after=two["Seconds"] / 3)
        for name, row, target in [("1", one, None), ("2", two, "1.7 times, 500 MB"), ("2, one killed", killed, None)]:
            yield {"Workers": name} | row | {"Times faster": one["Seconds"] / row["Seconds"], "Target": target}
    yield projection()
