"""Real jobs with webhooks, while every part of a service that this script starts fails in turn.

python -m tests.service.chaos 1000
"""

import contextlib
import itertools
import json
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import requests
from standardwebhooks import Webhook

from tests.service.stack import CLEAN_LOT, SECRET, Service, eventually, receiver, send
from workers.broker import JOBS_QUEUE

LEASE_SECONDS = 2
JOBS_A_FAULT = 20


def kill_pool_processes(service):
    send(service.processes("workers.worker")[1:], signal.SIGKILL)


def kill_worker_and_reaper(service):
    send(service.processes("workers."), signal.SIGKILL)


def kill_gunicorn(service):
    send(service.processes("service.server"), signal.SIGKILL)


def kill_redis(service):
    send(service.processes("redis.sock"), signal.SIGKILL)


def freeze_worker(service):
    send(frozen := service.processes("workers.worker"), signal.SIGSTOP)
    time.sleep(LEASE_SECONDS * 1.5)
    send(frozen, signal.SIGCONT)


def empty_broker_queue(service):
    send(frozen := service.processes("workers.worker")[:1], signal.SIGSTOP)
    with service.redis() as redis, contextlib.suppress(TimeoutError):
        eventually(lambda: redis.delete(JOBS_QUEUE), 2)
    send(frozen, signal.SIGCONT)


def fill_redis(service):
    with service.redis() as redis:
        redis.setrange("ballast", redis.info("memory")["maxmemory"], "x")
        refused = service.post("/v1/datasets", data=CLEAN_LOT)
        time.sleep(1)
        redis.delete("ballast")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "30")


FAULTS = [
    kill_pool_processes,
    kill_worker_and_reaper,
    kill_gunicorn,
    kill_redis,
    freeze_worker,
    empty_broker_queue,
    fill_redis,
]


def lot_without(rows):
    """The sample lot less its last rows, so that jobs have different right answers."""
    return b"".join(CLEAN_LOT.splitlines(keepends=True)[: 121 - rows])


def submit_until_accepted(service, number, webhook):
    def attempt():
        with contextlib.suppress(requests.RequestException):
            headers, query = {"Idempotency-Key": str(number)}, {"webhook": webhook}
            response = service.post(
                "/v1/analyses/subgroups", data=lot_without(number % 9), params=query, headers=headers
            )
            assert response.status_code in (202, 503), response.text
            return response.ok and response.json()

    time.sleep(0.05)
    return eventually(attempt, 120)


def run_chaos(folder, count):
    settings = {"webhook_allow": "127.0.0.1", "webhook_secret": SECRET, "redis_memory_mb": 128}
    with receiver() as plant, Service(folder, lease_seconds=LEASE_SECONDS, **settings) as service:
        expected = [service.analyse(data=lot_without(rows))["result"] for rows in range(9)]
        submitted, faults = [], Counter()
        with ThreadPoolExecutor(4) as clients:
            for fault, first in zip(itertools.cycle(FAULTS), range(0, count, JOBS_A_FAULT), strict=False):
                numbers = range(first, min(first + JOBS_A_FAULT, count))
                wave = [clients.submit(submit_until_accepted, service, number, plant.url) for number in numbers]
                wave[len(wave) // 3].result()
                fault(service)
                faults[fault.__name__] += 1
                submitted += [future.result() for future in wave]
                service.ended(submitted[-1])
                service.wait_until_ready()
        jobs = [service.ended(job) for job in submitted]
        eventually(lambda: service.metric('lotwise_backlog_jobs{state="webhook_pending"}') == 0, 120)
        verifier = Webhook(SECRET)
        events = {
            json.loads(body)["data"]["id"]
            for headers, body in plant.calls
            if headers["webhook-signature"] == verifier.sign(headers["webhook-id"], _sent_at(headers), body.decode())
        }
        return {
            "succeeded": len({job["id"] for job in jobs if job["status"] == "succeeded"}),
            "right": sum(job["result"] == expected[number % 9] for number, job in enumerate(jobs)),
            "webhooks": len(events & {job["id"] for job in jobs}),
            "ended in all": service.metric("lotwise_jobs_total") - len(expected),
            "leases lost": service.metric('lotwise_events_total{event="lease_expired"}'),
            "faults": dict(faults),
        }


def _sent_at(headers):
    return datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)


if __name__ == "__main__":
    wanted = int(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        outcome = run_chaos(scratch, wanted)
    print(json.dumps(outcome, indent=2))
    sys.exit(any(outcome[name] != wanted for name in ("succeeded", "right", "webhooks", "ended in all")))
