"""A thread that watches over the work in this process."""

import contextlib
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from redis import RedisError

from lotwise.run import Run

BEAT_SECONDS = 0.2
_GRACE_SECONDS = 1.2

log = logging.getLogger(__name__)


class _Watch(NamedTuple):
    run: Run
    may_go_on: Callable[[], bool]
    finished: threading.Event


@cache
def _watches() -> list[_Watch]:
    """What this process's one thread watches. A thread for each job would add a fifth to the cost of a small one."""
    watches: list[_Watch] = []
    threading.Thread(target=_beat_for_ever, args=[watches], daemon=True).start()
    return watches


def _beat_for_ever(watches: list[_Watch]) -> None:
    try:
        while True:
            time.sleep(BEAT_SECONDS)
            for run, may_go_on, finished in [*watches]:
                with contextlib.suppress(RedisError):
                    if not may_go_on():
                        run.cancel()
                        if not finished.wait(_GRACE_SECONDS):
                            return
    except Exception:
        log.exception("the heartbeat met a fault")
    finally:
        os._exit(1)


@contextlib.contextmanager
def heartbeat(run: Run, may_go_on: Callable[[], bool]) -> Iterator[None]:
    """Ask `may_go_on` at every beat, and cancel the run when it says no.

    Code that then does not stop loses its process. Celery forks a new one, already warm.
    """
    _watches().append(watch := _Watch(run, may_go_on, threading.Event()))
    try:
        yield
    finally:
        _watches().remove(watch)
        watch.finished.set()


class Stopwatch:
    def __init__(self) -> None:
        self._wall, self._cpu = time.monotonic(), time.process_time()

    @property
    def wall(self) -> float:
        return time.monotonic() - self._wall

    @property
    def cpu(self) -> float:
        return time.process_time() - self._cpu
