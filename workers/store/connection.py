"""The connection to Redis, its scripts, and the checks that make it fit to hold accepted jobs."""

import logging
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from redis import Redis
from redis.backoff import ConstantBackoff
from redis.commands.core import Script
from redis.retry import Retry

from workers.settings import Settings

FORMAT = 1  # of all stored data. A change needs a migration, and tests/stored/ keeps a sample of each format.
_TIMEOUT_SECONDS = 4
_RETRY_SECONDS = 0.25

log = logging.getLogger(__name__)


class UnfitStoreError(Exception):
    """This Redis could lose accepted jobs, or holds data that this release cannot read."""


class Store:
    """A `patient` store waits out a restart of Redis. The API's is not, so that it can answer 503 at once."""

    def __init__(self, settings: Settings, *, patient: bool = False) -> None:
        assert settings.redis_url
        self.settings = settings
        self.redis: Any = Redis.from_url(
            settings.redis_url,
            protocol=2,
            max_connections=1024,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS / 2,
            retry=Retry(ConstantBackoff(_RETRY_SECONDS), int(30 / _RETRY_SECONDS) if patient else 0),
        )

    def call(self, action: str, chunks: Mapping[str, bytes] | None = None, /, **values: object) -> Any:
        """Run one atomic step: `jobs.claim` is `actions.claim` in jobs.lua."""
        script, _, name = action.partition(".")
        given = msgspec.json.encode({key: value for key, value in values.items() if value is not None})
        flat = [part for field in (chunks or {}).items() for part in field]
        return _script(script)(args=[name, given, *flat], client=self.redis)

    def memory_share(self, more: int = 0) -> float:
        """How full Redis would be with `more` bytes."""
        memory = self.redis.info("memory")
        return float((memory["used_memory"] + more) / memory["maxmemory"]) if memory["maxmemory"] else 0.0

    def check_fitness(self) -> None:
        facts = self.redis.info()
        if int(str(facts["redis_version"]).partition(".")[0]) < 7:
            raise UnfitStoreError(f"Redis 7 or later is needed, and this is {facts['redis_version']}")
        if facts["maxmemory_policy"] != "noeviction":
            raise UnfitStoreError("this Redis may evict jobs: set its maxmemory-policy to noeviction")
        if not facts["aof_enabled"]:
            log.warning("this Redis loses jobs when it restarts: set appendonly yes and appendfsync always")
        if (stored := self.keep_first("format", str(FORMAT))) != str(FORMAT):
            raise UnfitStoreError(f"the stored data has format {stored}, and this release reads format {FORMAT}")

    def keep_first(self, name: str, value: str) -> str:
        """The value stored under a name, which is `value` if there was none."""
        kept = self.redis.get(key(name)) or self.redis.set(key(name), value, nx=True, get=True)
        return str(kept.decode()) if kept else value


@cache
def _script(name: str) -> Script:
    folder = files("workers.store")
    parts = [(folder / "prelude.lua").read_bytes(), (folder / f"{name}.lua").read_bytes()]
    return Script(None, b"\n".join([*parts, b"return actions[ARGV[1]](cjson.decode(ARGV[2]))"]))  # type: ignore[arg-type]


def key(*parts: object) -> str:
    return ":".join(["lotwise", *map(str, parts)])


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
