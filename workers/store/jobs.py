"""The job record, which is the truth about a job. Each change to it is one atomic step in jobs.lua."""

import hashlib
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import msgspec

from schemas.jobs import Delivery, Job, JobError, Status
from workers.store.connection import FORMAT, Store, key, moment, now_ms

Acceptance = Literal["accepted", "repeated", "queue_full", "no_dataset"]
_CRASHED = JobError("crashed", "The job's worker stopped three times while running it, perhaps for lack of memory.")
_SCAN = 200


@dataclass(frozen=True)
class Contents:
    """What a job that succeeded has stored."""

    lists: dict[str, list[int]]  # the number of items in each chunk
    files: list[str]
    has_model: bool


@dataclass(frozen=True, kw_only=True)
class JobRecord:
    """Times are milliseconds since 1970. `metadata`, `error` and `contents` are JSON."""

    id: str
    owner: str
    kind: str
    created_at: int
    retention: int
    format: int = FORMAT
    metadata: str = "{}"
    dataset: str | None = None
    idempotency: str | None = None  # the Redis key of the caller's Idempotency-Key
    fingerprint: str | None = None  # of the request that used that key
    cells: int = 0
    status: Status = "queued"
    attempt: int = 0
    progress: float = 0.0
    started_at: int = 0
    completed_at: int = 0
    expires_at: int = 0
    error: str | None = None
    contents: str | None = None
    webhook: str | None = None
    event: str | None = None  # the webhook's id
    delivery: Literal["pending", "delivered", "failed"] = "pending"
    deliveries: int = 0
    delivery_error: str = ""

    @property
    def has_ended(self) -> bool:
        return self.status not in ("queued", "running")

    @cached_property
    def stored(self) -> Contents | None:
        return msgspec.json.decode(self.contents, type=Contents) if self.contents else None

    def public(self) -> Job:
        urls = {"self": f"/v1/jobs/{self.id}"}
        if stored := self.stored:
            parts = ["result", "report", "record", *["model"] * stored.has_model, *stored.lists]
            urls |= {part: f"{urls['self']}/{part}" for part in parts}
            urls |= {name: f"{urls['self']}/files/{name}" for name in stored.files}
        delivery = Delivery(self.webhook or "", self.delivery, self.deliveries, self.delivery_error or None)
        return Job(
            id=self.id,
            kind=self.kind,
            status=self.status,
            progress=self.progress,
            error=msgspec.json.decode(self.error, type=JobError) if self.error else None,
            metadata=msgspec.json.decode(self.metadata),
            webhook=delivery if self.webhook else None,
            created_at=moment(self.created_at),
            started_at=moment(self.started_at) if self.started_at else None,
            completed_at=moment(self.completed_at) if self.completed_at else None,
            expires_at=moment(self.expires_at) if self.expires_at else None,
            urls=urls,
        )


class Claim(NamedTuple):
    job: JobRecord
    running: int  # jobs, this one included, on all workers
    workers: int


def _record(fields: Mapping[bytes, bytes]) -> JobRecord:
    texts = {name.decode(): value.decode() for name, value in fields.items()}
    return msgspec.convert(texts, JobRecord, strict=False)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def idempotency_key(owner: str, given: str) -> str:
    return key("idempotency", owner, hashlib.sha256(given.encode()).hexdigest())


