"""Submitting a job: one route for each analysis in the registry."""

import contextlib
from dataclasses import replace
from typing import Any

import msgspec
from flask import Response, request
from werkzeug.exceptions import NotFound, TooManyRequests

from lotwise.analysis import AnyAnalysis
from lotwise.errors import InputError
from lotwise.tables.options import ColumnOptions
from schemas.options import pick
from schemas.submissions import JobExtras
from service import operations
from service.access import owner
from service.resources import resources
from service.routes.blueprint import Blueprint
from service.routes.jobs import job_response, waited_for
from service.submissions import Submission, no_such_dataset, submission_of
from workers.registry import ANALYSES
from workers.store.chunks import GoneError
from workers.store.connection import now_ms
from workers.store.inputs import Request, new_id, submit_job
from workers.store.jobs import JobRecord, idempotency_key
from workers.webhooks.addresses import checked_addresses, parse_webhook

blueprint = Blueprint("analyses", __name__, url_prefix="/v1/analyses", description="Start a job.")


def _add_route(analysis: AnyAnalysis) -> None:
    @blueprint.route(f"/{analysis.kind}", methods=["POST"], endpoint=analysis.kind)
    @blueprint.doc(**operations.submit_job(analysis))
    def submit() -> Response:
        with submission_of(analysis.options, JobExtras) as submission:
            job = _new_job(analysis, submission)
            job = _replayed(job) or _accept(analysis, job, submission)
        del submission  # the upload need not stay in memory while the caller waits
        job = waited_for(job)
        has_waited = job.has_ended and "wait" in request.headers.get("Prefer", "")
        return job_response(job, 200 if has_waited else 202, Location=job.public().urls["self"])


for _analysis in ANALYSES.values():
    _add_route(_analysis)


def _new_job(analysis: AnyAnalysis, submission: Submission) -> JobRecord:
    extras = pick(JobExtras, submission.given)
    given_key = request.headers.get("Idempotency-Key")
    return JobRecord(
        id=new_id(),
        owner=owner(),
        kind=analysis.kind,
        created_at=now_ms(),
        retention=resources().settings.retention_ms,
        metadata=extras.metadata_json.decode(),
        webhook=extras.webhook,
        dataset=submission.dataset,
        idempotency=idempotency_key(owner(), given_key) if given_key else None,
        fingerprint=submission.fingerprint(analysis.kind) if given_key else None,
    )


def _replayed(job: JobRecord) -> JobRecord | None:
    earlier = resources().jobs.get_by_idempotency(job.idempotency) if job.idempotency else None
    if earlier and earlier.fingerprint != job.fingerprint:
        raise InputError("this Idempotency-Key was used for a different request", field="Idempotency-Key")
    return earlier


def _accept(analysis: AnyAnalysis, job: JobRecord, submission: Submission) -> JobRecord:
    if job.webhook is not None:
        with contextlib.suppress(OSError):  # a name that does not resolve now may at delivery, and is checked then
            checked_addresses(parse_webhook(job.webhook), resources().settings.allowed_receivers)
    options = pick(analysis.options, _with_model(submission.given))
    upload = submission.read()
    analysis.check(upload.table, options)
    job = replace(job, cells=upload.table.numbers.size)
    stored = Request(msgspec.to_builtins(options), pick(ColumnOptions, submission.given))
    match submit_job(resources().store, job, stored, upload):
        case "accepted":
            resources().broker.announce_job(job.id)
            return job
        case "queue_full":
            raise TooManyRequests("The queue is full. Try again shortly.", retry_after=5)
        case "no_dataset":
            raise no_such_dataset(str(job.dataset))
    if earlier := _replayed(job):
        return earlier
    raise NotFound("The job for this Idempotency-Key was just deleted.")


def _with_model(given: dict[str, Any]) -> dict[str, Any]:
    """Put a job's model in place of its id. The new job then keeps its own copy."""
    if not isinstance(job_id := given.get("model"), str):
        return given
    outputs = resources().outputs
    with contextlib.suppress(GoneError):
        if outputs.is_archived_for(job_id, owner()):
            return given | {"model": msgspec.json.decode(outputs.archived_json(job_id, "model"))}
    raise InputError(f"there is no job {job_id!r} that has succeeded and made a model", field="model")
