"""The peak memory of a service's processes while something runs."""

import contextlib
import threading
from collections.abc import Iterator

import psutil

from tests.service.stack import Service


@contextlib.contextmanager
def peaks(service: Service, word: str = "") -> Iterator[dict[str, float]]:
    """Sampled every 50 ms, in megabytes: the `largest` resident size of a process, and their proportional `total`."""
    found, done, processes = {"largest": 0.0, "total": 0.0}, threading.Event(), service.processes(word)

    def sample(whole: bool) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            found["largest"] = max(found["largest"], *(each.memory_info().rss / 2**20 for each in processes))
            if whole:
                found["total"] = max(found["total"], sum(each.memory_full_info().pss for each in processes) / 2**20)

    def watch() -> None:
        ticks = 0
        while not done.wait(0.05):
            ticks += 1
            sample(whole=ticks % 40 == 0)  # the total is slow to read

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield found
    finally:
        done.set()
        watcher.join()
        sample(whole=True)
