"""What jobs work on: a stored dataset, or a table that came with the job and goes when it ends."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec

from lotwise.packing import pack, to_json, unpack
from lotwise.tables.options import ColumnOptions
from lotwise.tables.roles import assign_roles
from lotwise.tables.table import Table
from schemas.datasets import Dataset, Provenance
from workers.store.chunks import Draft, read_value
from workers.store.connection import FORMAT, Store, key, moment, now_ms
from workers.store.jobs import Acceptance, JobRecord, Jobs
from workers.store.room import NEW_WORK_SHARE, need_room


@dataclass(frozen=True)
class Upload:
    table: Table
    provenance: Provenance


@dataclass(frozen=True)
class Request:
    options: dict[str, Any]  # the analysis's, with every default filled in
    columns: ColumnOptions  # for a stored dataset; an upload has had them applied


def new_id() -> str:
    return secrets.token_hex(12)


def _draft(store: Store, name: str) -> Draft:
    make_room = partial(need_room, store, NEW_WORK_SHARE)
    make_room(0)
    return Draft(store, name, make_room)


def submit_job(store: Store, job: JobRecord, request: Request, upload: Upload) -> Acceptance:
    with _draft(store, key("input", job.id)) as draft:
        draft.add("request", pack(request))
        if not job.dataset:
            draft.add("upload", pack(upload))
        return Jobs(store).accept(job, draft.tail)


def read_job_input(store: Store, job: JobRecord) -> tuple[Request, Upload]:
    request = unpack(read_value(store, key("input", job.id), "request"), Request)
    if job.dataset:
        return request, Datasets(store).read(job.dataset, request.columns)
    return request, unpack(read_value(store, key("input", job.id), "upload"), Upload)


class Datasets:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, owner: str, upload: Upload) -> Dataset:
        table, at, retention = upload.table, now_ms(), self._store.settings.retention_ms
        expiry = at + retention if retention else 0
        dataset = Dataset(new_id(), len(table), table.columns, table.notes, upload.provenance.files, moment(at), None)
        with _draft(self._store, key("dataset", dataset.id)) as draft:
            draft.add("upload", pack(upload))
            draft.add("description", to_json(dataset))
            chunks = draft.tail | {"format": b"%d" % FORMAT}
            self._store.call("datasets.commit", chunks, id=dataset.id, owner=owner, expiry=expiry)
        return replace(dataset, expires_at=moment(expiry) if expiry else None)

    def belongs_to(self, dataset_id: str, owner: str) -> bool:
        return bool(self._store.redis.hget(key("dataset", dataset_id), "owner") == owner.encode())

    def describe(self, dataset_id: str) -> Dataset:
        dataset = msgspec.json.decode(read_value(self._store, key("dataset", dataset_id), "description"), type=Dataset)
        expiry = self._store.redis.pexpiretime(key("dataset", dataset_id))
        return replace(dataset, expires_at=moment(expiry) if expiry > 0 else None)

    def read(self, dataset_id: str, columns: ColumnOptions) -> Upload:
        upload = unpack(read_value(self._store, key("dataset", dataset_id), "upload"), Upload)
        if columns == ColumnOptions():
            return upload
        options = upload.provenance.options | {"for_this_job": msgspec.to_builtins(columns)}
        return Upload(assign_roles(upload.table, columns), replace(upload.provenance, options=options))

    def delete(self, dataset_id: str) -> bool:
        """False while an unfinished job uses it."""
        return bool(self._store.call("datasets.delete", id=dataset_id))
