"""The Celery worker: `python -m workers.worker NAME`."""

import contextlib
import gc
import sys
from pathlib import Path
from typing import Any

from celery import bootsteps, signals
from redis import RedisError

from workers.attempt import Attempt, versions
from workers.broker import JOBS_QUEUE, RUN_JOB, USE_SLOT, Broker, worker_queue
from workers.host import Host
from workers.logs import log_as_json
from workers.settings import Settings
from workers.spreading import help_other_jobs
from workers.store.connection import Store
from workers.store.slots import Slot, announce_worker, retire_worker
from workers.warmup import warm_up

SPARE_PROCESSES = 2  # beyond the slots, for small jobs


def _add_tasks(celery: Any, host: Host) -> None:
    def run_job(job_id: str) -> None:
        with Slot(host.store, host.name) as slot:
            if not host.draining.value and (claim := host.jobs.claim(job_id)):
                Attempt(host, claim, slot).execute()

    def use_slot() -> None:
        """Run the long job that has waited longest, or else help other workers' jobs."""
        with Slot(host.store, host.name) as slot:
            if host.draining.value or not slot.hold():
                return
            if claim := host.jobs.claim(None):
                Attempt(host, claim, slot).execute()
            else:
                help_other_jobs(host, slot)

    celery.task(run_job, name=RUN_JOB)
    celery.task(use_slot, name=USE_SLOT)


def _presence(host: Host) -> type:
    """A step of Celery's consumer, so that the worker counts as alive only while it takes messages."""
    store = Store(host.settings)

    def announce() -> None:
        with contextlib.suppress(RedisError):
            announce_worker(store, host.name)

    class Presence(bootsteps.StartStopStep):  # type: ignore[misc]
        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None

        def start(self, consumer: Any) -> None:
            announce()
            self.timer = consumer.timer.call_repeatedly(1, announce)

        def stop(self, _consumer: Any) -> None:
            if self.timer:
                self.timer.cancel()
            with contextlib.suppress(RedisError):
                retire_worker(store, host.name)

        shutdown = stop

    return Presence


def _volunteer_for_oom_killer(**_: Any) -> None:
    """When the machine runs out of memory, Linux should end a job's process, not Redis or the API."""
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("800")


def main(name: str) -> None:
    log_as_json()
    host = Host(Settings.from_environment(), name)
    celery = Broker(host.settings).celery
    _add_tasks(celery, host)
    celery.steps["consumer"].add(_presence(host))
    signals.setup_logging.connect(lambda **_: None, weak=False)  # keeps Celery from replacing the JSON logs
    signals.worker_shutting_down.connect(lambda **_: setattr(host.draining, "value", True), weak=False)
    signals.worker_process_init.connect(_volunteer_for_oom_killer)
    warm_up()
    versions()
    gc.freeze()  # so that the forked processes go on sharing the parent's memory
    celery.Worker(
        hostname=f"lotwise@{name}",
        queues=[JOBS_QUEUE, worker_queue(name)],
        concurrency=host.settings.slots + SPARE_PROCESSES,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


if __name__ == "__main__":
    main(sys.argv[1])
