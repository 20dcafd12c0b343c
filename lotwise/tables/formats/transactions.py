"""Rows as sets of items: FIMI files, with a row to a line, and Burmeister's .cxt cross tables."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy import sparse

from lotwise.arrays import Ints
from lotwise.errors import InputError
from lotwise.sets import Sets
from lotwise.tables.fields import categories_of, text_field
from lotwise.tables.naming import unique_names
from lotwise.tables.options import Capacity, ColumnOptions, ReadOptions
from lotwise.tables.table import Column, Table
from lotwise.tables.text.decoding import NO_BREAK_SPACE
from lotwise.tables.text.grid import Grid

_CXT_TOP = re.compile(rb"\s*B[ \t]*\n(?:[^\n]*\n)??[ \t]*(\d{1,9})[ \t]*\n[ \t]*(\d{1,9})[ \t]*\n(?:[ \t]*\n)?")


def table_of_items(items: pa.Array, offsets: Ints, capacity: Capacity) -> Table:
    """Row `r` has `items[offsets[r]:offsets[r + 1]]`, less blank ones. Numbers sort by value, before words."""
    capacity.check_cells(len(items))
    encoded = items.fill_null("").dictionary_encode()
    capacity.check_columns(len(encoded.dictionary) - 1)  # one may be the blank
    found = encoded.dictionary.to_pylist()
    names = sorted(filter(None, found), key=lambda name: (len(name) if name.isdecimal() else np.inf, name))
    capacity.check_columns(len(names))
    rank = {name: index for index, name in enumerate(names)}
    members = np.array([rank.get(name, 0) for name in found], np.int32)[encoded.indices.to_numpy()]
    present = np.array([bool(name) for name in found], np.bool_)[encoded.indices.to_numpy()]
    rows = len(offsets) - 1
    if not rows:
        raise InputError("the data is empty: it has no transactions")
    matrix = sparse.csr_array((present, members, offsets.astype(np.int32)), shape=(rows, max(len(names), 1)))
    matrix.eliminate_zeros()
    matrix.sum_duplicates()
    return _table(names, replace(Sets.from_sparse(matrix), universe=len(names)))


def _table(names: list[str], rows: Sets) -> Table:
    columns = [Column(name, "item") for name in names]
    return Table(columns=columns, positions=np.arange(len(rows)), numbers=np.empty((0, len(rows))), items=rows)


def read_fimi(text: bytes, options: ReadOptions, capacity: Capacity) -> Table:
    delimiter = options.separator or (b"," if b"," in text else b" ")
    if delimiter == b" ":
        text = text.replace(b"\t", b" ").replace(NO_BREAK_SPACE, b" ")
    grid = Grid.split(text, delimiter, capacity)
    return table_of_items(
        grid.texts(np.arange(grid.firsts[-1], dtype=np.int32)), grid.firsts.astype(np.int64), capacity
    )


def read_cxt(text: bytes, capacity: Capacity) -> Table:
    """`B`, a name, two counts, a blank line, the objects, the attributes, and a row of `X` and `.` for each object."""
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    top = _CXT_TOP.match(text)
    if top is None:
        raise InputError("a .cxt file starts with B, then the numbers of objects and of attributes", line=1)
    objects, attributes = int(top[1]), int(top[2])
    capacity.check_shape(objects, attributes)
    if not objects or not attributes:
        raise InputError("the context is empty: it needs an object and an attribute")
    lines = [line.strip() for line in text[top.end() :].rstrip().split(b"\n")]
    if len(lines) != 2 * objects + attributes:
        raise InputError(
            f"{objects} objects and {attributes} attributes need {2 * objects + attributes} lines "
            f"after the counts, but there are {len(lines)}; is the file cut short?"
        )
    crosses = lines[objects + attributes :]
    for index, row in enumerate(crosses):
        if len(row) != attributes or row.strip(b"Xx."):
            line = top[0].count(b"\n") + objects + attributes + index + 1
            raise InputError(f"line {line} must have an X or a dot for each of {attributes} attributes", line=line)
    cells = np.frombuffer(b"".join(crosses), np.uint8).reshape(objects, attributes) != ord(".")
    names, notes = unique_names([*(line.decode() for line in lines[objects : objects + attributes]), "object"])
    table = _table(names[:-1], Sets.from_dense(cells))
    column = Column(names[-1], "text", "id", reason="it names the objects")
    ids = categories_of(pa.array([line.decode() for line in lines[:objects]]))
    # Two objects may share a name. They are not one part tested twice.
    columns = [text_field(column, ids).column, *table.columns]
    return replace(table, columns=columns, texts=[ids], notes=notes, options=ColumnOptions(retest="keep"))
