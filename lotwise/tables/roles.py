"""The caller's word on the columns, laid over the reader's guesses.

A table remembers the options that it was given and the guesses that they replaced. So a stored dataset takes further
options just as if it had been uploaded with them.
"""

import dataclasses
import difflib
from dataclasses import replace

import numpy as np
import pyarrow as pa

from lotwise.errors import InputError
from lotwise.tables.fields import Field, as_text, field_of, text_field, with_columns
from lotwise.tables.options import ColumnOptions, TableOptions
from lotwise.tables.retests import mark_retests
from lotwise.tables.table import Categories, Column, Role, Table
from lotwise.tables.text.cells import fields_of_texts
from lotwise.tables.text.headings import Heading
from lotwise.tables.wording import listed

_ROLES: dict[str, Role] = {
    "id_column": "id",
    "label": "label",
    "label_items": "ignored",
    "context_columns": "context",
    "test_columns": "test",
    "ignore": "ignored",
}
_FROM_ITEMS = "it is made from label_items"


def assign_roles(table: Table, options: ColumnOptions) -> Table:
    """Give columns the roles and limits that `options` names, and mark the retests."""
    options = _merged(table.options, options)
    if options == table.options != ColumnOptions():
        return table
    table = _as_guessed(table)
    wanted = _wanted(table, options)
    overridden = {name: table.column(name) for name in wanted}
    table = _changed(table, wanted)
    if options.label_items:
        table = _with_label_from_items(table, options.label_items)
    return mark_retests(replace(table, options=options, overridden=overridden))


def _wanted(table: Table, options: ColumnOptions) -> dict[str, Column]:
    """The columns that the options change. An id or a label that gives way to another becomes context."""
    wanted: dict[str, Column] = {}
    for option, names in options.named_columns().items():
        role, reason = _ROLES[option], f"the option {option} says so"
        for name in names:
            wanted[name] = _suited(table, replace(_column(table, name, option), role=role, reason=reason))
        for rival in table.with_role(role) if names and role in ("id", "label") else []:
            wanted.setdefault(rival.name, replace(rival, role="context"))
    for name, limits in (options.limits or {}).items():
        column = wanted.get(name) or _column(table, name, "limits")
        if column.type in ("text", "item"):
            raise InputError(f"column {name!r} holds no numbers, so it can't have limits", field="limits", column=name)
        kind = "number" if column.type == "boolean" else column.type  # as it is when the file gives the limits
        wanted[name] = replace(column, type=kind, lower=limits.lower, upper=limits.upper)
    return wanted


def _merged(stored: ColumnOptions, given: ColumnOptions) -> ColumnOptions:
    """The given options, and the stored ones that they leave unset, less the columns that they give another role."""
    taken = {name for names in given.named_columns().values() for name in names}
    merged = {}
    for field in dataclasses.fields(ColumnOptions):
        old, new = getattr(stored, field.name), getattr(given, field.name)
        if isinstance(old, tuple):
            old = tuple(name for name in old if name not in taken)
        elif field.name in _ROLES and old in taken:
            old = None
        merged[field.name] = old if new in (None, ()) else new
    if given.label is not None or given.label_items:
        merged |= {"label": given.label, "label_items": given.label_items}
    if stored.limits and given.limits:
        merged["limits"] = stored.limits | given.limits
    return ColumnOptions(**merged)


def _as_guessed(table: Table) -> Table:
    if table.options.label_items:
        table = with_columns(table, [column for column in table.columns if column.reason != _FROM_ITEMS], {})
    return _changed(table, table.overridden)


def _column(table: Table, name: str, option: str) -> Column:
    if name in table:
        return table.column(name)
    names = {column.name.lower(): column.name for column in table.columns}
    close = difflib.get_close_matches(name.lower()[:100], list(names)[:2000], n=1)
    hint = f"did you mean {names[close[0]]!r}?" if close else f"its columns are {listed(list(names.values()))}"
    raise InputError(f"{option} names {name!r}, which the data doesn't have; {hint}", field=option, column=name)


def _suited(table: Table, column: Column) -> Column:
    """The column with the type that suits its new role: ids are text, and a label keeps its own spelling."""
    kind, is_spelled = column.type, column.name in table.spelled
    if kind == "item":
        return column
    if column.role == "id" or (column.role == "label" and is_spelled and kind != "boolean"):
        kind = "text"
    elif column.role == "test":
        if kind == "text" and table.column(column.name).role != "test":
            kind = _parsed(table.categories(column.name)).column.type
        kind = "number" if kind == "time" else kind
    elif kind == "boolean" and not is_spelled:
        kind = "number"
    return replace(column, type=kind)


def _parsed(text: Categories) -> Field:
    return fields_of_texts([pa.array(text.tolist(), pa.string())], [Heading("", is_test=True)], TableOptions())[0]


def _changed(table: Table, wanted: dict[str, Column]) -> Table:
    """The table with these columns in place of their namesakes, and their values moved to or from text to match."""
    if not wanted:
        return table
    moved: dict[str, Field] = {}
    for name, column in wanted.items():
        old = table.column(name)
        if column.type == "text" and old.type != "text":
            moved[name] = text_field(column, as_text(field_of(table, old)))
        elif column.type != "text" and old.type == "text":
            text = table.categories(name)
            parsed = _parsed(text)
            values = np.full(len(table), np.nan) if isinstance(parsed.values, Categories) else parsed.values
            spelled = parsed.spelled if column.type == "boolean" else text
            moved[name] = Field(replace(column, missing=int(np.isnan(values).sum())), values, parsed.censored, spelled)
    wanted = wanted | {name: field.column for name, field in moved.items()}
    return with_columns(table, [wanted.get(column.name, column) for column in table.columns], moved)


def _with_label_from_items(table: Table, items: tuple[str, ...]) -> Table:
    """Add a label that says which of the items each row has. A row with none has no label."""
    levels = sorted(set(items))
    for item in levels:
        if table.column(item).type == "text" or np.any(table.values(item) * (table.values(item) - 1) > 0):
            raise InputError(f"label_items names {item!r}, which is no item or 0/1 column", field="label_items")
    has = np.array([table.values(item) == 1 for item in levels])
    if (several := has.sum(axis=0) > 1).any():
        row = int(np.argmax(several))
        found = listed([item for item, present in zip(levels, has[:, row], strict=True) if present])
        raise InputError(f"row {row} has more than one of label_items ({found}), so no one class", field="label_items")
    name = "label"
    while name in table:
        name += "_"
    codes = np.where(has.any(axis=0), has.argmax(axis=0), -1).astype(np.int32)
    label = text_field(Column(name, "text", "label", reason=_FROM_ITEMS), Categories(codes, levels))
    return with_columns(table, [*table.columns, label.column], {name: label})
