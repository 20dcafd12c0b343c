"""Options as callers send them: one flat object, or a query string."""

import dataclasses
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import marshmallow as ma
import msgspec
from marshmallow import fields

from lotwise.errors import InputError
from schemas.derive import AnyOf, fields_of

Shape = TypeVar("Shape")


@cache
def flat_schema(*shapes: type) -> ma.Schema:
    """One schema for the fields of several options classes. It loads a dictionary of what was given."""
    return ma.Schema.from_dict(dict(fields_of(*shapes)), name=f"{shapes[0].__name__}Schema")()


def pick(shape: type[Shape], given: Mapping[str, Any]) -> Shape:
    """An options class, filled with its share of what `flat_schema` loaded."""
    return shape(**{name: given[name] for name in names_of(shape) if name in given})


def names_of(shape: type) -> list[str]:
    return [field.name for field in dataclasses.fields(shape)]


def is_structured(field: fields.Field[Any]) -> bool:
    """Whether a query has to give this field as JSON."""
    inner = field.inner if isinstance(field, fields.List) else field
    return isinstance(inner, fields.List | fields.Dict | fields.Nested)


def from_query(query: Iterable[tuple[str, list[str]]], schema: ma.Schema) -> dict[str, Any]:
    """Query parameters as JSON would give them. A list is repeated, comma-separated or JSON."""
    given: dict[str, Any] = {}
    for name, texts in query:
        field, text = schema.fields.get(name), texts[0]
        is_list = isinstance(field, fields.List)
        if len(texts) > 1 and not is_list:
            raise InputError(f"{name} is given more than once", field=name)
        if len(texts) > 1:
            given[name] = texts
        elif (field and is_structured(field)) or (isinstance(field, fields.List | AnyOf) and text[:1] in ("[", "{")):
            given[name] = from_json_text(text, name)
        else:
            given[name] = (text.split(",") if text else []) if is_list else text
    return given


def from_json_text(text: str | bytes, name: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} must be JSON: {error}", field=name) from None
