"""JSON and JSON Lines: a list of records, columns with rows, or transactions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from lotwise.arrays import Bytes
from lotwise.errors import InputError, TooLargeError
from lotwise.kernels import kernel
from lotwise.tables.fields import with_short_rows
from lotwise.tables.finishing import check_apply, finish
from lotwise.tables.formats.arrow import beyond_doubt, table_of_arrays
from lotwise.tables.formats.transactions import table_of_items
from lotwise.tables.options import Capacity, TableOptions
from lotwise.tables.table import Table

_FORMS = 'a list of records, {"columns": [...], "rows": [[...]]} or {"transactions": [[...]]}'
_QUOTE, _BACKSLASH, _COMMA, _OPEN, _CLOSE = b'"\\,{}'
_BRACKET_TO_BRACE = 0x20
_PLACE = re.compile(r" \(byte (\d+)\)")


def parse_json(data: bytes, capacity: Capacity) -> object:
    """Strict JSON in UTF-8. Its size and depth are checked before anything is built."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    _check_size(data, capacity)
    return _decoded(data, 1)


def table_from_json(data: object, options: TableOptions, capacity: Capacity) -> Table:
    check_apply(options, ["json"])
    return finish(read_json(data, options, capacity), options)


def parse_json_lines(data: bytes, capacity: Capacity) -> object:
    """The values on the lines, as records, or as transactions if they are lists."""
    _check_size(data, capacity)
    values = [_decoded(line, number) for number, line in enumerate(data.splitlines(), 1) if line.strip()]
    return {"transactions": values} if values and isinstance(values[0], list) else values


def _check_size(data: bytes, capacity: Capacity) -> None:
    capacity.check_bytes(len(data))
    depth, commas = _survey(np.frombuffer(data, np.uint8))
    if depth > capacity.json_depth:
        raise TooLargeError(f"the JSON is nested {depth:,} deep, over the limit of {capacity.json_depth}")
    capacity.check_cells(commas - capacity.columns)


@kernel
def _survey(data: Bytes) -> tuple[int, int]:
    """The deepest nesting, and the commas outside strings."""
    at = depth = deepest = commas = 0
    while at < len(data):
        byte = data[at]
        at += 1
        if byte == _QUOTE:
            while at < len(data) and data[at] != _QUOTE:
                at += 2 if data[at] == _BACKSLASH else 1
            at += 1
        commas += byte == _COMMA
        depth += int(byte | _BRACKET_TO_BRACE == _OPEN) - int(byte | _BRACKET_TO_BRACE == _CLOSE)
        deepest = max(deepest, depth)
    return deepest, commas


def _decoded(data: bytes, first_line: int) -> object:
    if not data or data.isspace():
        raise InputError("the JSON is empty")
    try:
        return msgspec.json.decode(data)
    except UnicodeError:
        raise InputError("the JSON is not in UTF-8") from None
    except msgspec.ValidationError as error:
        raise InputError(f"the JSON has a number that can't be held: {error}") from None
    except msgspec.DecodeError as error:
        place = _PLACE.search(str(error))
        at = int(place[1]) if place else len(data)
        line, column = first_line + data.count(b"\n", 0, at), at - data.rfind(b"\n", 0, at)
        cause = _PLACE.sub("", str(error)).removeprefix("JSON is malformed: ")
        if data.startswith((b"NaN", b"Inf"), at):
            cause = "JSON has no NaN or Infinity, so write null"
        raise InputError(
            f"invalid JSON at line {line}, column {column}: {cause}", line=line, column=str(column)
        ) from None


def read_json(data: object, options: TableOptions, capacity: Capacity) -> Table:
    match data:
        case list():
            return _of_records(data, options, capacity)
        case {"columns": list(names), "rows": list(rows), **others} if not others:
            return _of_rows(names, rows, options, capacity)
        case {"transactions": list(transactions), **others} if not others:
            return _of_transactions(transactions, capacity)
        case {"data": list() | {"rows": _} | {"transactions": _} as inner, **others} if not others:
            return read_json(inner, options, capacity)
    raise InputError(f"the data must be {_FORMS}", field="data")


def _check_each(values: list[Any], kind: type, name: str, described: str) -> None:
    if set(map(type, values)) - {kind}:
        index = next(index for index, value in enumerate(values) if type(value) is not kind)
        raise InputError(f"{name} {index} must be {described}; the data is {_FORMS}", field="data")


def _of_records(records: list[Any], options: TableOptions, capacity: Capacity) -> Table:
    _check_each(records, dict, "record", "an object")
    names = list(records[0]) if records else []
    if len(set().union(*records)) > len(names):
        names = list(dict.fromkeys(chain.from_iterable(records)))
    capacity.check_shape(len(records), len(names))
    arrays = [_array(name, list(map(dict.get, records, repeat(name)))) for name in names]
    return table_of_arrays(names, arrays, options, capacity)


def _of_rows(names: list[Any], rows: list[Any], options: TableOptions, capacity: Capacity) -> Table:
    names = [str(name) if type(name) is int else name for name in names]
    _check_each(names, str, "column", "a name")
    _check_each(rows, list, "row", "a list")
    capacity.check_shape(len(rows), len(names))
    lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    if (lengths > len(names)).any():
        row = int(np.argmax(lengths > len(names)))
        raise InputError(f"row {row} has {lengths[row]} values, but there are {len(names)} columns", field="data")
    short = lengths < len(names)
    if short.any():
        rows = [row + [None] * (len(names) - len(row)) for row in rows]
    table = table_of_arrays(names, list(map(_array, names, zip(*rows, strict=True))), options, capacity)
    return with_short_rows(table, short) if len(table) == len(rows) else table


def _of_transactions(transactions: list[Any], capacity: Capacity) -> Table:
    _check_each(transactions, list, "transaction", "a list of items")
    items = list(chain.from_iterable(transactions))
    kinds = set(map(type, items))
    if kinds - {int, str}:
        odd = next(item for item in items if type(item) not in (int, str))
        raise InputError(f"an item must be text or a whole number, not {_text(odd)!s:.40}", field="data")
    if "" in items:
        raise InputError("an item can't be empty text", field="data")
    offsets = np.cumsum([0, *map(len, transactions)])
    return table_of_items(_array("transactions", items).cast(pa.string()), offsets, capacity)


def _array(name: str, values: Sequence[Any]) -> pa.Array:
    """Values of one type as they are, and a mixture as text."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds & {list, dict}:
        row = next(row for row, value in enumerate(values) if isinstance(value, list | dict))
        raise InputError(f"row {row} has a list or an object in {name!r}, where a single value belongs", column=name)
    if kinds == {str}:
        return pa.array(values, pa.string())
    if kinds <= {int, float}:
        with suppress(OverflowError, pa.ArrowInvalid):  # a whole number too long for 64 bits stays as it is written
            return pa.array(values, pa.int64() if kinds == {int} else pa.float64())
    return pa.array([_text(value) for value in values], pa.string())


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return beyond_doubt(msgspec.json.encode(value).decode())
