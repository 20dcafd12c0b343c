"""A row for each part result record (PRR): its id, where it was tested, its bins and its readings."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.errors import InputError
from lotwise.tables.fields import Field, assemble, categories_of, text_field
from lotwise.tables.formats.stdf.records import LOGGED, Records, bits, neighbours, parse_records
from lotwise.tables.formats.stdf.results import read_results
from lotwise.tables.keys import numbered
from lotwise.tables.naming import name_tests, unique_names
from lotwise.tables.options import Capacity
from lotwise.tables.table import Column, Table
from lotwise.tables.wording import counted

_ABNORMAL_END, _FAILED, _NO_VERDICT = 0b0000_0100, 0b0000_1000, 0b0001_0000  # of PART_FLG
_NO_COORDINATE, _NO_BIN = -32768, 65535


def read_stdf(data: bytes, capacity: Capacity) -> Table:
    records = parse_records(data, capacity)
    parts, notes = len(records["PRR"]), _notes_on_records(records)
    found = [read_results(records, kind, capacity) for kind in ("PTR", "MPR") if len(records[kind])]
    tests = sorted((test for results in found for test in results.tests), key=lambda test: test.start)
    capacity.check_shape(parts, len(tests))
    context = _context(records)
    test_names = name_tests([test.number for test in tests], [test.column.name for test in tests], notes)
    names, renamed = unique_names([field.column.name for field in context] + test_names)
    named = zip(tests, names[len(context) :], strict=True)
    table = assemble(context + [Field(replace(test.column, name=name), test.readings) for test, name in named], parts)

    invalid = np.zeros(parts, np.bool_)
    for results in found:
        invalid[results.invalid] = True
    if invalid.any():
        notes.append(f"In {counted(int(invalid.sum()), 'part')}, readings flagged as invalid count as missing.")
    flags = {"invalid_reading": invalid, "aborted": bits(records["PRR"], "PART_FLG") & _ABNORMAL_END > 0}
    flags = {name: flagged for name, flagged in flags.items() if flagged.any()}
    return replace(table, flags=flags, notes=notes + renamed, part_key=_part_key(table))


def _notes_on_records(records: Records) -> list[str]:
    """What is lacking or left out. A file that stops amid a part is refused."""
    if len(records["PIR"]) > len(records["PRR"]) and not len(records["MRR"]):
        raise InputError("the STDF file is cut short: its last part has no result record")
    if not len(records["PRR"]):
        raise InputError("the STDF file has no parts: it is empty or cut short")
    notes = [] if len(records["MRR"]) else ["The file lacks its closing record (MRR), so parts may be missing."]
    if len(records["FTR"]):
        notes.append(f"Left out {counted(len(records['FTR']), 'functional result')} (FTR), which hold no reading.")
    return notes


def _context(records: Records) -> list[Field]:
    """The id and the context of each part, less the columns that the file leaves unset."""
    parts = records["PRR"]
    flags = bits(parts, "PART_FLG")
    verdicts = np.where(flags & _NO_VERDICT, "", np.where(flags & _FAILED, "fail", "pass"))
    lot = records["MIR"]["LOT_ID"].to_pylist()[:1] or [""]

    def text(name: str, values: pa.Array) -> Field | None:
        column = Column(name, "text", "id" if name == "part_id" else "context", reason=LOGGED)
        found = categories_of(pc.utf8_trim_whitespace(values))
        return text_field(column, found) if found.levels else None

    def number(name: str, source: str, unset: int = -1) -> Field | None:
        values = parts[source].to_numpy().astype(np.float64)
        values[values == unset] = np.nan
        return None if np.isnan(values).all() else Field(Column(name, "number", "context", reason=LOGGED), values)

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
    given = records["WIR"]["WAFER_ID"].to_pylist()
    names = [(name or "").strip() or f"wafer {number}" for number, name in enumerate(given, 1)]
    return pa.array(["", *names]).take(neighbours(records["PRR"], [records["WIR"]], ["HEAD_NUM"], after=False) + 1)


def _part_key(table: Table) -> tuple[str, ...]:
    """On a wafer, a retest has a new id but the same coordinates. Handlers log a socket's, or 0, 0 for every part."""
    if not all(name in table and table.column(name).role == "context" for name in ("x", "y")):
        return ()
    places = numbered([table.values("x"), table.values("y")]).max() + 1
    return ("x", "y") if 2 * places > len(table) or ("wafer" in table and places > 1) else ()
