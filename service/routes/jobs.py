"""Listing, polling, stopping and erasing jobs."""

import itertools
import re
from typing import TypeVar, cast

import msgspec
from flask import Response, request
from werkzeug.exceptions import Conflict, NotFound

from lotwise.errors import InputError
from schemas.derive import schema_of
from schemas.jobs import Job, JobFilter, JobPage, Paging
from schemas.options import flat_schema, from_query
from service import operations
from service.access import owner
from service.resources import resources
from service.responses import json_response
from service.routes.blueprint import Blueprint
from workers.store.jobs import JobRecord

MAX_WAIT_SECONDS = 60
Query = TypeVar("Query", bound=Paging)

blueprint = Blueprint("jobs", __name__, url_prefix="/v1/jobs", description="Follow and manage jobs.")


def _found(job: JobRecord | None) -> JobRecord:
    if job is None or job.owner != owner():
        raise NotFound("There is no such job. It may have expired.")
    return job


def own_job(job_id: str) -> JobRecord:
    return _found(resources().jobs.get(job_id))


def waited_for(job: JobRecord) -> JobRecord:
    """Honour `Prefer: wait=N`, unless too many callers are waiting already."""
    wish = re.search(r'\bwait\s*=\s*"?([0-9]+)', request.headers.get("Prefer", ""))
    if not wish or job.has_ended or not resources().long_polls.acquire(blocking=False):
        return job
    try:
        return _found(resources().jobs.wait(job, min(float(wish[1]), MAX_WAIT_SECONDS)))
    finally:
        resources().long_polls.release()


def job_response(job: JobRecord, status: int = 200, **headers: str) -> Response:
    result = msgspec.Raw(resources().outputs.result_json(job)) if job.status == "succeeded" else None
    return json_response(vars(job.public()) | {"result": result}, status, **headers)


def paging(shape: type[Query]) -> tuple[Query, int]:
    """The query, and the number in its page token: 0 for the first page."""
    schema = flat_schema(cast(type, shape))
    query = shape(**schema.load(from_query(request.args.lists(), schema)))
    if not re.fullmatch(r"[0-9]{0,15}", query.page_token or ""):
        raise InputError("page_token must be the `next_page_token` of a page", field="page_token")
    return query, int(query.page_token or 0)


@blueprint.route("")
@blueprint.doc(parameters=operations.query_parameters(JobFilter))
@blueprint.response(200, schema_of(JobPage))
def list_jobs() -> Response:
    """List your jobs, newest first"""
    query, before = paging(JobFilter)
    wanted = (
        (place, job)
        for place, job in resources().jobs.newest_first(owner(), before)
        if query.status in (None, job.status) and query.kind in (None, job.kind)
    )
    page = list(itertools.islice(wanted, query.page_size))
    token = str(page[-1][0]) if next(wanted, None) else None
    return json_response(JobPage([job.public() for _, job in page], token))


@blueprint.route("/<job_id>")
@blueprint.doc(parameters=[operations.PREFER])
@blueprint.response(200, schema_of(operations.JOB_WITH_RESULT))
def get_job(job_id: str) -> Response:
    """Poll a job, with its result once it has succeeded"""
    return job_response(waited_for(own_job(job_id)))


@blueprint.route("/<job_id>", methods=["DELETE"])
@blueprint.response(204)
def delete_job(job_id: str) -> Response:
    """Stop a job and erase it, with its audit record and model"""
    if not resources().outputs.is_archived_for(job_id, owner()):
        own_job(job_id)
    resources().jobs.delete(job_id, owner())
    return Response(status=204)


@blueprint.route("/<job_id>/cancel", methods=["POST"])
@blueprint.response(200, schema_of(Job))
def cancel_job(job_id: str) -> Response:
    """Stop a job. One that has ended stays as it is"""
    resources().jobs.cancel(own_job(job_id).id)
    return json_response(own_job(job_id).public())


@blueprint.route("/<job_id>/redeliver", methods=["POST"])
@blueprint.response(202, schema_of(Job))
def redeliver_webhook(job_id: str) -> Response:
    """Send a job's webhook again, with the same id"""
    if not own_job(job_id).event:
        raise Conflict("Only a job that has a webhook, and has ended, can send it again.")
    resources().jobs.redeliver(job_id)
    return json_response(own_job(job_id).public(), 202)
