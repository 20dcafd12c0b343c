"""The worker that a job runs on."""

import ctypes
from multiprocessing.sharedctypes import RawValue

import psutil

from workers.settings import MEGABYTE, MEMORY_MB, Settings
from workers.store.connection import Store
from workers.store.jobs import Jobs


class Host:
    """Made before Celery forks, so that every process sees the parent set `draining`."""

    def __init__(self, settings: Settings, name: str) -> None:
        self.settings, self.name = settings, name
        self.store = Store(settings, patient=True)
        self.jobs = Jobs(self.store)
        self.draining = RawValue(ctypes.c_bool)
        self.memory_mb = settings.job_memory_mb or MEMORY_MB // 3

    def is_out_of_memory(self) -> bool:
        return bool(psutil.Process().memory_info().rss > self.memory_mb * MEGABYTE)
