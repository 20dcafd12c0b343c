"""A thread that watches over the work in this process."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterator

from redis import RedisError

from lotwise.run import Run

BEAT_SECONDS = 0.2
_GRACE_SECONDS = 1.2


@contextlib.contextmanager
def heartbeat(run: Run, may_go_on: Callable[[], bool]) -> Iterator[None]:
    """Ask `may_go_on` at every beat, and cancel the run when it says no.

    Code that then does not stop loses its process. Celery forks a new one, already warm.
    """
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(BEAT_SECONDS):
            with contextlib.suppress(RedisError):
                if not may_go_on():
                    break
        else:
            return
        run.cancel()
        if not finished.wait(_GRACE_SECONDS):
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


class Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.monotonic(), time.process_time()

    @property
    def wall(self) -> float:
        return time.monotonic() - self._wall

    @property
    def cpu(self) -> float:
        return time.process_time() - self._cpu
