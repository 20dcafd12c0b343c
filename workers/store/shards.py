"""Boards, on which a job offers its shards to other workers. The rules are in shards.lua."""

from functools import partial

import zstandard

from workers.store.chunks import Draft, compress, read_value
from workers.store.connection import Store, key
from workers.store.room import NEW_WORK_SHARE, need_room

_WINDOW = 256  # shards handed out beyond the last one collected, which bounds the answers in store
_LAPSE_MS = 60_000


def find_board(store: Store, worker: str) -> str | None:
    name = store.call("shards.find", worker=worker)
    return str(name.decode()) if name else None


class Board:
    def __init__(self, store: Store, name: str, *, helping: bool) -> None:
        self._store, self._key, self._name, self._helping = store, key("board", name), name, helping
        self._held: set[int] = set()
        self.is_gone = False

    def open(self, worker: str, count: int, work: dict[str, bytes]) -> None:
        with Draft(self._store, self._key, partial(need_room, self._store, NEW_WORK_SHARE)) as draft:
            for name, value in work.items():
                draft.add(name, value)
            self._store.call(
                "shards.open", draft.tail, board=self._name, worker=worker, count=count, window=_WINDOW, lapse=_LAPSE_MS
            )

    def read(self, name: str) -> bytearray:
        return read_value(self._store, self._key, name)

    def take(self) -> int | None:
        lease = self._store.settings.lease_ms
        shard: int | None = self._store.call("shards.take", board=self._name, lease=lease, helping=self._helping)
        if shard is not None:
            self._held.add(shard)
        return shard

    def holds(self, shard: int) -> bool:
        return shard in self._held

    def renew(self) -> bool:
        """Keep the shards that this process holds, and its own board. False once the board is gone."""
        lease, lapse = self._store.settings.lease_ms, None if self._helping else _LAPSE_MS
        held = [*self._held]
        self.is_gone = not self._store.call("shards.renew", board=self._name, shards=held, lease=lease, lapse=lapse)
        return not self.is_gone

    def answer(self, shard: int, answer: bytes | None) -> None:
        """Hand in a shard. The board's own job keeps its answers to itself, and passes None."""
        chunks = {}
        if answer is not None:
            chunks[f"answer/{shard}"] = compress(answer)
            need_room(self._store, NEW_WORK_SHARE, len(chunks[f"answer/{shard}"]))
        self._store.call("shards.answer", chunks, board=self._name, shard=shard)
        self._held.discard(shard)

    def collect(self, shard: int) -> bytes | None:
        answer = self._store.call("shards.collect", board=self._name, shard=shard)
        return zstandard.decompress(answer) if answer else None

    def withdraw(self) -> None:
        """Invite no more helpers."""
        self._store.redis.srem(key("boards"), self._name)

    def close(self) -> None:
        self._store.redis.unlink(self._key, f"{self._key}:leases")
