"""The OpenAPI operations that derive from the registry, and the pieces that routes share."""

import dataclasses
import functools
import operator
from typing import Any

from lotwise.analysis import AnyAnalysis
from lotwise.tables.options import TableOptions
from schemas.derive import schema_of
from schemas.jobs import Job, Paging
from schemas.options import flat_schema
from schemas.submissions import JobExtras
from workers.registry import ANALYSES

Document = dict[str, Any]

NDJSON = "application/x-ndjson"
BYTES = {"type": "string", "format": "binary"}
FILE_TYPES = {".svg": "image/svg+xml", ".png": "image/png", ".csv": "text/csv"}
FILE_TYPES |= dict.fromkeys([".dat", ".cxt"], "text/plain")
# The first type is for client generators, which know few others.
_FILE_CONTENT = {media: {"schema": BYTES} for media in ["application/octet-stream", *FILE_TYPES.values()]}
GET_FILE = {"responses": {"200": {"description": "OK", "content": _FILE_CONTENT}}}
PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": "`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).",
    "schema": {"type": "string"},
    "example": "wait=60",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat of the request gets the first job. A different request with this key gets a 422.",
    "schema": {"type": "string"},
}
_CELL = {"type": ["string", "number", "boolean", "null"]}


def _array(items: Document) -> Document:
    return {"type": "array", "items": items}


def _object(required: Document, optional: Document | None = None) -> Document:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


DATA_FORMS = {
    "DataRecord": {"type": "object", "additionalProperties": _CELL},
    "DataRows": _object({"columns": _array({"type": "string"}), "rows": _array(_array(_CELL))}),
    "DataTransactions": _object({"transactions": _array(_array({"type": ["string", "integer"]}))}),
    "DataReference": _object({"dataset": {"type": "string"}}),
}


def _any_of(shapes: list[type]) -> Any:
    return functools.reduce(operator.or_, shapes)


def _job_with(name: str, result: Any) -> type:
    return dataclasses.make_dataclass(name, [("result", result | None)], bases=(Job,), frozen=True)


_RESULTS: list[type] = [analysis.result for analysis in ANALYSES.values()]
JOB_WITH_RESULT = _job_with("JobWithResult", _any_of(_RESULTS))
ANY_RESULT = {"anyOf": [schema_of(result) for result in _RESULTS]}


def query_parameters(*shapes: type) -> list[Document]:
    return [{"in": "query", "schema": flat_schema(*shapes)}]


def _request_body(options: tuple[type, ...], extras: Document) -> Document:
    record, *others = ({"$ref": f"#/components/schemas/{name}"} for name in DATA_FORMS)
    data = {"anyOf": [_array(record), *others]}
    json_text = {"type": "string", "description": "JSON text, as in the JSON form."}
    parts = {"limits": BYTES, "options": json_text} | {name: {"type": "string"} for name in extras}
    return {
        "required": True,
        "description": "A file as the body with options in the query, or multipart, or JSON.",
        "content": {
            "application/octet-stream": {"schema": BYTES},
            "multipart/form-data": {"schema": _object({"file": _array(BYTES)}, parts)},
            "application/json": {"schema": _object({"data": data}, {"options": flat_schema(*options)} | extras)},
        },
    }


def upload_dataset() -> Document:
    return {"parameters": query_parameters(TableOptions), "requestBody": _request_body((TableOptions,), {})}


def submit_job(analysis: AnyAnalysis) -> Document:
    job = {"application/json": {"schema": schema_of(_job_with(f"{analysis.kind.title()}Job", analysis.result))}}
    location = {"Location": {"description": "Where to poll the job.", "schema": {"type": "string"}}}
    extras = {"webhook": {"type": "string"}, "metadata": {"type": "object"}}
    return {
        "operationId": f"submit_{analysis.kind}",
        "summary": analysis.question,
        "parameters": [PREFER, _IDEMPOTENCY_KEY, *query_parameters(analysis.options, JobExtras, TableOptions)],
        "requestBody": _request_body((analysis.options, TableOptions), extras),
        "responses": {
            "200": {"description": "The job ended within the wait.", "content": job, "headers": location},
            "202": {"description": "The job is stored, and will end.", "content": job, "headers": location},
        },
    }


def get_list(name: str) -> Document:
    items = list(dict.fromkeys(analysis.lists[name] for analysis in ANALYSES.values() if name in analysis.lists))
    fields = [("items", list[_any_of(items)]), ("total", int), ("next_page_token", str | None)]  # type: ignore[misc]
    page = dataclasses.make_dataclass(f"{name.title()}Page", fields)
    text = {"schema": {"type": "string"}}
    content = {"application/json": {"schema": schema_of(page)}, NDJSON: text, "text/csv": text}
    return {
        "summary": f"The result's {name}: a page of JSON, or all of them as NDJSON or CSV",
        "parameters": query_parameters(Paging),
        "responses": {"200": {"description": "OK", "content": content}},
    }
