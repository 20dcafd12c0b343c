"""One column with its values: what the readers make, and what a `Table` is put together from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Bools, Floats, Indices, Ints
from lotwise.tables.table import Categories, Censored, Column, Table
from lotwise.tables.wording import counted, listed

_MANY = 10_000


@dataclass(slots=True)
class Field:
    column: Column
    values: Floats | Categories
    censored: Censored | None = None
    spelled: Categories | None = None
    flags: tuple[tuple[str, Bools], ...] = ()
    notes: tuple[str, ...] = ()


def text_field(column: Column, text: Categories) -> Field:
    return Field(replace(column, type="text", missing=int(np.count_nonzero(text.codes < 0))), text)


def categories_of(texts: pa.Array, missing: frozenset[str] = frozenset()) -> Categories:
    """Arrow strings as categories. Nulls, blanks and the lower-case `missing` markers, in any case, have none."""
    distinct, codes, order = _distinct(texts.fill_null("") if texts.null_count else texts)
    absent = pc.is_in(pc.ascii_lower(distinct), _markers(missing)).to_numpy(zero_copy_only=False)
    order = order[~absent[order]]
    ranks = np.full(len(distinct), -1, np.int32)
    ranks[order] = np.arange(len(order))
    return Categories(ranks[codes], distinct.take(order).to_pylist())


def _distinct(texts: pa.Array) -> tuple[pa.Array, Indices | Ints, Ints]:
    """The different texts, each row's index among them, and their order. Serial numbers mostly come in order."""
    if len(texts) > _MANY and pc.all(pc.less(texts[:-1], texts[1:])).as_py():
        return texts, np.arange(len(texts)), np.arange(len(texts))
    encoded = texts.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy(), pc.array_sort_indices(encoded.dictionary).to_numpy()


@lru_cache(maxsize=8)
def _markers(missing: frozenset[str]) -> pa.Array:
    return pa.array(["", *missing])


def field_of(table: Table, column: Column) -> Field:
    """A column of any type but item."""
    values = (table.texts if column.type == "text" else table.numbers)[table.slot(column.name)]
    return Field(column, values, table.censored.get(column.name), table.spelled.get(column.name))


def as_text(field: Field) -> Categories:
    """A column as it was written, or else its numbers at their shortest."""
    if isinstance(field.values, Categories):
        return field.values
    return field.spelled or categories_of(number_texts(pa.array(field.values, from_pandas=True)))


def number_texts(numbers: pa.Array) -> pa.Array:
    """Whole numbers are written out in full, as ids are."""
    values = numbers.to_numpy(zero_copy_only=False)
    whole = np.isnan(values) | ((np.abs(values) < 2**53) & (values == np.floor(values)))
    return (numbers.cast(pa.int64()) if whole.all() else numbers).cast(pa.string())


def assemble(fields: Sequence[Field], rows: int, room: Floats | None = None) -> Table:
    """A table of these fields. `room` is a matrix to reuse, even one whose rows, in order, are their numbers."""
    numeric = [field.values for field in fields if not isinstance(field.values, Categories)]
    numbers = np.empty((len(numeric), rows)) if room is None else room[: len(numeric)]
    for slot, values in enumerate(numeric):
        numbers[slot] = values
    flags: dict[str, Bools] = {}
    for field in fields:
        for name, flagged in field.flags:
            flags[name] = flags.get(name, False) | flagged
    return Table(
        columns=[field.column for field in fields],
        positions=np.arange(rows),
        numbers=numbers,
        texts=[field.values for field in fields if isinstance(field.values, Categories)],
        censored={field.column.name: field.censored for field in fields if field.censored},
        spelled={field.column.name: field.spelled for field in fields if field.spelled},
        flags=flags,
        notes=[note for field in fields for note in field.notes],
    )


def with_columns(table: Table, columns: list[Column], changed: dict[str, Field]) -> Table:
    """The table with these columns. The values of those in `changed` are new; the others keep theirs."""
    if not changed and len(columns) == len(table.columns):
        return replace(table, columns=columns)
    stored = [changed.get(column.name) or field_of(table, column) for column in columns if column.type != "item"]
    new = assemble(stored, len(table))
    return replace(
        table, columns=columns, numbers=new.numbers, texts=new.texts, censored=new.censored, spelled=new.spelled
    )


def with_short_rows(table: Table, short: Bools) -> Table:
    if not short.any():
        return table
    note = f"Padded {counted(int(short.sum()), 'short row')} with missing values: row {listed(np.flatnonzero(short))}."
    return replace(table, flags={**table.flags, "short_row": short}, notes=[*table.notes, note])
