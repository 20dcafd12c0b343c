"""The sweep that keeps every promise, and the webhooks: `python -m workers.reaper NAME`.

Each worker has one. Every step is atomic and idempotent, so any number may run at once.
"""

import itertools
import logging
import sys
import time

from redis import RedisError

from workers.broker import JOBS_QUEUE, Broker, worker_queue
from workers.logs import log_as_json
from workers.settings import Settings
from workers.store.connection import Store
from workers.store.jobs import Jobs
from workers.store.shards import find_board
from workers.store.slots import count_free_slots
from workers.webhooks.courier import Courier

_SWEEP_SECONDS = 0.1
_SWEEPS_FOR_LOSSES = 5  # a loss takes seconds to show, so one sweep in this many looks for them

log = logging.getLogger("workers.reaper")


class Reaper:
    def __init__(self, settings: Settings, worker: str) -> None:
        self._store, self._broker, self._worker = Store(settings), Broker(settings), worker
        self._jobs = Jobs(self._store)
        self._courier = Courier(self._store)

    def sweep(self, *, for_losses: bool) -> None:
        if for_losses:
            self._take_back_lost_jobs()
            for job_id in self._jobs.with_lost_messages(JOBS_QUEUE):
                self._broker.announce_job(job_id)
        self._offer_long_work()
        self._courier.dispatch()

    def _take_back_lost_jobs(self) -> None:
        # No worker could renew its lease while Redis was down, so they all get time to come back.
        if self._store.redis.info("server")["uptime_in_seconds"] > self._store.settings.lease_seconds:
            for job_id in self._jobs.expire_leases():
                log.warning("a job's lease ran out", extra={"facts": {"job": job_id}})

    def _offer_long_work(self) -> None:
        store, worker = self._store, self._worker
        has_work = self._jobs.count_waiting() or find_board(store, worker)
        if has_work and count_free_slots(store, worker) > store.redis.llen(worker_queue(worker)):
            self._broker.announce_long_work(worker)


def main(worker: str) -> None:
    log_as_json()
    reaper = Reaper(Settings.from_environment(), worker)
    for count in itertools.count():
        try:
            reaper.sweep(for_losses=count % _SWEEPS_FOR_LOSSES == 0)
        except RedisError as error:
            log.warning("Redis does not answer", extra={"facts": {"exception": type(error).__name__}})
            time.sleep(1)
        time.sleep(_SWEEP_SECONDS)


if __name__ == "__main__":
    main(sys.argv[1])
