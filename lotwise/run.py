"""A run is what an algorithm knows of its surroundings: threads, progress, and when to stop."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence, Sized
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from lotwise.arrays import Indices
from lotwise.errors import StoppedError

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Answer = TypeVar("Answer")
Task = TypeVar("Task", bound=Callable[..., Any])

SHARD_TASKS: dict[str, Callable[..., Any]] = {}
_MAX_THREADS = 256
_READ_AHEAD = 64  # answers that may wait behind a slow item, for each thread


def shard_task(function: Task) -> Task:
    """Allow `function(shared, item, run)` in `Run.spread`. Its annotations say how to unpack what is sent."""
    SHARD_TASKS[function.__name__] = function
    return function


class Run:
    """The library's own run: one process. Workers subclass it to spread shards over other workers."""

    def __init__(self, threads: int = 1) -> None:
        self.threads = threads
        self.progress = 0.0
        self.flag: Indices = np.zeros(1, np.int32)  # kernels poll it with `must_stop`
        self.canceled = False

    def cancel(self) -> None:
        self.canceled = True
        self.flag[0] = 1

    def time_is_up(self) -> bool:
        """For a search, which then returns what it has. Raises when the run was canceled."""
        if self.canceled:
            raise StoppedError("the job was canceled")
        return bool(self.flag[0])

    def check(self) -> None:
        """For work that is worthless when cut short. Call it after any kernel that polls the flag."""
        if self.time_is_up():
            raise StoppedError("the job reached its time_limit")

    @contextmanager
    def limited_to(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self.flag.fill, [1])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def map(self, function: Callable[[Item], Answer], items: Iterable[Item]) -> Generator[Answer, None, None]:
        """Yield `function(item)` in order, computed on this run's threads, whose number may change."""
        ordered: deque[Future[Answer]] = deque()
        running: set[Future[Answer]] = set()
        is_single = isinstance(items, Sized) and len(items) == 1
        with ThreadPoolExecutor(_MAX_THREADS) as pool:
            for item in items:
                if (self.threads == 1 or is_single) and not ordered:
                    yield function(item)
                    continue
                ordered.append(pool.submit(function, item))
                running.add(ordered[-1])
                while len(running) >= self.threads:
                    running = wait(running, return_when=FIRST_COMPLETED).not_done
                while ordered and (ordered[0].done() or len(ordered) > _READ_AHEAD * self.threads):
                    yield ordered.popleft().result()
            while ordered:
                yield ordered.popleft().result()

    def spread(
        self, task: Callable[[Shared, Item, "Run"], Answer], shared: Shared, items: Sequence[Item]
    ) -> Generator[Answer, None, None]:
        """Like `map`, for a `shard_task` that other workers may take part in.

        The task is a pure function of `shared` and its item, since a lost shard is redone elsewhere. Close the
        generator to drop the remaining shards.
        """
        return self.map(lambda item: task(shared, item, self), items)
