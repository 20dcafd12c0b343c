"""An STDF file as one Arrow table for each kind of record."""

import tempfile

import numpy as np
import pyarrow as pa
import stdf_convert

from lotwise.arrays import Bytes, Ints
from lotwise.errors import InputError, TooLargeError
from lotwise.kernels import kernel
from lotwise.tables.options import Capacity

Records = dict[str, pa.Table]

LOGGED = "the tester logs it as such"
_KINDS = ("MIR", "MRR", "WIR", "PMR", "PIR", "PRR", "PTR", "MPR", "FTR")
_CELLS_PER_RECORD = 8  # a parsed record takes as much memory as this many cells


def is_stdf(data: bytes) -> bool:
    """Every file starts with a FAR record: two bytes long in either byte order, of type 0 and subtype 10."""
    return data[:4] in (b"\x02\x00\x00\x0a", b"\x00\x02\x00\x0a")


def parse_records(data: bytes, capacity: Capacity) -> Records:
    if not is_stdf(data):
        raise InputError("the file is not STDF: it doesn't start with a FAR record")
    count, end = _walk(np.frombuffer(data, np.uint8), data[0] == 0)
    if end != len(data):
        raise InputError(f"the STDF file is cut short or damaged: the record at byte {end:,} is incomplete")
    if data[5] != 4:
        raise InputError(f"the file is STDF version {data[5]}, and only version 4 is read")
    if count > (most := capacity.cells // _CELLS_PER_RECORD):
        raise TooLargeError(f"the STDF file has {count:,} records, over the limit of {most:,}")
    with tempfile.NamedTemporaryFile(suffix=".stdf") as file:  # the library reads only from a path
        file.write(data)
        file.flush()
        try:
            tables = stdf_convert.tables(file.name, _KINDS)
        except stdf_convert.StdfError as error:
            raise InputError(f"the STDF file is damaged: {str(error).replace(file.name, 'file')}") from None
    return {kind: tables[kind] if kind in tables else stdf_convert.schema(kind).empty_table() for kind in _KINDS}


@kernel
def _walk(data: Bytes, big_endian: bool) -> tuple[int, int]:
    """The whole records, and where they end. The library takes a file that stops inside a record for complete."""
    count = at = 0
    while at + 4 <= len(data):
        length = 256 * data[at + 1 - big_endian] + data[at + big_endian]
        if at + 4 + length > len(data):
            break
        at += 4 + length
        count += 1
    return count, at


def ints(records: pa.Table, name: str) -> Ints:
    return np.asarray(records[name].fill_null(0).to_numpy(), np.int64)


def bits(records: pa.Table, name: str) -> Bytes:
    flags = records[name].combine_chunks().fill_null(b"\0").cast(pa.binary(1))
    return np.frombuffer(flags.buffers()[1], np.uint8, len(flags), flags.offset)


def neighbours(records: pa.Table, among: list[pa.Table], fields: list[str], *, after: bool) -> Ints:
    """For each record, the nearest one after or before it that has the same `fields`, or -1.

    It is an index into the tables `among`, taken as one.
    """

    def keys(table: pa.Table) -> Ints:
        """These sort by the one-byte fields, then by place in the file."""
        return sum((ints(table, name) << 40 + 8 * i for i, name in enumerate(fields)), ints(table, "sequence_number"))

    known, wanted = np.concatenate([*map(keys, among), [-1, 2**62]]), keys(records)
    order = np.argsort(known)
    nearest = order[np.searchsorted(known[order], wanted) - (not after)]
    return np.where(known[nearest] >> 40 == wanted >> 40, nearest, -1)
