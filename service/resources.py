"""What the routes of one app share."""

import threading
from typing import cast

from flask import current_app

from lotwise.tables.options import Capacity
from workers.broker import Broker
from workers.settings import MEGABYTE, Settings
from workers.store.connection import Store
from workers.store.inputs import Datasets
from workers.store.jobs import Jobs
from workers.store.outputs import Outputs

THREADS = 96  # of each gunicorn process
_LONG_POLLS = 64  # the other threads stay free for requests that don't wait
_LARGE_READS = 2


class Resources:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.jobs, self.datasets, self.outputs = Jobs(self.store), Datasets(self.store), Outputs(self.store)
        self.broker = Broker(settings)
        self.long_polls = threading.Semaphore(_LONG_POLLS)
        self.large_reads = threading.Semaphore(_LARGE_READS)
        usual = Capacity()
        self.capacity = Capacity(
            bytes=settings.max_upload_mb * MEGABYTE if settings.max_upload_mb else usual.bytes,
            cells=settings.max_cells or usual.cells,
            columns=settings.max_columns or usual.columns,
        )


def resources() -> Resources:
    return cast(Resources, current_app.extensions["lotwise"])
