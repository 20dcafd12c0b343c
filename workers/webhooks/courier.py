"""Emptying the outbox. Each receiver has its own threads, so a dead one delays only itself."""

import logging
import random
from concurrent.futures import Future, ThreadPoolExecutor

from workers.store.connection import Store
from workers.store.jobs import Jobs
from workers.webhooks.addresses import parse_webhook
from workers.webhooks.delivery import deliver

RETRY_SECONDS = (1, 2, 5, 10, 30, 60, 300, 900, 1800, 3600, 7200, 14_400, 28_800, 28_800)  # about a day in all
_THREADS_A_RECEIVER = 8
_MAX_RECEIVERS = 64

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, store: Store) -> None:
        self._store, self._jobs = store, Jobs(store)
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._sending: dict[str, tuple[str, Future[None]]] = {}

    def dispatch(self) -> None:
        """Start the deliveries that are due. One that is never recorded comes due again after a lease."""
        self._sending = {job_id: entry for job_id, entry in self._sending.items() if not entry[1].done()}
        for idle in self._lanes.keys() - {receiver for receiver, _ in self._sending.values()}:
            self._lanes.pop(idle).shutdown(wait=False)
        for job_id in self._jobs.take_webhooks(list(self._sending)):
            if job_id not in self._sending and (job := self._jobs.get(job_id)) and job.webhook:
                self._start(job_id, str(parse_webhook(job.webhook).netloc))

    def _start(self, job_id: str, receiver: str) -> None:
        if receiver not in self._lanes and len(self._lanes) < _MAX_RECEIVERS:
            self._lanes[receiver] = ThreadPoolExecutor(_THREADS_A_RECEIVER)
        if lane := self._lanes.get(receiver):
            self._sending[job_id] = receiver, lane.submit(self._send, job_id)

    def _send(self, job_id: str) -> None:
        if not (job := self._jobs.get(job_id)):
            return
        error = deliver(self._store, job)
        retry_in_ms = None
        if error and job.deliveries < len(RETRY_SECONDS):
            retry_in_ms = round(RETRY_SECONDS[job.deliveries] * random.uniform(900, 1100))
        self._jobs.record_delivery(job_id, error, retry_in_ms)
        log.info("webhook failed" if error else "webhook delivered", extra={"facts": {"job": job_id, "error": error}})
