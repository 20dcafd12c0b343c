"""A model from its JSON, and new data made ready for it."""

from typing import Any

import msgspec

from lotwise.classifiers.model import ClassifierModel, with_absent_items
from lotwise.errors import InputError
from lotwise.lots.model import SubgroupsModel
from lotwise.tables.options import ColumnOptions
from lotwise.tables.roles import assign_roles
from lotwise.tables.table import Table
from lotwise.tables.text.quantities import unit_of
from lotwise.tables.wording import listed

Model = SubgroupsModel | ClassifierModel

_KINDS: dict[str, type[Model]] = {"subgroups": SubgroupsModel, "classifier": ClassifierModel}
_FORMAT = 1
_ADVICE = "send it as a finished subgroups or classifier job exported it"


def parse_model(given: dict[str, Any] | str) -> Model:
    if isinstance(given, str):
        raise InputError(f"the model is text, not a JSON object; {_ADVICE}", field="model")
    kind = given.get("kind")
    if not isinstance(kind, str) or kind not in _KINDS:
        raise InputError(f"the model's kind must be {' or '.join(_KINDS)}; {_ADVICE}", field="model")
    if given.get("format") != _FORMAT:
        message = f"the model's format is {given.get('format')!r}, and this version reads format {_FORMAT}"
        raise InputError(message, field="model")
    try:
        return msgspec.convert(given, _KINDS[kind])
    except msgspec.ValidationError as error:
        raise InputError(f"the model is not valid: {error}", field="model") from error


def ready_for(model: Model, table: Table) -> Table:
    """The table with each column as the model reads it. A few new parts give the reader too little to guess from."""
    conditions = model.conditions()
    table = with_absent_items(table, conditions)
    needed = list(dict.fromkeys(condition.column for condition in conditions))
    limited = model.limited_tests() if isinstance(model, SubgroupsModel) else []
    read = [name for name in dict.fromkeys(needed + limited) if name in table]
    if missing := [name for name in needed or ([] if read else limited) if name not in table]:
        have = listed([column.name for column in table.columns])
        message = f"the model needs columns that the data lacks: {listed(missing)}; the data has {have}"
        raise InputError(message, field="model", column=missing[0])
    _check_roles(table, set(read))
    _check_units(table, model.units)
    numeric = {condition.column for condition in conditions if not isinstance(condition.value, str)} | set(limited)
    return _as_numbers(table, [name for name in read if name in numeric and table.column(name).type == "text"])


def _check_roles(table: Table, read: set[str]) -> None:
    for option, names in table.options.named_columns().items():
        if option != "test_columns" and (clashing := [name for name in names if name in read]):
            message = f"the model reads {clashing[0]!r} as a test, so {option} can't name it"
            raise InputError(message, field=option, column=clashing[0])


def _check_units(table: Table, units: dict[str, str]) -> None:
    for name, expected in units.items():
        unit = table.column(name).unit if name in table else None
        if unit and unit_of(unit) != unit_of(expected):
            message = f"column {name!r} is in {unit}, but the model was made in {expected}; convert the readings"
            raise InputError(message, field="model", column=name)


def _as_numbers(table: Table, texts: list[str]) -> Table:
    if not texts:
        return table
    table = assign_roles(table, ColumnOptions(test_columns=(*table.options.test_columns, *texts)))
    for name in texts:
        if table.column(name).type == "text":
            found = listed(table.categories(name).levels)
            raise InputError(f"the model needs numbers in column {name!r}, which holds text: {found}", column=name)
    return table
