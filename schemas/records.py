"""The audit record: what an auditor needs to check or repeat a job."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from lotwise.options import described
from lotwise.tables.table import Column
from schemas.datasets import Provenance


@dataclass(frozen=True)
class AuditRecord:
    format: int
    job: str
    kind: str
    metadata: dict[str, Any]
    dataset: str | None
    input: Provenance
    rows: int
    columns: list[Column] = described("How each column was read, and why it has its role.")
    notes: list[str] = described("What the reader skipped or assumed.")
    options: dict[str, Any] = described("Every option of the analysis, defaults included.")
    seed: int = described("The seed of every random choice.")
    versions: dict[str, str] = described("Of Lotwise, Python and the numerical libraries.")
    created_at: datetime = described("When the job was accepted.")
    started_at: datetime | None = described("When its last attempt began.")
    completed_at: datetime = described("When it ended.")
    result: dict[str, Any] = described("The job's result.")
