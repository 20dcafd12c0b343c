"""STDF V4, the binary log of automatic test equipment. stdf-convert parses the records; this joins them into parts.

A part's results are those between its PIR and its PRR on the same head and site. A test's first record gives its
unit and limits. Results are logged in base units, so the scale exponents, which are for display, are not applied.
"""

import tempfile
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import stdf_convert

from lotwise.arrays import Bytes, Floats, Ints
from lotwise.errors import InputError
from lotwise.kernels import kernel
from lotwise.tables.fields import Field, assemble, categories_of, counted, text_field, unique_names
from lotwise.tables.keys import firsts, numbered, occurrences
from lotwise.tables.long import name_tests
from lotwise.tables.options import Capacity
from lotwise.tables.table import Column, Table
from lotwise.tables.text.headings import NO_LIMIT

_RECORDS = ("MIR", "MRR", "WIR", "PMR", "PIR", "PRR", "PTR", "MPR", "FTR")
_NOT_EXECUTED = 0b0001_0000  # of TEST_FLG
_INVALID_TEST = 0b0010_1111  # of TEST_FLG: alarm, no result, unreliable, timed out, aborted
_INVALID_PARAMETER = 0b0000_0111  # of PARM_FLG: scale error, drift, oscillation
_NO_LOWER, _NO_UPPER = 0b0101_0000, 0b1010_0000  # of OPT_FLAG
_ABNORMAL_END, _FAILED, _NO_VERDICT = 0b0000_0100, 0b0000_1000, 0b0001_0000  # of PART_FLG
_NO_COORDINATE, _NO_BIN = -32768, 65535
_REASON = "STDF logs it as such"

Records = dict[str, pa.Table]


def is_stdf(data: bytes) -> bool:
    """Every file starts with a FAR record: two bytes long, of type 0 and subtype 10."""
    return data[:4] in (b"\x02\x00\x00\x0a", b"\x00\x02\x00\x0a")


class _Results(NamedTuple):
    """The columns made from one kind of record, and the readings that go in them."""

    columns: list[Column]
    numbers: list[object]  # each column's test number
    starts: Ints  # each column's first record in the file
    column: Ints  # for each reading
    part: Ints
    value: Floats  # NaN where flagged as invalid


def read_stdf(data: bytes, capacity: Capacity) -> Table:
    records = _parse(data, capacity)
    parts = len(records["PRR"])
    if len(records["PIR"]) > parts and not len(records["MRR"]):
        raise InputError("the STDF file is cut short: its last part has no result record")
    if not parts:
        raise InputError("the STDF file has no parts: it is empty or cut short")
    notes = [] if len(records["MRR"]) else ["The file lacks its closing record (MRR), so parts may be missing."]
    if len(records["FTR"]):
        notes.append(f"{counted(len(records['FTR']), 'functional result')} (FTR) held no reading and were left out.")
    found = [_results(records, kind) for kind in ("PTR", "MPR") if len(records[kind])]
    columns = [column for results in found for column in results.columns]
    capacity.check_shape(parts, len(columns))
    readings, invalid, offset = np.full((len(columns), parts), np.nan), np.zeros(parts, np.bool_), 0
    for results in found:
        readings[offset + results.column, results.part] = results.value
        invalid[results.part[np.isnan(results.value)]] = True
        offset += len(results.columns)

    context = _context(records)
    tests = name_tests([number for results in found for number in results.numbers], [c.name for c in columns], notes)
    names, renamed = unique_names([field.column.name for field in context] + tests)
    order = np.argsort([start for results in found for start in results.starts], kind="stable")
    fields = [Field(replace(columns[i], name=names[len(context) + i]), readings[i]) for i in order]
    table = assemble(context + fields, parts)
    flags = {"invalid_reading": invalid, "aborted": _bits(records["PRR"], "PART_FLG") & _ABNORMAL_END > 0}
    if invalid.any():
        notes.append(
            f"Readings that the tester flagged as invalid, in {counted(int(invalid.sum()), 'part')}, count as missing."
        )
    flags = {name: flagged for name, flagged in flags.items() if flagged.any()}
    return replace(table, flags=flags, notes=notes + renamed, part_key=_part_key(table))


