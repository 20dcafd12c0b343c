"""Live workers, and their slots for long work.

A worker has more processes than slots. A job that outruns the short budget must hold a slot to go on, so the
spare processes are always free for small jobs.
"""

import secrets

from workers.store.connection import Store, key

_LAPSE_MS = 4000


def announce_worker(store: Store, worker: str) -> None:
    store.call("slots.announce", worker=worker, lapse=_LAPSE_MS)


def retire_worker(store: Store, worker: str) -> None:
    store.redis.zrem(key("workers"), worker)


def live_workers(store: Store) -> list[str]:
    return [name.decode() for name in store.call("slots.live_workers")]


def count_free_slots(store: Store, worker: str) -> int:
    return int(store.call("slots.count_free", worker=worker, capacity=store.settings.slots))


class Slot:
    """One process's hold on a slot. It lapses unless `hold` is called again soon."""

    def __init__(self, store: Store, worker: str) -> None:
        self._store, self._worker, self._holder = store, worker, secrets.token_hex(8)
        self.busy = 0  # the worker's slots in use, this one included; 0 while it is not held

    def hold(self) -> bool:
        names = {"worker": self._worker, "holder": self._holder}
        busy = self._store.call("slots.hold", capacity=self._store.settings.slots, lapse=_LAPSE_MS, **names)
        self.busy = busy or self.busy  # a holder that was late keeps going, rather than lose its work
        return self.busy > 0

    def __enter__(self) -> "Slot":
        return self

    def __exit__(self, *_: object) -> None:
        if self.busy:
            self._store.redis.zrem(key("slots", self._worker), self._holder)
