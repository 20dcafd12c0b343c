"""The OpenAPI document and its page. The page's scripts are served from here, as factories have no CDN."""

from importlib.resources import files

from flask import Blueprint, Response, current_app, redirect
from werkzeug import Response as BaseResponse

from service.openapi import openapi_document
from service.responses import json_response

blueprint = Blueprint(
    "docs", __name__, static_folder=str(files("flask_swagger_ui") / "dist"), static_url_path="/docs/assets"
)

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Lotwise API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/assets/swagger-ui.css">
<div id="api"></div>
<script src="docs/assets/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({url: "openapi.json", dom_id: "#api", validatorUrl: null, defaultModelsExpandDepth: 0})</script>
</html>
"""
_POLICY = "default-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'none'"


@blueprint.get("/")
def get_home() -> BaseResponse:
    return redirect("docs")


@blueprint.get("/docs")
def get_docs() -> Response:
    return Response(_PAGE, headers={"Content-Security-Policy": _POLICY}, mimetype="text/html")


@blueprint.get("/openapi.json")
def get_openapi() -> Response:
    return json_response(openapi_document(current_app))
