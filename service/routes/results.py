"""What a job that succeeded has to show."""

from pathlib import PurePath
from typing import Any, Literal

import msgspec
from flask import Response, request
from werkzeug.exceptions import Conflict, NotFound

from lotwise.exports import csv_pieces, ndjson_lines
from schemas.derive import schema_of
from schemas.jobs import Paging
from schemas.records import AuditRecord
from service import operations
from service.access import owner
from service.origin import with_origin
from service.resources import resources
from service.responses import json_response
from service.routes.blueprint import Blueprint
from service.routes.jobs import own_job, paging
from workers.registry import ANALYSES
from workers.store.jobs import Contents, JobRecord

blueprint = Blueprint("results", __name__, url_prefix="/v1/jobs", description="Fetch what a job found.")


def _succeeded(job_id: str) -> tuple[JobRecord, Contents]:
    job = own_job(job_id)
    if job.stored is None:
        error = job.public().error
        raise Conflict(f"The job failed: {error.detail}" if error else f"The job is {job.status}, so it has no result.")
    return job, job.stored


def _result_and_exhibit(job: JobRecord) -> tuple[Any, Any]:
    outputs, analysis = resources().outputs, ANALYSES[job.kind]
    return msgspec.json.decode(outputs.result_json(job), type=analysis.result), outputs.exhibit(job, analysis)


def _archived(job_id: str, name: Literal["record", "model"]) -> Response:
    if not resources().outputs.is_archived_for(job_id, owner()):
        _succeeded(job_id)
    return Response(resources().outputs.archived_json(job_id, name), mimetype="application/json")


@blueprint.route("/<job_id>/result")
@blueprint.response(200, operations.ANY_RESULT)
def get_result(job_id: str) -> Response:
    """The result's summary. 409 until the job has succeeded"""
    return Response(resources().outputs.result_json(_succeeded(job_id)[0]), mimetype="application/json")


@blueprint.route("/<job_id>/record")
@blueprint.response(200, schema_of(AuditRecord))
def get_record(job_id: str) -> Response:
    """The audit record, which stays after the job has expired"""
    return _archived(job_id, "record")


@blueprint.route("/<job_id>/model")
@blueprint.response(200, {"type": "object"})
def get_model(job_id: str) -> Response:
    """The model that `apply` takes, which stays after the job has expired"""
    return _archived(job_id, "model")


@blueprint.route("/<job_id>/report")
@blueprint.response(200, {"type": "string"}, content_type="text/html")
def get_report(job_id: str) -> Response:
    """A report for people, as one self-contained page"""
    job, _ = _succeeded(job_id)
    report = ANALYSES[job.kind].report(*_result_and_exhibit(job))
    return Response(with_origin(report, resources().outputs.archived_json(job.id, "record")), mimetype="text/html")


@blueprint.route("/<job_id>/files/<name>")
@blueprint.doc(**operations.GET_FILE)
def get_file(job_id: str, name: str) -> Response:
    """A picture or an export that the job's `urls` lists"""
    job, contents = _succeeded(job_id)
    if name not in contents.files:
        raise NotFound(f"This job's files are: {', '.join(contents.files) or 'none'}.")
    content = ANALYSES[job.kind].files[name](*_result_and_exhibit(job))
    return Response(content, mimetype=operations.FILE_TYPES[PurePath(name).suffix])


def _add_list_route(name: str) -> None:
    @blueprint.route(f"/<job_id>/{name}", endpoint=f"list_{name}")
    @blueprint.doc(**operations.get_list(name))
    def get_list(job_id: str) -> Response:
        job, contents = _succeeded(job_id)
        if name not in contents.lists:
            raise NotFound(f"This job's lists are: {', '.join(contents.lists) or 'none'}.")
        query, start = paging(Paging)
        total = sum(contents.lists[name])
        media_type = request.accept_mimetypes.best_match(["application/json", operations.NDJSON, "text/csv"])
        if media_type in (operations.NDJSON, "text/csv"):
            batches = resources().outputs.batches(job, name, 0, total)
            pieces = csv_pieces(batches) if media_type == "text/csv" else map(ndjson_lines, batches)
            return Response(pieces, mimetype=media_type)
        stop = start + query.page_size
        lines = b"".join(map(ndjson_lines, resources().outputs.batches(job, name, start, stop)))
        items = msgspec.Raw(b"[" + b",".join(lines.splitlines()) + b"]")
        return json_response({"items": items, "total": total, "next_page_token": str(stop) if stop < total else None})


for _name in dict.fromkeys(name for analysis in ANALYSES.values() for name in analysis.lists):
    _add_list_route(_name)
