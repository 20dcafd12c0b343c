"""Several files as one lot. Columns are matched by name, and `source` says which file a row came from."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pyarrow as pa

from lotwise.arrays import Bools, Floats
from lotwise.errors import InputError
from lotwise.tables.fields import Field, as_text, assemble, categories_of, field_of, text_field
from lotwise.tables.formats.transactions import table_of_items
from lotwise.tables.naming import unique_names
from lotwise.tables.options import Capacity
from lotwise.tables.table import Categories, Censored, Column, Table
from lotwise.tables.text.quantities import unit_of
from lotwise.tables.wording import listed

SOURCE_REASON = "it names the file"


def stack(tables: Sequence[Table], sources: Sequence[str], capacity: Capacity) -> Table:
    if len({table.items is None for table in tables}) > 1:
        raise InputError("transactions and tables can't be stacked into one lot")
    sizes = [len(table) for table in tables]
    names = list(dict.fromkeys(column.name for table in tables for column in table.columns if column.type != "item"))
    capacity.check_shape(sum(sizes), len(names))
    notes = [f"{source}: {note}" for table, source in zip(tables, sources, strict=True) for note in table.notes]
    for table, source in zip(tables, sources, strict=True):
        if table.items is None and not any(column.name in tables[0] for column in table.columns):
            raise InputError(f"{source} has no column in common with {sources[0]}, so they are not one lot")
        if absent := [name for name in names if name not in table]:
            notes.append(f"{source} lacks {listed(absent)}: its parts have no value there.")
    fields = [_stacked(name, tables, notes) for name in names]
    origin = Column(unique_names([*names, "source"])[0][-1], "text", "context", reason=SOURCE_REASON)
    fields.append(text_field(origin, categories_of(pa.array(sources).take(np.repeat(np.arange(len(tables)), sizes)))))
    stacked = assemble(fields, sum(sizes))
    if tables[0].items is not None:
        items = _stacked_items(tables, capacity)
        stacked = replace(stacked, columns=[*items.columns, *stacked.columns], items=items.items)
    flagged = dict.fromkeys(name for table in tables for name in table.flags)
    flags = {name: _joined([table.flags.get(name) for table in tables], sizes) for name in flagged}
    keys = {table.part_key for table in tables}
    return replace(stacked, flags=flags, notes=notes, part_key=keys.pop() if len(keys) == 1 else ())


def _joined(masks: Sequence[Bools | None], sizes: Sequence[int]) -> Bools:
    return np.concatenate(
        [np.zeros(size, np.bool_) if mask is None else mask for mask, size in zip(masks, sizes, strict=True)]
    )


def _stacked(name: str, tables: Sequence[Table], notes: list[str]) -> Field:
    sizes = [len(table) for table in tables]
    present = [table.column(name) for table in tables if name in table]
    fields = [
        field_of(table, table.column(name))
        if name in table
        else Field(Column(name, "number"), np.full(len(table), np.nan))
        for table in tables
    ]
    column = next((column for column in present if column.type != "number"), present[0])
    types = {
        field.column.type
        for field in fields
        if field.column.type != "number" or np.isfinite(np.asarray(field.values)).any()
    }
    if len(types) > 1:
        notes.append(f"The files disagree on the type of {name}, so it is text in all.")
    if len(types) > 1 or "text" in types:
        return text_field(column, _stacked_text(fields))
    unit = next((each.unit for each in present if each.unit), None)
    fields = [_in_unit(field, unit, notes) for field in fields]
    limits = [pair for field in fields if (pair := (field.column.lower, field.column.upper)) != (None, None)]
    if len(set(limits)) > 1:
        notes.append(f"The files give {name} different limits; the first were kept.")
    lower, upper = limits[0] if limits else (None, None)
    values: Floats = np.concatenate([np.asarray(field.values) for field in fields])
    stacked = Field(replace(column, unit=unit, lower=lower, upper=upper), values)
    if any(field.censored for field in fields):
        below = _joined([field.censored.below if field.censored else None for field in fields], sizes)
        above = _joined([field.censored.above if field.censored else None for field in fields], sizes)
        stacked.censored = Censored(below, above)
    if any(field.spelled for field in fields):
        stacked.spelled = _stacked_text(fields)
    return stacked


def _stacked_text(fields: Sequence[Field]) -> Categories:
    return categories_of(pa.concat_arrays([pa.array(as_text(field).tolist(), pa.string()) for field in fields]))


def _in_unit(field: Field, unit: str | None, notes: list[str]) -> Field:
    column = field.column
    if unit is None or column.unit is None or unit_of(column.unit) == unit_of(unit):
        return field
    own, wanted = unit_of(column.unit), unit_of(unit)
    if not own.matches(wanted):
        raise InputError(f"{column.name} is in {unit} in one file, and in {column.unit} in another", column=column.name)
    notes.append(f"Readings of {column.name} in {column.unit} were converted to {unit}.")

    def converted(values: Sequence[float]) -> list[float]:
        """By moving the decimal point: 40.48 / 1000 is not the number that 0.04048 reads as."""
        return [float(Decimal(repr(value)).scaleb(own.power - wanted.power)) for value in values]

    lower, upper = (None if limit is None else converted([limit])[0] for limit in (column.lower, column.upper))
    values = np.array(converted(np.asarray(field.values).tolist()))
    return replace(field, column=replace(column, lower=lower, upper=upper), values=values)


def _stacked_items(tables: Sequence[Table], capacity: Capacity) -> Table:
    names, sizes = [], []
    for table in tables:
        assert table.items is not None
        items = pa.array([column.name for column in table.columns if column.type == "item"], pa.string())
        names.append(items.take(table.items.members))
        sizes.append(table.items.sizes())
    return table_of_items(pa.concat_arrays(names), np.cumsum(np.concatenate([[0], *sizes])), capacity)