def _parse(data: bytes, capacity: Capacity) -> Records:
    if not is_stdf(data):
        raise InputError("the file is not STDF: it doesn't start with a FAR record")
    count, end = _walk(np.frombuffer(data, np.uint8), data[0] == 0)
    if end != len(data):
        raise InputError(f"the STDF file is cut short or damaged: the record at byte {end:,} is incomplete")
    if data[5] != 4:
        raise InputError(f"the file is STDF version {data[5]}, and only version 4 is read")
    capacity.check_cells(count)
    with tempfile.NamedTemporaryFile(suffix=".stdf") as file:  # the library reads only from a path
        file.write(data)
        file.flush()
        try:
            tables = stdf_convert.tables(file.name, _RECORDS)
        except stdf_convert.StdfError as error:
            raise InputError(f"the STDF file is damaged: {str(error).replace(file.name, 'file')}") from None
    return {kind: tables[kind] if kind in tables else stdf_convert.schema(kind).empty_table() for kind in _RECORDS}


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


def _ints(records: pa.Table, name: str) -> Ints:
    return np.asarray(records[name].fill_null(0).to_numpy(), np.int64)


def _bits(records: pa.Table, name: str) -> Bytes:
    flags = records[name].combine_chunks().fill_null(b"\0").cast(pa.binary(1))
    return np.frombuffer(flags.buffers()[1], np.uint8, len(flags), flags.offset)


def _places(records: pa.Table) -> Ints:
    """Keys that sort the records by head, then by site, then as they stand in the file."""
    return (_ints(records, "HEAD_NUM") << 48) | (_ints(records, "SITE_NUM") << 40) | _ints(records, "sequence_number")


def _owners(records: Records, results: pa.Table) -> Ints:
    """Each result's part: the next PRR on its head and site. -1 if a PIR comes first, or nothing does."""
    places = np.concatenate([_places(records["PRR"]), _places(records["PIR"]), [2**62]])
    order, wanted = np.argsort(places), _places(results)
    following = order[np.searchsorted(places[order], wanted)]
    return np.where((following < len(records["PRR"])) & (places[following] >> 40 == wanted >> 40), following, -1)


def _tests(results: pa.Table) -> tuple[Ints, list[str]]:
    """Each record's test, and each test's name. A record without a name has the one that its number last had."""
    number = _ints(results, "TEST_NUM")
    encoded = results["TEST_TXT"].combine_chunks().fill_null("").dictionary_encode()
    names = categories_of(pa.array([" ".join(text.split()) for text in encoded.dictionary.to_pylist()], pa.string()))
    name = names.codes[encoded.indices.to_numpy()]
    if np.any(name < 0):
        name = (
            pd.Series(name).mask(name < 0).groupby(number).ffill().groupby(number).bfill().fillna(-1).to_numpy(np.int32)
        )
    test = numbered([number, name])
    return test, [names.levels[code] if code >= 0 else "" for code in name[firsts(test)]]


def _results(records: Records, kind: str) -> _Results:
    results = records[kind]
    test, names = _tests(results)
    flags, part = _bits(results, "TEST_FLG"), _owners(records, results)
    valid = (flags & _INVALID_TEST == 0) & (_bits(results, "PARM_FLG") & _INVALID_PARAMETER == 0)
    if kind == "PTR":
        record, values = np.arange(len(results)), results["RESULT"].to_numpy()
    else:
        lists = results["RTN_RSLT"].combine_chunks()
        record, values = pc.list_parent_indices(lists).to_numpy(), lists.flatten().to_numpy(zero_copy_only=False)
    pin = occurrences(record) if kind == "MPR" else np.zeros_like(record)
    kept = (part[record] >= 0) & (flags[record] & _NOT_EXECUTED == 0)
    record, pin, values = record[kept], pin[kept], np.where(valid[record], values, np.nan)[kept]
    # A test that a part runs several times, as in a loop, has a column for each time.
    reading = numbered([test[record], pin])
    column = numbered([reading, occurrences(numbered([reading, part[record]]))])
    starts = firsts(column)
    wanted = ["TEST_NUM", "UNITS", "OPT_FLAG", "LO_LIMIT", "HI_LIMIT", *(["RTN_INDX"] if kind == "MPR" else [])]
    defaults = results.select(wanted).take(firsts(test)).to_pylist()
    pins = _pin_names(records["PMR"])
    columns, numbers = [], []
    for index, position in zip(test[record[starts]].tolist(), pin[starts].tolist(), strict=True):
        first, name = defaults[index], names[index]
        if kind == "MPR":
            indices = (first["RTN_INDX"] or [])[position : position + 1]
            name = f"{name or first['TEST_NUM']} [{pins.get(indices[0], indices[0]) if indices else position}]"
        columns.append(_column(name, first))
        numbers.append(first["TEST_NUM"] if kind == "PTR" else f"{first['TEST_NUM']}.{position}")
    sequence = _ints(results, "sequence_number")[record[starts]]
    return _Results(columns, numbers, sequence, column, part[record], values.astype(np.float64))


