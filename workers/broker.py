"""The Celery app. A message only says where to look: the job record is the truth, so a lost one loses nothing."""

import logging

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from workers.settings import Settings

JOBS_QUEUE = "lotwise.jobs"
RUN_JOB = "lotwise.run_job"
USE_SLOT = "lotwise.use_slot"

log = logging.getLogger(__name__)


def worker_queue(worker: str) -> str:
    return f"lotwise.worker.{worker}"


class Broker:
    def __init__(self, settings: Settings) -> None:
        assert settings.redis_url
        url = settings.redis_url.replace("unix://", "redis+socket://", 1)
        self.celery = Celery("lotwise", broker=url, fixups=[])
        self.celery.conf.update(
            # Messages are acknowledged at once, and leases stand in for redelivery. Celery's own redelivery takes
            # minutes after a crash, and runs a task twice when it outlasts the visibility timeout.
            broker_transport_options={"ack_emulation": False, "socket_timeout": 5, "socket_connect_timeout": 2},
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            broker_channel_error_retry=True,
            task_default_queue=JOBS_QUEUE,
            task_ignore_result=True,
            task_publish_retry=False,
            worker_disable_prefetch=True,
            worker_prefetch_multiplier=1,
            worker_lost_wait=0.5,
            worker_max_memory_per_child=2**20,  # kilobytes; a process that held more is replaced after its job
        )

    def announce_job(self, job_id: str) -> None:
        self._send(RUN_JOB, JOBS_QUEUE, job_id)

    def announce_long_work(self, worker: str) -> None:
        self._send(USE_SLOT, worker_queue(worker))

    def _send(self, task: str, queue: str, *arguments: str) -> None:
        try:
            self.celery.send_task(task, arguments, queue=queue, ignore_result=True)
        except (KombuError, RedisError, OSError):
            log.warning("a message could not be sent; the reaper will send it", exc_info=True)
