"""One attempt at a job, from its claim to its end."""

import logging
import math
import platform
import time
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from redis import RedisError

from lotwise.analysis import Outcome
from lotwise.errors import InputError, StoppedError
from lotwise.packing import to_json
from schemas.jobs import JobError
from schemas.records import AuditRecord
from workers.heartbeat import BEAT_SECONDS, Stopwatch, heartbeat
from workers.host import Host
from workers.registry import ANALYSES
from workers.spreading import SpreadingRun
from workers.store.chunks import Draft, chunks_of
from workers.store.connection import FORMAT, key, moment, now_ms
from workers.store.inputs import Request, Upload, read_job_input
from workers.store.jobs import Claim
from workers.store.outputs import write_outcome
from workers.store.room import RESULTS_SHARE, StoreFullError, need_room
from workers.store.slots import Slot, live_workers

SHORT_CPU_SECONDS = 0.5  # after this a job needs a slot
SHORT_CELLS = 2_000_000  # and a table of this size needs one from the start
_THREADED_CELLS = 20_000  # threads slow a small job down, so it gets them only at its first heartbeat
_OVERTIME_SECONDS = 60  # for storing what a search found by its time limit
_ROOM_SECONDS = 60  # to wait for a full store to clear

log = logging.getLogger(__name__)


class Attempt:
    def __init__(self, host: Host, claim: Claim, slot: Slot) -> None:
        self._host, self._job, self._slot = host, claim.job, slot
        self._threads = host.settings.threads_among(slot.busy or math.ceil(claim.running / max(claim.workers, 1)))
        self._run = SpreadingRun(host, self._threads if claim.job.cells >= _THREADED_CELLS else 1, claim.workers)
        self._clock = Stopwatch()
        self._time_limit = math.inf

    def execute(self) -> None:
        if self._job.cells >= SHORT_CELLS and not self._keep_slot():
            return
        with heartbeat(self._run, self._may_go_on):
            try:
                self._analyse()
            except RedisError:
                log.warning("Redis is away; the job will run again", extra={"facts": {"job": self._job.id}})
            except Exception as error:
                if not self._run.canceled:
                    self._fail(self._explain(error))

    def _analyse(self) -> None:
        job, store = self._job, self._host.store
        request, upload = read_job_input(store, job)
        analysis = ANALYSES[job.kind]
        options = msgspec.convert(request.options, analysis.options)
        self._time_limit = options.time_limit
        outcome = analysis(upload.table, options, self._run)
        with Draft(store, key("draft", job.id, job.attempt), self._wait_for_room) as draft:
            contents = write_outcome(draft, outcome, self._run)
            at = now_ms()
            archive = dict(chunks_of("record", to_json(self._record(request, upload, outcome, at))))
            if outcome.model is not None:
                archive.update(chunks_of("model", to_json(outcome.model)))
            if self._host.jobs.succeed(job, contents, draft.tail | archive, at):
                self._log("job succeeded")

    def _record(self, request: Request, upload: Upload, outcome: Outcome[Any, Any], at: int) -> AuditRecord:
        job = self._job.public()
        return AuditRecord(
            format=FORMAT,
            job=job.id,
            kind=job.kind,
            metadata=job.metadata,
            dataset=self._job.dataset,
            input=upload.provenance,
            rows=len(upload.table),
            columns=upload.table.columns,
            notes=upload.table.notes,
            options=request.options,
            seed=request.options["seed"],
            versions=versions(),
            created_at=job.created_at,
            started_at=job.started_at,
            completed_at=moment(at),
            result=outcome.result,
        )

    def _wait_for_room(self, size: int) -> None:
        deadline = time.monotonic() + _ROOM_SECONDS
        while self._host.store.memory_share(size) > RESULTS_SHARE and time.monotonic() < deadline:
            self._run.time_is_up()  # raises on a cancel
            time.sleep(BEAT_SECONDS)
        need_room(self._host.store, RESULTS_SHARE, size)

    def _may_go_on(self) -> bool:
        host, run = self._host, self._run
        run.check_clock()
        if host.is_out_of_memory():
            self._fail(self._explain(MemoryError()))
        elif self._clock.wall > self._time_limit + _OVERTIME_SECONDS:
            self._fail(self._explain(StoppedError()))
        elif host.draining.value:
            host.jobs.give_back(self._job, long=self._slot.busy > 0)
        elif (self._slot.busy or self._clock.cpu > SHORT_CPU_SECONDS) and self._keep_slot():
            self._threads, run.workers = host.settings.threads_among(self._slot.busy), len(live_workers(host.store))
        run.threads = self._threads
        for board in [*run.boards]:
            board.renew()
        return host.jobs.renew(self._job, run.progress)

    def _keep_slot(self) -> bool:
        """Hold a slot, or else put the job among those that wait for one."""
        if held := self._slot.hold():
            return held
        self._host.jobs.give_back(self._job, long=True)
        self._log("job waits for a slot")
        return False

    def _explain(self, error: Exception) -> JobError:
        match error:
            case InputError():
                return JobError("invalid_input", str(error), error.field, error.column)
            case StoppedError():
                return JobError("time_limit", f"The job did not end within {self._time_limit:g} s.", "time_limit")
            case MemoryError():
                return JobError("out_of_memory", f"The job needs more than the {self._host.memory_mb} MB it may use.")
            case StoreFullError():
                return JobError("storage_full", f"The result does not fit. {error}")
        log.error("a job met a fault in Lotwise", exc_info=error, extra={"facts": {"job": self._job.id}})
        return JobError("internal", "The job met a fault in Lotwise. The worker's log has the details.")

    def _fail(self, error: JobError) -> None:
        if self._host.jobs.fail(self._job, error):
            self._log("job failed", code=error.code)

    def _log(self, message: str, **facts: object) -> None:
        job, seconds = self._job, round(self._clock.wall, 3)
        facts |= {"job": job.id, "kind": job.kind, "attempt": job.attempt, "seconds": seconds}
        log.info(message, extra={"facts": facts})


@cache
def versions() -> dict[str, str]:
    packages = ["lotwise", "numba", "numpy", "pandas", "pyarrow", "scipy"]
    return {"python": platform.python_version()} | {package: version(package) for package in packages}
