"""Long lists as NDJSON and CSV, rendered a column at a time."""

import io
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lotwise.listings import Listing
from lotwise.packing import to_json

_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def _is_list(column: pa.Array) -> bool:
    return bool(pa.types.is_list(column.type) or pa.types.is_large_list(column.type))


def _is_text(column: pa.Array) -> bool:
    return bool(pa.types.is_string(column.type) or pa.types.is_large_string(column.type))


def _text(value: str) -> pa.Scalar:
    return pa.scalar(value, pa.large_string())


def _finite(column: pa.Array) -> pa.Array:
    return pc.if_else(pc.is_finite(column), column, None) if pa.types.is_floating(column.type) else column


def _concatenated(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*(_text(part) if isinstance(part, str) else part for part in parts), _text(""))


def _joined(lists: pa.Array, members: pa.Array, separator: str) -> pa.Array:
    offsets = pc.subtract(lists.offsets, lists.offsets[0]).cast(pa.int64())
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, members, mask=lists.is_null()), _text(separator))


def _json(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type) and len(column.dictionary) <= len(column):
        text = _json(column.dictionary).take(column.indices)
    elif pa.types.is_dictionary(column.type) or _is_text(column):
        text = pa.array(map(to_json, column.to_pylist()), pa.large_string())
    elif _is_list(column):
        text = _concatenated("[", _joined(column, _json(column.flatten()), ","), "]")
    else:
        text = _finite(column).cast(pa.large_string())
    return text.fill_null("null")


def ndjson_lines(batch: pa.RecordBatch) -> bytes:
    """
    >>> ndjson_lines(pa.record_batch({"intent": [["a", "b"], []], "bond": [0.5, np.nan]}))
    b'{"intent":["a","b"],"bond":0.5}\\n{"intent":[],"bond":null}\\n'
    """
    if not len(batch):
        return b""
    parts: list[pa.Array | str] = []
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        parts += [("," if parts else "{") + to_json(name).decode() + ":", _json(column)]
    _, offsets, text = _concatenated(*parts, "}\n").buffers()
    return bytes(text[: np.frombuffer(offsets, np.int64)[len(batch)]])


def _cells(column: pa.Array) -> pa.Array:
    if _is_list(column):
        column = _joined(column, column.flatten().cast(pa.large_string()), "; ")
    elif pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    return pc.replace_substring_regex(column, _FORMULA_START, r"'\1") if _is_text(column) else _finite(column)


def csv_pieces(listing: Listing) -> Iterator[bytes]:
    """CSV, a batch at a time. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    for index, batch in enumerate(listing):
        names = _cells(pa.array(batch.schema.names, pa.string())).to_pylist()
        piece = io.BytesIO()
        cells = pa.record_batch([_cells(column) for column in batch.columns], names)
        csv.write_csv(cells, piece, csv.WriteOptions(include_header=index == 0))
        yield piece.getvalue()


def csv_bytes(listing: Listing) -> bytes:
    return b"".join(csv_pieces(listing))
