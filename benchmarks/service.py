"""The service's own cost, under `lotwise serve` with its defaults, and with the client on the same two cores.

Compute time is the library's, for reading and analysing the same 120-part lot. Throughput uses the least job there is
(counting the concepts of three transactions), sent over HTTP by 8 clients that each wait for their job. Its baseline is
an empty Celery task on the same Redis, sent straight to the broker by 8 callers that each wait for the result.
They take five turns each, and the medians are given.
"""

import contextlib
import importlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from benchmarks.harness import Row, seconds
from lotwise.lots.analysis import SUBGROUPS
from lotwise.tables.read import Source, read_table
from tests.service.stack import CLEAN_LOT, ENDLESS, Service, eventually

CLIENTS = 8
LEAST_DATA = {"transactions": [[1, 2], [2], [3]]}


def row(what: str, measured: str, target: str = "") -> Row:
    return {"What": what, "Measured": measured, "Target": target}


def round_trip(connection: HTTPConnection, kind: str, body: bytes, media_type: str) -> None:
    connection.request("POST", f"/v1/analyses/{kind}", body, {"Prefer": "wait=60", "Content-Type": media_type})
    assert b'"status":"succeeded"' in connection.getresponse().read()


def connect(service: Service) -> contextlib.closing[HTTPConnection]:
    return contextlib.closing(HTTPConnection(service.url.removeprefix("http://")))


def rate(client: Callable[[int], None], jobs: int) -> float:
    with ThreadPoolExecutor(CLIENTS) as pool:
        return jobs / seconds(lambda: list(pool.map(client, [jobs // CLIENTS] * CLIENTS)))


def our_rate(service: Service, jobs: int, data: object = LEAST_DATA) -> float:
    body = json.dumps({"data": data, "options": {"count_only": True}}).encode()

    def client(count: int) -> None:
        with connect(service) as connection:
            for _ in range(count):
                round_trip(connection, "concepts", body, "application/json")

    return rate(client, jobs)


@contextlib.contextmanager
def celery_rates(service: Service) -> Iterator[Callable[[int], float]]:
    os.environ["LOTWISE_REDIS_URL"] = service.redis_url
    empty = importlib.import_module("benchmarks.empty_task").empty
    command = [sys.executable, "-m", "celery", "-A", "benchmarks.empty_task", "worker", "-c", "4"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as worker:
        try:
            empty.delay().get(60)
            yield lambda jobs: rate(lambda count: [empty.delay().get(60) for _ in range(count)], jobs)
        finally:
            worker.terminate()


def megabytes(service: Service) -> float:
    """Of the API and the workers. Redis grows, since it keeps the jobs."""
    return sum(process.memory_full_info().pss for process in service.processes("python")) / 2**20


def latency(service: Service) -> Iterator[Row]:
    with connect(service) as connection:

        def trip() -> None:
            round_trip(connection, "subgroups", CLEAN_LOT, "text/csv")

        pairs = [(seconds(trip), seconds(lambda: SUBGROUPS(read_table([Source(CLEAN_LOT)])))) for _ in range(150)]
        total, compute = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
        yield row("A small lot, median round trip", f"{total:.1f} ms")
        yield row("The part of that above its compute time", f"{total - compute:.1f} ms", "at most 15 ms")
        long_jobs = [service.submit("concepts", json=ENDLESS) for _ in range(4)]
        eventually(lambda: service.metric('lotwise_backlog_jobs{state="waiting_for_slot"}') == 2)
        slowest = max(seconds(trip) for _ in range(20))
        yield row("The slowest of 20, with long jobs in every slot", f"{slowest:.2f} s", "at most 1 s")
    with service.redis() as redis:
        start = time.perf_counter()
        for job in long_jobs:
            service.post(job["urls"]["self"] + "/cancel")
        eventually(lambda: not redis.keys("lotwise:slots:*"))
        yield row("From a cancel until the kernels have stopped", f"{time.perf_counter() - start:.2f} s", "at most 2 s")


def throughput(service: Service) -> Iterator[Row]:
    stored = {"dataset": service.post("/v1/datasets", json=LEAST_DATA).json()["id"]}
    our_rate(service, 2000)
    before = megabytes(service)
    with celery_rates(service) as celery_rate:
        turns = [(our_rate(service, 1000, stored), our_rate(service, 1000), celery_rate(1000)) for _ in range(5)]
    *rates, theirs = map(statistics.median, zip(*turns, strict=True))
    for form, ours in zip(("on a stored dataset", "each with its data"), rates, strict=True):
        measured = f"{ours:.0f}, or {ours / theirs:.2f} of Celery's {theirs:.0f}"
        yield row(f"Jobs a second, {form}", measured, "at least 0.5")
    yield row("Memory before and after 10,000 jobs", f"{before:.0f} MB, {megabytes(service):.0f} MB", "flat")


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        with Service(folder):
            pass
        start = time.perf_counter()
        with Service(folder) as service:
            yield row("A second start, until ready", f"{time.perf_counter() - start:.1f} s", "at most 5 s")
            yield row("The first job after it", f"{seconds(service.analyse):.2f} s")
            yield from latency(service)
            yield from throughput(service)
