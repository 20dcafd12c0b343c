"""Options are frozen dataclasses. A field holds its default, help and range, and the API derives from it."""

import dataclasses
import operator
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin

from lotwise.errors import InputError

Value = TypeVar("Value")

_RANGES = {
    "at_least": (operator.ge, "at least"),
    "above": (operator.gt, "above"),
    "at_most": (operator.le, "at most"),
    "below": (operator.lt, "below"),
}


def option(default: Value, description: str, **limits: float) -> Value:
    """Declare an option. `limits` takes `at_least`, `above`, `at_most` and `below`."""
    metadata = {"description": description, "limits": limits}
    return dataclasses.field(default=default, metadata=metadata)


def described(description: str) -> Any:
    """Declare a field without a default: a required option, or a field of a result."""
    return dataclasses.field(metadata={"description": description})


def choices_of(annotation: Any) -> tuple[Any, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for inner in get_args(annotation) for choice in choices_of(inner))


@dataclass(frozen=True, kw_only=True)
class Options:
    """Checks ranges and choices on construction. Subclasses add the checks that span several options."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if value is None or value is field.default:
                continue
            for name, limit in field.metadata.get("limits", {}).items():
                holds, words = _RANGES[name]
                if not holds(value, limit):
                    raise InputError(f"{field.name} must be {words} {limit}, not {value}", field=field.name)
            choices = choices_of(field.type)
            for item in value if isinstance(value, tuple | list) else [value]:
                if choices and isinstance(item, str) and item not in choices:
                    message = f"{field.name} must be one of {', '.join(choices)}, not {item!r}"
                    raise InputError(message, field=field.name)


@dataclass(frozen=True, kw_only=True)
class AnalysisOptions(Options):
    """The options that every analysis takes."""

    seed: int = option(0, "Seeds every random choice.", at_least=0, at_most=2**32 - 1)
    time_limit: float = option(
        3600.0,
        "Seconds of wall clock. Then a search returns what it has, and any other job fails.",
        above=0,
        at_most=30 * 86400,
    )
