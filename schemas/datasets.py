"""Stored data as clients see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from lotwise.options import described
from lotwise.tables.table import Column


@dataclass(frozen=True)
class InputFile:
    name: str | None
    size: int = described("Bytes, as uploaded.")
    sha256: str = described("Of the file as uploaded. For the JSON form, of its `data` without white space.")


@dataclass(frozen=True)
class Provenance:
    """Where a table came from."""

    files: list[InputFile]
    options: dict[str, Any] = described("The options that it was read with.")


@dataclass(frozen=True)
class Dataset:
    id: str
    rows: int
    columns: list[Column]
    notes: list[str] = described("What the reader skipped or assumed.")
    files: list[InputFile] = described("What was uploaded.")
    created_at: datetime = described("When it was uploaded.")
    expires_at: datetime | None = described("When it will be erased, unless a job uses it before.")