def _pin_names(pins: pa.Table) -> dict[int, str]:
    named = ((pin["PMR_INDX"], pin["LOG_NAM"] or pin["PHY_NAM"] or pin["CHAN_NAM"]) for pin in pins.to_pylist())
    return {index: name.strip() for index, name in named if name}


def _column(name: str, first: dict[str, Any]) -> Column:
    absent = first["OPT_FLAG"][0] if first["OPT_FLAG"] else 0

    def limit(value: float | None, mask: int) -> float | None:
        return value if value is not None and not absent & mask and abs(value) < NO_LIMIT else None

    lower, upper = limit(first["LO_LIMIT"], _NO_LOWER), limit(first["HI_LIMIT"], _NO_UPPER)
    if lower is not None and upper is not None and lower > upper:
        lower = upper = None
    return Column(name, "number", unit=(first["UNITS"] or "").strip() or None, lower=lower, upper=upper, reason=_REASON)


def _context(records: Records) -> list[Field]:
    """The id and the context of each part, less the columns that the file leaves unset."""
    parts = records["PRR"]
    flags = _bits(parts, "PART_FLG")
    verdicts = np.where(flags & _NO_VERDICT, "", np.where(flags & _FAILED, "fail", "pass"))
    lot = records["MIR"]["LOT_ID"].to_pylist()[:1] or [""]

    def text(name: str, values: pa.Array) -> Field | None:
        column = Column(name, "text", "id" if name == "part_id" else "context", reason=_REASON)
        found = categories_of(pc.utf8_trim_whitespace(values))
        return text_field(column, found) if found.levels else None

    def number(name: str, source: str, unset: int = -1) -> Field | None:
        values = parts[source].to_numpy().astype(np.float64)
        values[values == unset] = np.nan
        return None if np.isnan(values).all() else Field(Column(name, "number", "context", reason=_REASON), values)

    fields = [
        text("part_id", parts["PART_ID"].combine_chunks()),
        text("lot", pa.array(lot * len(parts), pa.string())),
        text("wafer", _wafers(records)),
        number("head", "HEAD_NUM"),
        number("site", "SITE_NUM"),
        number("x", "X_COORD", _NO_COORDINATE),
        number("y", "Y_COORD", _NO_COORDINATE),
        number("hard_bin", "HARD_BIN"),
        number("soft_bin", "SOFT_BIN", _NO_BIN),
        text("result", pa.array(verdicts)),
    ]
    return [field for field in fields if field]


def _wafers(records: Records) -> pa.Array:
    """Each part's wafer: the one last started on its head."""
    wafers, parts = records["WIR"], records["PRR"]
    started, wanted = (_ints(each, "HEAD_NUM") << 48 | _ints(each, "sequence_number") for each in (wafers, parts))
    started = np.concatenate([[-1], started])
    order = np.argsort(started)
    last = order[np.searchsorted(started[order], wanted) - 1]
    names = [(name or "").strip() or f"wafer {number}" for number, name in enumerate(wafers["WAFER_ID"].to_pylist(), 1)]
    return pa.array(["", *names]).take(np.where(started[last] >> 48 == wanted >> 48, last, 0))


def _part_key(table: Table) -> tuple[str, ...]:
    """On a wafer, a retest has a new id but the same coordinates. Handlers often log 0, 0 for every part."""
    if not all(name in table and table.column(name).role == "context" for name in ("x", "y")):
        return ()
    places = numbered([table.values("x"), table.values("y")]).max() + 1
    return ("x", "y") if 3 * places >= len(table) or ("wafer" in table and places > 1) else ()