class Jobs:
    """A method that takes a claimed job acts only while that attempt is the current one."""

    def __init__(self, store: Store) -> None:
        self._store, self._redis, self._settings = store, store.redis, store.settings

    def get(self, job_id: str) -> JobRecord | None:
        fields = self._redis.hgetall(key("job", job_id))
        return _record(fields) if fields else None

    def get_by_idempotency(self, idempotency: str) -> JobRecord | None:
        job_id = self._redis.get(idempotency)
        return self.get(job_id.decode()) if job_id else None

    def wait(self, job: JobRecord, seconds: float) -> JobRecord | None:
        """The job once it has ended, or as it is after `seconds`. None if it was deleted meanwhile."""
        deadline = time.monotonic() + seconds
        latest: JobRecord | None = job
        while latest and not latest.has_ended and (left := deadline - time.monotonic()) > 0:
            self._redis.xread({key("ended", job.id): 0}, block=int(min(left, 1) * 1000) + 1)
            latest = self.get(job.id)
        return latest

    def newest_first(self, owner: str, before: int | None) -> Iterator[tuple[int, JobRecord]]:
        """An owner's jobs, each with its place in the order of acceptance."""
        index = key("jobs", owner)
        while page := self._redis.zrevrangebyscore(index, f"({before}" if before else "+inf", 0, 0, _SCAN, True, int):
            reads = self._redis.pipeline(transaction=False)
            for job_id, _ in page:
                reads.hgetall(key("job", job_id.decode()))
            for (job_id, before), fields in zip(page, reads.execute(), strict=True):
                if fields:
                    yield before or 0, _record(fields)
                else:
                    self._redis.zrem(index, job_id)  # it has expired

    def accept(self, job: JobRecord, chunks: Mapping[str, bytes]) -> Acceptance:
        fields = {name: str(value) for name, value in msgspec.to_builtins(job).items() if value is not None}
        answer = self._store.call("jobs.accept", chunks, job=fields, max_queued=self._settings.max_queued)
        acceptance: Acceptance = answer.decode()
        assert acceptance in get_args(Acceptance)
        return acceptance

    def claim(self, job_id: str | None) -> Claim | None:
        """Start an attempt at a queued job, or with no id at the long job that has waited longest."""
        answer = self._store.call("jobs.claim", id=job_id, at=now_ms(), lease=self._settings.lease_ms)
        if not answer:
            return None
        fields, running, workers = answer
        return Claim(_record(dict(zip(fields[::2], fields[1::2], strict=True))), running, workers)

    def renew(self, job: JobRecord, progress: float) -> bool:
        lease, share = self._settings.lease_ms, f"{min(progress, 0.99):.3f}"
        return bool(self._store.call("jobs.renew", id=job.id, attempt=job.attempt, lease=lease, progress=share))

    def give_back(self, job: JobRecord, *, long: bool) -> None:
        """Queue it again, without counting a crash."""
        self._store.call("jobs.give_back", id=job.id, attempt=job.attempt, long=long)

    def succeed(self, job: JobRecord, contents: Contents, chunks: Mapping[str, bytes], at: int) -> bool:
        stored = _json(contents)
        return bool(self._store.call("jobs.succeed", chunks, id=job.id, attempt=job.attempt, contents=stored, at=at))

    def fail(self, job: JobRecord, error: JobError) -> bool:
        return bool(self._store.call("jobs.fail", id=job.id, attempt=job.attempt, error=_json(error), at=now_ms()))

    def cancel(self, job_id: str) -> None:
        self._store.call("jobs.cancel", id=job_id, at=now_ms())

    def delete(self, job_id: str, owner: str) -> None:
        self._store.call("jobs.delete", id=job_id, owner=owner, at=now_ms())

    def expire_leases(self) -> list[str]:
        return _ids(self._store.call("jobs.expire_leases", error=_json(_CRASHED), at=now_ms()))

    def with_lost_messages(self, queue: str) -> list[str]:
        return _ids(self._store.call("jobs.lost_messages", queue=queue))

    def count_waiting(self) -> int:
        return int(self._redis.zcard(key("waiting")))

    def redeliver(self, job_id: str) -> None:
        self._store.call("jobs.redeliver", id=job_id)

    def take_webhooks(self, sending: list[str]) -> list[str]:
        return _ids(self._store.call("jobs.take_webhooks", sending=sending, lease=self._settings.lease_ms))

    def record_delivery(self, job_id: str, error: str | None, retry_in_ms: int | None) -> None:
        self._store.call("jobs.record_delivery", id=job_id, error=error, retry_in=retry_in_ms)


def _ids(answer: list[bytes]) -> list[str]:
    return [job_id.decode() for job_id in answer]
