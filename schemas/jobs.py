"""A job as clients and webhook receivers see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from lotwise.options import Options, described, option

Status = Literal["queued", "running", "succeeded", "failed", "canceled"]
ErrorCode = Literal["invalid_input", "time_limit", "out_of_memory", "storage_full", "crashed", "internal"]


@dataclass(frozen=True)
class JobError:
    code: ErrorCode
    detail: str
    field: str | None = None
    column: str | None = None


@dataclass(frozen=True)
class Delivery:
    url: str
    status: Literal["pending", "delivered", "failed"]
    attempts: int
    last_error: str | None


@dataclass(frozen=True)
class Job:
    id: str
    kind: str
    status: Status
    progress: float = described("From 0 to 1.")
    error: JobError | None = described("Why it failed.")
    metadata: dict[str, Any] = described("The caller's own, unchanged.")
    webhook: Delivery | None = described("How the webhook fares.")
    created_at: datetime = described("When it was accepted.")
    started_at: datetime | None = described("When its last attempt began.")
    completed_at: datetime | None = described("When it ended.")
    expires_at: datetime | None = described("When it will be erased, once it has ended.")
    urls: dict[str, str] = described("Paths by name: `self`, then `result`, `report`, each list and each file.")


@dataclass(frozen=True)
class JobPage:
    items: list[Job]
    next_page_token: str | None


@dataclass(frozen=True)
class JobEvent:
    """The body of a webhook."""

    type: Literal["job.succeeded", "job.failed", "job.canceled"]
    timestamp: datetime
    data: Job


@dataclass(frozen=True, kw_only=True)
class Paging(Options):
    page_size: int = option(100, "Items on a page.", at_least=1, at_most=10_000)
    page_token: str | None = option(None, "The previous page's `next_page_token`.")


@dataclass(frozen=True, kw_only=True)
class JobFilter(Paging):
    status: Status | None = option(None, "Only jobs in this state.")
    kind: str | None = option(None, "Only jobs of this analysis.")
