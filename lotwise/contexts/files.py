"""A context in the formats that other programs read."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Ints
from lotwise.exports import csv_bytes
from lotwise.listings import named, named_sets
from lotwise.sets import Sets
from lotwise.tables.table import Categories

MAX_DENSE_CELLS = 1 << 27  # CSV and CXT write every cell, crossed or not
_BATCH_CELLS = 1 << 24


@dataclass(frozen=True, eq=False)
class NamedContext:
    attributes: list[str]
    rows: Sets
    positions: Ints
    id_column: str | None
    texts: dict[str, Categories]  # the id and the label


def _batches(context: NamedContext) -> list[tuple[int, Sets]]:
    size = max(1, _BATCH_CELLS // len(context.attributes))
    return [(start, context.rows.slice(start, start + size)) for start in range(0, len(context.rows), size)]


def as_csv(context: NamedContext) -> bytes:
    """A column of 0 and 1 for each attribute, after the id and the label if there are any."""

    def batch(start: int, rows: Sets) -> pa.RecordBatch:
        texts = [named(text.codes[start : start + len(rows)], text.levels) for text in context.texts.values()]
        crosses = rows.transposed().dense().view(np.uint8)
        return pa.record_batch([*texts, *crosses], [*context.texts, *context.attributes])

    return csv_bytes(batch(start, rows) for start, rows in _batches(context))


def as_fimi(context: NamedContext) -> bytes:
    """A line of item numbers for each row: the attributes' names if they are all numbers, or else their indices."""
    numbers = context.attributes
    if not all(name.isascii() and name.isdecimal() for name in numbers):
        numbers = [str(index) for index in range(len(numbers))]
    items = named_sets(context.rows, numbers).cast(pa.large_list(pa.large_string()))
    lines = pc.binary_join(items, pa.scalar(" ", pa.large_string()))
    return "".join(f"{line}\n" for line in lines.to_pylist()).encode()


def as_cxt(context: NamedContext) -> bytes:
    """Burmeister's format, in which a name is one line."""
    ids = context.texts[context.id_column].tolist() if context.id_column else [None] * len(context.rows)
    objects = [name or str(row) for name, row in zip(ids, context.positions.tolist(), strict=True)]
    names = (" ".join(name.splitlines()) for name in [*objects, *context.attributes])
    pieces = ["\n".join(["B", "", str(len(objects)), str(len(context.attributes)), "", *names, ""]).encode()]
    for _, rows in _batches(context):
        lines = np.full((len(rows), len(context.attributes) + 1), ord("."), np.uint8)
        lines[:, -1] = ord("\n")
        np.putmask(lines[:, :-1], rows.dense(), ord("X"))
        pieces.append(lines.tobytes())
    return b"".join(pieces)
