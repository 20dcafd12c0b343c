"""What a file says about a column besides its readings: a name, a unit and limits."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats
from lotwise.tables.fields import Field
from lotwise.tables.text.marks import doubtful_mark
from lotwise.tables.text.quantities import Quantity, Unit, known_unit, quantity, unit_of
from lotwise.tables.vocabulary import MISSING_NUMBER, OVER_RANGE

_UNIT_IN_NAME = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")
NO_LIMIT = 1e30  # testers write a limit this far out when there is none


class Heading(NamedTuple):
    """Each part is text as written, or empty."""

    name: str
    unit: str = ""
    lower: str = ""
    upper: str = ""
    is_test: bool = False  # the file says so, whatever the name suggests

    @property
    def is_measured(self) -> bool:
        return bool(self.unit or self.lower or self.upper)


def unit_in_name(name: str) -> str | None:
    """
    >>> unit_in_name("RDSON (mOhm)"), unit_in_name("VTH [max]")
    ('mOhm', None)
    """
    match = _UNIT_IN_NAME.search(name) if name.endswith((")", "]")) else None
    return match[1] if match and known_unit(match[1]) else None


def with_limits(field: Field, heading: Heading, marks: str) -> Field:
    """The field with the heading's limits, in the unit of its readings. `marks` are the decimal marks in use."""
    if not isinstance(field.values, np.ndarray):
        return field
    name, notes = field.column.name, list(field.notes)
    lower, upper = (_limit(text, heading, marks, notes) for text in (heading.lower, heading.upper))
    written = [limit.unit for limit in (lower, upper) if limit and limit.unit]
    unit = unit_of(field.column.unit) if field.column.unit else _implied_unit(lower, upper, marks, field.values)
    low, high = (limit and limit.value(unit, marks) for limit in (lower, upper))
    if not all(map(unit.matches, written)):
        notes.append(f"The limits of {name} were left out: they are not in {unit.text}, as its readings are.")
        low = high = None
    if low is not None and high is not None and low > high:
        notes.append(f"The limits of {name} were left out: the lower, {low:g}, is above the upper, {high:g}.")
        low = high = None
    column = replace(field.column, unit=field.column.unit or unit.text or None, lower=low, upper=high)
    return replace(field, column=column, notes=tuple(notes))


def _limit(text: str, heading: Heading, marks: str, notes: list[str]) -> Quantity | None:
    if not text or text.lower().lstrip("+-") in MISSING_NUMBER | OVER_RANGE | {""}:
        return None
    limit = quantity(text, heading.unit)
    if limit is None:
        notes.append(f"A limit of {heading.name} was left out: {text!r} is not a number.")
        return None
    if limit.doubt == "," and not marks:
        raise doubtful_mark(text, heading.name)
    if limit.unit is None and heading.unit:
        limit = limit._replace(unit=unit_of(heading.unit))
    return limit if abs(limit.number) < NO_LIMIT else None


def _implied_unit(lower: Quantity | None, upper: Quantity | None, marks: str, readings: Floats) -> Unit:
    """The unit of bare readings under limits like 50mOhm: the base unit, unless they fit only with the prefix."""
    written = [limit.unit for limit in (lower, upper) if limit and limit.unit]
    base = Unit(0, max((unit.base for unit in written), default=""))
    if not any(unit.power for unit in written):
        return base

    def inside(unit: Unit) -> int:
        low, high = lower.value(unit, marks) if lower else -np.inf, upper.value(unit, marks) if upper else np.inf
        return int(np.count_nonzero((readings >= low) & (readings <= high)))

    prefixed = max((Unit(unit.power, base.base) for unit in written), key=inside)
    return prefixed if inside(prefixed) > 2 * inside(base) else base
