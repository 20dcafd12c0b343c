"""JSON responses, and every error as RFC 9457 problem details."""

import logging
from collections.abc import Iterator
from typing import Any

import marshmallow as ma
from flask import Flask, Response
from redis import RedisError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.http import HTTP_STATUS_CODES

from lotwise.errors import InputError, TooLargeError
from lotwise.packing import to_json
from schemas.problems import Cause, Problem
from service.resources import resources
from workers.store.chunks import GoneError
from workers.store.room import StoreFullError

PROBLEM_JSON = "application/problem+json"

log = logging.getLogger(__name__)


def json_response(value: object, status: int = 200, **headers: str) -> Response:
    return Response(to_json(value), status, headers, mimetype="application/json")


def _problem(status: int, detail: str, causes: list[Cause] | None = None, headers: Any = None) -> Response:
    # A lone surrogate, which JSON can spell, has no UTF-8 form.
    detail = detail.encode(errors="replace").decode()
    problem = Problem("about:blank", HTTP_STATUS_CODES[status], status, detail, causes or [])
    return Response(to_json(problem), status, headers, mimetype=PROBLEM_JSON)


def _causes(messages: Any, path: tuple[str, ...] = ()) -> Iterator[Cause]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _causes(inner, path if name == ma.exceptions.SCHEMA else (*path, str(name)))
    else:
        yield from (Cause(str(message), ".".join(path) or None) for message in messages)


def _invalid(error: ma.ValidationError) -> Response:
    causes = list(_causes(error.normalized_messages()))[:20]  # type: ignore[no-untyped-call]
    return _problem(422, " ".join(f"{c.field}: {c.detail}" if c.field else c.detail for c in causes), causes)


def _bad_input(error: InputError) -> Response:
    cause = Cause(str(error), error.field, error.line, error.column)
    return _problem(413 if isinstance(error, TooLargeError) else 422, str(error), [cause])


def _too_large(_: RequestEntityTooLarge) -> Response:
    limit = resources().capacity.bytes
    return _bad_input(TooLargeError(f"the request is over the limit of {limit:,} bytes, or has too many parts"))


def _refused(error: HTTPException) -> Response:
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return _problem(error.code or 500, error.description or "", headers=headers)


def _store_away(error: RedisError) -> Response:
    log.warning("Redis does not answer", extra={"facts": {"exception": type(error).__name__}})
    return _problem(503, "The store is not available. Try again shortly.", headers={"Retry-After": "2"})


def _fault(error: Exception) -> Response:
    log.error("a request met a fault in Lotwise", exc_info=error)
    return _problem(500, "The request met a fault in Lotwise. The log has the details.")


def handle_errors(app: Flask) -> None:
    app.register_error_handler(ma.ValidationError, _invalid)
    app.register_error_handler(InputError, _bad_input)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(RedisError, _store_away)
    app.register_error_handler(StoreFullError, lambda error: _problem(503, str(error), headers={"Retry-After": "30"}))
    app.register_error_handler(GoneError, lambda _: _problem(404, "It does not exist, or no longer does."))
    app.register_error_handler(Exception, _fault)
