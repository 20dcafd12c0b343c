"""The OpenAPI document. It is built on first use, since that takes longer than the rest of start-up."""

from functools import cache
from importlib.metadata import version
from typing import Any

import marshmallow as ma
import msgspec
from apispec.ext.marshmallow import MarshmallowPlugin, OpenAPIConverter, SchemaResolver
from flask import Flask
from flask_smorest import Api, Blueprint

from schemas.derive import AnyOf, schema_of
from schemas.jobs import JobEvent
from schemas.options import is_structured
from schemas.problems import Problem
from service.operations import DATA_FORMS, Document
from service.responses import PROBLEM_JSON


class _Converter(OpenAPIConverter):  # type: ignore[misc]
    def init_attribute_functions(self) -> None:
        super().init_attribute_functions()
        self.attribute_functions.append(self._any_of)

    def _any_of(self, field: ma.fields.Field[Any], **_: Any) -> Document:
        if not isinstance(field, AnyOf):
            return {}
        return {"anyOf": [*map(self.field2property, field.choices), *[{"type": "null"}] * field.allow_none]}

    def _field2parameter(self, field: ma.fields.Field[Any], *, name: str, location: str) -> Document:
        """In a query, what has structure is JSON text. Nothing is required, since the body may give it."""
        parameter: Document = super()._field2parameter(field, name=name, location=location)
        if is_structured(field) or isinstance(field, AnyOf):
            description = f"{parameter.get('description', '')} As JSON text."
            return {"in": location, "name": name, "description": description, "schema": {"type": "string"}}
        return parameter | {"required": False}


class _Plugin(MarshmallowPlugin):  # type: ignore[misc]
    Converter, Resolver = _Converter, SchemaResolver


def _name_of(schema: Any) -> str:
    return str((schema if isinstance(schema, type) else type(schema)).__name__).removesuffix("Schema")


@cache
def openapi_document(app: Flask) -> Document:
    documented = Flask("service")
    documented.config.update(API_TITLE="Lotwise", API_VERSION=version("lotwise"), OPENAPI_VERSION="3.1.0")
    api = Api(documented, spec_kwargs={"marshmallow_plugin": _Plugin(_name_of), "security": [{}, {"key": []}]})
    api.DEFAULT_ERROR_RESPONSE_NAME = None
    components = api.spec.components
    components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    components.schema("JobEvent", schema=schema_of(JobEvent))
    for name, form in DATA_FORMS.items():
        components.schema(name, form)
    problem = {PROBLEM_JSON: {"schema": schema_of(Problem)}}
    components.response("Problem", {"description": "What went wrong, and in which field or line.", "content": problem})
    for blueprint in app.blueprints.values():
        if isinstance(blueprint, Blueprint):
            api.register_blueprint(blueprint)

    document: Document = msgspec.json.decode(msgspec.json.encode(api.spec.to_dict()))
    for rule in documented.url_map.iter_rules():
        path = document["paths"].get(rule.rule.replace("<", "{").replace(">", "}"), {})
        for method in path.keys() & {method.lower() for method in rule.methods or ()}:
            path[method].setdefault("operationId", rule.endpoint.partition(".")[2])
            path[method]["responses"]["default"] = {"$ref": "#/components/responses/Problem"}
    event = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/JobEvent"}}}}
    webhook = {"requestBody": event, "responses": {"2XX": {"description": "Received. Anything else is retried."}}}
    return document | {"webhooks": {"job_ended": {"post": webhook}}}
