"""The baseline for throughput: a Celery task that does nothing, with Celery's own settings and result backend."""

import os

from celery import Celery

URL = os.environ["LOTWISE_REDIS_URL"].replace("unix://", "redis+socket://")
app = Celery("empty", broker=URL, backend=URL)


@app.task(name="empty")
def empty() -> None:
    pass
