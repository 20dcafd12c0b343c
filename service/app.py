"""The Flask app."""

import logging
import time

from flask import Flask, Response, g, request

from service.access import guard_request
from service.resources import Resources
from service.responses import handle_errors
from service.routes import analyses, datasets, docs, health, jobs, results
from workers.settings import MEGABYTE, Settings

# Reports and pictures hold users' text. Should any of it ever get through as markup, it still cannot run or load.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"

log = logging.getLogger(__name__)


def create_app(settings: Settings) -> Flask:
    app = Flask("service", static_folder=None)
    app.extensions["lotwise"] = shared = Resources(settings)
    # The margin is for multipart's framing. It also lets a body without a length be seen to pass the limit.
    app.config.update(MAX_CONTENT_LENGTH=shared.capacity.bytes + MEGABYTE, MAX_FORM_MEMORY_SIZE=64 * MEGABYTE)
    for routes in (analyses, datasets, jobs, results, health, docs):
        app.register_blueprint(routes.blueprint)
    app.before_request(lambda: setattr(g, "started", time.perf_counter()))
    app.before_request(guard_request)
    app.after_request(_finish)
    handle_errors(app)
    return app


def _finish(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    if request.path.startswith("/v1/"):
        # The query is left out: it may hold limits, or a webhook URL with a token.
        facts = {"method": request.method, "path": request.path, "status": response.status_code}
        facts |= {"location": response.location, "ms": round((time.perf_counter() - g.started) * 1000, 1)}
        log.info("request", extra={"facts": facts})
    return response
