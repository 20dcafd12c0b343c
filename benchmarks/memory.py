"""The peak memory of a service's processes while something runs."""

import contextlib
import threading
from collections.abc import Iterator

import psutil

from tests.service.stack import Service


@contextlib.contextmanager
def peaks(service: Service, word: str = "", every: float = 0.05) -> Iterator[dict[str, float]]:
    """In megabytes: the `largest` resident size of a process, sampled, and their proportional `total` at the end."""
    found, done, processes = {"largest": 0.0, "total": 0.0}, threading.Event(), service.processes(word)

    def watch() -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            while True:
                found["largest"] = max(found["largest"], *(each.memory_info().rss / 2**20 for each in processes))
                if done.wait(every):
                    break
            found["total"] = sum(each.memory_full_info().pss for each in processes) / 2**20

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield found
    finally:
        done.set()
        watcher.join()
