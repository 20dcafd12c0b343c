"""Large values as compressed chunks in a hash, since one huge write would stall every heartbeat.

Chunk `i` of the value `name` is the field `name/i`.
"""

import itertools
from collections.abc import Callable, Iterator

import zstandard

from workers.settings import MEGABYTE
from workers.store.connection import Store

CHUNK_BYTES = 4 * MEGABYTE
_DRAFT_SECONDS = 900


class GoneError(Exception):
    """What was being read has been deleted, or has expired."""


class Draft:
    """Chunks on their way into a hash.

    They lapse unless a script commits them, so a crash leaves nothing behind. The last few stay in `tail` and
    travel with that script, so a small value costs no write of its own. `make_room` is called before each write.
    """

    def __init__(self, store: Store, key: str, make_room: Callable[[int], None]) -> None:
        self._store, self._key, self._make_room = store, key, make_room
        self.tail: dict[str, bytes] = {}

    def add(self, name: str, value: bytes) -> None:
        for field, chunk in chunks_of(name, value):
            self.add_chunk(field, chunk)

    def add_chunk(self, field: str, chunk: bytes) -> None:
        self.tail[field] = chunk
        if (size := sum(map(len, self.tail.values()))) >= MEGABYTE:
            self._make_room(size)
            self._store.redis.pipeline().hset(self._key, mapping=self.tail).expire(self._key, _DRAFT_SECONDS).execute()
            self.tail = {}

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, error_type: type | None, *_: object) -> None:
        # A key without a time to live was committed, even though the reply was lost.
        if error_type and 0 < self._store.redis.ttl(self._key) <= _DRAFT_SECONDS:
            self._store.redis.unlink(self._key)


def compress(data: bytes | memoryview) -> bytes:
    return zstandard.compress(data, 1)


def chunks_of(name: str, value: bytes) -> Iterator[tuple[str, bytes]]:
    """The last chunk is the first that is not full, and may be empty."""
    for index in range(len(value) // CHUNK_BYTES + 1):
        yield f"{name}/{index}", compress(memoryview(value)[index * CHUNK_BYTES : (index + 1) * CHUNK_BYTES])


def read_chunk(store: Store, key: str, field: str) -> bytes:
    chunk = store.redis.hget(key, field)
    if chunk is None:
        raise GoneError(key)
    return zstandard.decompress(chunk)


def read_value(store: Store, key: str, name: str) -> bytearray:
    value = bytearray()
    for index in itertools.count():
        value += read_chunk(store, key, f"{name}/{index}")
        if len(value) < (index + 1) * CHUNK_BYTES:
            break
    return value
