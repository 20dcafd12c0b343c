"""Columns that come with their types: Parquet files, and JSON once it is parsed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lotwise.errors import InputError
from lotwise.tables.fields import Field, assemble, categories_of, number_texts, text_field
from lotwise.tables.long.columns import long_columns
from lotwise.tables.long.pivot import pivot
from lotwise.tables.naming import unique_names
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Column, Table
from lotwise.tables.text.cells import fields_of_texts
from lotwise.tables.text.headings import Heading, unit_in_name
from lotwise.tables.vocabulary import meaning


def read_parquet(data: bytes, options: TableOptions, capacity: Capacity) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        names, metadata = file.schema_arrow.names, file.metadata
        capacity.check_shape(metadata.num_rows, len(names))
        capacity.check_bytes(sum(metadata.row_group(group).total_byte_size for group in range(metadata.num_row_groups)))
        for field in file.schema_arrow:
            if pa.types.is_nested(field.type):
                raise InputError(f"column {field.name!r} holds {field.type}, not single values", column=field.name)
        # Text stays in its dictionary until its full size is known to fit.
        texts = [field.name for field in file.schema_arrow if not pa.types.is_primitive(field.type)]
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=texts).read(use_threads=False)
        table.validate(full=True)
        capacity.check_bytes(sum(map(_text_bytes, table.columns)))
        columns = [_plain(column) for column in table.columns]
        return table_of_arrays(
            ["index" if name == "__index_level_0__" else name for name in names], columns, options, capacity
        )
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"the Parquet file is damaged or cut short: {error}") from None


def _text_bytes(column: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(column.type) or pa.types.is_primitive(column.type.value_type):
        return 0
    return sum(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0 for chunk in column.chunks)


def _plain(column: pa.ChunkedArray) -> pa.Array:
    return (column.cast(column.type.value_type) if pa.types.is_dictionary(column.type) else column).combine_chunks()


def table_of_arrays(
    given: Sequence[str], arrays: Sequence[pa.Array], options: TableOptions, capacity: Capacity
) -> Table:
    """Numbers are taken as they are. All else is read as the cells of a text would be."""
    if not arrays or not len(arrays[0]):
        raise InputError("the data is empty: it has no rows or no columns")
    names, notes = unique_names([name.strip() or f"column {number}" for number, name in enumerate(given, 1)])

    def texts(index: int) -> pa.Array:
        return _texts(arrays[index])

    if long := long_columns(names, texts, options):
        table = pivot(long, options, capacity)
    else:
        fields = [_number_field(name, array, options) for name, array in zip(names, arrays, strict=True)]
        others = [index for index, field in enumerate(fields) if field is None]
        read = iter(fields_of_texts(list(map(texts, others)), [Heading(names[index]) for index in others], options))
        table = assemble([field or next(read) for field in fields], len(arrays[0]))
    return replace(table, notes=[*notes, *table.notes])


def beyond_doubt(number: str) -> str:
    """A number that can't be taken for one with a thousands separator: 1.234 becomes 1.2340."""
    return number + "0" if number[-4:-3] == "." and number[-3:].isdigit() else number


def _texts(array: pa.Array) -> pa.Array:
    if pa.types.is_floating(array.type) or pa.types.is_decimal(array.type):
        return pc.replace_substring_regex(array.cast(pa.string()), r"(\.\d{3})$", r"\10")
    return array.cast(pa.string())


def _number_field(name: str, array: pa.Array, options: TableOptions) -> Field | None:
    is_integer = pa.types.is_integer(array.type)
    if not is_integer and not pa.types.is_floating(array.type):
        return None
    values = array.to_numpy(zero_copy_only=False).astype(np.float64, copy=False)
    column, named = Column(name, "number", unit=unit_in_name(name)), meaning(name)
    if is_integer and (named in ("serial", "id") or np.any(np.abs(values) > 2**53)):
        return None
    if named == "serial" or name == options.id_column:
        return text_field(column, categories_of(array.cast(pa.string()) if is_integer else number_texts(array)))
    return Field(column, values)
