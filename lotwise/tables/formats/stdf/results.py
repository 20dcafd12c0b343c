"""Parametric results as columns: one for each test (PTR), or for each pin of a test (MPR).

A test's first record gives its unit and limits. Results are logged in base units, so the scale exponents, which are
for display, are not applied.
"""

from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lotwise.arrays import Floats, Ints
from lotwise.tables.fields import categories_of
from lotwise.tables.formats.stdf.records import LOGGED, Records, bits, ints, neighbours
from lotwise.tables.keys import firsts, numbered, occurrences
from lotwise.tables.options import Capacity
from lotwise.tables.table import Column
from lotwise.tables.text.headings import NO_LIMIT

_NOT_EXECUTED = 0b0001_0000  # of TEST_FLG
_INVALID_TEST = 0b0010_1111  # of TEST_FLG: alarm, no result, unreliable, timed out, aborted
_INVALID_PARAMETER = 0b0000_0111  # of PARM_FLG: scale error, drift, oscillation
_NO_LOWER, _NO_UPPER = 0b0101_0000, 0b1010_0000  # of OPT_FLAG
_DEFAULTS = {"TEST_NUM", "UNITS", "OPT_FLAG", "LO_LIMIT", "HI_LIMIT", "RTN_INDX"}


class TestColumn(NamedTuple):
    start: int  # its first record's place in the file
    number: str
    column: Column
    readings: Floats


class Results(NamedTuple):
    tests: list[TestColumn]
    invalid: Ints  # the parts with a reading that the tester flagged


def read_results(records: Records, kind: Literal["PTR", "MPR"], capacity: Capacity) -> Results:
    results, parts = records[kind], len(records["PRR"])
    test, names = _tests(results)
    record, pin, values, part = _readings(records, kind)
    # A test that a part runs several times, as in a loop, has a column for each time.
    measured = numbered([test[record], pin])
    column = numbered([measured, occurrences(numbered([measured, part]))])
    starts = firsts(column)
    capacity.check_shape(parts, len(starts))
    readings = np.full((len(starts), parts), np.nan)
    readings[column, part] = values

    stated = results.select([name for name in results.column_names if name in _DEFAULTS])
    defaults = stated.take(firsts(test)[test[record[starts]]]).to_pylist()
    pins, sequence = _pin_names(records["PMR"]), ints(results, "sequence_number")
    tests = []
    for start, first, found in zip(starts, defaults, readings, strict=True):
        name, number = names[test[record[start]]], str(first["TEST_NUM"])
        if kind == "MPR":
            index = next(iter((first["RTN_INDX"] or [])[pin[start] :]), None)
            label = pin[start] if index is None else pins.get(index, index)
            name, number = f"{name or number} [{label}]", f"{number}.{pin[start]}"
        tests.append(TestColumn(int(sequence[record[start]]), number, _column(name, first), found))
    return Results(tests, part[np.isnan(values)])


def _tests(results: pa.Table) -> tuple[Ints, list[str]]:
    """Each record's test, and each test's name. A record without a name has the one that its number last had."""
    number = ints(results, "TEST_NUM")
    encoded = results["TEST_TXT"].combine_chunks().fill_null("").dictionary_encode()
    names = categories_of(pa.array([" ".join(text.split()) for text in encoded.dictionary.to_pylist()], pa.string()))
    name = names.codes[encoded.indices.to_numpy()]
    if np.any(name < 0):
        inherited = pd.Series(name).mask(name < 0).groupby(number).ffill().groupby(number).bfill()
        name = inherited.fillna(-1).to_numpy(np.int32)
    test = numbered([number, name])
    return test, [names.levels[code] if code >= 0 else "" for code in name[firsts(test)]]


def _readings(records: Records, kind: str) -> tuple[Ints, Ints, Floats, Ints]:
    """Each reading's record, pin, value (NaN if invalid) and part: the next PRR on its site, unless a PIR is first."""
    results = records[kind]
    if kind == "PTR":
        record, pin, values = np.arange(len(results)), np.zeros(len(results), np.int64), results["RESULT"].to_numpy()
    else:
        lists = results["RTN_RSLT"].combine_chunks()
        record, values = pc.list_parent_indices(lists).to_numpy(), lists.flatten().to_numpy(zero_copy_only=False)
        pin = occurrences(record)
    part = neighbours(results, [records["PRR"], records["PIR"]], ["HEAD_NUM", "SITE_NUM"], after=True)
    flags = bits(results, "TEST_FLG")
    valid = (flags & _INVALID_TEST == 0) & (bits(results, "PARM_FLG") & _INVALID_PARAMETER == 0)
    kept = ((part >= 0) & (part < len(records["PRR"])) & (flags & _NOT_EXECUTED == 0))[record]
    values = np.where(valid[record] & ~np.isnan(values), values, np.nan).astype(np.float64)
    return record[kept], pin[kept], values[kept], part[record[kept]]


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
    return Column(name, "number", unit=(first["UNITS"] or "").strip() or None, lower=lower, upper=upper, reason=LOGGED)
