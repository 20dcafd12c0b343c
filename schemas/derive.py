"""A marshmallow schema for any of our dataclasses, so that a field's type, default and help are written once."""

import dataclasses
import functools
import operator
import types
import typing
from datetime import datetime
from typing import Any, Literal, get_args, get_origin

import marshmallow as ma
import msgspec
from marshmallow import fields

from lotwise.conditions import value_text
from lotwise.errors import InputError

_LIMIT_KEYWORDS = {
    "at_least": "minimum",
    "above": "exclusiveMinimum",
    "at_most": "maximum",
    "below": "exclusiveMaximum",
}
_WHOLE_NUMBERS = range(-(2**62), 2**62)  # with room for arithmetic in 64 bits


class Text(fields.String):
    """Also takes a number or a boolean, since the class 1 and the item 17 are named "1" and "17"."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if isinstance(value, bool | float):
            return value_text(value)
        return super()._deserialize(str(value) if isinstance(value, int) else value, *args, **kwargs)


class Whole(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        whole = super()._deserialize(value, *args, **kwargs)
        if isinstance(value, float) and value != whole:
            raise self.make_error("invalid")
        if whole not in _WHOLE_NUMBERS:
            raise self.make_error("too_large")
        return whole


class Several(fields.List[Any]):
    def _deserialize(self, *args: Any, **kwargs: Any) -> Any:
        return tuple(super()._deserialize(*args, **kwargs))


class AnyOf(fields.Raw):
    def __init__(self, choices: list[Any], **settings: Any) -> None:
        super().__init__(**settings)
        self.annotation = functools.reduce(operator.or_, choices)
        self.choices = [_field(choice) for choice in choices]

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Any:
        try:
            return msgspec.convert(value, self.annotation)
        except msgspec.ValidationError as error:
            raise ma.ValidationError(f"{error}.") from None


def _field(annotation: Any, **settings: Any) -> fields.Field[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        choices = [choice for choice in arguments if choice is not types.NoneType]
        settings["allow_none"] = len(choices) < len(arguments)
        return _field(choices[0], **settings) if len(choices) == 1 else AnyOf(choices, **settings)
    if origin is Literal:
        return _field(type(arguments[0]), validate=ma.validate.OneOf(arguments), **settings)
    if origin in (list, tuple):
        return (fields.List if origin is list else Several)(_field(arguments[0]), **settings)
    if origin is dict:
        return fields.Dict(fields.String(), _field(arguments[1]), **settings)
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return fields.Nested(schema_of(annotation), **settings)
    if annotation is Any:
        settings["allow_none"] = True
        return fields.Raw(**settings)
    plain = {bool: fields.Boolean, int: Whole, float: fields.Float, str: Text, datetime: fields.DateTime}
    return typing.cast(fields.Field[Any], plain[annotation](**settings))


def fields_of(*shapes: type) -> dict[str, fields.Field[Any]]:
    """The fields of one or more dataclasses. Ranges are only documented here: `Options` checks them."""
    made = {}
    for shape in shapes:
        for field in dataclasses.fields(shape):
            metadata = {_LIMIT_KEYWORDS[name]: limit for name, limit in field.metadata.get("limits", {}).items()}
            if "description" in field.metadata:
                metadata["description"] = field.metadata["description"]
            if field.default not in (dataclasses.MISSING, None, ()):
                metadata["default"] = msgspec.to_builtins(field.default)
            required = field.default is field.default_factory is dataclasses.MISSING
            made[field.name] = _field(field.type, required=required, metadata=metadata)
    return made


@functools.cache
def schema_of(shape: type) -> type[ma.Schema]:
    """A schema that loads instances of a dataclass, and refuses unknown fields."""

    @ma.post_load
    def build(_schema: ma.Schema, values: dict[str, Any], **_: Any) -> Any:
        try:
            return shape(**values)
        except InputError as error:
            raise ma.ValidationError(str(error), error.field or ma.exceptions.SCHEMA) from None

    return type(f"{shape.__name__}Schema", (ma.Schema,), {**fields_of(shape), "build": build})
